package e2e

import (
	"errors"
	"fmt"
	"image"
	"image/gif"
	_ "image/jpeg"
	_ "image/png"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"mappipe/internal/format/mapfile"
	"mappipe/internal/testutil/fixture"
	"mappipe/internal/testutil/qbsp"
)

// TestPipelines runs the scripts in testdata/pipelines/. Each script starts in a copy of the project's testdata/.
func TestPipelines(t *testing.T) {
	runInParallel(t)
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
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"exits": exits, "picture": isPicture, "qbsp": compileMap, "pack": pack,
		},
	})
}

// exits is the script command "exits CODE PROGRAM ARGUMENT...". It is like exec, but the program must exit with CODE.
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

// isPicture is the script command "picture FILE FORMAT WxH [FRAMES]". It checks that the file decodes to an image of
// that format and size. Only a GIF has frames.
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

// compileMap is the script command "qbsp MAP BSP [VERSION]", which compiles a map with the tests' own compiler.
func compileMap(ts *testscript.TestScript, _ bool, args []string) {
	m, err := mapfile.Parse(args[0], ts.ReadFile(args[0]))
	ts.Check(err)
	// One brush seals nothing.
	compiler := qbsp.Compiler{Version: strings.Join(args[2:], ""), FillsVoid: len(m.World().Brushes) > 1}
	ts.Check(os.WriteFile(ts.MkAbs(args[1]), []byte(compiler.BSP(m)), 0o666))
}

// pack is the script command "pack ARCHIVE NAME=FILE...", which writes a PAK or a zip, by the archive's extension.
func pack(ts *testscript.TestScript, _ bool, args []string) {
	files := fixture.Files{}
	for _, member := range args[1:] {
		name, source, _ := strings.Cut(member, "=")
		files[name] = ts.ReadFile(source)
	}
	content := files.ZIP()
	if strings.HasSuffix(args[0], ".pak") {
		content = files.PAK()
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(content), 0o666))
}
