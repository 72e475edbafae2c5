package e2e

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"mappipe/internal/analysis/lint"
	"mappipe/internal/level"
	"mappipe/internal/testutil/fixture"
	"mappipe/internal/testutil/qbsp"
)

func (w workspace) entgraph(line string) string {
	output, _ := w.run(filepath.Join(w.bin, "entgraph"), strings.Fields(strings.ReplaceAll(line, "'", ""))...)
	return output
}

func (w workspace) readDoc(name string) string {
	return fixture.Read(w, filepath.Join(fixture.Root(w), "docs", name))
}

// expectDoc checks that a file in docs/ has a text. With -update it writes the text to the file.
func (w workspace) expectDoc(name, text string) {
	if *update {
		if err := os.WriteFile(filepath.Join(fixture.Root(w), "docs", name), []byte(text), 0o666); err != nil {
			w.Fatal(err)
		}
	} else if diff := cmp.Diff(w.readDoc(name), text); diff != "" {
		w.Errorf("docs/%s differs from what the tool writes; go test ./internal/e2e -update mends it:\n%s", name, diff)
	}
}

var entgraphBlock = regexp.MustCompile("(?s)```console\n\\$ entgraph ([^\n]*)\n.*?```")

// replayEntgraph runs each entgraph command in a page of the manual, and returns the page with the fresh output.
func (w workspace) replayEntgraph(text string) string {
	return entgraphBlock.ReplaceAllStringFunc(text, func(block string) string {
		line := entgraphBlock.FindStringSubmatch(block)[1]
		return "```console\n$ entgraph " + line + "\n" + w.entgraph(line) + "```"
	})
}

var consoleBlock = regexp.MustCompile("(?s)```console\n.*?```")

// replayInShell is like [workspace.replayEntgraph], but runs any command, in a shell.
func (w workspace) replayInShell(text string) string {
	return consoleBlock.ReplaceAllStringFunc(text, func(block string) string {
		replayed := "```console\n"
		for line := range strings.Lines(block) {
			if command, isCommand := strings.CutPrefix(line, "$ "); isCommand {
				output, _ := w.run("sh", "-c", command)
				replayed += line + output
			}
		}
		return replayed + "```"
	})
}

