package e2e

import (
	"bufio"
	"context"
	"errors"
	"io"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"mappipe/internal/testutil/fixture"
)

// Another program can drive mapsim interactively: mapsim answers each command while its standard input is still open.
func TestMapsimAnswersAtOnce(t *testing.T) {
	runInParallel(t)
	bin := install(t)
	ctx, cancel := context.WithTimeout(t.Context(), hangTimeout)
	defer cancel()
	demo := filepath.Join(fixture.Root(t), "testdata", "demo.map")
	mapsim := exec.CommandContext(ctx, filepath.Join(bin, "mapsim"), "--notarget", "--play", "-", demo)
	commands, errIn := mapsim.StdinPipe()
	answers, errOut := mapsim.StdoutPipe()
	if err := mapsim.Start(); err != nil || errIn != nil || errOut != nil {
		t.Fatal(err, errIn, errOut)
	}
	lines := bufio.NewScanner(answers)
	for _, turn := range [][2]string{
		{"state player\r\n", `"t":0,"event":"state"`},
		{"wait 1\nstate player\n", `"t":1,"event":"state"`},
	} {
		_, err := io.WriteString(commands, turn[0])
		if err != nil || !lines.Scan() || !strings.Contains(lines.Text(), turn[1]) {
			t.Fatalf("%q got %q and %v, want %s", turn[0], lines.Text(), err, turn[1])
		}
	}
	if err := errors.Join(commands.Close(), mapsim.Wait()); err != nil {
		t.Error(err)
	}
}
