// Package e2e holds the tests of the project as a whole: the built tools in
// pipelines, the manual's examples and the package layout.
package e2e

import (
	"errors"
	"fmt"
	"image"
	"image/gif"
	_ "image/jpeg"
	_ "image/png"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"mappipe/internal/testutil/fixture"
)

// goFiles lists the source files below some directories of the module.
func goFiles(t *testing.T, dirs ...string) (paths []string) {
	t.Helper()
	for _, dir := range dirs {
		err := filepath.WalkDir(filepath.Join(fixture.Root(t), dir), func(path string, _ fs.DirEntry, err error) error {
			if filepath.Ext(path) == ".go" {
				paths = append(paths, path)
			}
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	return paths
}

// dependOnSource reads it all, since the test cache knows only of files that the test itself has read.
func dependOnSource(t *testing.T) {
	t.Helper()
	page, _ := filepath.Glob(filepath.Join(fixture.Root(t), "internal", "view", "page", "browser", "*"))
	for _, path := range append(goFiles(t, "cmd", "internal", "scripts"), page...) {
		fixture.Read(t, path)
	}
}

// install builds the tools as a user would, and returns where they are. If the tests have the race detector, so have they.
func install(t *testing.T) string {
	t.Helper()
	dependOnSource(t)
	bin := t.TempDir()
	build := exec.CommandContext(t.Context(), "go", "install", "./cmd/...")
	build.Dir, build.Env = fixture.Root(t), append(os.Environ(), "GOBIN="+bin, "CGO_ENABLED=0")
	if detectsRaces() {
		build.Env = append(build.Env, "CGO_ENABLED=1", "GOFLAGS=-race")
	}
	if output, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	return bin
}

func detectsRaces() bool {
	build, ok := debug.ReadBuildInfo()
	return ok && slices.Contains(build.Settings, debug.BuildSetting{Key: "-race", Value: "true"})
}

// TestPipelines runs the scripts in testdata/pipelines/. Each starts with the demo level
// and its play file at hand.
func TestPipelines(t *testing.T) {
	bin := install(t)
	root := fixture.Root(t)
	testscript.Run(t, testscript.Params{
		Dir: filepath.Join("testdata", "pipelines"),
		Setup: func(env *testscript.Env) error {
			env.Setenv("PATH", bin+string(os.PathListSeparator)+env.Getenv("PATH"))
			env.Setenv("GORACE", os.Getenv("GORACE"))
			env.Setenv("CORPUS", filepath.Join(root, "..", "shared", "corpus"))
			return os.CopyFS(env.WorkDir, os.DirFS(filepath.Join(root, "testdata")))
		},
		Condition: func(name string) (bool, error) {
			if name != "corpus" {
				return false, errors.New("unknown condition " + name)
			}
			_, err := os.Stat(filepath.Join(root, "..", "shared", "corpus", "id1"))
			return err == nil, nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "picture": isPicture},
	})
}

// exits CODE PROGRAM ARGUMENT... is exec, for a program that must end with that code.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	code := 0
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		code = exit.ExitCode()
		err = nil
	}
	ts.Check(err)
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("the exit code is %d, want %s", code, args[0])
	}
}

// picture FILE FORMAT WxH [FRAMES] holds if the file is a whole picture like that. Only a GIF has frames.
func isPicture(ts *testscript.TestScript, _ bool, args []string) {
	content := ts.ReadFile(args[0])
	picture, format, err := image.Decode(strings.NewReader(content))
	ts.Check(err)
	got := fmt.Sprintf("%s %dx%d", format, picture.Bounds().Dx(), picture.Bounds().Dy())
	if format == "gif" {
		animation, err := gif.DecodeAll(strings.NewReader(content))
		ts.Check(err)
		got += fmt.Sprint(" ", len(animation.Image))
	}
	if want := strings.Join(args[1:], " "); got != want {
		ts.Fatalf("the picture is %s, want %s", got, want)
	}
}
