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
	found := features{syntaxes: map[level.Syntax]bool{}, extras: map[int]bool{}, games: map[level.Game]bool{}}
	for _, m := range maps {
		var last *level.Face
		for _, e := range m.Entities {
			found.patches = found.patches || len(e.Patches) > 0
			for i := range e.Brushes {
				for k := range e.Brushes[i].Faces {
					f := &e.Brushes[i].Faces[k]
					if last == nil || f.Syntax != last.Syntax || len(f.Extras) != len(last.Extras) {
						found.syntaxes[f.Syntax] = true
						found.extras[len(f.Extras)] = true
						found.games[m.Game] = true
						last = f
					}
				}
			}
		}
	}
	if found.syntaxes[level.QuArK2] {
		found.syntaxes[level.QuArK1] = true
		delete(found.syntaxes, level.QuArK2)
	}
	return found
}

func (f features) hasOnlyMatrices() bool {
	return len(f.syntaxes) > 0 && !f.syntaxes[level.Standard] && !f.syntaxes[level.Valve] && !f.syntaxes[level.QuArK1]
}

// isFor reports whether any of the maps is for a dialect's game.
func (f features) isFor(d *Dialect) bool { return f.games[d.game] }

// bestDialect returns the dialect that can hold the most of these features.
func (f features) bestDialect() *Dialect {
	pick := func(plain, withAxes *Dialect) *Dialect {
		if f.syntaxes[level.Valve] || f.syntaxes[level.QuArK1] {
			return withAxes
		}
		return plain
	}
	switch {
	case f.patches, f.isFor(quake3), f.syntaxes[level.BrushDef], f.syntaxes[level.BrushDef3]:
		return pick(quake3, quake3Valve)
	case f.extras[colourExtras], f.isFor(daikatana):
		return pick(daikatana, quake2Valve)
	case f.extras[flagExtras], f.isFor(quake2):
		return pick(quake2, quake2Valve)
	case f.extras[lightExtras]:
		return pick(hexen2, valve)
	}
	return pick(quake, valve)
}

// Common returns the dialect to which maps must be converted to share a .map file, or nil if they need no conversion.
func Common(maps ...*level.Map) *Dialect {
	found := featuresOf(maps...)
	isUniform := len(found.syntaxes) == 1 && len(found.games) == 1
	if isUniform && (found.syntaxes[level.BrushDef3] || found.syntaxes[level.QuArK1]) || len(found.syntaxes) == 0 {
		return nil
	}
	return found.bestDialect()
}

// FormatOf returns TrenchBroom's name for the dialect that a whole map is in, or "" if there is no such name.
func FormatOf(m *level.Map) string {
	switch found := featuresOf(m); {
	case len(found.syntaxes) > 1, found.syntaxes[level.QuArK1], len(m.Profile().Dialects) == 0:
		return ""
	case found.syntaxes[level.BrushDef]:
		return matrixFormat
	default:
		return found.bestDialect().Format
	}
}
