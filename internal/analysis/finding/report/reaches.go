package report

import (
	"bufio"
	"fmt"
	"io"

	"mappipe/internal/base/diag"
	"mappipe/internal/format/record"
)

// Reaches writes a line for each entity of a map that the player cannot reach, and then how many entities of each kind
// are reached.
func Reaches(w io.Writer, file string, reaches []record.Reach) error {
	out := bufio.NewWriter(w)
	all := map[string]int{}
	reached := map[string]int{}
	for _, r := range reaches {
		all[r.Kind]++
		if r.Reached {
			reached[r.Kind]++
			continue
		}
		place := diag.Pos{File: r.File, Line: r.Line}
		subject := fmt.Sprintf("%s: #%d %s", place, r.ID, diag.Shorten(r.Classname, maxSourceLength))
		fmt.Fprintf(out, "%s is not reached: %s [%s]\n", diag.Escape(subject), diag.Escape(r.Message), r.Rule)
	}
	tally := []string{"nothing, as there is nothing to reach"}
	for _, kind := range [...]string{"item", "secret", "button", "exit", "goal"} {
		if all[kind] > 0 {
			tally = append(tally, fmt.Sprintf("%d of %s", reached[kind], diag.Count(all[kind], kind, kind+"s")))
		}
	}
	fmt.Fprintf(out, "%s: reached %s\n", diag.Escape(file), diag.List(tally[min(len(tally)-1, 1):]))
	return out.Flush()
}
