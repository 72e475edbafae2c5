package e2e

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"mappipe/internal/testutil/fixture"
)

var (
	markdownLink = regexp.MustCompile(`\]\(([^):]+)\)|src="([^"]+)"`)
	heading      = regexp.MustCompile(`(?m)^#+ (.*)$`)
	notInAnchor  = regexp.MustCompile(`[^\w -]`)
)

// checkLinks checks every link in a copy of the manual, and reports any file in docs/ that no link leads to.
func checkLinks(t *testing.T, root string) {
	pages, _ := filepath.Glob(filepath.Join(root, "docs", "*.md"))
	unreached, _ := filepath.Glob(filepath.Join(root, "docs", "*"))
	for _, page := range append(pages, filepath.Join(root, "README.md"), filepath.Join(root, "CHANGELOG.md")) {
		for _, link := range markdownLink.FindAllStringSubmatch(fixture.Read(t, page), -1) {
			name, anchor, _ := strings.Cut(link[1]+link[2], "#")
			target := page
			if name != "" {
				target = filepath.Join(filepath.Dir(page), name)
				unreached = slices.DeleteFunc(unreached, func(path string) bool { return path == target })
			}
			_, err := os.Stat(target)
			if err != nil || anchor != "" && !slices.Contains(anchors(fixture.Read(t, target)), anchor) {
				t.Errorf("%s links to %s, which is not there", filepath.Base(page), link[1]+link[2])
			}
		}
	}
	if len(unreached) > 0 {
		t.Errorf("nothing links to %s", unreached)
	}
}

func anchors(page string) (names []string) {
	for _, title := range heading.FindAllStringSubmatch(page, -1) {
		anchor := notInAnchor.ReplaceAllString(strings.ToLower(title[1]), "")
		names = append(names, strings.ReplaceAll(anchor, " ", "-"))
	}
	return names
}

func TestTheManualsLinksResolve(t *testing.T) { checkLinks(t, fixture.Root(t)) }
