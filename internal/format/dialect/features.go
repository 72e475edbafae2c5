package dialect

import "mappipe/internal/level"

// features records which dialect features some maps use.
type features struct {
	syntaxes map[level.Syntax]bool
	extras   map[int]bool // how many extras the faces have
	patches  bool
	games    map[level.Game]bool
}

func featuresOf(maps ...*level.Map) features {
	c := features{syntaxes: map[level.Syntax]bool{}, extras: map[int]bool{}, games: map[level.Game]bool{}}
	for _, m := range maps {
		var last *level.Face
		for _, e := range m.Entities {
			c.patches = c.patches || len(e.Patches) > 0
			for i := range e.Brushes {
				for k := range e.Brushes[i].Faces {
					f := &e.Brushes[i].Faces[k]
					if last == nil || f.Syntax != last.Syntax || len(f.Extras) != len(last.Extras) {
						c.syntaxes[f.Syntax] = true
						c.extras[len(f.Extras)] = true
						c.games[m.Game] = true
						last = f
					}
				}
			}
		}
	}
	if c.syntaxes[level.QuArK2] {
		c.syntaxes[level.QuArK1] = true
		delete(c.syntaxes, level.QuArK2)
	}
	return c
}

func (c features) hasOnlyMatrices() bool {
	return len(c.syntaxes) > 0 && !c.syntaxes[level.Standard] && !c.syntaxes[level.Valve] && !c.syntaxes[level.QuArK1]
}

// bestDialect returns the dialect that can hold the most of these features.
func (c features) bestDialect() *Dialect {
	pick := func(plain, withAxes *Dialect) *Dialect {
		if c.syntaxes[level.Valve] || c.syntaxes[level.QuArK1] {
			return withAxes
		}
		return plain
	}
	switch {
	case c.patches, c.games[level.Quake3], c.syntaxes[level.BrushDef], c.syntaxes[level.BrushDef3]:
		return pick(quake3, quake3Valve)
	case c.extras[colourExtras], c.games[level.Daikatana]:
		return pick(daikatana, quake2Valve)
	case c.extras[flagExtras], c.games[level.Quake2]:
		return pick(quake2, quake2Valve)
	case c.extras[lightExtras]:
		return pick(hexen2, valve)
	}
	return pick(quake, valve)
}

// Common returns the dialect to which maps must be converted to share a .map file, or nil if they need no conversion.
func Common(maps ...*level.Map) *Dialect {
	c := featuresOf(maps...)
	isUniform := len(c.syntaxes) == 1 && len(c.games) == 1
	if isUniform && (c.syntaxes[level.BrushDef3] || c.syntaxes[level.QuArK1]) || len(c.syntaxes) == 0 {
		return nil
	}
	return c.bestDialect()
}

// FormatOf returns TrenchBroom's name for the dialect that a whole map is in, or "" if there is no such name.
func FormatOf(m *level.Map) string {
	switch c := featuresOf(m); {
	case len(c.syntaxes) > 1, c.syntaxes[level.QuArK1], m.Game == level.Doom3:
		return ""
	case c.syntaxes[level.BrushDef]:
		return matrixFormat
	default:
		return c.bestDialect().Format
	}
}
