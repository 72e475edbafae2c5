package scan_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"mappipe/internal/script/doomscript/scan"
	"mappipe/internal/testutil/fixture"
)

func TestIncludesStayInTheirFolders(t *testing.T) {
	top := t.TempDir()
	for _, name := range []string{"secret", "own/a", "own/sub/b", "lib/c", "lib/a"} {
		path := filepath.Join(top, name)
		err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(name), 0o666))
		if err != nil {
			t.Fatal(err)
		}
	}
	cases := map[string]string{
		"b": "own/sub/b", "a": "own/a", "../a": "own/a", `sub\b`: "own/sub/b", "c": "lib/c", "../../lib/a": "lib/a",
		"../../secret": "is outside", "../../absent": "is outside", filepath.Join(top, "secret"): "is outside",
		"absent": "is neither", "../absent": "is neither", "sub": "is not a file",
	}
	if os.Symlink(filepath.Join(top, "secret"), filepath.Join(top, "own", "link")) == nil {
		cases["../link"] = "is outside"
	}
	// The message must not reveal whether the file outside exists.
	if os.Symlink(filepath.Join(top, "absent"), filepath.Join(top, "own", "dangling")) == nil {
		cases["../dangling"] = "is outside"
	}
	roots := []string{filepath.Join(top, "own"), filepath.Join(top, "lib")}
	folders := scan.IncludePath{Roots: roots, Read: func(path string) (string, error) {
		text, err := os.ReadFile(path)
		return string(text), err
	}}
	watched := map[string]bool{}
	folders.Watch = func(path string) { watched[filepath.Base(path)] = true }
	defer func() {
		if !watched["absent"] || watched["secret"] {
			t.Errorf("these are watched: %v", watched)
		}
	}()
	for path, want := range cases {
		source, err := folders.Include(scan.Source{Name: filepath.Join(top, "own", "sub", "main")}, path)
		if got := fmt.Sprint(source.Text, err); !strings.Contains(got, want) {
			t.Errorf("%s: got %s, want %s", path, got, want)
		}
	}
}

func TestIncludesFollowLinksThatStayInTheRoots(t *testing.T) {
	top := fixture.Files{"own/a": "own/a", "lib/c": "lib/c", "other/d": "other/d"}.Write(t)
	for link, target := range map[string]string{
		"own/relative": "a",
		"own/absolute": filepath.Join(top, "own", "a"),
		"own/across":   filepath.Join("..", "lib", "c"),
		"own/away":     filepath.Join("..", "other"),
		"linked":       "own",
	} {
		if err := os.Symlink(target, filepath.Join(top, link)); err != nil {
			t.Skip(err)
		}
	}
	// The working folder is itself reached through a link.
	t.Chdir(filepath.Join(top, "linked"))
	includes := scan.IncludePath{Roots: []string{".", "../lib"}, Read: func(path string) (string, error) {
		text, err := os.ReadFile(path)
		return string(text), err
	}}
	ids := map[string]bool{}
	for path, want := range map[string]string{
		"a": "own/a", "relative": "own/a", "absolute": "own/a", "across": "lib/c", "c": "lib/c",
		"../other/d": "is outside", filepath.Join(top, "own", "away", "d"): "is outside",
		filepath.Join(top, "own", "away", "absent"): "is outside",
	} {
		source, err := includes.Include(scan.Source{Name: "main"}, path)
		if got := fmt.Sprint(source.Text, err); !strings.Contains(got, want) {
			t.Errorf("%s: got %s, want %s", path, got, want)
		}
		if err == nil {
			ids[source.ID] = true
		}
	}
	if len(ids) != 2 {
		t.Errorf("two files have the ids %v", ids)
	}
}
