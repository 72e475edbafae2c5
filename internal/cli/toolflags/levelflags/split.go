package levelflags

import (
	"cmp"
	"errors"

	"github.com/spf13/pflag"

	"mappipe/internal/base/diag"
	"mappipe/internal/cli"
	"mappipe/internal/edit/assemble"
	"mappipe/internal/level"
)

// Split is the flag --split, which writes a file for each part of a map.
type Split struct{ unit string }

// Declare declares --split.
func (s *Split) Declare(flags *pflag.FlagSet) {
	cli.ChoiceFlag(flags, &s.unit, "split", "write a file for each `UNIT` into --out-dir: layer, group or entity",
		assemble.ByLayer, assemble.ByGroup, assemble.ByEntity)
}

// IsSet reports whether maps are to be split.
func (s *Split) IsSet() bool { return s.unit != "" }

// Unit returns what each part is: a layer, a group or an entity.
func (s *Split) Unit() string { return s.unit }

// Prepare tells the plan whether its jobs write parts.
func (s *Split) Prepare(plan *cli.Plan) error {
	plan.WritesParts = s.IsSet()
	if plan.WritesParts && !plan.Batch {
		return errors.New("--split needs --out-dir")
	}
	return nil
}

// EachPart splits a map, and calls write for each part. That function is to pass the name to [cli.Job.WritePart].
func (s *Split) EachPart(job *cli.Job, m *level.Map, write func(name string, part *level.Map) error) error {
	parts := assemble.Split(m, s.unit)
	if len(parts) == 0 {
		job.Warn(diag.Errorf(m.Pos(0), "has no entities, so no file is written for it"))
	}
	for _, part := range parts {
		if err := write(cmp.Or(part.Name, s.unit), part.Map); err != nil {
			return err
		}
		if job.Failed() {
			return errors.New("no part of " + m.File + " is written")
		}
	}
	return nil
}
