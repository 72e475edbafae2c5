package main

import (
	"cmp"
	"fmt"
	"io"
	"slices"

	"mappipe/internal/analysis/diagram"
	"mappipe/internal/analysis/wiring"
	"mappipe/internal/analysis/wiring/present"
	"mappipe/internal/cli"
	"mappipe/internal/format/record"
	"mappipe/internal/format/stream"
	"mappipe/internal/level"
)

// linkWriter writes the links of a job's maps.
type linkWriter struct {
	*options
	job     *cli.Job
	records *record.Encoder
	trees   present.TreeWriter
	maps    *stream.LevelWriter
	drawn   [][]wiring.Machine
	files   []string
}

func (o *options) newWiring(job *cli.Job) *linkWriter {
	return &linkWriter{options: o, job: job, records: record.NewEncoder(job.Out), maps: job.LevelWriter(), trees: present.TreeWriter{
		Out: job.Out, Modes: o.modes, ShowsCauses: o.why != nil,
		PaintTitle: func(text string) string { return cli.Bold.Paint(text, job.Colour) },
		PaintFault: func(text string) string { return cli.Red.Paint(text, job.Colour) },
	}}
}

func (w *linkWriter) add(g *wiring.Graph, machines []wiring.Machine) error {
	g.Map.WarnOfInward(w.job.Warn)
	if w.job.Format == cli.JSONL.Name {
		return w.writeRecords(g, machines)
	}
	if !w.isSet() {
		index, err := g.Index(w.modes)
		if err != nil {
			return err
		}
		machines = index.Machines()
	}
	switch w.job.Format {
	case cli.Text.Name:
		for i := range machines {
			if err := w.trees.Write(g.Map.File, &machines[i]); err != nil {
				return err
			}
		}
	case cli.Map.Name, cli.VMF.Name:
		var entities []*level.Entity
		for _, part := range partsOf(machines) {
			if part.Function == nil {
				entities = append(entities, part.Entity)
			}
		}
		return w.maps.Write(w.job.Format, g.Map.With(entities))
	default:
		w.drawn = append(w.drawn, machines)
		w.files = append(w.files, g.Map.File)
	}
	return nil
}

// partsOf returns the parts of machines in file order.
func partsOf(machines []wiring.Machine) (parts []*wiring.Node) {
	for _, m := range machines {
		parts = append(parts, m.Nodes...)
	}
	slices.SortFunc(parts, func(a, b *wiring.Node) int { return cmp.Compare(a.Index, b.Index) })
	return parts
}

// maxRecords is the most links of a map that are listed. All of a name's senders are linked to all of its bearers, so a small map can have billions.
const maxRecords = 20_000_000

func (w *linkWriter) writeRecords(g *wiring.Graph, machines []wiring.Machine) error {
	links := func(yield func(wiring.Link) bool) {
		for _, m := range machines {
			if slices.ContainsFunc(m.Links, func(link wiring.Link) bool { return !yield(link) }) {
				return
			}
		}
	}
	if !w.isSet() {
		if _, err := g.CountLinks(w.modes, maxRecords, "as too many entities share a name"); err != nil {
			return err
		}
		links = g.Links(w.modes)
	}
	for link := range links {
		if err := w.records.Link(link.Record(g.Map.File)); err != nil {
			return err
		}
	}
	return nil
}

func (w *linkWriter) finish() error {
	draw := map[string]func(io.Writer, []diagram.Sheet) error{
		cli.DOT.Name: diagram.WriteDOT, cli.SVG.Name: diagram.WriteSVG, cli.Mermaid.Name: diagram.WriteMermaid,
	}[w.job.Format]
	if draw == nil || w.job.Failed() && len(w.drawn) == 0 {
		return w.maps.Close()
	}
	sheets := make([]diagram.Sheet, len(w.drawn))
	for i, machines := range w.drawn {
		prefix := ""
		sheets[i].Title = w.files[i]
		if len(sheets) > 1 {
			prefix = fmt.Sprintf("m%d_", i)
		}
		for k := range machines {
			sheets[i].Clusters = append(sheets[i].Clusters, present.Cluster(&machines[k], prefix, w.modes))
		}
	}
	// The layout needs the memory that the maps hold.
	w.drawn = nil
	return draw(w.job.Out, sheets)
}
