package e2e

import (
	"errors"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"mappipe/internal/analysis/lint"
	"mappipe/internal/level"
	"mappipe/internal/testutil/fixture"
)

var update = flag.Bool("update", false, "write the tools' output into the manual")

// manual is the built tools, with a folder to run them in that holds the test levels.
type manual struct {
	*testing.T
	bin, dir string
}

func newManual(t *testing.T) manual {
	return manual{bin: install(t)}.afresh(t)
}

// afresh returns the same tools with a new folder.
func (m manual) afresh(t *testing.T) manual {
	m.T, m.dir = t, t.TempDir()
	if err := os.CopyFS(m.dir, os.DirFS(filepath.Join(fixture.Root(t), "testdata"))); err != nil {
		t.Fatal(err)
	}
	return m
}

// in returns the same tools and folder for a subtest.
func (m manual) in(t *testing.T) manual { return manual{t, m.bin, m.dir} }

// run returns what a command writes, and whether it says yes.
func (m manual) run(program string, args ...string) (string, bool) {
	command := exec.CommandContext(m.Context(), program, args...)
	command.Dir, command.Env = m.dir, append(os.Environ(), "PATH="+m.bin+string(os.PathListSeparator)+os.Getenv("PATH"), "GIT_CONFIG_GLOBAL="+os.DevNull)
	output, err := command.CombinedOutput()
	if exit, ok := errors.AsType[*exec.ExitError](err); err != nil && (!ok || exit.ExitCode() != 1) {
		m.Fatalf("%s %v: %v\n%s", program, args, err, output)
	}
	return string(output), err == nil
}

func (m manual) entgraph(line string) string {
	output, _ := m.run(filepath.Join(m.bin, "entgraph"), strings.Fields(strings.ReplaceAll(line, "'", ""))...)
	return output
}

func (m manual) write(name, text string) {
	if err := os.WriteFile(filepath.Join(m.dir, name), []byte(text), 0o777); err != nil {
		m.Fatal(err)
	}
}

func (m manual) page(name string) string {
	return fixture.Read(m, filepath.Join(fixture.Root(m), "docs", name))
}

func (m manual) expect(name, text string) {
	if *update {
		if err := os.WriteFile(filepath.Join(fixture.Root(m), "docs", name), []byte(text), 0o666); err != nil {
			m.Fatal(err)
		}
	} else if diff := cmp.Diff(m.page(name), text); diff != "" {
		m.Errorf("docs/%s differs from what the tool writes; go test ./internal/e2e -update mends it:\n%s", name, diff)
	}
}

var session = regexp.MustCompile("(?s)```console\n\\$ entgraph ([^\n]*)\n.*?```")

// replay returns text with the output of each of its commands.
func (m manual) replay(text string) string {
	return session.ReplaceAllStringFunc(text, func(block string) string {
		line := session.FindStringSubmatch(block)[1]
		return "```console\n$ entgraph " + line + "\n" + m.entgraph(line) + "```"
	})
}

var transcript = regexp.MustCompile("(?s)```console\n.*?```")

// replayInShell is [manual.replay] for blocks of any commands.
func (m manual) replayInShell(text string) string {
	return transcript.ReplaceAllStringFunc(text, func(block string) string {
		replayed := "```console\n"
		for line := range strings.Lines(block) {
			if command, isCommand := strings.CutPrefix(line, "$ "); isCommand {
				output, _ := m.run("sh", "-c", command)
				replayed += line + output
			}
		}
		return replayed + "```"
	})
}

func (m manual) need(program string) {
	if _, err := exec.LookPath(program); err != nil {
		m.Skip("this example needs " + program)
	}
}

