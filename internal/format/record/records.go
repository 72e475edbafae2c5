package record

import "mappipe/internal/base/geom"

// Brush is the record of a brush or a patch as polygons, in map coordinates.
type Brush struct {
	File      string
	ID        int // of its entity
	Brush     int // its place among the entity's brushes, or patches
	IsPatch   bool
	Line      int
	Classname string
	Faces     []Polygon
}

// Polygon is a face of a brush, a part of one, or a triangle of a curved surface.
type Polygon struct {
	Face     int // its place among the brush's faces
	Texture  string
	Normal   geom.Vec
	Vertices []geom.Vec   // counter-clockwise seen from outside
	UV       [][2]float64 // in texels
}

// Brush writes a brush record, or a patch record.
func (w *Encoder) Brush(b *Brush) error {
	begin := `{"type":"brush","file":`
	place := `,"brush":`
	if b.IsPatch {
		begin = `{"type":"patch","file":`
		place = `,"patch":`
	}
	w.text(begin, b.File)
	w.number(`,"id":`, float64(b.ID))
	w.number(place, float64(b.Brush))
	if b.Line > 0 {
		w.number(`,"line":`, float64(b.Line))
	}
	w.text(`,"classname":`, b.Classname)
	w.raw(`,"faces":`)
	w.array(len(b.Faces), func(i int) {
		f := &b.Faces[i]
		if b.IsPatch {
			w.text(`{"texture":`, f.Texture)
		} else {
			w.number(`{"face":`, float64(f.Face))
			w.text(`,"texture":`, f.Texture)
		}
		// Adding 0 turns -0 into 0.
		w.numbers(`,"normal":`, []float64{f.Normal[0] + 0, f.Normal[1] + 0, f.Normal[2] + 0})
		w.raw(`,"vertices":`)
		w.array(len(f.Vertices), func(k int) { w.rounded("", f.Vertices[k][:]) })
		w.raw(`,"uv":`)
		w.array(len(f.UV), func(k int) { w.rounded("", f.UV[k][:]) })
		w.raw("}")
	})
	w.raw("}")
	return w.endLine()
}

// Link is the record of one entity's hold on another.
type Link struct {
	File      string   `json:"file"`
	From      int      `json:"from"`
	To        *int     `json:"to"` // nil if the link dangles
	Key       string   `json:"key"`
	Name      string   `json:"name"`
	Kind      string   `json:"kind"`
	Line      int      `json:"line,omitzero"` // of the sender
	Classname string   `json:"classname"`     // of the sender
	Modes     []string `json:"modes"`
	Implicit  bool     `json:"implicit,omitzero"` // no key states it
	Dead      bool     `json:"dead,omitzero"`     // the game never acts on it
	Late      bool     `json:"late,omitzero"`     // only the running level can tell where it leads

	*LinkConnection
	// A function has the id of the world. Source is the file and line of the script.
	FromFunction string `json:"from_function,omitzero"`
	ToFunction   string `json:"to_function,omitzero"`
	Source       string `json:"source,omitzero"`
}

// LinkConnection holds the fields of a link that is one of Source's connections.
type LinkConnection struct {
	Output    string  `json:"output"`
	Input     string  `json:"input"`
	Parameter string  `json:"parameter"`
	Delay     float64 `json:"delay"`
	Times     int     `json:"times"`
}

// Link writes a link record.
func (w *Encoder) Link(link Link) error { return w.marshal("link", &link) }

// Severity is how bad a finding is.
type Severity string

// The severities.
const (
	Error   Severity = "error" // surely breaks the level
	Warning Severity = "warning"
)

// Finding is the record of a fault in a level.
type Finding struct {
	File      string     `json:"file"`
	Line      int        `json:"line,omitzero"`
	ID        int        `json:"id"`
	Classname string     `json:"classname"`
	Rule      string     `json:"rule"`
	Severity  Severity   `json:"severity"`
	Modes     []string   `json:"modes"`
	Message   string     `json:"message"`
	At        *geom.Vec  `json:"at,omitzero"`
	Path      []geom.Vec `json:"path,omitzero"`
	Key       string     `json:"key,omitzero"`   // at fault
	Brush     *int       `json:"brush,omitzero"` // at fault, by its place among the entity's
}

// Finding writes a finding record.
func (w *Encoder) Finding(finding Finding) error { return w.marshal("finding", &finding) }

// Reach is the record of whether the player has got to an entity.
type Reach struct {
	File      string `json:"file"`
	Line      int    `json:"line,omitzero"`
	ID        int    `json:"id"`
	Classname string `json:"classname"`
	// Kind is item, secret, button, exit, or else goal.
	Kind    string    `json:"kind"`
	Reached bool      `json:"reached"`
	At      *geom.Vec `json:"at,omitzero"`
	// Rule and Message say why not.
	Rule    string `json:"rule,omitzero"`
	Message string `json:"message,omitzero"`
}

// Reach writes a reach record.
func (w *Encoder) Reach(reach Reach) error { return w.marshal("reach", &reach) }

// Rule is the record of one of the linter's rules.
type Rule struct {
	Rule     string   `json:"rule"`
	Enabled  bool     `json:"enabled"`
	Severity Severity `json:"severity"` // of its gravest findings
	Summary  string   `json:"summary"`
}

// Rule writes a rule record.
func (w *Encoder) Rule(rule Rule) error { return w.marshal("rule", &rule) }

// Change is the record of a difference between two maps. Its place is in the
// new one, unless something was removed.
type Change struct {
	File      string    `json:"file"`
	Line      int       `json:"line,omitzero"`
	ID        int       `json:"id"`
	Classname string    `json:"classname"`
	Change    string    `json:"change"` // added, removed, moved or changed
	What      string    `json:"what"`   // entity, key, connection, brush, patch or order
	Key       string    `json:"key,omitzero"`
	Old       *string   `json:"old,omitzero"`
	New       *string   `json:"new,omitzero"`
	Index     *int      `json:"index,omitzero"` // among the entity's brushes or patches
	At        *geom.Vec `json:"at,omitzero"`
	By        *geom.Vec `json:"by,omitzero"`
	Message   string    `json:"message"`
}

// Change writes a change record.
func (w *Encoder) Change(change Change) error { return w.marshal("change", &change) }
