package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"mappipe/internal/base/diag"
	"mappipe/internal/format/stream"
)

// Format is a kind of output.
type Format struct {
	Name           string
	extensions     []string // the first is given to new files
	notForTerminal string   // why it never goes to a terminal
	styled         bool     // its writer escapes map text itself, and may add colour
	isForLogs      bool     // it is text for people, which may end up in the log of a CI job
}

// The output formats.
var (
	Map     = Format{Name: stream.Map, extensions: []string{".map"}}
	VMF     = Format{Name: stream.VMF, extensions: []string{".vmf"}}
	JSONL   = Format{Name: stream.JSONL, extensions: []string{".jsonl", ".json", ".ndjson"}}
	Text    = Format{Name: "text", extensions: []string{".txt", ".log"}, styled: true, isForLogs: true}
	Print   = Format{Name: "print", extensions: []string{".txt"}, isForLogs: true}
	Play    = Format{Name: "play", extensions: []string{".play"}, styled: true, isForLogs: true}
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
	// Terminal is a picture in whatever way the terminal offers, and Blocks one in coloured letters.
	Terminal = Format{Name: "terminal", extensions: []string{".ans"}, styled: true}
	Blocks   = Format{Name: "blocks", extensions: []string{".ans"}, styled: true}

	// SameAsInput, as a default, stands for the format of a job's first input.
	SameAsInput = Format{}

	// companionFile is that of a file which goes with the output: an image, a buffer, a frame or a baseline.
	companionFile = Format{Name: "other"}
	// scriptFile is that of a map's script, when a name has changed in it.
	scriptFile = Format{Name: "script"}
)

func (f Format) is(other Format) bool { return f.Name == other.Name }

func formatNames(formats []Format) (names []string) {
	for _, format := range formats {
		names = append(names, format.Name)
	}
	return names
}

// formatLike returns the format that stands for an input's: its own if that is on offer, and else the first.
func (a *app) formatLike(name string) Format {
	return a.plan.Formats[max(slices.IndexFunc(a.plan.Formats, Format{Name: name}.is), 0)]
}

// cutGzip takes ".gz" off the end of a file's name.
func cutGzip(name string) (rest string, found bool) {
	if extension := filepath.Ext(name); strings.EqualFold(extension, ".gz") {
		return strings.TrimSuffix(name, extension), true
	}
	return name, false
}

func (a *app) chooseFormat() (Format, error) {
	offered, names := a.plan.Formats, strings.Join(formatNames(a.plan.Formats), ", ")
	unzipped, _ := cutGzip(a.output)
	extension := strings.ToLower(filepath.Ext(unzipped))
	switch {
	case a.output != "" && a.outDir != "":
		return Format{}, errors.New("-o and --out-dir cannot be used together")
	case a.jsonl && a.to != "" && a.to != JSONL.Name:
		return Format{}, fmt.Errorf("-j and --to %s cannot be used together", a.to)
	case a.jsonl:
		a.to = JSONL.Name
	}
	chosen := slices.IndexFunc(offered, func(f Format) bool {
		return f.Name == a.to || f.is(JPEG) && a.to == "jpg" || a.to == "" && slices.Contains(f.extensions, extension)
	})
	switch {
	case chosen < 0 && a.to != "":
		return Format{}, fmt.Errorf("cannot write %s; the formats are %s", diag.Quote(a.to), names)
	case a.plan.Forced != nil && a.to == "" && extension != "" && !slices.Contains(a.plan.Forced.extensions, extension):
		return Format{}, fmt.Errorf("with these flags the output is %s, which does not belong in a %s file", a.plan.Forced.Name, extension)
	case a.plan.Forced != nil:
		return *a.plan.Forced, nil
	case chosen >= 0:
		return offered[chosen], nil
	case extension != "":
		return Format{}, fmt.Errorf("cannot write %s files; choose one of %s with --to or by the extension", extension, names)
	case a.plan.OnTerminal != nil && a.outDir == "" && (a.output == "" || a.output == standardStream) && isTerminal(os.Stdout):
		return *a.plan.OnTerminal, nil
	case a.plan.Default != nil:
		return *a.plan.Default, nil
	}
	return offered[0], nil
}
