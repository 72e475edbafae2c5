package e2e

import (
	"bufio"
	"context"
	"io"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"mappipe/internal/testutil/fixture"
)

// Another program can hold a conversation with mapsim: each command is answered
// while standard input is still open.
func TestMapsimAnswersAtOnce(t *testing.T) {
	bin := install(t)
	// The deadline only ends a hang.
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	mapsim := exec.CommandContext(ctx, filepath.Join(bin, "mapsim"), "--notarget", "--play", "-", filepath.Join(fixture.Root(t), "testdata", "demo.map"))
	commands, errIn := mapsim.StdinPipe()
	answers, errOut := mapsim.StdoutPipe()
	if err := mapsim.Start(); err != nil || errIn != nil || errOut != nil {
		t.Fatal(err, errIn, errOut)
	}
	lines := bufio.NewScanner(answers)
	for _, turn := range [][2]string{{"state player\r\n", `"t":0,"event":"state"`}, {"wait 1\nstate player\n", `"t":1,"event":"state"`}} {
		_, err := io.WriteString(commands, turn[0])
		if err != nil || !lines.Scan() || !strings.Contains(lines.Text(), turn[1]) {
			t.Fatalf("%q got %q and %v, want %s", turn[0], lines.Text(), err, turn[1])
		}
	}
	if errIn, err := commands.Close(), mapsim.Wait(); errIn != nil || err != nil {
		t.Error(errIn, err)
	}
}
