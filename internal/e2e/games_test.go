package e2e

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"mappipe/internal/level/profile"
	"mappipe/internal/testutil/fixture"
)

func TestTheManualsTableOfGamesIsTheProfiles(t *testing.T) {
	runInParallel(t)
	page := fixture.Read(t, filepath.Join(fixture.Root(t), "docs", "games.md"))
	for p := range profile.All() {
		if row := tableRowOf(p); !strings.Contains(page, row) {
			t.Errorf("docs/games.md lacks the row\n%s", row)
		}
	}
}

func tableRowOf(p *profile.Profile) string {
	either := func(condition bool, yes, no string) string { return map[bool]string{true: yes, false: no}[condition] }
	first := func(classes []string) string {
		for _, class := range classes {
			if class != "testplayerstart" {
				return "`" + class + "`"
			}
		}
		return "None"
	}
	contents := [...]string{profile.QuakeNames: "Names", profile.ToolNames: "Names", profile.Bits: "Bits"}[p.Contents]
	cells := []string{
		either(p.IsOnlyDefined, "One's own", p.Title),
		either(p.FoldsKeys && p.FoldsNames, "Keys, names", "Nothing"),
		either(p.OriginShifts, "Shift", "Pivot"),
		either(p.HasShaders, "Names, shaders", contents),
		either(p.NeedsSealing, "Yes", "No"),
		first(p.Starts),
		first(p.Exits),
		either(p.MaxCoord > 0, fmt.Sprint("±", p.MaxCoord), "None"),
		either(p.Files.LooseFilesWin, "Win", "Lose"),
		either(p.IsSimulated(), "Yes", "No"),
	}
	return "| " + strings.Join(cells, " | ") + " |\n"
}
