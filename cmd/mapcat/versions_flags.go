package main

import (
	"errors"
	"slices"

	"github.com/spf13/pflag"

	"mappipe/internal/cli"
	"mappipe/internal/cli/infile"
	"mappipe/internal/cli/tools/mapcat"
)

// declareVersions declares the flags that compare and merge versions of a map, by hand or for git.
func (o *options) declareVersions(flags *pflag.FlagSet) {
	flags.BoolVar(&o.Diff, "diff", false, "list what has changed from one map to another; exit 1 if anything has")
	flags.BoolVar(&o.Pass, "pass", false, "with --diff, write the new map ahead of the changes, for mapview")
	flags.BoolVar(&o.Merge, "merge", false, "merge the maps BASE, OURS and THEIRS; exit 1 if edits clash")
	flags.StringVar(&o.As, "as", "", "with --merge, the map's own `PATH`, where the inputs are temporary files")
	flags.BoolVar(&o.GitSetup, "git-setup", false, "show how git is set up to merge and compare maps")
	flags.BoolVar(&o.Install, "install", false, "with --git-setup, set up the current repository")
	flags.BoolVar(&o.isGitDiff, "git-diff", false, "be git's diff command")
	flags.BoolVar(&o.isGitText, "git-text", false, "be git's textconv: write a map's meaning as sorted lines")
}

// versionModes are the flags that exclude each other, every edit, and the flags in plainOnly.
var versionModes = []string{"merge", "git-setup", "git-diff", "git-text"}

var plainOnly = []string{"in-place", "out-dir", "split", "diff", "stats", "keep-apart", "dialect", "format", "lossy"}

// prepareVersions checks the flags of a merge or of a job for git, and plans its input and output.
func (o *options) prepareVersions(plan *cli.Plan) (err error) {
	switch {
	case o.As != "" && !o.Merge:
		return errors.New("--as goes with --merge")
	case o.Install && !o.GitSetup:
		return errors.New("--install goes with --git-setup")
	}
	at := slices.IndexFunc(versionModes, o.flags.Changed)
	if at < 0 {
		return nil
	}
	mode := versionModes[at]
	if err := o.checkExcluded(mode, slices.Concat(versionModes[at+1:], plainOnly)); err != nil {
		return err
	}
	if !o.Pipeline.Edits.IsEmpty() {
		return errors.New("--" + mode + " makes no edits")
	}
	switch {
	case o.Merge:
		return o.prepareMerge(plan)
	case o.isGitDiff:
		o.GitDiff, err = mapcat.ParseGitChange(plan.Files)
	case o.isGitText && len(plan.Files) != 1:
		return errors.New("--git-text needs one file")
	case o.isGitText:
		o.GitText = plan.Files[0]
	case len(plan.Files) > 0:
		return errors.New("--git-setup takes no file")
	}
	plan.Resources = append(plan.Resources, plan.Files...)
	plan.Files = nil
	plan.NoInput = true
	plan.Default = nil
	plan.Formats = []cli.Format{cli.Text}
	if o.isGitText {
		plan.Formats = []cli.Format{cli.Print}
	}
	return err
}

func (o *options) prepareMerge(plan *cli.Plan) error {
	if len(plan.Files) != 3 {
		return errors.New("--merge needs three maps: the base, ours and theirs")
	}
	// Git's temporary files are called ".merge_file_a1B2c3".
	plan.AnyExtension = true
	wantsRecords := o.flags.Changed("jsonl") || plan.To == cli.JSONL.Name
	if wantsRecords && plan.Output != "" && plan.Output != infile.Stdio && !cli.JSONL.Suits(plan.Output) {
		o.ClashesAside = true
		plan.Forced = &cli.SameAsInput
	}
	return nil
}
