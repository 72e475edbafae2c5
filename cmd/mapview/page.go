package main

import (
	"mappipe/internal/analysis/wiring"
	"mappipe/internal/cli"
	"mappipe/internal/cli/toolflags"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
	"mappipe/internal/script/doomscript/code"
	"mappipe/internal/view/page"
	"mappipe/internal/view/scene"
)

// This file makes the page for a browser, and writes it as a file.

func (o *options) writePage(job *cli.Job) error {
	doc, in, err := onlyMap(job.EachInput)
	if err != nil || job.Failed() {
		return err
	}
	s := o.beginRenderJob(job, doc)
	defer s.progress.Clear()
	script, err := o.scripts.Compile(in, doc.Map, job.Warn)
	switch {
	case err != nil && s.run != nil && len(o.scripts.Files) == 0:
		// A run has been played already, and the script only adds to its page's links and findings.
		job.Warn(err)
	case err != nil:
		return err
	}
	source, err := s.pageSource(script, true)
	if err != nil {
		return err
	}
	packer := page.New(source)
	packer.Light.Bake(s.progress.Add)
	pack, err := packer.Pack()
	if err != nil {
		return err
	}
	return page.NewTemplate(false).Write(job.Out, pack)
}

// pageSource heeds the flags that place the camera only if it is told to. An edit may take away what they name.
func (s *renderJob) pageSource(script *code.Program, aims bool) (source page.Source, err error) {
	s.times, err = s.chooseTimes()
	if err != nil {
		return source, err
	}
	m := s.doc.Map
	wiring := page.NewWiring(wiring.NewWithScript(m, s.definitions.CatalogFor(m, s.warn), script), s.doc.Records, toolflags.NewGame(nil), s.settings.Engine)
	settings := scene.Options{Culling: scene.CullOutside, Includes: func(*level.Entity) bool { return true }, Tools: true, NoPointEntities: s.noEntities, Warn: s.warn}
	s.scene, err = scene.New(m, s.textures.NewLibrary(m, s.warn), settings)
	if err != nil {
		return source, err
	}
	if missing := s.scene.MissingTextures(); missing != nil {
		s.warn(missing)
	}
	source = page.Source{Scene: s.scene, Wiring: wiring, Run: s.run, Mode: s.modes, Fullbright: s.look.Fullbright, Warn: s.warn}
	if aims {
		source.View, err = s.firstView()
	}
	return source, err
}

func (s *renderJob) firstView() (page.View, error) {
	// The window's shape is not known yet.
	s.width = 16
	s.height = 9
	start := classes.PlayerStart(s.doc.Map, s.modes)
	isFramed := !s.placesCamera() && (start == nil || !s.scene.HasWorld)
	t, err := s.newCameraRig(start, isFramed)
	if err != nil {
		return page.View{}, err
	}
	at := s.moment(0)
	c := t.camera(at)
	if isFramed {
		c.FOV = s.camera.FOV
		c.FitPoints(s.scene.Extent)
	}
	return page.View{
		Eye: c.Eye, Yaw: c.Yaw, Pitch: c.Pitch, FOV: c.FOV, Gamma: s.look.Gamma, Time: at.Time,
		IsPlaced: isFramed || s.placesCamera(), Follows: s.follow, Wiring: s.links, Tools: s.showTools || !s.scene.HasWorld,
	}, nil
}
