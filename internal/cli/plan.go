package cli

import (
	"slices"

	"mappipe/internal/cli/infile"
)

// Plan is what the command line asks for. [Tool.Prepare] may change it.
type Plan struct {
	Files []string
	// Resources lists the files that flags name to be read. They are never overwritten.
	Resources  []string
	To, Output string // as --to and -o give them
	Batch      bool   // each input gets its own output in --out-dir
	// InPlace makes a batch in which each input is its own output.
	InPlace bool
	// WritesParts tells that the jobs of a batch write only through [Job.WritePart].
	WritesParts bool
	// NoInput tells that the job reads no level.
	NoInput bool
	// LimitsMemory has garbage collected sooner on large inputs, for jobs that promise to fit in 1 GiB.
	LimitsMemory bool

	// Formats are the formats that the user may choose from.
	Formats []Format
	// Default is the format unless --to or -o says otherwise. If it is nil, the first of the Formats is the default.
	Default *Format
	// OnTerminal, if set, is the default format when standard output is a terminal.
	OnTerminal *Format
	// Forced, if set, is the format whatever --to says.
	Forced *Format
	// AnyExtension lets -o name a file whose extension is no format's.
	AnyExtension bool
	// CheckFormat, if set, may refuse the format once it is known.
	CheckFormat func(Format) error

	// AnyYes makes a batch answer yes if any of its jobs does, and not only if all of them do.
	AnyYes bool
	// Warnings are about the command line, so they are shown once and not for each job.
	Warnings []error

	// UnusedSettings lists the keys of mappipe.toml that the run ignores, as they belong to other modes of the tool.
	UnusedSettings []string
	// NewBaseline is the path of the baseline that the run writes. It may be replaced although the settings name it.
	NewBaseline string
	// FromSettings lists the keys that a map's settings have given. It is nil when the command line alone is prepared.
	FromSettings []string
	// AbsentGames lists the game folders in those settings that this machine lacks.
	AbsentGames []string
}

// ReadsStdin reports whether a level will be read from standard input.
func (p *Plan) ReadsStdin() bool {
	return !p.NoInput && (len(p.Files) == 0 || slices.Contains(p.Files, infile.Stdio))
}
