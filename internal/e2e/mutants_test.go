package e2e

import (
	"bytes"
	"context"
	"flag"
	"fmt"
	"math/rand/v2"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"mappipe/internal/testutil/fixture"
)

var (
	mutants    = flag.Int("mutants", 12, "the number of mutated maps to try")
	mutantSeed = flag.Uint64("mutants.seed", 1, "the seed of the first mutated map")
	mutantFrom = flag.String("mutants.from", "", "mutate the maps that match this pattern, and not the project's own")
)

var (
	mapNumber = regexp.MustCompile(`-?\b\d+(\.\d+)?\b`)
	mapString = regexp.MustCompile(`"[^"\n]*"`)
)

// mutate changes some lines of a map, in ways that mostly leave its syntax valid.
func mutate(text string, random *rand.Rand) string {
	numbers := strings.Fields("0 -0 1 -1 -2 0.001 1e-30 3 64 -4096 65536 1e6 -1e9 2147483648 1e30")
	lines := strings.Split(text, "\n")
	words := mapString.FindAllString(text, -1)
	replaceOne := func(line string, pattern *regexp.Regexp, from []string) string {
		found := pattern.FindAllStringIndex(line, -1)
		if len(found) == 0 {
			return line
		}
		at := found[random.IntN(len(found))]
		return line[:at[0]] + from[random.IntN(len(from))] + line[at[1]:]
	}
	for range 1 + random.IntN(1+len(lines)/8) {
		i := random.IntN(len(lines))
		isWhole := strings.HasPrefix(lines[i], `"`) || strings.Count(lines[i], "(") == 3
		switch kind := random.IntN(6); {
		case !isWhole && !strings.Contains(lines[i], `"`):
		case kind == 0 && isWhole:
			lines[i] = ""
		case kind == 1 && isWhole:
			lines = slices.Insert(lines, i, lines[i])
		case kind < 4:
			lines[i] = replaceOne(lines[i], mapNumber, numbers)
		default:
			lines[i] = replaceOne(lines[i], mapString, words)
		}
	}
	return strings.Join(lines, "\n")
}

// Given any map that parses, each tool either succeeds or says what is wrong with the map, and the tool's records fit
// their schemas.
func TestToolsTakeMutatedMaps(t *testing.T) {
	runInParallel(t)
	w := newWorkspace(t)
	schema := recordSchema(t, true)
	sources := fixture.OwnMaps(t)
	sources = append(sources, filepath.Join(w.dir, "keypad", "keypad.vmf"))
	if *mutantFrom != "" {
		sources, _ = filepath.Glob(*mutantFrom)
	}
	commands := [][]string{
		{"mapcat", "--lossy", "--repair", "--rotate", "30", "--dialect", "valve220"},
		{"mapgrep", "-j", "near(0 0 0, 512) or @texture=* or @mode=hard or @layer=a"},
		{"brushmesh", "-j"},
		{"brushmesh", "--inside", "--collision", "--lightmap-uv", "--to", "gltf"},
		{"entgraph", "--lint", "--enable", "all", "-j"},
		{"entgraph", "--to", "svg"},
		{
			"mapsim", "-j", "--keep-going",
			"-e", "use (*)", "-e", "move 2 forward=400 jump", "-e", "touch (*)", "-e", "wait 3", "-e", "state",
		},
		{"mapsim", "--reach", "--timeout", "1", "-j"},
		{"mapview", "--size", "48x27", "--to", "ppm"},
		{"mapview", "--mode", "plan", "--links", "--to", "svg"},
	}
	for parsed, seed := 0, *mutantSeed; parsed < *mutants; seed++ {
		random := rand.New(rand.NewPCG(seed, 0))
		w.write("mutant", mutate(fixture.Read(t, sources[random.IntN(len(sources))]), random))
		if _, _, code := w.tryRun("mapcat", "mutant"); code != 0 {
			continue
		}
		parsed++
		for _, command := range commands {
			output, errorOutput, code := w.tryRun(append(command, "mutant")...)
			what := fmt.Sprintf("-mutants.seed %d: %s", seed, strings.Join(command, " "))
			switch {
			case code < 0 || code > 2 || strings.Contains(errorOutput, "goroutine "):
				t.Errorf("%s crashes or hangs:\n%.2000s", what, errorOutput)
			case code == 2 && !regexp.MustCompile(`(?m)^mutant:`).MatchString(errorOutput):
				t.Errorf("%s fails with no position in the map:\n%.2000s", what, errorOutput)
			case slices.Contains(command, "-j"):
				expectValid(t, schema, what, output, map[string]bool{})
			case slices.Contains(command, "svg") && strings.Contains(output, "NaN"):
				t.Errorf("%s draws a NaN", what)
			}
		}
	}
}

// tryRun runs a tool that may fail. The exit code is -1 if the tool hangs.
func (w workspace) tryRun(command ...string) (output, errorOutput string, code int) {
	ctx, cancel := context.WithTimeout(w.Context(), hangTimeout)
	defer cancel()
	var stdout, stderr bytes.Buffer
	process := exec.CommandContext(ctx, filepath.Join(w.bin, command[0]), command[1:]...)
	process.Dir = w.dir
	process.Stdout = &stdout
	process.Stderr = &stderr
	_ = process.Run() // the exit code shows any failure
	return stdout.String(), stderr.String(), process.ProcessState.ExitCode()
}
