package entgraph

import (
	"mappipe/internal/analysis/diagram"
	"mappipe/internal/analysis/episode"
	"mappipe/internal/cli"
	"mappipe/internal/format/record"
	"mappipe/internal/format/stream"
)

// RunEpisode does a job that shows which of its maps leads to which.
func (o *Options) RunEpisode(job *cli.Job) error {
	levels := episode.New(o.Modes)
	records := record.NewEncoder(job.Out)
	err := job.EachMap(func(doc *record.Document) error {
		if err := stream.RequireEntities(doc.Map); err != nil {
			return err
		}
		levels.Add(doc.Map)
		if o.Pass {
			return records.CopyAll(doc)
		}
		return nil
	})
	if err != nil || levels.Len() == 0 {
		return err
	}
	if draw := diagramWriters[job.Format]; draw != nil {
		return draw(job.Out, []diagram.Sheet{levels.Sheet()})
	}
	if job.Format == cli.Text.Name {
		return levels.WriteTrees(job.Out, episode.Paints{
			Root:  func(text string) string { return cli.Bold.Paint(text, job.Colour) },
			Fault: func(text string) string { return cli.Red.Paint(text, job.Colour) },
		})
	}
	for _, level := range levels.Records() {
		if err := records.Level(level); err != nil {
			return err
		}
	}
	return nil
}
