package record

import (
	"mappipe/internal/format/vmf"
	"mappipe/internal/level"
)

// This file writes the fields that only the records of Source's maps have.

func (w *Encoder) sourceEntity(m *level.Map, e *level.Entity) {
	if len(e.Connections) > 0 {
		w.raw(`,"connections":`)
		w.array(len(e.Connections), func(i int) { w.connection(&e.Connections[i]) })
	}
	w.sourcePart(e.Hidden, e.VMF)
	if e.IsWorld() {
		w.unmodelledNodes(`,"vmf_file":`, m.VMF)
	}
}

func (w *Encoder) sourcePart(hidden bool, block *level.Node) {
	if hidden {
		w.raw(`,"hidden":true`)
	}
	w.unmodelledNodes(`,"vmf":`, block)
}

func (w *Encoder) connection(c *level.Connection) {
	w.text(`{"output":`, c.Output)
	w.text(`,"target":`, c.Target)
	w.text(`,"input":`, c.Input)
	w.text(`,"parameter":`, c.Parameter)
	w.text(`,"delay":`, c.Delay)
	w.text(`,"times":`, c.Times)
	if c.Escaped {
		w.raw(`,"esc":true`)
	}
	if c.Line > 0 {
		w.number(`,"line":`, float64(c.Line))
	}
	w.raw("}")
}

func (w *Encoder) displacement(d *level.Displacement) {
	w.number(`,"displacement":{"power":`, float64(d.Power))
	w.numbers(`,"start":`, d.Start[:])
	w.number(`,"elevation":`, d.Elevation)
	w.raw(`,"grids":{`)
	w.each(len(d.Grids), func(i int) {
		rows := d.Grids[i].Rows
		w.text("", d.Grids[i].Name)
		w.raw(":")
		w.array(len(rows), func(k int) { w.numbers("", rows[k]) })
	})
	w.raw("}")
	w.unmodelledNodes(`,"vmf":`, d.VMF)
	w.raw("}")
}

// unmodelledNodes writes the comments and items of a VMF block that are not in the model, if there are any.
func (w *Encoder) unmodelledNodes(prefix string, block *level.Node) {
	if block == nil {
		return
	}
	own := vmf.Comments(block)
	for _, item := range block.Items {
		if !item.InModel {
			own = append(own, item)
		}
	}
	if len(own) > 0 {
		w.raw(prefix)
		w.nodes(own)
	}
}

func (w *Encoder) nodes(items []level.Node) {
	w.array(len(items), func(i int) {
		w.text("[", items[i].Name)
		if items[i].IsBlock {
			w.raw(",")
			w.nodes(items[i].Items)
		} else {
			w.text(",", items[i].Value)
		}
		w.raw("]")
	})
}
