package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"
)

// fusedMapsim returns the path of a mapsim that is built with GOAMD64=v3. With that setting the compiler fuses
// multiplications and additions, as it does for arm64. The build compiles the standard library again, so .ci/run
// saves time by naming a suitable mapsim in MAPPIPE_FUSED_MAPSIM.
func fusedMapsim(t *testing.T) string {
	t.Helper()
	if path := os.Getenv("MAPPIPE_FUSED_MAPSIM"); path != "" {
		return path
	}
	path := filepath.Join(t.TempDir(), "mapsim.exe")
	build := exec.CommandContext(t.Context(), "go", "build", "-o", path, "mappipe/cmd/mapsim")
	build.Env = append(os.Environ(), "GOAMD64=v3")
	if output, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	if exec.CommandContext(t.Context(), path, "--version").Run() != nil {
		t.Skip("this processor has no fused multiply-add")
	}
	return path
}

// A route must replay on a machine that rounds differently from the machine that found the route.
func TestRoutesReplayWithOtherRounding(t *testing.T) {
	if runtime.GOARCH != "amd64" || testing.Short() {
		t.Skip("this takes a second build for amd64")
	}
	runInParallel(t)
	w := newWorkspace(t)
	fused := fusedMapsim(t)
	for _, goal := range [][]string{{"demo.map", "trigger_changelevel"}, {"machines/chthon.map", "monster_boss"}} {
		w.run(filepath.Join(w.bin, "mapsim"), "--goal", goal[1], "-o", "route.play", goal[0])
		if output, ok := w.run(fused, "--play", "route.play", "--to", "print", goal[0]); !ok {
			t.Errorf("%s: %s", goal[0], output)
		}
	}
	for _, level := range []string{"mod/maps/tests", "mod/maps/vault"} {
		if output, ok := w.run(fused, "--play", level+".play", "--to", "print", level+".map"); !ok {
			t.Errorf("%s: %s", level, output)
		}
	}
}
