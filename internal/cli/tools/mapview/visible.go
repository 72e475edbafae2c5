package mapview

import (
	"cmp"
	"slices"

	"mappipe/internal/cli"
	"mappipe/internal/format/record"
	"mappipe/internal/format/stream"
	"mappipe/internal/level"
	"mappipe/internal/view/shot"
)

// writeVisible writes the entities of each map that the camera sees. The answer is no if it sees none.
func (o *Options) writeVisible(job *cli.Job) error {
	records := record.NewEncoder(job.Out)
	levels := job.LevelWriter()
	job.No = true
	err := job.EachMap(func(doc *record.Document) error {
		forMap, err := cli.OptionsFor(job, doc.Map, o)
		if err != nil {
			return err
		}
		seen, err := shot.Visible(doc, forMap.shotOptions(job, job.Progress()))
		if err != nil {
			return err
		}
		if len(seen) > 0 {
			job.No = false
		}
		if stream.IsLevel(job.Format) {
			entities := slices.DeleteFunc(slices.Clone(doc.Map.Entities), func(e *level.Entity) bool { return !seen[e] })
			return levels.Write(job.Format, doc.Map.With(entities))
		}
		for i := 0; i < len(doc.Records) && err == nil; i++ {
			if seen[doc.Records[i].Entity] {
				err = records.Copy(doc, doc.Records[i])
			}
		}
		return err
	})
	return cmp.Or(err, levels.Close())
}
