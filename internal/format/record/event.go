package record

import (
	"bytes"
	"reflect"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"

	"mappipe/internal/base/geom"
)

// EntityRef is an entity's id in an event, or the player.
type EntityRef int

// Player stands for the player, who is not in the map.
const Player EntityRef = -1

// MarshalJSON writes the id as a number, or the string "player".
func (ref EntityRef) MarshalJSON() ([]byte, error) {
	if ref == Player {
		return []byte(`"player"`), nil
	}
	return strconv.AppendInt(nil, int64(ref), 10), nil
}

// UnmarshalJSON reads an id or the string "player".
func (ref *EntityRef) UnmarshalJSON(text []byte) error {
	if string(text) == `"player"` {
		*ref = Player
		return nil
	}
	return json.Unmarshal(text, (*int)(ref), json.WithUnmarshalers(json.UnmarshalFromFunc(readInteger[int])))
}

// Event is the record of something that happens in a simulation. Its kind decides which of the fields after Line are
// set.
type Event struct {
	File      string    `json:"file"`
	T         float64   `json:"t"`
	Event     EventKind `json:"event"`
	ID        EntityRef `json:"id"`
	Classname string    `json:"classname"`
	Line      int       `json:"line,omitzero"`

	By     *EntityRef `json:"by,omitzero"`
	To     *geom.Vec  `json:"to,omitzero"`
	Origin *geom.Vec  `json:"origin,omitzero"`
	Text   *string    `json:"text,omitzero"`
	Sound  string     `json:"sound,omitzero"`
	On     *bool      `json:"on,omitzero"`
	Amount float64    `json:"amount,omitzero"`
	Map    string     `json:"map,omitzero"`
	Health *float64   `json:"health,omitzero"`
	Yaw    *float64   `json:"yaw,omitzero"`
	*PlayerState
	*ModState
	Pitch    *float64   `json:"pitch,omitzero"`
	Velocity *geom.Vec  `json:"velocity,omitzero"`
	Lit      *bool      `json:"lit,omitzero"`
	Corner   *EntityRef `json:"corner,omitzero"`
	Hit      *EntityRef `json:"hit,omitzero"`
	Style    *int       `json:"style,omitzero"`
	Pattern  *string    `json:"pattern,omitzero"`

	Output string `json:"output,omitzero"`
	Input  string `json:"input,omitzero"`
	// Value is a string or a float32.
	Value    any    `json:"value,omitzero"`
	Enabled  *bool  `json:"enabled,omitzero"`
	Locked   *bool  `json:"locked,omitzero"`
	Hidden   bool   `json:"hidden,omitzero"`
	Function string `json:"function,omitzero"`
	// Developer marks a console line that the engine shows only to a developer.
	Developer bool `json:"developer,omitzero"`
	// Source is the file and line of a script, or the file of a mod's function.
	Source string `json:"source,omitzero"`

	// Name is the entity's targetname.
	Name string `json:"targetname,omitzero"`
	// Depth is 0 for an event with no immediate cause, and otherwise 1 more than the depth of the causing event. The cause
	// is the last earlier event with that lower depth.
	Depth int `json:"depth,omitzero"`
}

// PlayerState holds the fields that only the player's state event has.
type PlayerState struct {
	Armor      float64  `json:"armor"`
	Secrets    int      `json:"secrets"`
	Kills      int      `json:"kills"`
	Skill      int      `json:"skill"`
	Items      []string `json:"items"`
	WaterLevel int      `json:"waterlevel"`
}

// ModState holds the fields that a state event has only when a mod's code runs.
type ModState struct {
	Angles  geom.Vec `json:"angles"`
	Mins    geom.Vec `json:"mins"`
	Maxs    geom.Vec `json:"maxs"`
	Solid   int      `json:"solid"`
	Visible bool     `json:"visible"`
	*ModPlayerState
	// Fields holds those of the mod's own fields that have been asked for.
	Fields map[string]any `json:"fields,omitzero"`
}

// ModPlayerState holds the part of a [ModState] that only the player has.
type ModPlayerState struct {
	ItemBits      int32      `json:"itembits"`
	Weapon        float64    `json:"weapon"`
	Ammo          [4]float64 `json:"ammo"`
	TotalMonsters int        `json:"total_monsters"`
	TotalSecrets  int        `json:"total_secrets"`
}

// Event writes an event record.
func (w *Encoder) Event(event Event) error { return w.marshal("event", &event) }

// Record returns the event as a later stage would read it.
func (e *Event) Record() Record {
	var text bytes.Buffer
	record := Record{Type: "event"}
	// An event has only finite numbers, so neither step can fail.
	if NewEncoder(&text).Event(*e) == nil && json.Unmarshal(text.Bytes(), &record.Fields) == nil {
		record.Text = bytes.TrimSpace(text.Bytes())
	}
	return record
}

// EventFields lists the names of all the fields that an event can have.
func EventFields() []string {
	names := []string{"type"}
	for _, field := range reflect.VisibleFields(reflect.TypeFor[Event]()) {
		if name, _, _ := strings.Cut(field.Tag.Get("json"), ","); name != "" {
			names = append(names, name)
		}
	}
	return names
}
