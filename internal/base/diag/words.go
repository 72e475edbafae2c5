package diag

import (
	"fmt"
	"strings"
)

// Count gives "1 brush" or "2 brushes".
func Count(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return fmt.Sprintf("%d %s", n, many)
}

// List gives "a", "a and b" or "a, b and c".
func List(words []string) string {
	if last := len(words) - 1; last > 0 {
		return strings.Join(words[:last], ", ") + " and " + words[last]
	}
	return strings.Join(words, "")
}

// Some is [List] for words that may be many: "a, b, c and 4 more".
func Some(words []string, most int) string {
	if len(words) > most {
		words = append(words[:most:most], fmt.Sprint(len(words)-most, " more"))
	}
	return List(words)
}
