package outfile_test

import (
	"cmp"
	"compress/gzip"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"mappipe/internal/cli/outfile"
	"mappipe/internal/format/stream"
	"mappipe/internal/testutil/fixture"
)

const (
	oldMap = "{\n\"classname\" \"worldspawn\"\n}\n"
	newMap = "{\n\"classname\" \"worldspawn\"\n\"message\" \"new\"\n}\n"
)

// write opens, writes and closes an output.
func write(m *outfile.Manager, path, format, content string) (*outfile.File, error) {
	f, err := m.Open(path, format)
	if err != nil {
		return nil, err
	}
	_, err = io.WriteString(f, content)
	return f, cmp.Or(err, f.Close())
}

// stage begins a transaction with one staged file.
func stage(m *outfile.Manager, path, format, content string) (*outfile.Transaction, error) {
	f, err := write(m, path, format, content)
	if err != nil {
		return nil, err
	}
	transaction := m.Begin(f)
	return transaction, transaction.Stage(f, format)
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// checkFolder compares everything below the current folder, temporary files too, with a list of paths.
func checkFolder(t *testing.T, want string) {
	t.Helper()
	var paths []string
	must(t, fs.WalkDir(os.DirFS("."), ".", func(path string, _ fs.DirEntry, err error) error {
		paths = append(paths, path)
		return err
	}))
	if got := strings.Join(paths[1:], " "); got != want {
		t.Errorf("the folder holds %q, want %q", got, want)
	}
}

func checkContent(t *testing.T, path, want string) {
	t.Helper()
	if got := fixture.Read(t, path); got != want {
		t.Errorf("%s holds %q, want %q", path, got, want)
	}
}

func TestAFileIsReplacedOnlyOnCommitAndKeepsItsPermissions(t *testing.T) {
	t.Chdir(fixture.Files{"a.map": oldMap}.Write(t))
	must(t, os.Chmod("a.map", 0o640))
	transaction, err := stage(outfile.NewManager(nil, nil, false), "a.map", stream.Map, newMap)
	must(t, err)
	checkContent(t, "a.map", oldMap)
	must(t, transaction.Commit(".", nil))
	checkContent(t, "a.map", newMap)
	checkFolder(t, "a.map")
	info, err := os.Stat("a.map")
	must(t, err)
	if runtime.GOOS != "windows" && info.Mode().Perm() != 0o640 {
		t.Errorf("the mode is %v", info.Mode())
	}
}

func TestARollbackLeavesNothingBehind(t *testing.T) {
	t.Chdir(fixture.Files{"a.obj": "old", "b.obj": "old"}.Write(t))
	manager := outfile.NewManager(nil, nil, false)
	transaction, err := stage(manager, "a.obj", "obj", "new")
	must(t, err)
	must(t, transaction.MakeFolder("images"))
	image, err := write(manager, filepath.Join("images", "wall.png"), outfile.Sidecar, "pixels")
	must(t, err)
	must(t, transaction.Stage(image, outfile.Sidecar))
	transaction.Remove("b.obj")
	transaction.Rollback()
	checkContent(t, "a.obj", "old")
	checkFolder(t, "a.obj b.obj")
}

func TestWhatMayReplaceWhat(t *testing.T) {
	files := fixture.Files{"a.map": oldMap, "a.script": "void main() {}", "route.play": "wait 1", "a.png": "old"}
	for _, c := range []struct{ path, format, content, refusal string }{
		{"a.map", stream.Map, newMap, ""},
		{"a.map", stream.Map, "", "a result with no entity"},
		{"a.map", stream.JSONL, "{}", "JSON lines"},
		{"a.map", "png", "pixels", "png output, which is no level"},
		{"a.map", outfile.Sidecar, "pixels", "something that is no level"},
		{"a.script", outfile.Script, "void f() {}", ""},
		{"a.script", stream.Map, newMap, "it is a file that levels need"},
		{"route.play", "text", "events", "it is a file that levels need"},
		{"a.png", "png", "pixels", ""},
	} {
		t.Run(fmt.Sprintf("%s by %s", c.path, c.format), func(t *testing.T) {
			t.Chdir(files.Write(t))
			transaction, err := stage(outfile.NewManager(nil, []string{"route.play"}, false), c.path, c.format, c.content)
			if c.refusal == "" {
				must(t, err)
				must(t, transaction.Commit(".", nil))
				checkContent(t, c.path, c.content)
			} else {
				if err == nil || !strings.Contains(err.Error(), c.refusal) {
					t.Errorf("got the error %v, want %q", err, c.refusal)
				}
				checkContent(t, c.path, files[c.path])
			}
			checkFolder(t, "a.map a.png a.script route.play")
		})
	}
}

func TestAnEditInPlaceThatChangesNothingLeavesTheFileAlone(t *testing.T) {
	t.Chdir(fixture.Files{"a.map": oldMap}.Write(t))
	transaction, err := stage(outfile.NewManager([]string{"a.map"}, nil, true), "a.map", stream.Map, oldMap)
	must(t, err)
	if changed := transaction.Changed(); len(changed) > 0 {
		t.Errorf("the transaction changes %v", changed)
	}
	checkFolder(t, "a.map")
}

func TestOnlySidecarsThatNothingNeedsAreRemoved(t *testing.T) {
	// Each file lists its sidecars. The level among them is protected.
	t.Chdir(fixture.Files{
		"a.obj": "own.png shared.png a.map", "a.gltf": "shared.png", "own.png": "", "shared.png": "", "a.map": oldMap,
	}.Write(t))
	transaction, err := stage(outfile.NewManager(nil, nil, false), "a.obj", "obj", "")
	must(t, err)
	must(t, transaction.Commit(".", func(path string) []string { return strings.Fields(fixture.Read(t, path)) }))
	checkFolder(t, "a.gltf a.map a.obj shared.png")
}

func TestANameThatEndsInGzIsCompressed(t *testing.T) {
	t.Chdir(t.TempDir())
	transaction, err := stage(outfile.NewManager(nil, nil, false), "a.map.gz", stream.Map, newMap)
	must(t, err)
	must(t, transaction.Commit(".", nil))
	reader, err := gzip.NewReader(strings.NewReader(fixture.Read(t, "a.map.gz")))
	must(t, err)
	if content, err := io.ReadAll(reader); err != nil || string(content) != newMap {
		t.Errorf("got %q, %v", content, err)
	}
}
