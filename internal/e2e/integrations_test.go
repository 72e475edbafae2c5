package e2e

import (
	"cmp"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"mappipe/internal/testutil/fixture"
)

// This file tests what other programs run: the GitHub action, the pre-commit hooks and TrenchBroom's profile.

// The commands that make a map with a lint error, a map with only warnings, and a map with no way to its exit.
const (
	makeBroken     = "mapcat --where trigger_counter --set target=gaet demo.map -o "
	makeDoubtful   = "mapcat --where light --set targetname=nobody demo.map -o "
	makeUnsolvable = "mapgrep -v trigger_changelevel demo.map -o "
)

func decodeYAML[Value any](w workspace, text string) (value Value) {
	if err := yaml.Unmarshal([]byte(text), &value); err != nil {
		w.Fatal(err)
	}
	return value
}

// cookbookBlock returns the first block in a language below a heading of the cookbook.
func (w workspace) cookbookBlock(heading, language string) string {
	_, section, _ := strings.Cut(w.readDoc("cookbook.md"), "# "+heading+"\n")
	return codeBlock(section, language)
}

func (w workspace) shell(command string) {
	if output, ok := w.run("sh", "-ec", command); !ok {
		w.Fatalf("%s: %s", command, output)
	}
}

type actionStep struct {
	ID, Run, Uses string
	Env, With     map[string]string
}

type action struct {
	Inputs map[string]struct{ Default string }
	Runs   struct{ Steps []actionStep }
}

var inputExpression = regexp.MustCompile(`^\$\{\{ inputs\.([a-z-]+) }}$`)

// runStep runs a step of the action as GitHub would, with the runner's own files in the folder temp.
func (a action) runStep(w workspace, id, temp string, inputs map[string]string) (string, bool) {
	step := a.Runs.Steps[slices.IndexFunc(a.Runs.Steps, func(s actionStep) bool { return s.ID == id })]
	command := exec.CommandContext(w.Context(), "bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", step.Run)
	command.Dir = w.dir
	command.Env = append(os.Environ(), "PATH="+w.bin+string(os.PathListSeparator)+os.Getenv("PATH"),
		"GITHUB_ACTION_PATH="+fixture.Root(w), "RUNNER_TEMP="+temp,
		"GITHUB_OUTPUT="+filepath.Join(temp, "output"), "GITHUB_PATH="+filepath.Join(temp, "path"))
	for name, expression := range step.Env {
		input := inputExpression.FindStringSubmatch(expression)[1]
		command.Env = append(command.Env, name+"="+cmp.Or(inputs[input], a.Inputs[input].Default))
	}
	output, err := command.CombinedOutput()
	return string(output), err == nil
}

func TestTheActionBuildsTheTools(t *testing.T) {
	runInParallel(t)
	w := newWorkspace(t)
	w.skipWithout("bash")
	a := decodeYAML[action](w, w.readDoc("../action.yml"))
	for _, step := range a.Runs.Steps {
		if strings.Contains(step.Run, "${{") {
			t.Errorf("the step %s has text put into its script", step.ID)
		}
	}
	temp := t.TempDir()
	for _, id := range []string{"source", "build"} {
		if output, ok := a.runStep(w, id, temp, nil); !ok {
			t.Fatalf("%s: %s", id, output)
		}
	}
	outputs := fixture.Read(t, filepath.Join(temp, "output"))
	if !regexp.MustCompile(`^hash=[\d-]+\n$`).MatchString(outputs) {
		t.Errorf("the outputs are %q", outputs)
	}
	bin := strings.TrimSpace(fixture.Read(t, filepath.Join(temp, "path")))
	if output, _ := w.run(filepath.Join(bin, "entgraph"), "--version"); !strings.HasPrefix(output, "entgraph (mappipe)") {
		t.Errorf("the version is %q", output)
	}
}

