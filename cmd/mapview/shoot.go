package main

import (
	"image"
	"iter"
	"path/filepath"
	"slices"
	"strings"

	"mappipe/internal/analysis/wiring"
	"mappipe/internal/base/diag"
	"mappipe/internal/cli"
	"mappipe/internal/format/record"
	"mappipe/internal/format/stream"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
	"mappipe/internal/view/floorplan"
	"mappipe/internal/view/overlay"
	"mappipe/internal/view/render"
	"mappipe/internal/view/replay"
	"mappipe/internal/view/scene"
)

// renderJob is the state of one job: a map, and the pictures to be taken of it.
type renderJob struct {
	*options
	job      *cli.Job
	progress *cli.Progress
	warn     func(error)
	doc      *record.Document
	modes    classes.Modes
	run      *replay.Run // nil if there are none
	times    []float64   // nil for the level as the map has it

	width, height int
	scene         *scene.Scene
	overlay       *overlay.Overlay
	rig           *cameraRig
	// One of these two draws.
	floorPlan *floorplan.Plan
	viewer    viewer
	// pixels serves every frame, as it may be large.
	pixels *image.RGBA
}

// viewer draws in the first person.
type viewer interface {
	Draw(picture *image.RGBA, c render.Camera, at *scene.Frame, progress func(share float64))
	Visible(c render.Camera, at *scene.Frame) []*scene.Body
}

func (o *options) run(job *cli.Job) error {
	switch {
	case o.visible:
		return o.writeVisible(job)
	case o.serve:
		return o.runServer(job)
	case job.Format == cli.HTML.Name:
		return o.writePage(job)
	}
	only, _, err := onlyMap(job.EachInput)
	if err != nil || job.Failed() {
		return err
	}
	s, err := o.newRenderJob(job, only)
	if err != nil {
		return err
	}
	defer s.progress.Clear()
	if missing := s.scene.MissingTextures(); missing != nil && s.floorPlan == nil {
		s.warn(missing)
	}
	return s.write()
}

// onlyMap reads the one map of some inputs, and returns it with the input that it is in. If that has failed, both may be nil.
func onlyMap(each func(use func(*stream.Input) error) error) (only *record.Document, from *stream.Input, err error) {
	var place diag.Pos
	isSound := true
	err = each(func(in *stream.Input) error {
		place.File = in.Name
		err := in.EachMap(func(doc *record.Document) error {
			if only != nil {
				return diag.Errorf(doc.Map.Pos(0), "a picture shows one map, and this is a second; --out-dir gives each file its own, and mapcat joins them")
			}
			only = doc
			from = in
			return nil
		})
		isSound = isSound && err == nil
		return err
	})
	if err == nil && isSound && place.File != "" && (only == nil || len(only.Map.Entities) == 0) {
		err = diag.Errorf(place, "it has no entities to draw")
	}
	return only, from, err
}

func (o *options) newRenderJob(job *cli.Job, doc *record.Document) (s *renderJob, err error) {
	s = o.beginRenderJob(job, doc)
	m := s.doc.Map
	s.times, err = s.chooseTimes()
	if err != nil {
		return nil, err
	}
	s.width, s.height = s.chooseSize()
	start := classes.PlayerStart(m, s.modes)
	isFramed := !o.placesCamera() && (start == nil || !scene.HasWorld(m))
	settings := scene.Options{Includes: s.has, Tools: o.showTools, NoPointEntities: o.noEntities, Warn: s.warn}
	if o.lookAt.Predicate != nil {
		matcher := o.lookAt.MatcherFor(m)
		settings.Reveals = func(e *level.Entity) bool { return e.ID >= 0 && !e.IsWorld() && matcher.Match(record.EntityRecord(e)) }
	}
	if o.mode == columns {
		settings.Culling = scene.CullNone
	} else if o.isFloorPlan() || isFramed {
		settings.Culling = scene.Cutaway
	}
	s.scene, err = scene.New(m, o.textures.NewLibrary(m, s.warn), settings)
	if err != nil {
		return nil, err
	}
	s.overlay = s.newOverlay()
	s.rig, err = s.newCameraRig(start, isFramed)
	if err != nil {
		return nil, err
	}
	look := o.look
	look.Unlit = isFramed || !s.scene.HasWorld
	switch o.mode {
	case view:
		s.viewer = render.NewRenderer(s.scene, look)
	case columns:
		s.viewer = render.Raycaster{Scene: s.scene, Gamma: look.Gamma}
	default:
		s.floorPlan = s.newFloorPlan(start)
		s.width = s.floorPlan.Width
		s.height = s.floorPlan.Height
	}
	switch {
	case o.visible:
	case s.scene.IsEmpty() && s.floorPlan == nil:
		s.warnf("the picture is blank: there are no visible brushes, monsters or items")
	case s.floorPlan != nil && s.floorPlan.IsEmpty():
		s.warnf("the plan is blank: there are no floors or entities at these heights")
	}
	return s, nil
}

