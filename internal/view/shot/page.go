package shot

import (
	"io"

	"mappipe/internal/analysis/lint"
	"mappipe/internal/analysis/wiring"
	"mappipe/internal/format/record"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
	"mappipe/internal/script/doomscript/code"
	"mappipe/internal/view/page"
	"mappipe/internal/view/scene"
)

// Page is a level that is to be written as one HTML file.
type Page struct{ shot *Shot }

// NewPage reads the run, if there is one, from a map's records.
func NewPage(doc *record.Document, options Options) *Page { return &Page{newShot(doc, options)} }

// HasRun reports whether the page will have a timeline.
func (p *Page) HasRun() bool { return p.shot.run != nil }

// Write builds the scene, bakes its light and writes the page. The level's script may be nil.
func (p *Page) Write(out io.Writer, script *code.Program) error {
	source, err := p.shot.pageSource(script)
	if err != nil {
		return err
	}
	source.View, err = p.shot.firstView()
	if err != nil {
		return err
	}
	packer := page.New(source)
	packer.Light.Bake(p.shot.options.Progress)
	pack, err := packer.Pack()
	if err != nil {
		return err
	}
	return page.NewTemplate(false).Write(out, pack)
}

// pageSource builds all that a page is made from, except its first view. The scene has every entity and tool brush,
// since the page itself chooses which of them to show.
func (s *Shot) pageSource(script *code.Program) (_ page.Source, err error) {
	s.times, err = s.chooseTimes()
	if err != nil {
		return page.Source{}, err
	}
	m := s.doc.Map
	catalog, newGame := s.options.Rules(m, s.options.Warn)
	pageWiring := page.NewWiring(wiring.NewWithScript(m, catalog, script), s.doc.Records, lint.Options{
		Game:   newGame(),
		Modes:  classes.AllModes,
		Engine: s.options.Engine,
		// The scene's own library warns of the files that are broken.
		Files: s.options.Textures.NewLibrary(m, func(error) {}),
	})
	s.scene, err = s.buildScene(scene.Options{
		Culling:  scene.CullOutside,
		Includes: func(*level.Entity) bool { return true },
		Tools:    true,
	})
	if err != nil {
		return page.Source{}, err
	}
	s.warnOfMissingTextures()
	s.warnOfRegions()
	return page.Source{
		Scene:      s.scene,
		Wiring:     pageWiring,
		Run:        s.run,
		Changes:    s.readChanges(),
		Mode:       s.options.GameModes,
		Fullbright: s.options.Render.Fullbright,
		Warn:       s.options.Warn,
	}, nil
}

// firstView places the camera with which a page opens.
func (s *Shot) firstView() (page.View, error) {
	// The shape of the browser's window is not known yet.
	s.width = 16
	s.height = 9
	options := &s.options.Camera
	start := classes.PlayerStart(s.doc.Map, s.options.GameModes)
	isOverview := !options.isPlaced() && (start == nil || !s.scene.HasWorld)
	rig, err := s.placeCamera(start, isOverview)
	if err != nil {
		return page.View{}, err
	}
	frame := s.frame(0)
	c := rig.camera(frame)
	if isOverview {
		c.FOV = valueOr(options.FOV, defaultFOV)
		c.FitPoints(s.scene.Extent)
	}
	// A served page would open with a walk, which a level without hulls does not allow.
	isPlayable := s.doc.Map.RequireHulls() == nil
	return page.View{
		Eye:      c.Eye,
		Yaw:      c.Yaw,
		Pitch:    c.Pitch,
		FOV:      c.FOV,
		Gamma:    s.options.Render.Gamma,
		Time:     frame.Time,
		IsPlaced: isOverview || options.isPlaced() || !isPlayable,
		Follows:  options.Follow,
		Wiring:   s.options.Links,
		Tools:    s.options.ShowTools || !s.scene.HasWorld,
	}, nil
}
