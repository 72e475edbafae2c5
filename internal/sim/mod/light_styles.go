package mod

import (
	"strings"

	"mappipe/internal/format/record"
	"mappipe/internal/script/quakec/progs"
)

// lightStyleCount is the number of light styles. The engine ignores any other.
const lightStyleCount = 64

// isLit reports whether the lights of a pattern ever shine. Its letters run from a, dark, to z.
func isLit(pattern string) bool { return pattern == "" || strings.Trim(pattern, "a") != "" }

// builtinLightStyle sets a style's pattern. The lights that the compiler has given that style go on or off with it,
// whether or not their entities are still there.
func (g *Game) builtinLightStyle(int) {
	style, pattern := int(g.parameter(0).Int()), cut(g.textParameter(1))
	if style < 0 || style >= lightStyleCount || pattern == g.lightStyles[style] {
		return
	}
	wasLit := isLit(g.lightStyles[style])
	g.lightStyles[style] = pattern
	event := g.emitCause(record.EventLightStyle, g.actor(g.self()))
	event.Style = &style
	event.Pattern = new(progs.Plain(pattern))
	if isLit(pattern) == wasLit || g.journal.isQuiet {
		return
	}
	for _, light := range g.compiled.lights[style] {
		g.emit(record.EventLight, light).On = new(!wasLit)
	}
}
