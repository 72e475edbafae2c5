package tests

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"mappipe/internal/fixture"
)

func TestSolvingManual(t *testing.T) {
	m := newManual(t)
	m.need("bash")
	page := m.page("solving.md")
	m.expect("solving.md", m.replayInShell(page))
	if output, ok := m.run("sh", "-ec", block(page, "sh")); !ok || output != "" {
		t.Errorf("its pipelines fail:\n%s", output)
	}
	// The last line of the job is run as GitHub runs it.
	job := strings.TrimSpace(block(page, "yaml"))
	step := job[strings.LastIndex(job, "run: ")+len("run: "):]
	m.run("sh", "-c", "mkdir maps && cp demo.map maps && mapcat --where item_key1 --set spawnflags=1024 demo.map -o maps/keyless.map")
	for skill, want := range map[string]string{"1": "", "2": "::error file=maps/keyless.map"} {
		output, ok := m.run("bash", "-eo", "pipefail", "-c", "SKILL="+skill+"\n"+step)
		if ok != (want == "") || !strings.HasPrefix(output, want) || strings.Count(output, "\n") != min(len(want), 1) {
			t.Errorf("on skill %s the job says %v, with:\n%s", skill, ok, output)
		}
	}
}

// With GOAMD64=v3 the compiler fuses multiplications and additions, as it does for arm64.
func TestRoutesReplayWithOtherRounding(t *testing.T) {
	if runtime.GOARCH != "amd64" || testing.Short() {
		t.Skip("this takes a second build for amd64")
	}
	m := newManual(t)
	fused := filepath.Join(t.TempDir(), "mapsim.exe")
	build := exec.CommandContext(t.Context(), "go", "build", "-o", fused, "./cmd/mapsim")
	build.Dir, build.Env = fixture.Root(t), append(os.Environ(), "GOAMD64=v3")
	if output, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	if exec.CommandContext(t.Context(), fused, "--version").Run() != nil {
		t.Skip("this processor cannot fuse")
	}
	for _, goal := range [][]string{{"demo.map", "trigger_changelevel"}, {"machines/chthon.map", "monster_boss"}} {
		m.run(filepath.Join(m.bin, "mapsim"), "--goal", goal[1], "-o", "route.play", goal[0])
		if output, ok := m.run(fused, "--play", "route.play", "--to", "print", goal[0]); !ok {
			t.Errorf("%s: %s", goal[0], output)
		}
	}
}