func (m manual) commit() (string, bool) {
	return m.run("git", "-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "-m", "test")
}

func block(text, language string) string {
	_, rest, _ := strings.Cut(text, "```"+language+"\n")
	content, _, _ := strings.Cut(rest, "```")
	return content
}

var boxShorthand = regexp.MustCompile(`BOX\(([^,]*),([^)]*)\)`)

// expand writes out an example's brushes, each within the line that it stands on.
func expand(example string) string {
	oneLine := strings.NewReplacer("\n", " ")
	example = strings.ReplaceAll(example, "ROOM", oneLine.Replace(strings.Join(fixture.Room(256, 256), "")))
	return boxShorthand.ReplaceAllStringFunc(example, func(box string) string {
		corners := boxShorthand.FindStringSubmatch(box)
		a, _ := level.ParseVector(corners[1])
		b, _ := level.ParseVector(corners[2])
		return oneLine.Replace(fixture.Box("wall", a[0], a[1], a[2], b[0], b[1], b[2]))
	})
}

// runReadme runs the pipelines that stand below the table of the tools.
func (m manual) runReadme(text string) {
	_, belowTools, _ := strings.Cut(text, "| Tool |")
	complaints, isYes := m.run("sh", "-c", "exec 2>&1 >/dev/null\n"+block(belowTools, "sh")+"test -s demo.glb")
	if !isYes || complaints != "" {
		m.Errorf("its pipelines fail:\n%s", complaints)
	}
}

// runJob runs the last step of the cookbook's CI job as GitHub would.
func runJob(m manual) {
	m.need("bash")
	_, step, _ := strings.Cut(block(m.page("cookbook.md"), "yaml"), "run: |\n")
	for _, project := range []struct{ change, want string }{
		{"mkdir maps; cp demo.map demo.wad maps", ""},
		{"echo 'expect event=exit' > maps/demo.play", "maps/demo.play:1:8: expected event=exit"},
		{"cp demo.play maps", ""},
		{"mapgrep -v func_plat demo.map -o maps/other.map", "unsolved"},
		{"mapcat --where trigger_counter --set target=gaet demo.map -o maps/other.map", "dangling-target"},
	} {
		m.run("sh", "-ec", project.change)
		output, ok := m.run("bash", "-eo", "pipefail", "-c", step)
		if ok != (project.want == "") || ok != (output == "") || !strings.Contains(output, project.want) {
			m.Errorf("after %s the job says %v, with:\n%s", project.change, ok, output)
		}
	}
}

func TestManual(t *testing.T) {
	tools := newManual(t)
	t.Run("rules", func(t *testing.T) {
		m := tools.in(t)
		sections := strings.Split(m.page("rules.md"), "\n### ")
		shown := map[string]bool{}
		for i, section := range sections[1:] {
			rule, _, _ := strings.Cut(section, "\n")
			example := block(section, "map")
			if !strings.Contains(example, "worldspawn") {
				example = block(sections[0], "text") + example
			}
			m.write("level.map", expand(example))
			sections[i+1] = m.replay(section)
			shown[rule] = strings.Contains(sections[i+1], " ["+rule+"]\n")
		}
		m.expect("rules.md", strings.Join(sections, "\n### "))
		for _, rule := range lint.Rules() {
			if !shown[rule.Name] {
				t.Errorf("no example shows %s", rule.Name)
			}
		}
	})
	t.Run("readme", func(t *testing.T) {
		m := manual{t, tools.bin, t.TempDir()}
		m.need("sh")
		err := os.CopyFS(filepath.Join(m.dir, "testdata"), os.DirFS(filepath.Join(fixture.Root(t), "testdata")))
		if err != nil {
			t.Fatal(err)
		}
		m.runReadme(m.page("../README.md"))
	})
	t.Run("wiring", func(t *testing.T) {
		m := tools.in(t)
		m.expect("wiring.svg", m.entgraph("--to svg machines/chthon.map"))
		m.expect("keypad.svg", m.entgraph("--to svg keypad/keypad.vmf"))
	})
	pages, _ := filepath.Glob(filepath.Join(fixture.Root(t), "docs", "*.md"))
	for _, path := range pages {
		if page := filepath.Base(path); page != "rules.md" && transcript.MatchString(tools.page(page)) {
			t.Run(page, func(t *testing.T) {
				m := tools.afresh(t)
				m.require("jq")
				m.expect(page, m.replayInShell(m.page(page)))
			})
		}
	}
	t.Run("job", func(t *testing.T) { runJob(tools.afresh(t)) })
	t.Run("jq recipe", func(t *testing.T) {
		m := tools.afresh(t)
		m.require("jq")
		m.write("demo.map", fixture.Entities("light light=100\nlight light=255,127,0\nlight light=\nlight"))
		m.run("sh", "-c", regexp.MustCompile(`(?m)^\$ (.*tonumber.*)$`).FindStringSubmatch(m.page("cookbook.md"))[1])
		bright := fixture.Map(t, fixture.Read(t, filepath.Join(m.dir, "bright.map")))
		fixture.SameLines(t, fixture.EntityLines(bright), "light light=120\nlight light=255,127,0\nlight light=\nlight")
	})
	t.Run("language", func(t *testing.T) {
		m := tools.in(t)
		m.write("lift.script", block(m.page("language.md"), "c"))
		m.write("lift.map", fixture.Entities("func_wall name=a scriptobject=lift @0"))
		output, _ := m.run(filepath.Join(m.bin, "mapsim"), "--to", "print", "lift.map")
		if !strings.HasSuffix(output, "2\na is up, trip 3\n") {
			t.Errorf("got\n%s", output)
		}
	})
	t.Run("pictures", func(t *testing.T) {
		m := tools.in(t)
		m.need("sh")
		if output, ok := m.run("sh", "-ec", block(m.page("mapview.md"), "sh")); !ok {
			t.Errorf("got\n%s", output)
		}
	})
	t.Run("difftool", func(t *testing.T) {
		m := manual{t, tools.bin, t.TempDir()}
		m.need("git")
		m.run("git", "init")
		m.run("sh", "-c", block(m.page("mapcat.md"), "sh"))
		m.write("my level.map", fixture.Entity("light origin=0,0,0 light=1"))
		m.run("git", "add", ".")
		m.commit()
		m.write("my level.map", fixture.Entity("light origin=0,0,0 light=2"))
		m.write("new.map", fixture.Entity("info_null"))
		m.run("git", "add", ".")
		output, _ := m.run("git", "difftool", "-y", "-t", "mapcat", "HEAD", "--", "*.map")
		if !strings.Contains(output, `changed "light" from "1" to "2"`) || !strings.Contains(output, "info_null: added") {
			t.Errorf("got\n%s", output)
		}
	})
	t.Run("hook", func(t *testing.T) {
		m := manual{t, tools.bin, t.TempDir()}
		m.need("git")
		_, hooks, _ := strings.Cut(m.page("cookbook.md"), "## Before each commit")
		m.run("git", "init")
		m.write(".git/hooks/pre-commit", block(hooks, "sh"))
		m.write("my level.map", fixture.Entity("func_button target=nothing", fixture.Cube()))
		m.run("git", "add", ".")
		m.write("my level.map", fixture.Entity("func_button", fixture.Cube()))
		if output, ok := m.commit(); ok || !strings.Contains(output, "my level.map:1:1: error: ") {
			t.Errorf("a staged fault got past the hook:\n%s", output)
		}
		m.run("git", "add", ".")
		if output, ok := m.commit(); !ok {
			t.Errorf("the hook refused a sound map:\n%s", output)
		}
	})
}
