package e2e

import (
	"os"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"

	"mappipe/internal/testutil/fixture"
)

// The type checker reads the source for each system. That takes seconds, whereas go build or go vet would first
// compile the standard library for the system.
func TestTheCodeTypeChecksForOtherSystems(t *testing.T) {
	runInParallel(t)
	dependOnSource(t)
	for _, system := range []string{"windows/amd64", "darwin/arm64"} {
		goos, goarch, _ := strings.Cut(system, "/")
		config := &packages.Config{
			Context: t.Context(),
			Mode:    packages.NeedName | packages.NeedImports | packages.NeedDeps | packages.NeedTypes,
			Dir:     fixture.Root(t),
			Env:     append(os.Environ(), "GOOS="+goos, "GOARCH="+goarch, "CGO_ENABLED=0"),
		}
		roots, err := packages.Load(config, "./cmd/...", "./scripts/...")
		if err != nil || len(roots) == 0 {
			t.Fatalf("%s: %d packages were loaded: %v", system, len(roots), err)
		}
		packages.Visit(roots, nil, func(p *packages.Package) {
			for _, err := range p.Errors {
				t.Errorf("%s: %v", system, err)
			}
		})
	}
}
