package toolflags

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/spf13/pflag"

	"mappipe/internal/analysis/finding/baseline"
	"mappipe/internal/cli"
	"mappipe/internal/cli/infile"
)

// Baselines is the flags that store findings, and that leave stored findings out.
type Baselines struct {
	// Known holds the findings to leave out, or is nil.
	Known *baseline.Baseline
	// In is the path of Known, and Out that of the baseline to write. Either may be "".
	In, Out string
}

// Declare declares --baseline and --write-baseline.
func (b *Baselines) Declare(flags *pflag.FlagSet) {
	flags.StringVar(&b.In, "baseline", "", "leave out the findings that `FILE` holds")
	flags.StringVar(&b.Out, "write-baseline", "", "store the findings in `FILE`, instead of writing them")
}

// Prepare reads the baseline that is to be applied.
func (b *Baselines) Prepare(plan *cli.Plan) (err error) {
	plan.NewBaseline = b.Out
	if b.In == "" {
		return nil
	}
	if !IsSamePath(b.In, b.Out) {
		plan.Resources = append(plan.Resources, b.In)
	}
	b.Known, err = readBaseline(b.In)
	return err
}

func readBaseline(path string) (*baseline.Baseline, error) {
	start, text, err := infile.ReadText(path)
	if err != nil {
		return nil, err
	}
	return baseline.Parse(start.File, text)
}

// Write writes a new baseline. The linter and the search for soft-locks share one file, so the old file's entries are
// kept unless the job has looked for such findings afresh.
func (b *Baselines) Write(job *cli.Job, fresh *baseline.Baseline, isReplaced func(baseline.Entry) bool) {
	if _, err := os.Stat(b.Out); !errors.Is(err, fs.ErrNotExist) && b.Out != infile.Stdio {
		// Whether anything else than a baseline may be written over is for the job to say.
		if old, err := readBaseline(b.Out); err == nil {
			fresh.Keep(old, isReplaced)
		}
	}
	job.WriteFile(b.Out, fresh.Write)
}

// IsSamePath reports whether two paths are set and lead to one file.
func IsSamePath(a, b string) bool {
	return a != "" && a != infile.Stdio && (filepath.Clean(a) == filepath.Clean(b) || infile.IsSameFile(a, b))
}
