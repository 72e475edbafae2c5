package main

import (
	"cmp"
	"slices"

	"mappipe/internal/cli"
	"mappipe/internal/format/record"
	"mappipe/internal/format/stream"
	"mappipe/internal/level"
)

// writeVisible writes the entities of each map that the camera sees, in place of a picture.
func (o *options) writeVisible(job *cli.Job) error {
	records := record.NewEncoder(job.Out)
	text := job.LevelWriter()
	job.No = true
	err := job.EachMap(func(doc *record.Document) error {
		s, err := o.newRenderJob(job, doc)
		if err != nil {
			return err
		}
		at := s.moment(0)
		seen := map[*level.Entity]bool{}
		for _, b := range s.viewer.Visible(s.rig.camera(at), at) {
			seen[b.Entity] = true
			job.No = false
		}
		if stream.IsLevel(job.Format) {
			return text.Write(job.Format, doc.Map.With(slices.DeleteFunc(slices.Clone(doc.Map.Entities), func(e *level.Entity) bool { return !seen[e] })))
		}
		for i := 0; i < len(doc.Records) && err == nil; i++ {
			if seen[doc.Records[i].Entity] {
				err = records.Copy(doc, doc.Records[i])
			}
		}
		return err
	})
	return cmp.Or(err, text.Close())
}
