package mapfile

import (
	"cmp"
	"slices"

	"mappipe/internal/base/diag"
	"mappipe/internal/level"
)

// This file lets source text from several versions of a map share a file.

// MergeComments returns our text of an object, with the comments that their text has gained since the base. A comment
// that they have only removed stays, since editors drop all comments as they save.
func MergeComments(base, ours, theirs string) string {
	return mergeComments(base, ours, theirs, func(lines string) string { return lines + ours })
}

// MergeOuterComments is [MergeComments] for the text before a map's first entity, or after its last.
func MergeOuterComments(base, ours, theirs string) string {
	return mergeComments(base, ours, theirs, func(lines string) string {
		if ours != "" && diag.LineEnd(ours) == "" {
			return ours + diag.LineEnd(lines) + lines
		}
		return ours + lines
	})
}

// mergeComments returns their text if our comments are the base's. Otherwise it returns what join makes of the lines of
// their new comments.
func mergeComments(base, ours, theirs string, join func(lines string) string) string {
	if theirs == base || theirs == ours {
		return ours
	}
	gained := commentsIn(theirs)
	if len(gained) == 0 {
		return ours
	}
	old := commentsIn(base)
	own := commentsIn(ours)
	isKnown := map[string]bool{}
	for _, comment := range slices.Concat(old, own) {
		isKnown[comment] = true
	}
	gained = slices.DeleteFunc(gained, func(comment string) bool { return isKnown[comment] })
	if len(gained) > 0 && slices.Equal(old, own) {
		return theirs
	}
	lines := ""
	for _, comment := range asLineComments(slices.DeleteFunc(gained, isHeaderLine)) {
		lines += comment + cmp.Or(diag.LineEnd(ours), diag.LineEnd(theirs), "\n")
	}
	if lines == "" {
		return ours
	}
	return join(lines)
}

// EachText visits all of a map's source text.
func EachText(m *level.Map, visit func(*string)) {
	visit(&m.Text.Open)
	visit(&m.Text.Close)
	for _, e := range m.Entities {
		eachSource(e, visit)
	}
}