func TestTheActionChecksMaps(t *testing.T) {
	runInParallel(t)
	w := newWorkspace(t)
	w.skipWithout("bash")
	a := decodeYAML[action](w, w.readDoc("../action.yml"))
	type workflow struct {
		Jobs map[string]struct{ Steps []actionStep }
	}
	cookbook := decodeYAML[workflow](w, w.cookbookBlock("In CI", "yaml")).Jobs["maps"].Steps[1].With
	type inputs = map[string]string
	for _, c := range []struct {
		change string
		inputs inputs
		want   string
	}{
		{"mkdir -p maps/autosave", nil, "::no file matches"},
		{"cp demo.map 'maps/my level.map'; cp demo.wad maps;" + makeUnsolvable + "maps/dm1.map", cookbook, ""},
		{"", inputs{"solve": "true", "skills": "1"}, "::error file=maps/dm1.map,"},
		{"echo 'expect event=exit' > 'maps/my level.play'", inputs{"play": "true"}, "my level.play:1:8: expected"},
		{"cp demo.play 'maps/my level.play'", inputs{"play": "true"}, ""},
		{makeBroken + "maps/autosave/old.map", inputs{"maps": "maps/my l*.map\nmaps/autosave/*.map\n"}, ""},
		{makeBroken + "'./-a b.map'", inputs{"maps": "maps/*.map\n-a b.map"}, "::error file=-a b.map,"},
		{makeDoubtful + "maps/doubtful.map", inputs{"strict": "true"}, "::warning file=maps/doubtful.map,"},
		{"", nil, ""},
		{"", inputs{"maps": "$(cp demo.map made.map)\nmade.map"}, "::no file matches"},
		{"", inputs{"solve": "yes"}, "must each be true or false"},
		{"", inputs{"skills": "hard"}, "skills must be numbers"},
	} {
		w.shell(c.change)
		output, ok := a.runStep(w, "check", t.TempDir(), c.inputs)
		if ok != (c.want == "") || !strings.Contains(output, c.want) || strings.Contains(output, "# A way") {
			t.Errorf("after %q, with %v, the action says %v, with:\n%s", c.change, c.inputs, ok, output)
		}
	}
}

func TestThePreCommitHooks(t *testing.T) {
	runInParallel(t)
	w := newWorkspace(t)
	w.skipWithout("sh")
	w.shell(makeBroken + "mappipe-lint.map;" + makeUnsolvable + "mappipe-solve.map")
	type hook struct{ ID, Language, Entry, Files, Exclude string }
	type config struct{ Repos []struct{ Hooks []hook } }
	hooks := decodeYAML[[]hook](w, w.readDoc("../.pre-commit-hooks.yaml"))
	cookbook := decodeYAML[config](w, w.cookbookBlock("Before each commit", "yaml")).Repos[0].Hooks
	if len(hooks) == 0 || !slices.EqualFunc(hooks, cookbook, func(a, b hook) bool { return a.ID == b.ID }) {
		t.Errorf("the hooks are %v, and the cookbook has %v", hooks, cookbook)
	}
	for _, h := range hooks {
		for path, want := range map[string]bool{
			"maps/a b.map": true, "A.MAP": true, "a.map.bak": false, "maps/autosave/a.1.map": false, "no-autosave/a.map": true,
		} {
			got := regexp.MustCompile(h.Files).MatchString(path) && !regexp.MustCompile(h.Exclude).MatchString(path)
			if got != want {
				t.Errorf("%s takes %s: %v", h.ID, path, got)
			}
		}
		w.shell(h.Entry + " demo.map")
		output, ok := w.run("sh", "-c", h.Entry+" demo.map "+h.ID+".map")
		if ok || !strings.Contains(output, h.ID+".map:") {
			t.Errorf("%s says %v of a bad map, with:\n%s", h.ID, ok, output)
		}
	}
}

func TestTheCompileProfileStopsAtABadMap(t *testing.T) {
	runInParallel(t)
	w := newWorkspace(t)
	w.skipWithout("sh")
	w.shell("cp demo.map 'a level.map';" + makeBroken + "broken.map;" + makeUnsolvable + "endless.map")
	type task struct {
		Tool, Parameters              string
		TreatNonZeroResultCodeAsError bool
	}
	var config struct{ Profiles []struct{ Tasks []task } }
	if err := json.Unmarshal([]byte(w.cookbookBlock("Before each compile", "json")), &config); err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]string{"a level": "${qbsp}", "broken": "entgraph", "endless": "mapsim"} {
		variables := strings.NewReplacer("${MAP_BASE_NAME}", name, "${MAP_FULL_NAME}", name+".map")
		reached := ""
		for _, task := range config.Profiles[0].Tasks {
			reached = strings.TrimSuffix(filepath.Base(task.Tool), ".exe")
			if reached == "${qbsp}" {
				break
			}
			_, ok := w.run("sh", "-c", reached+" "+variables.Replace(task.Parameters))
			if !ok && task.TreatNonZeroResultCodeAsError {
				break
			}
		}
		if reached != want {
			t.Errorf("%s gets as far as %s, want %s", name, reached, want)
		}
	}
}
