package lint

import (
	"strings"

	"mappipe/internal/analysis/wiring"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
)

// This file tells what the compilers have done to a level's keys from what the mapper has.

// isLeftByCompiler reports whether a compiler has added a key, or has left it behind though it is only for tools.
func isLeftByCompiler(p *pass, node *wiring.Node, prop level.Pair) bool {
	switch {
	case !p.isCompilersOutput():
		return false
	case prop.Key == "model":
		_, isBrushModel := node.ModelNumber()
		return isBrushModel
	case prop.Key == "style":
		return isIntegerIn(prop.Value, classes.FirstSwitchedStyle, maxLightStyle)
	case node.IsWorld() && (prop.Key == "wad" || prop.Key == "compiler"):
		return true
	}
	return prop.Key == classes.ShadowStyleKey || strings.HasPrefix(prop.Key, "_tb_")
}

// isCompilersOutput reports whether the entities are those of a compiled level, be they in it or in an .ent file.
func (p *pass) isCompilersOutput() bool {
	return p.cached(cacheKey{what: "compiler's output"}, p.Map.IsCompiled)
}
