// Package e2e holds the tests of the project as a whole: the built tools in pipelines and in a browser, the manual's
// examples, the release archive, and the rules that all the source must follow.
//
// The six tools are built once for all the tests, and each test runs them in a folder of its own.
package e2e

import (
	"flag"
	"fmt"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"mappipe/internal/testutil/fixture"
)

var (
	update        = flag.Bool("update", false, "write the tools' output into the manual, and generate demo.wad")
	prebuiltTools = flag.String("tools", "", "test the tools in this `folder`, and build none")
)

// hangTimeout is how long any one step of a test may take. It only ends a hang, and is not a measure of speed.
const hangTimeout = time.Minute

// toolsDir is the folder into which the tools are built.
var toolsDir string

func TestMain(m *testing.M) {
	var err error
	toolsDir, err = os.MkdirTemp("", "mappipe")
	if err != nil {
		log.Fatal(err)
	}
	defer func() { _ = os.RemoveAll(toolsDir) }() // a leftover temporary folder does no harm
	m.Run()
}

// buildTools builds the tools as a user would, when the first test needs them.
var buildTools = sync.OnceValue(func() error {
	build := exec.Command("go", "install", "mappipe/cmd/...")
	build.Env = append(os.Environ(), "GOBIN="+toolsDir, "CGO_ENABLED=0")
	if output, err := build.CombinedOutput(); err != nil {
		return fmt.Errorf("%w\n%s", err, output)
	}
	return nil
})

// install returns the folder that holds the built tools.
func install(t *testing.T) string {
	t.Helper()
	dependOnSource(t)
	if *prebuiltTools != "" {
		return *prebuiltTools
	}
	if err := buildTools(); err != nil {
		t.Fatal(err)
	}
	return toolsDir
}

// goFiles lists the Go source files below some directories of the module.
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

// dependOnSource reads all the source, since go test's cache knows only of the files that the test itself has read.
func dependOnSource(t *testing.T) {
	t.Helper()
	page := filepath.Join(fixture.Root(t), "internal", "view", "page")
	embedded, _ := filepath.Glob(filepath.Join(page, "browser", "page.*"))
	embedded = append(embedded, filepath.Join(page, "bundle.js"))
	for _, path := range append(goFiles(t, "cmd", "internal", "scripts"), embedded...) {
		fixture.Read(t, path)
	}
}

// runInParallel lets a test run beside the others, except with -update, which writes files that other tests read.
func runInParallel(t *testing.T) {
	if !*update {
		t.Parallel()
	}
}

// skipForMissing skips a test that needs a program that is not installed. Under .ci/run, which installs all those
// programs, it fails the test.
func skipForMissing(t *testing.T, program string) {
	t.Helper()
	if os.Getenv("MAPPIPE_HAS_TOOLS") != "" {
		t.Fatalf("%s is not installed", program)
	}
	t.Skipf("this test needs %s, which .ci/run installs", program)
}