func (w workspace) commit() (string, bool) {
	return w.run("git", "-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "-m", "test")
}

// codeBlock returns the content of the first fenced block in a language.
func codeBlock(text, language string) string {
	_, rest, _ := strings.Cut(text, "```"+language+"\n")
	content, _, _ := strings.Cut(rest, "```")
	return content
}

var boxShorthand = regexp.MustCompile(`BOX\(([^,]*),([^)]*)\)`)

// expandBrushes expands an example's shorthands ROOM and BOX into brushes, without changing the line numbers.
func expandBrushes(example string) string {
	oneLine := strings.NewReplacer("\n", " ")
	example = strings.ReplaceAll(example, "ROOM", oneLine.Replace(strings.Join(fixture.Room(256, 256), "")))
	return boxShorthand.ReplaceAllStringFunc(example, func(box string) string {
		corners := boxShorthand.FindStringSubmatch(box)
		a, _ := level.ParseVector(corners[1])
		b, _ := level.ParseVector(corners[2])
		return oneLine.Replace(fixture.Box("wall", a[0], a[1], a[2], b[0], b[1], b[2]))
	})
}

// runReadme runs the README's pipelines, which are below its table of the tools.
func (w workspace) runReadme(text string) {
	_, belowTools, _ := strings.Cut(text, "| Tool |")
	errorOutput, ok := w.run("sh", "-c", "exec 2>&1 >/dev/null\n"+codeBlock(belowTools, "sh")+"test -s demo.glb")
	if !ok || errorOutput != "" {
		w.Errorf("the README's pipelines fail:\n%s", errorOutput)
	}
}

// ruleCompilers makes the compiled levels that the rules' examples name.
var ruleCompilers = map[string]qbsp.Compiler{
	"level.bsp":   {},
	"nolight.bsp": {NoLight: true},
	"novis.bsp":   {NoVisibility: true},
	"noclip.bsp":  {NoClipnodes: true},
}

func TestManual(t *testing.T) {
	runInParallel(t)
	tools := newWorkspace(t)
	t.Run("rules", func(t *testing.T) {
		w := tools.forSubtest(t)
		sections := strings.Split(w.readDoc("rules.md"), "\n### ")
		shown := map[string]bool{}
		for i, section := range sections[1:] {
			rule, _, _ := strings.Cut(section, "\n")
			example := codeBlock(section, "map")
			if !strings.Contains(example, "worldspawn") {
				example = codeBlock(sections[0], "text") + example
			}
			w.write("level.map", expandBrushes(example))
			for name, compiler := range ruleCompilers {
				if strings.Contains(section, " "+name) {
					w.write(name, compiler.BSP(fixture.Map(t, expandBrushes(example))))
				}
			}
			sections[i+1] = w.replayEntgraph(section)
			shown[rule] = strings.Contains(sections[i+1], " ["+rule+"]\n")
		}
		w.expectDoc("rules.md", strings.Join(sections, "\n### "))
		for _, rule := range lint.Rules() {
			if !shown[rule.Name] {
				t.Errorf("no example shows %s", rule.Name)
			}
		}
	})
	t.Run("readme", func(t *testing.T) {
		w := workspace{t, tools.bin, t.TempDir()}
		w.skipWithout("sh")
		err := os.CopyFS(filepath.Join(w.dir, "testdata"), os.DirFS(filepath.Join(fixture.Root(t), "testdata")))
		if err != nil {
			t.Fatal(err)
		}
		w.runReadme(w.readDoc("../README.md"))
	})
	t.Run("wiring", func(t *testing.T) {
		w := tools.forSubtest(t)
		w.expectDoc("wiring.svg", w.entgraph("--to svg machines/chthon.map"))
		w.expectDoc("keypad.svg", w.entgraph("--to svg keypad/keypad.vmf"))
	})
	pages, _ := filepath.Glob(filepath.Join(fixture.Root(t), "docs", "*.md"))
	for _, path := range pages {
		if page := filepath.Base(path); page != "rules.md" && consoleBlock.MatchString(tools.readDoc(page)) {
			t.Run(page, func(t *testing.T) {
				w := tools.withNewDir(t)
				w.require("jq")
				w.expectDoc(page, w.replayInShell(w.readDoc(page)))
			})
		}
	}
	t.Run("jq recipe", func(t *testing.T) {
		w := tools.withNewDir(t)
		w.require("jq")
		w.write("demo.map", fixture.Entities("light light=100\nlight light=255,127,0\nlight light=\nlight"))
		w.run("sh", "-c", regexp.MustCompile(`(?m)^\$ (.*tonumber.*)$`).FindStringSubmatch(w.readDoc("cookbook.md"))[1])
		bright := fixture.Map(t, fixture.Read(t, filepath.Join(w.dir, "bright.map")))
		fixture.SameLines(t, fixture.EntityLines(bright), "light light=120\nlight light=255,127,0\nlight light=\nlight")
	})
	t.Run("language", func(t *testing.T) {
		w := tools.forSubtest(t)
		w.write("lift.script", codeBlock(w.readDoc("language.md"), "c"))
		w.write("lift.map", fixture.Entities("func_wall name=a scriptobject=lift @0"))
		output, _ := w.run(filepath.Join(w.bin, "mapsim"), "--to", "print", "lift.map")
		if !strings.HasSuffix(output, "2\na is up, trip 3\n") {
			t.Errorf("got\n%s", output)
		}
	})
	t.Run("pictures", func(t *testing.T) {
		w := tools.forSubtest(t)
		w.skipWithout("sh")
		if output, ok := w.run("sh", "-ec", codeBlock(w.readDoc("mapview.md"), "sh")); !ok {
			t.Errorf("got\n%s", output)
		}
	})
	t.Run("hook", func(t *testing.T) {
		w := workspace{t, tools.bin, t.TempDir()}
		w.skipWithout("git")
		_, hooks, _ := strings.Cut(w.readDoc("cookbook.md"), "## Before each commit")
		w.run("git", "init")
		w.write(".git/hooks/pre-commit", codeBlock(hooks, "sh"))
		w.write("my level.map", fixture.Entity("func_button target=nothing", fixture.Cube()))
		w.run("git", "add", ".")
		w.write("my level.map", fixture.Entity("func_button", fixture.Cube()))
		if output, ok := w.commit(); ok || !strings.Contains(output, "my level.map:1:1: error: ") {
			t.Errorf("a staged fault got past the hook:\n%s", output)
		}
		w.run("git", "add", ".")
		if output, ok := w.commit(); !ok {
			t.Errorf("the hook refused a sound map:\n%s", output)
		}
	})
}
