package cli

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"mappipe/internal/base/diag"
	"mappipe/internal/base/paths"
	"mappipe/internal/cli/infile"
	"mappipe/internal/cli/outfile"
	"mappipe/internal/format/stream"
)

// Format is a kind of output.
type Format struct {
	Name           string
	extensions     []string // the first is given to new files
	notForTerminal string   // why the format never goes to a terminal, or ""
	isStyled       bool     // its writer escapes map text itself, and may add colour
	isForLogs      bool     // it is text for people, which may end up in the log of a CI job
}

// The output formats.
var (
	Map     = Format{Name: stream.Map, extensions: []string{".map"}}
	VMF     = Format{Name: stream.VMF, extensions: []string{".vmf"}}
	Ent     = Format{Name: stream.Ent, extensions: []string{".ent"}}
	JSONL   = Format{Name: stream.JSONL, extensions: []string{".jsonl", ".json", ".ndjson"}}
	Text    = Format{Name: "text", extensions: []string{".txt", ".log"}, isStyled: true, isForLogs: true}
	Print   = Format{Name: "print", extensions: []string{".txt"}, isForLogs: true}
	Play    = Format{Name: "play", extensions: []string{".play"}, isStyled: true, isForLogs: true}
	OBJ     = Format{Name: "obj", extensions: []string{".obj"}}
	GLTF    = Format{Name: "gltf", extensions: []string{".gltf"}}
	GLB     = Format{Name: "glb", extensions: []string{".glb"}, notForTerminal: "binary"}
	STL     = Format{Name: "stl", extensions: []string{".stl"}, notForTerminal: "binary"}
	DOT     = Format{Name: "dot", extensions: []string{".dot", ".gv"}}
	SVG     = Format{Name: "svg", extensions: []string{".svg"}}
	Mermaid = Format{Name: "mermaid", extensions: []string{".mmd", ".mermaid"}}
	HTML    = Format{Name: "html", extensions: []string{".html", ".htm"}, notForTerminal: "for a browser"}
	GitHub  = Format{Name: "github", extensions: []string{".txt"}, isForLogs: true}
	SARIF   = Format{Name: "sarif", extensions: []string{".sarif"}}
	PNG     = Format{Name: "png", extensions: []string{".png"}, notForTerminal: "binary"}
	PPM     = Format{Name: "ppm", extensions: []string{".ppm"}, notForTerminal: "binary"}
	JPEG    = Format{Name: "jpeg", extensions: []string{".jpg", ".jpeg"}, notForTerminal: "binary"}
	GIF     = Format{Name: "gif", extensions: []string{".gif"}, notForTerminal: "binary"}
	// Terminal is a picture in whatever protocol the terminal offers, and Blocks a picture in coloured characters.
	Terminal = Format{Name: "terminal", extensions: []string{".ans"}, isStyled: true}
	Blocks   = Format{Name: "blocks", extensions: []string{".ans"}, isStyled: true}

	// SameAsInput, as a default, stands for the format of a job's first input.
	SameAsInput = Format{Name: outfile.SameAsInput}

	sidecarFile = Format{Name: outfile.Sidecar}
	scriptFile  = Format{Name: outfile.Script}
)

var errWritesBSP = errors.New(
	"a .bsp or an archive is never written; mapcat -o NAME.ent writes entities that replace those of NAME.bsp")

func (f Format) is(other Format) bool { return f.Name == other.Name }

// IsAmong reports whether the format is one of some formats.
func (f Format) IsAmong(formats ...Format) bool { return slices.ContainsFunc(formats, f.is) }

// Suits reports whether a file's extension is one of the format's.
func (f Format) Suits(path string) bool { return slices.Contains(f.extensions, paths.Extension(path)) }

func formatNames(formats []Format) (names []string) {
	for _, format := range formats {
		names = append(names, format.Name)
	}
	return names
}

// formatLike returns the plan's format with a name, or the plan's first format if it has none with that name.
func (a *app) formatLike(name string) Format {
	return a.plan.Formats[max(slices.IndexFunc(a.plan.Formats, Format{Name: name}.is), 0)]
}

// chooseFormat picks the output's format: by --to or -j, else by the extension of -o, else by the plan's defaults.
func (a *app) chooseFormat() (Format, error) {
	switch {
	case a.output != "" && a.outDir != "":
		return Format{}, errors.New("-o and --out-dir cannot be used together")
	case paths.Extension(a.output) == infile.BSPExtension, a.to == stream.BSP:
		return Format{}, errWritesBSP
	case a.jsonl && a.to != "" && a.to != JSONL.Name:
		return Format{}, fmt.Errorf("-j and --to %s cannot be used together", a.to)
	case a.jsonl:
		a.to = JSONL.Name
	}
	offered, forced := a.plan.Formats, a.plan.Forced
	names := strings.Join(formatNames(offered), ", ")
	extension := paths.Extension(a.output)
	chosen := slices.IndexFunc(offered, func(f Format) bool {
		return f.Name == a.to || f.is(JPEG) && a.to == "jpg" || a.to == "" && f.Suits(a.output)
	})
	toStdout := a.outDir == "" && (a.output == "" || a.output == infile.Stdio)
	switch {
	case chosen < 0 && a.to != "":
		return Format{}, fmt.Errorf("cannot write %s; the formats are %s", diag.Quote(a.to), names)
	case forced != nil && a.to == "" && extension != "" && !forced.Suits(a.output):
		return Format{}, fmt.Errorf("with these flags the output is %s, which does not belong in a %s file",
			forced.Name, extension)
	case forced != nil:
		return *forced, nil
	case chosen >= 0:
		return offered[chosen], nil
	case extension != "" && !a.plan.AnyExtension:
		return Format{}, fmt.Errorf("cannot write %s files; choose one of %s with --to or by the extension",
			extension, names)
	case a.plan.OnTerminal != nil && toStdout && isTerminal(os.Stdout):
		return *a.plan.OnTerminal, nil
	case a.plan.Default != nil:
		return *a.plan.Default, nil
	}
	return offered[0], nil
}
