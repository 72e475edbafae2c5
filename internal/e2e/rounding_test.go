package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"

	"mappipe/internal/testutil/fixture"
)

// With GOAMD64=v3 the compiler fuses multiplications and additions, as it does for arm64.
func TestRoutesReplayWithOtherRounding(t *testing.T) {
	if runtime.GOARCH != "amd64" || testing.Short() {
		t.Skip("this takes a second build for amd64")
	}
	w := newWorkspace(t)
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
		w.run(filepath.Join(w.bin, "mapsim"), "--goal", goal[1], "-o", "route.play", goal[0])
		if output, ok := w.run(fused, "--play", "route.play", "--to", "print", goal[0]); !ok {
			t.Errorf("%s: %s", goal[0], output)
		}
	}
}
