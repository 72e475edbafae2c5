package page

import (
	"cmp"
	"path/filepath"
	"strings"

	"mappipe/internal/base/geom"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
	"mappipe/internal/level/lightdef"
	"mappipe/internal/script/doomscript/code"
	"mappipe/internal/view/icon"
	"mappipe/internal/view/scene"
)

// packedBody describes an entity, the player, or a function of the script to the page.
type packedBody struct {
	ID      int          `json:"id"` // -1 if the body is not an entity
	Class   string       `json:"class"`
	Name    string       `json:"name,omitzero"`
	Family  string       `json:"family,omitzero"`
	File    string       `json:"file,omitzero"` // set only if the file is not the map
	Line    int          `json:"line,omitzero"`
	Keys    [][2]string  `json:"keys"`
	Brushes int          `json:"brushes,omitzero"`
	Modes   uint8        `json:"modes"`
	Box     *[2]geom.Vec `json:"box,omitzero"`
	Yaw     float64      `json:"yaw,omitzero"`
	IsWall  bool         `json:"isWall,omitzero"`
	// IsMarker is set if the body is invisible in the game, so that its model only marks its position.
	IsMarker bool `json:"isMarker,omitzero"`
	// IsShadowed is set if an earlier body has the same id, so that no command can name this body.
	IsShadowed bool `json:"isShadowed,omitzero"`
	Inputs     *int `json:"inputs,omitzero"` // an index into header.Inputs
	Style      int  `json:"style,omitzero"`  // the light style that the body switches

	Model     *int     `json:"figure,omitzero"`
	Pivot     geom.Vec `json:"pivot,omitzero"`
	Size      float64  `json:"size,omitzero"` // the side of the body's sprite
	LightRect int      `json:"patch,omitzero"`
}

// noBody is the body index that stands for no body.
const noBody = -1

// bodyIndex returns the index of the body of the entity that has an id, or noBody.
func bodyIndex(s *scene.Scene, id int) int {
	if b := s.BodyByID(id); b != nil && b != s.Player {
		return b.Index
	}
	return noBody
}

func (l *Level) addBodies(s *scene.Scene) {
	rest := s.AtRest()
	styles := l.Light.styleIndexes()
	inputs := map[*classes.Ports]*int{}
	l.header.Bodies = make([]*packedBody, len(s.Bodies))
	for i, b := range s.Bodies {
		packed := packBody(s.Map.Game, b)
		packed.Yaw = rest.Poses[i].Yaw
		packed.Style = styles[lightdef.StyleOf(b.Entity)]
		packed.IsShadowed = s.BodyByID(b.ID) != b
		ports := classes.PortsOf(s.Map.Game, b.Class())
		if ports != nil && inputs[ports] == nil {
			inputs[ports] = new(len(l.header.Inputs))
			l.header.Inputs = append(l.header.Inputs, ports.AllInputs())
		}
		packed.Inputs = inputs[ports]
		l.header.Bodies[i] = packed
	}
	l.header.Bodies[s.Player.Index].Keys = nil
}

func packBody(game level.Game, b *scene.Body) *packedBody {
	packed := &packedBody{
		ID:       b.ID,
		Class:    b.Class(),
		Name:     cmp.Or(b.Value(game.Profile().NameKey), b.Value("targetname")),
		Line:     b.Line,
		Brushes:  len(b.Brushes) + len(b.Patches),
		Modes:    uint8(classes.ModesOf(game, b.Entity)),
		IsWall:   b.IsWorldGeometry(),
		IsMarker: b.IsShown && !b.Family.IsSeenInGame(),
	}
	if b.IsWorldGeometry() {
		packed.Modes = uint8(classes.AllModes)
	}
	if b.Family != classes.NoFamily {
		packed.Family = icon.Name(b.Family)
	}
	if !b.Bounds.IsEmpty() {
		packed.Box = &[2]geom.Vec{b.Bounds.Min, b.Bounds.Max}
	}
	for _, pair := range b.Pairs {
		packed.Keys = append(packed.Keys, [2]string{pair.Key, pair.Value})
	}
	for _, c := range b.Connections {
		value := strings.Join([]string{c.Target, c.Input, c.Parameter, c.Delay, c.Times}, ",")
		packed.Keys = append(packed.Keys, [2]string{c.Output, value})
	}
	return packed
}

// packFunction returns the body for a function of the script. The script may be nil, since the function's name may
// come from a record.
func packFunction(script *code.Program, name string) *packedBody {
	packed := &packedBody{ID: -1, Class: "function", Name: name, Modes: uint8(classes.AllModes)}
	if script != nil && script.FunctionNamed[name] != nil {
		place := script.Files.Line(script.FunctionNamed[name].Pos)
		packed.File = filepath.Base(place.File)
		packed.Line = place.Line
	}
	return packed
}
