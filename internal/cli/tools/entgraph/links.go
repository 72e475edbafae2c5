package entgraph

import (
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

// maxLinkRecords is the most links of a map that are listed. Every entity that targets a name is linked to every entity
// that has the name, so a small map can have billions of links.
const maxLinkRecords = 20_000_000

var diagramWriters = map[string]func(io.Writer, []diagram.Sheet) error{
	cli.DOT.Name:     diagram.WriteDOT,
	cli.SVG.Name:     diagram.WriteSVG,
	cli.Mermaid.Name: diagram.WriteMermaid,
}

// linkWriter writes the links of a job's maps.
type linkWriter struct {
	*Options
	job     *cli.Job
	records *record.Encoder
	trees   present.TreeWriter
	levels  *stream.LevelWriter
	// toDraw collects the maps of a diagram, which is written at the end of the job.
	toDraw []mapMachines
}

// mapMachines is the machines of one map.
type mapMachines struct {
	file     string
	machines []wiring.Machine
}

func (o *Options) newLinkWriter(job *cli.Job) *linkWriter {
	return &linkWriter{
		Options: o,
		job:     job,
		records: record.NewEncoder(job.Out),
		levels:  job.LevelWriter(),
		trees: present.TreeWriter{
			Out:         job.Out,
			Modes:       o.Modes,
			ShowsCauses: o.Selection.Why != nil,
			PaintTitle:  func(text string) string { return cli.Bold.Paint(text, job.Colour) },
			PaintFault:  func(text string) string { return cli.Red.Paint(text, job.Colour) },
		},
	}
}

func (w *linkWriter) add(wired *wiredMap) error {
	g, machines := wired.Graph, wired.selected
	g.Map.WarnOfInward(w.job.Warn)
	if w.job.Format == cli.JSONL.Name {
		return w.writeRecords(g, machines)
	}
	if !w.Selection.IsSet() {
		index, err := g.Index(w.Modes)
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
	case cli.Map.Name, cli.VMF.Name, cli.Ent.Name:
		var entities []*level.Entity
		for _, node := range wiring.NodesOf(machines) {
			if node.Function == nil {
				entities = append(entities, node.Entity)
			}
		}
		return w.levels.Write(w.job.Format, g.Map.With(entities))
	default:
		w.toDraw = append(w.toDraw, mapMachines{g.Map.File, machines})
	}
	return nil
}

func (w *linkWriter) writeRecords(g *wiring.Graph, machines []wiring.Machine) error {
	links := func(yield func(wiring.Link) bool) {
		for _, m := range machines {
			if slices.ContainsFunc(m.Links, func(link wiring.Link) bool { return !yield(link) }) {
				return
			}
		}
	}
	if !w.Selection.IsSet() {
		if _, err := g.CountLinks(w.Modes, maxLinkRecords, "as too many entities share a name"); err != nil {
			return err
		}
		links = g.Links(w.Modes)
	}
	for link := range links {
		if err := w.records.Link(link.Record(g.Map.File)); err != nil {
			return err
		}
	}
	return nil
}

func (w *linkWriter) finish() error {
	draw := diagramWriters[w.job.Format]
	if draw == nil || w.job.Failed() && len(w.toDraw) == 0 {
		return w.levels.Close()
	}
	sheets := make([]diagram.Sheet, len(w.toDraw))
	for i, m := range w.toDraw {
		sheets[i].Title = m.file
		prefix := ""
		if len(sheets) > 1 {
			prefix = fmt.Sprintf("m%d_", i)
		}
		for k := range m.machines {
			sheets[i].Clusters = append(sheets[i].Clusters, present.Cluster(&m.machines[k], prefix, w.Modes))
		}
	}
	// The layout needs the memory that the maps hold.
	w.toDraw = nil
	return draw(w.job.Out, sheets)
}
