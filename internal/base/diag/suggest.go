package diag

import "strings"

// maxTypoLength bounds the length of the words compared, since edit distance takes quadratic time.
const maxTypoLength = 64

// Suggest returns `; did you mean "x"?` for the first of the choices nearest
// to word, or nothing if none is near enough to be a typo.
func Suggest(word string, choices []string) string {
	return DidYouMean(Nearest(word, choices, len(word)/3))
}

// DidYouMean formats a suggestion for the end of a message. It returns "" for an empty guess.
func DidYouMean(guess string) string {
	if guess == "" {
		return ""
	}
	return "; did you mean " + Quote(guess) + "?"
}

// IsTypo reports whether a word is within two edits of one of the choices, and so surely means that choice.
func IsTypo(word string, choices []string) bool { return Nearest(word, choices, 2) != "" }

// Nearest returns the first of the choices nearest to word, or "" if none is within maxTypos edits.
func Nearest(word string, choices []string, maxTypos int) (best string) {
	if len(word) > maxTypoLength {
		return ""
	}
	word = strings.ToLower(word)
	limit := maxTypos + 1
	for _, choice := range choices {
		if max(len(choice)-len(word), len(word)-len(choice)) >= limit {
			continue
		}
		if d := editDistance(word, strings.ToLower(choice)); d < limit {
			best = choice
			limit = d
		}
	}
	return best
}

// editDistance counts the insertions, deletions, changes and swaps from a to b.
func editDistance(a, b string) int {
	width := len(b) + 1
	cells := make([]int, 3*width)
	beforePrevious := cells[:width]
	previous := cells[width : 2*width]
	row := cells[2*width:]
	for j := range row {
		row[j] = j
	}
	for i := 1; i <= len(a); i++ {
		spare := beforePrevious
		beforePrevious = previous
		previous = row
		row = spare
		row[0] = i
		for j := 1; j <= len(b); j++ {
			change := previous[j-1]
			if a[i-1] != b[j-1] {
				change++
			}
			row[j] = min(change, previous[j]+1, row[j-1]+1)
			if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
				row[j] = min(row[j], beforePrevious[j-2]+1)
			}
		}
	}
	return row[len(b)]
}
