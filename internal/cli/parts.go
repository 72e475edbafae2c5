package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/spf13/pflag"

	"mappipe/internal/base/diag"
	"mappipe/internal/edit/assemble"
	"mappipe/internal/level"
)

// SplitFlag declares --split.
func SplitFlag(flags *pflag.FlagSet, unit *string) {
	ChoiceFlag(flags, unit, "split", "write a file for each `UNIT` into --out-dir: layer, group or entity", assemble.ByLayer, assemble.ByGroup, assemble.ByEntity)
}

// Split makes the plan one of parts if --split has named a unit.
func (p *Plan) Split(unit string) error {
	p.writesParts = unit != ""
	if p.writesParts && !p.Batch {
		return errors.New("--split needs --out-dir")
	}
	return nil
}

// EachPart splits a map, and calls write for each part, which is to call [Job.WritePart] with the name.
func (j *Job) EachPart(m *level.Map, unit string, write func(name string, part *level.Map) error) error {
	parts := assemble.Split(m, unit)
	if len(parts) == 0 {
		j.Warn(diag.Errorf(m.Pos(0), "has no entities, so no file is written for it"))
	}
	for _, part := range parts {
		if err := write(cmp.Or(part.Name, unit), part.Map); err != nil {
			return err
		}
		if j.failed {
			return errors.New("no part of " + m.File + " is written")
		}
	}
	return nil
}

// claims knows which input each file of a batch is written for.
type claims struct {
	mutex sync.Mutex
	owner map[string]*Job
}

// claim returns the job that has a name, which is this one if no other has asked for it.
// Case plays no part, since on Windows and macOS it plays none.
func (c *claims) claim(name string, job *Job) (owner *Job, isNew bool) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.owner == nil {
		c.owner = map[string]*Job{}
	}
	owner = c.owner[strings.ToLower(name)]
	if owner != nil {
		return owner, false
	}
	c.owner[strings.ToLower(name)] = job
	return job, true
}

// maxPartName is the most characters that a part's name adds to a file's.
const maxPartName = 48

// WritePart stages one of the files of a job whose plan is split, as INPUT-NAME in the
// output folder. The name may be any text, and gets a number if it comes again.
func (j *Job) WritePart(name string, write func(io.Writer) error) {
	words := strings.FieldsFunc(name, func(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	letters := []rune(strings.Join(words, "-"))
	stem := stemOf(j.files[0]) + "-" + string(letters[:min(len(letters), maxPartName)])
	format := j.app.formatLike(j.Format)
	extension := format.extensions[0]
	if j.partCounts == nil {
		j.partCounts = map[string]int{}
	}
	for {
		file := stem + extension
		j.partCounts[strings.ToLower(stem)]++
		if j.partCounts[strings.ToLower(stem)] > 1 {
			file = fmt.Sprintf("%s-%d%s", stem, j.partCounts[strings.ToLower(stem)], extension)
		}
		path := filepath.Join(j.app.outDir, file)
		switch owner, isNew := j.app.claims.claim(file, j); {
		case owner != j:
			j.Fail(fmt.Errorf("parts of %s and %s would both be written to %s", owner.files[0], j.files[0], path))
		case !isNew:
			continue
		case j.app.isInputPath(path):
			j.Fail(fmt.Errorf("a part of %s would be written over the input %s", j.files[0], path))
		default:
			j.stageOrFail(path, format, write)
		}
		return
	}
}

func (a *app) isInputPath(path string) bool {
	info, err := os.Stat(path)
	return err == nil && a.isInput(info)
}

// removeOldParts deals with the files that are named like the job's parts, but are not among them.
// Those that are known to be from an earlier run go. Any others may be somebody's work, and are only named.
func (j *Job) removeOldParts() {
	written := j.changes.changed()
	entries, err := os.ReadDir(j.folder())
	if err != nil || len(written) == 0 {
		return
	}
	var doubtful []string
	for _, entry := range entries {
		switch path := filepath.Join(j.folder(), entry.Name()); {
		case written[path], !j.isNamedAsPart(entry.Name()), j.app.isInputPath(path):
		case j.IsOldPart == nil:
			doubtful = append(doubtful, entry.Name())
		case j.IsOldPart(path):
			j.RemoveOnCommit(path)
		}
	}
	if len(doubtful) > 0 {
		const shown = 4
		j.Warn(diag.Errorf(diag.Pos{File: j.folder()}, "also holds %s, named like parts of %s but not written now; remove what is left from an earlier split",
			diag.ListAtMost(doubtful, shown), j.files[0]))
	}
}

// isNamedAsPart reports whether a file's name fits the job's parts, and no other input's better.
func (j *Job) isNamedAsPart(name string) bool {
	own := stemOf(j.files[0]) + "-"
	if !strings.HasPrefix(name, own) || filepath.Ext(name) != j.app.formatLike(j.Format).extensions[0] {
		return false
	}
	return !slices.ContainsFunc(j.app.plan.Files, func(input string) bool {
		other := stemOf(input) + "-"
		return len(other) > len(own) && strings.HasPrefix(name, other)
	})
}

// stemOf returns a file's name without its folder and extension.
func stemOf(path string) string {
	name, _ := cutGzip(filepath.Base(path))
	return strings.TrimSuffix(name, filepath.Ext(name))
}
