package mapfile

import (
	"fmt"
	"slices"
	"strings"

	"mappipe/internal/level"
)

// compiledLine begins the comment that tells the next stage of a pipe which compiled level the entities belong to. The
// level's checksum and its path follow, in quotes.
const compiledLine = "// mappipe: the models are in "

// NameCompiled returns a copy of a compiled level's map whose header names that level.
func NameCompiled(m *level.Map) *level.Map {
	return withHeaderLine(m, fmt.Sprintf("%s%+q %q", compiledLine, m.Compiled.File, m.Compiled.Checksum))
}

// CutCompiled removes the line of [NameCompiled] from a map that has been read. It returns the level that the line
// names, which has only its file and checksum, or nil.
func CutCompiled(m *level.Map) *level.Compiled {
	if len(m.Entities) == 0 {
		return nil
	}
	first := m.Entities[0]
	for i, comment := range first.Comments {
		var named level.Compiled
		rest, found := strings.CutPrefix(comment, compiledLine)
		if !found {
			continue
		}
		if _, err := fmt.Sscanf(rest, "%q %q", &named.File, &named.Checksum); err != nil {
			return nil
		}
		first.Comments = slices.Delete(slices.Clone(first.Comments), i, i+1)
		withoutLine := strings.NewReplacer(comment+"\r\n", "", comment+"\n", "")
		m.Text.Open = withoutLine.Replace(m.Text.Open)
		first.Text.Open = withoutLine.Replace(first.Text.Open)
		return &named
	}
	return nil
}