func (o *options) beginRenderJob(job *cli.Job, doc *record.Document) *renderJob {
	doc = &record.Document{Map: doc.Map.Exported(), Records: doc.Records}
	s := &renderJob{options: o, job: job, progress: job.Progress(), doc: doc, run: replay.Read(doc.Records), modes: classes.ModeFor(o.gameMode.Skill, o.gameMode.Deathmatch)}
	s.warn = func(err error) {
		s.progress.Clear()
		job.Warn(err)
	}
	if slices.ContainsFunc(doc.Records, replay.IsOutOfRange) {
		s.warnf("left out the events whose time is not from 0 to the limit of %d s", int(replay.MaxDuration))
	}
	return s
}

func (o *options) placesCamera() bool {
	return o.at != nil || o.from.Predicate != nil || o.lookAt.Predicate != nil || o.follow
}

func (s *renderJob) warnf(format string, args ...any) {
	s.warn(diag.Errorf(s.doc.Map.Pos(0), format, args...))
}

// has reports whether an entity is in the run, or else in the game's mode.
func (s *renderJob) has(e *level.Entity) bool {
	if s.run != nil {
		if has, isKnown := s.run.Includes(e); isKnown {
			return has
		}
	}
	return classes.ModesOf(s.doc.Map.Game, e)&s.modes != 0
}

func (s *renderJob) newOverlay() *overlay.Overlay {
	o := overlay.New(s.scene, s.doc.Records)
	o.Run = s.run
	o.ShowsLinks = s.links
	if s.visible || !s.links && (s.run == nil || s.times == nil) {
		return o
	}
	links := overlay.LinksIn(s.doc.Records)
	if !slices.ContainsFunc(s.doc.Records, func(r record.Record) bool { return r.Type == "link" }) {
		links = s.wiring()
	}
	if !o.AddLinks(links) {
		s.warnf("drew only the first %d links, which is the limit; entgraph --around picks one machine", overlay.MaxLinks)
	}
	return o
}

// wiring yields the map's links. Those of a run may be of any mode.
func (s *renderJob) wiring() iter.Seq[record.Link] {
	modes := s.modes
	if s.run != nil && s.run.HasPlayer() {
		modes = classes.AllModes
	}
	return func(yield func(record.Link) bool) {
		for link := range wiring.New(s.doc.Map, s.definitions.CatalogFor(s.doc.Map, s.warn)).Links(modes) {
			if (link.To != nil || link.Modes&s.modes != 0) && !yield(link.Record(s.doc.Map.File)) {
				return
			}
		}
	}
}

func (s *renderJob) newFloorPlan(start *level.Entity) *floorplan.Plan {
	const isoYaw, isoPitch = 45, 45
	settings := floorplan.Options{Width: s.width, Height: s.height, Yaw: 90, Pitch: 90, Storey: s.storey, NoMarkers: s.noEntities}
	if s.mode == iso {
		settings.Yaw = isoYaw
		settings.Pitch = isoPitch
	}
	settings.Yaw, settings.Pitch = s.given("yaw", s.camera.Yaw, settings.Yaw), s.given("pitch", s.camera.Pitch, settings.Pitch)
	settings.Title = overlay.Title(s.doc.Map)
	if settings.Title == "" && !strings.HasPrefix(s.doc.Map.File, "<") {
		settings.Title = filepath.Base(s.doc.Map.File)
	}
	if start != nil {
		settings.StartClass = start.Class()
	}
	c := floorplan.New(s.scene, s.overlay, settings)
	if s.camera.Width == 0 && s.lookAt.Predicate == nil && !s.follow && !s.isInLetters() {
		c.FitSize(s.width, s.height)
	}
	return c
}

// given returns a flag's value if the user has set it, and else another.
func (o *options) given(flag string, value, otherwise float64) float64 {
	if o.flags.Changed(flag) {
		return value
	}
	return otherwise
}
