package solve

import "strings"

func (l *puzzle) write(g *goal) (string, bool) {
	var b strings.Builder
	for _, o := range g.run.Orders() {
		b.WriteString(o.String() + "\n")
	}
	return b.String() + "expect event=exit\n", true
}
