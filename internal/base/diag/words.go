package diag

import (
	"fmt"
	"strings"
)

// Count gives "1 brush" or "2 brushes".
func Count(n int, singular, plural string) string {
	if n == 1 {
		return "1 " + singular
	}
	return fmt.Sprintf("%d %s", n, plural)
}

// List gives "a", "a and b" or "a, b and c".
func List(words []string) string {
	if last := len(words) - 1; last > 0 {
		return strings.Join(words[:last], ", ") + " and " + words[last]
	}
	return strings.Join(words, "")
}

// ListAtMost is [List] for words that may be many: "a, b, c and 4 more".
func ListAtMost(words []string, maxWords int) string {
	if len(words) > maxWords {
		words = append(words[:maxWords:maxWords], fmt.Sprint(len(words)-maxWords, " more"))
	}
	return List(words)
}
