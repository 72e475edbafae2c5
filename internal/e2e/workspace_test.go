package e2e

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"mappipe/internal/testutil/fixture"
)

// workspace is the built tools, and a folder to run them in.
type workspace struct {
	*testing.T
	bin, dir string
}

// newWorkspace returns a workspace whose folder holds a copy of the test levels.
func newWorkspace(t *testing.T) workspace {
	return workspace{bin: install(t)}.withNewDir(t)
}

// withNewDir returns a workspace with the same tools, and a new copy of the test levels.
func (w workspace) withNewDir(t *testing.T) workspace {
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS(filepath.Join(fixture.Root(t), "testdata"))); err != nil {
		t.Fatal(err)
	}
	return workspace{t, w.bin, dir}
}

// forSubtest returns a workspace with the same tools and folder, for a subtest.
func (w workspace) forSubtest(t *testing.T) workspace { return workspace{t, w.bin, w.dir} }

// run returns a command's output, and reports whether the command exits with 0. An exit code above 1 fails the test.
func (w workspace) run(program string, args ...string) (string, bool) {
	command := exec.CommandContext(w.Context(), program, args...)
	command.Dir = w.dir
	path := w.bin + string(os.PathListSeparator) + os.Getenv("PATH")
	command.Env = append(os.Environ(), "PATH="+path, "GIT_CONFIG_GLOBAL="+os.DevNull)
	output, err := command.CombinedOutput()
	if exit, ok := errors.AsType[*exec.ExitError](err); err != nil && (!ok || exit.ExitCode() != 1) {
		w.Fatalf("%s %v: %v\n%s", program, args, err, output)
	}
	return string(output), err == nil
}

func (w workspace) write(name, text string) {
	if err := os.WriteFile(filepath.Join(w.dir, name), []byte(text), 0o777); err != nil {
		w.Fatal(err)
	}
}

// skipWithout skips the test if a program that .ci/run does not install is missing.
func (w workspace) skipWithout(program string) {
	if _, err := exec.LookPath(program); err != nil {
		w.Skip("this example needs " + program)
	}
}

// require calls [skipForMissing] if a program that .ci/run installs is missing.
func (w workspace) require(program string) {
	if _, err := exec.LookPath(program); err != nil {
		skipForMissing(w.T, program)
	}
}
