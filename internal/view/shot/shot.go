package shot

import (
	"image"
	"path/filepath"
	"slices"
	"strings"

	"mappipe/internal/base/diag"
	"mappipe/internal/format/record"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
	"mappipe/internal/view/changes"
	"mappipe/internal/view/floorplan"
	"mappipe/internal/view/overlay"
	"mappipe/internal/view/render"
	"mappipe/internal/view/replay"
	"mappipe/internal/view/scene"
)

// Shot is a level's scene with a camera in it, and the times at which it is to be drawn.
type Shot struct {
	options Options
	doc     *record.Document // with the map as it ships
	source  *record.Document // with all of the map's layers
	run     *replay.Run      // nil if the records have no events
	times   []float64        // of the frames, in seconds; nil for one picture of the level as the map has it

	width, height int
	scene         *scene.Scene
	overlay       *overlay.Overlay
	rig           *cameraRig
	// Exactly one of floorPlan and renderer is set.
	floorPlan *floorplan.Plan
	renderer  renderer
	// pixels is reused for every frame, as it may be large.
	pixels *image.RGBA
}

// renderer draws in the first person.
type renderer interface {
	Draw(picture *image.RGBA, c render.Camera, frame *scene.Frame, progress func(share float64))
	Visible(c render.Camera, frame *scene.Frame) []*scene.Body
}

// New sets up the pictures of a map.
func New(doc *record.Document, options Options) (*Shot, error) {
	s := newShot(doc, options)
	if err := s.setUp(true); err != nil {
		return nil, err
	}
	if s.floorPlan != nil {
		if s.floorPlan.IsEmpty() {
			s.warnf("the plan is blank: there are no floors or entities at these heights")
		}
		return s, nil
	}
	if s.scene.IsEmpty() && s.overlay.Changes.IsEmpty() {
		s.warnf("the picture is blank: there are no visible brushes, monsters or items")
	}
	s.warnOfMissingTextures()
	return s, nil
}

// Visible returns the entities that the camera sees in the first frame. The mode must not be a floor plan.
func Visible(doc *record.Document, options Options) (map[*level.Entity]bool, error) {
	s := newShot(doc, options)
	if err := s.setUp(false); err != nil {
		return nil, err
	}
	frame := s.frame(0)
	seen := map[*level.Entity]bool{}
	for _, b := range s.renderer.Visible(s.rig.camera(frame), frame) {
		seen[b.Entity] = true
	}
	return seen, nil
}

// newShot reads the run from a map's records, and drops the layers that the editor would not export.
func newShot(doc *record.Document, options Options) *Shot {
	s := &Shot{
		options: options,
		doc:     &record.Document{Map: doc.Map.Exported(), Records: doc.Records},
		source:  doc,
		run:     replay.Read(doc.Records),
	}
	if slices.ContainsFunc(doc.Records, replay.IsOutOfRange) {
		s.warnf("left out the events whose time is not from 0 to the limit of %d s", int(replay.MaxDuration))
	}
	return s
}

// setUp chooses the frames, builds the scene, places the camera, and makes the renderer or the floor plan.
// The overlay gets the level's links only if the frames will be drawn.
func (s *Shot) setUp(willDraw bool) (err error) {
	m := s.doc.Map
	s.times, err = s.chooseTimes()
	if err != nil {
		return err
	}
	s.width, s.height = s.chooseSize()
	start := classes.PlayerStart(m, s.options.GameModes)
	isOverview := !s.options.Camera.isPlaced() && (start == nil || !scene.HasWorld(m))
	s.scene, err = s.buildScene(s.sceneOptions(isOverview))
	if err != nil {
		return err
	}
	s.warnOfRegions()
	s.overlay = overlay.New(s.scene, s.doc.Records)
	s.overlay.Run = s.run
	s.overlay.ShowsLinks = s.options.Links
	if willDraw {
		s.addLinks()
		s.overlay.Changes = s.readChanges()
	}
	s.rig, err = s.placeCamera(start, isOverview)
	if err != nil {
		return err
	}
	if !isOverview {
		s.aimAtSoftLock()
	}
	switch s.options.Mode {
	case ModeView:
		options := s.options.Render
		// Stored light costs nothing, and needs no world to cast its shadows.
		options.Unlit = m.Compiled == nil && (isOverview || !s.scene.HasWorld)
		s.renderer = render.NewRenderer(s.scene, options)
	case ModeColumns:
		s.renderer = render.Raycaster{Scene: s.scene, Gamma: s.options.Render.Gamma}
	default:
		s.floorPlan = s.newFloorPlan(start)
		s.width = s.floorPlan.Width
		s.height = s.floorPlan.Height
	}
	return nil
}

