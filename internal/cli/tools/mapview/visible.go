package mapview

import (
	"cmp"
	"slices"

	"mappipe/internal/cli"
	"mappipe/internal/cli/toolflags/levelflags"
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
		seen, err := forMap.findVisible(job, doc)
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

// findVisible returns the entities of a map that the camera sees. What an external map or an instance has brought in
// counts for the entity that names it.
func (o *Options) findVisible(job *cli.Job, doc *record.Document) (map[*level.Entity]bool, error) {
	expanded, err := levelflags.Expanded(doc, nil, job.Warn)
	if err != nil {
		return nil, err
	}
	seen, err := shot.Visible(expanded, o.shotOptions(job, job.Progress()))
	if err != nil || expanded == doc {
		return seen, err
	}
	seenIDs := map[int]bool{}
	seenLines := map[int]bool{}
	for e := range seen {
		seenIDs[e.ID] = true
		seenLines[e.Line] = true
	}
	clear(seen)
	for _, e := range doc.Map.Entities {
		if seenIDs[e.ID] || e.IsIncluder() && e.Line > 0 && seenLines[e.Line] {
			seen[e] = true
		}
	}
	return seen, nil
}
