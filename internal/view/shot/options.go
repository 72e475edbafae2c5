// Package shot sets up the pictures of one level: it builds the scene, places the camera and chooses the frames.
//
// A map's records and some [Options] go in. The records may include a run, which is then replayed. What comes out is
// a [Shot], which draws one frame at a time, the entities that the camera sees ([Visible]), a [Page] for a browser, or
// the revisions of a level that is being served ([Loader]).
//
// The package opens no map and encodes no image. It leaves the map as it is, and the same input gives the same pixels.
// Its messages name mapview's flags.
package shot

import (
	"mappipe/internal/base/geom"
	"mappipe/internal/edit/query"
	"mappipe/internal/format/asset"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
	"mappipe/internal/script/doomscript/code"
	"mappipe/internal/sim"
	"mappipe/internal/view/render"
)

// The values of [Options.Mode].
const (
	ModeView    = "view"    // first person, textured and lit
	ModePlan    = "plan"    // a floor plan from straight above
	ModeIso     = "iso"     // a floor plan from a slant
	ModeColumns = "columns" // first person, with one ray to each column of pixels
)

// Options says what is drawn of a level, and how.
type Options struct {
	Mode string
	// GameModes is the skill or deathmatch, which decides what entities are in the level.
	GameModes classes.Modes
	// Width and Height are in pixels. If they are zero, the size is chosen to suit the mode and the medium.
	Width, Height int
	Medium        Medium
	Camera        CameraOptions
	// Storey is the lowest and the highest height that a floor plan shows. Either may be infinite.
	Storey [2]float64
	Render render.Options

	Links      bool // draw the wiring as arrows
	ShowTools  bool // draw triggers, clip brushes and the entities that the game hides
	NoEntities bool // leave out point entities

	// Time is the part of the run that is drawn. If it is nil, a medium that can animate gets the whole run.
	Time *Time
	// FPS is an animation's frames a second, and Speed how many times as fast as the run it plays.
	FPS, Speed float64

	Textures *asset.Cache
	// Rules returns a map's classes, and what makes the game in which the linter loads the map. It is called only if the
	// wiring is needed.
	Rules func(m *level.Map, warn func(error)) (*classes.Catalog, func() sim.Game)
	// NewGame returns the game in which a level with a script, which may be nil, is played live.
	NewGame func(script *code.Program) sim.Game
	Engine  sim.Engine

	// Warn is told of what may be a mistake, and Note of a choice that was made for the user.
	Warn, Note func(error)
	// Progress is told of each further share of the work that is done. The shares add up to 1.
	Progress func(share float64)
}

// IsFloorPlan reports whether the mode draws a floor plan, and not a view in the first person.
func (o *Options) IsFloorPlan() bool { return o.Mode == ModePlan || o.Mode == ModeIso }

// Medium describes where the frames go, which decides their default size and whether a run is animated.
type Medium struct {
	IsGIF      bool
	IsNumbered bool // each frame gets a file of its own
	IsTerminal bool
	IsText     bool // the terminal shows coloured characters in place of pixels
}

// Time is one moment of a run, or a range to animate. It is in seconds, and infinity means the end of the run.
type Time struct {
	From, To float64 // To counts only in a range
	IsRange  bool
}

// CameraOptions places the camera. Whatever they leave open is taken from the player's start.
type CameraOptions struct {
	// At is the position of the eye, or nil.
	At *geom.Vec
	// Yaw, Pitch and FOV are in degrees. Each is nil unless the user has set it.
	Yaw, Pitch, FOV *float64
	// From selects the entity to look out of, and LookAt the entities to show. Either may be nil.
	From, LookAt *Selector
	// Follow keeps the camera with the player through the run.
	Follow bool
}

// isPlaced reports whether the options decide where the camera is.
func (c *CameraOptions) isPlaced() bool {
	return c.At != nil || c.From != nil || c.LookAt != nil || c.Follow
}

// Selector selects entities by a predicate.
type Selector struct {
	text      string // for messages
	predicate *query.Predicate
}

// NewSelector compiles a predicate in mapgrep's language.
func NewSelector(text string) (*Selector, error) {
	predicate, err := query.Compile([]string{text}, false)
	if err != nil {
		return nil, err
	}
	return &Selector{text: text, predicate: predicate}, nil
}

// valueOr returns an optional number, or the fallback if the number is not set.
func valueOr(value *float64, fallback float64) float64 {
	if value == nil {
		return fallback
	}
	return *value
}
