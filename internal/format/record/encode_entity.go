package record

import (
	"mappipe/internal/base/geom"
	"mappipe/internal/format/mapfile"
	"mappipe/internal/level"
)

// Entity writes an entity record. The record says all that is needed to write the entity back, since any other line of
// the stream may be filtered out.
func (w *Encoder) Entity(m *level.Map, e *level.Entity) error {
	w.text(`{"type":"entity","file":`, m.File)
	w.number(`,"id":`, float64(e.ID))
	if e.Line > 0 {
		w.number(`,"line":`, float64(e.Line))
	}
	if m.Game != "" {
		w.text(`,"game":`, string(m.Game))
	}
	if m.Version != 0 {
		w.number(`,"map_version":`, m.Version)
	}
	if c := m.Compiled; c != nil && c.Checksum != "" {
		w.text(`,"bsp_checksum":`, c.Checksum)
		if c.File != m.File {
			w.text(`,"bsp_file":`, c.File)
		}
	}
	inner := mapfile.InnerComments(e)
	closing := mapfile.ClosingComments(m, e)
	if m.Latin1 && (e.VMF != nil || !e.IsASCII() || len(inner)+len(closing) > 0) {
		w.text(`,"encoding":`, latin1Encoding)
	}
	if len(e.Comments) > 0 {
		w.texts(`,"comments":`, e.Comments)
	}
	w.keys(e.Pairs)
	if len(inner) > 0 {
		w.raw(`,"inner_comments":`)
		w.array(len(inner), func(i int) { w.innerComment(inner[i]) })
	}
	if len(closing) > 0 {
		w.texts(`,"closing_comments":`, closing)
	}
	w.sourceEntity(m, e)
	if len(e.Brushes) > 0 {
		w.raw(`,"brushes":`)
		w.array(len(e.Brushes), func(i int) { w.brush(&e.Brushes[i]) })
	}
	if len(e.Patches) > 0 {
		w.raw(`,"patches":`)
		w.array(len(e.Patches), func(i int) { w.patch(&e.Patches[i]) })
	}
	w.closeObject(e.Unknown)
	return w.endLine()
}

func (w *Encoder) innerComment(c mapfile.InnerComment) {
	index := func(prefix string, value *int) {
		if value != nil {
			w.number(prefix, float64(*value))
		}
	}
	w.text(`{"text":`, c.Text)
	if c.Key != nil {
		w.text(`,"key":`, *c.Key)
	}
	index(`,"brush":`, c.Brush)
	index(`,"face":`, c.Face)
	index(`,"patch":`, c.Patch)
	w.raw("}")
}

func (w *Encoder) closeObject(unknown level.UnknownFields) {
	if unknown != "" {
		w.raw("," + string(unknown))
	}
	w.line = append(w.line, '}')
}

func (w *Encoder) keys(pairs []level.Pair) {
	props := level.Props(pairs)
	w.raw(`,"props":{`)
	w.each(len(props), func(i int) {
		w.text("", props[i].Key)
		w.text(":", props[i].Value)
	})
	w.raw("}")
	if len(props) == len(pairs) {
		return
	}
	values := map[string][]string{}
	order := make([]string, len(pairs))
	for i, pair := range pairs {
		values[pair.Key] = append(values[pair.Key], pair.Value)
		order[i] = pair.Key
	}
	prefix := `,"shadowed":{`
	for _, prop := range props {
		if all := values[prop.Key]; len(all) > 1 {
			w.text(prefix, prop.Key)
			w.texts(":", all[:len(all)-1])
			prefix = ","
		}
	}
	w.texts(`},"key_order":`, order)
}

// openPrimitive begins a brush or a patch.
func (w *Encoder) openPrimitive(line int, notes []level.Pair) {
	w.flushOver(flushSize)
	w.raw("{")
	if line > 0 {
		w.number(`"line":`, float64(line))
		w.raw(",")
	}
	if len(notes) > 0 {
		w.raw(`"notes":`)
		w.array(len(notes), func(i int) { w.texts("", []string{notes[i].Key, notes[i].Value}) })
		w.raw(",")
	}
}

func (w *Encoder) brush(b *level.Brush) {
	w.openPrimitive(b.Line, b.Notes)
	w.raw(`"faces":`)
	w.array(len(b.Faces), func(i int) { w.face(&b.Faces[i]) })
	w.sourcePart(b.Hidden, b.VMF)
	w.closeObject(b.Unknown)
}

func (w *Encoder) vectors(prefix string, list []geom.Vec) {
	w.raw(prefix)
	w.array(len(list), func(i int) { w.line = appendNumbers(w.line, list[i][:]) })
}

func (w *Encoder) face(f *level.Face) {
	if f.Syntax == level.BrushDef3 {
		w.numbers(`{"plane":`, f.Equation[:])
	} else {
		w.vectors(`{"points":`, f.Points[:])
	}
	w.text(`,"texture":`, f.Texture)
	switch f.Syntax {
	case level.Valve:
		w.numbers(`,"u":`, f.Axes[0][:])
		w.numbers(`,"v":`, f.Axes[1][:])
	case level.QuArK1:
		w.raw(`,"quark":1`)
	case level.QuArK2:
		w.raw(`,"quark":2`)
	}
	if f.Syntax.HasMatrix() {
		w.vectors(`,"matrix":`, f.Axes[:])
	} else {
		w.numbers(`,"offset":`, f.Offset[:])
		w.number(`,"rotation":`, f.Rotation)
		w.numbers(`,"scale":`, f.Scale[:])
	}
	if len(f.Extras) > 0 {
		w.numbers(`,"extras":`, f.Extras)
	}
	if f.Displacement != nil {
		w.displacement(f.Displacement)
	}
	w.sourcePart(false, f.VMF)
	w.closeObject(f.Unknown)
}

func (w *Encoder) patch(p *level.Patch) {
	w.openPrimitive(p.Line, p.Notes)
	w.text(`"texture":`, p.Texture)
	if p.Steps != nil {
		w.numbers(`,"steps":`, p.Steps[:])
	}
	w.numbers(`,"extras":`, p.Extras[:])
	w.raw(`,"points":`)
	w.array(p.Width, func(row int) {
		w.array(p.Height, func(i int) { w.numbers("", p.Points[row*p.Height+i][:]) })
	})
	w.closeObject(p.Unknown)
}

// latin1Encoding is the value of "encoding" in the records of a map that is not UTF-8.
const latin1Encoding = "latin1"