// sceneOptions says what the scene of a picture holds. An overview looks at the whole level from outside.
func (s *Shot) sceneOptions(isOverview bool) scene.Options {
	options := scene.Options{Includes: s.includes, Tools: s.options.ShowTools}
	if lookAt := s.options.Camera.LookAt; lookAt != nil {
		matcher := lookAt.predicate.MatcherFor(s.doc.Map)
		options.Reveals = func(e *level.Entity) bool {
			return e.ID >= 0 && !e.IsWorld() && matcher.Match(record.EntityRecord(e))
		}
	}
	if s.options.Mode == ModeColumns {
		options.Culling = scene.CullNone
	} else if s.options.IsFloorPlan() || isOverview {
		options.Culling = scene.Cutaway
	}
	return options
}

// buildScene fills in the options that pictures and pages share, and builds the map's scene.
func (s *Shot) buildScene(options scene.Options) (*scene.Scene, error) {
	options.NoPointEntities = s.options.NoEntities
	options.Warn = s.options.Warn
	return scene.New(s.doc.Map, s.options.Textures.NewLibrary(s.doc.Map, s.options.Warn), options)
}

// includes reports whether an entity is in the level: by the run if the run tells, and else by the game mode.
func (s *Shot) includes(e *level.Entity) bool {
	if s.run != nil {
		if isIncluded, isKnown := s.run.Includes(e); isKnown {
			return isIncluded
		}
	}
	return classes.ModesOf(s.doc.Map.Game, e)&s.options.GameModes != 0
}

func (s *Shot) newFloorPlan(start *level.Entity) *floorplan.Plan {
	// In degrees. A plan has +y at the top and looks straight down.
	const planAngle, isoAngle = 90, 45
	angle := float64(planAngle)
	if s.options.Mode == ModeIso {
		angle = isoAngle
	}
	camera := &s.options.Camera
	options := floorplan.Options{
		Width:     s.width,
		Height:    s.height,
		Yaw:       valueOr(camera.Yaw, angle),
		Pitch:     valueOr(camera.Pitch, angle),
		Storey:    s.options.Storey,
		NoMarkers: s.options.NoEntities,
		Title:     overlay.Title(s.doc.Map),
	}
	if options.Title == "" && !strings.HasPrefix(s.doc.Map.File, "<") {
		options.Title = filepath.Base(s.doc.Map.File)
	}
	if start != nil {
		options.StartClass = start.Class()
	}
	plan := floorplan.New(s.scene, s.overlay, options)
	if s.options.Width == 0 && camera.LookAt == nil && !camera.Follow && !s.options.Medium.IsText {
		plan.FitSize(s.width, s.height)
	}
	return plan
}

// readChanges returns the changes among the records. The scene must have been built.
func (s *Shot) readChanges() changes.Set {
	set := changes.Read(s.source, s.scene)
	if set.Malformed > 0 {
		s.warnf(`left out %s whose "change" is not added, removed, moved or changed`,
			diag.Count(set.Malformed, "change record", "change records"))
	}
	return set
}

func (s *Shot) warnOfMissingTextures() {
	if missing := s.scene.MissingTextures(); missing != nil {
		s.options.Warn(missing)
	}
}

// errorf returns an error about the map as a whole.
func (s *Shot) errorf(format string, args ...any) error {
	return diag.Errorf(s.doc.Map.Pos(0), format, args...)
}

// warnf gives a warning about the map as a whole.
func (s *Shot) warnf(format string, args ...any) { s.options.Warn(s.errorf(format, args...)) }
