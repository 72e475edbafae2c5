// Package dialect rewrites a map's faces from one syntax into another, so that
// every texture stays where it was.
//
// A conversion always goes through. What the target cannot hold is made as like
// as may be or left out, and counted in [Losses], by which the caller decides
// whether to use the result. Keys are not translated from game to game.
package dialect

import (
	"slices"

	"mappipe/internal/level"
)

// Dialect is what the faces of a file may be.
type Dialect struct {
	Name string
	// Format is TrenchBroom's name for it.
	Format string
	// Axes tells that faces state their texture's axes.
	Axes bool

	game    level.Game // whose it is, unless it is Quake's or that of several
	extras  int        // the most numbers that may end a face
	pads    bool       // they are written even if a face has none
	patches bool       // it has patches, and if it has no axes, may have texture matrices throughout
}

// The dialects.
var (
	quake       = &Dialect{Name: "quake", Format: "Standard"}
	valve       = &Dialect{Name: "valve220", Format: "Valve", Axes: true}
	quake2      = &Dialect{Name: "quake2", Format: "Quake2", game: level.Quake2, extras: flagExtras}
	quake2Valve = &Dialect{Name: "quake2-valve", Format: "Quake2 (Valve)", Axes: true, game: level.Quake2, extras: flagExtras}
	hexen2      = &Dialect{Name: "hexen2", Format: "Hexen2", game: level.Hexen2, extras: lightExtras, pads: true}
	quake3      = &Dialect{Name: "quake3", Format: "Quake3 (legacy)", game: level.Quake3, extras: flagExtras, pads: true, patches: true}
	quake3Valve = &Dialect{Name: "quake3-valve", Format: "Quake3 (Valve)", Axes: true, game: level.Quake3, extras: flagExtras, pads: true, patches: true}
	daikatana   = &Dialect{Name: "daikatana", Format: "Daikatana", game: level.Daikatana, extras: colourExtras}

	// VMF is what the sides of a VMF file may be.
	VMF = &Dialect{Name: "VMF", Axes: true}

	all = []*Dialect{quake, valve, quake2, quake2Valve, hexen2, quake3, quake3Valve, daikatana}
)

// matrixFormat is TrenchBroom's name for Quake 3's dialect with texture matrices.
const matrixFormat = "Quake3"

// How many numbers end a face that has Hexen 2's light; contents, flags and value; or those and a colour.
const (
	lightExtras  = 1
	flagExtras   = 3
	colourExtras = 6
)

// Names lists the dialects of .map files.
func Names() (names []string) {
	for _, d := range all {
		names = append(names, d.Name)
	}
	return names
}

// Named returns the dialect of a name, or nil.
func Named(name string) *Dialect {
	if i := slices.Index(Names(), name); i >= 0 {
		return all[i]
	}
	return nil
}

// census is what some maps have.
type census struct {
	syntaxes map[level.Syntax]bool
	extras   map[int]bool // the counts that end faces
	patches  bool
	games    map[level.Game]bool
}

func takeCensus(maps ...*level.Map) census {
	c := census{syntaxes: map[level.Syntax]bool{}, extras: map[int]bool{}, games: map[level.Game]bool{}}
	for _, m := range maps {
		var last *level.Face
		for _, e := range m.Entities {
			c.patches = c.patches || len(e.Patches) > 0
			for i := range e.Brushes {
				for k := range e.Brushes[i].Faces {
					if f := &e.Brushes[i].Faces[k]; last == nil || f.Syntax != last.Syntax || len(f.Extras) != len(last.Extras) {
						c.syntaxes[f.Syntax], c.extras[len(f.Extras)], c.games[m.Game], last = true, true, true, f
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

func (c census) hasOnlyMatrices() bool {
	return len(c.syntaxes) > 0 && !c.syntaxes[level.Standard] && !c.syntaxes[level.Valve] && !c.syntaxes[level.QuArK1]
}

// widest returns the dialect that holds the most of what there is.
func (c census) widest() *Dialect {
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

// Common returns the dialect to which maps must be brought to share a .map file,
// or nil if they can as they are.
func Common(maps ...*level.Map) *Dialect {
	c := takeCensus(maps...)
	if len(c.syntaxes) == 1 && len(c.games) == 1 && (c.syntaxes[level.BrushDef3] || c.syntaxes[level.QuArK1]) || len(c.syntaxes) == 0 {
		return nil
	}
	return c.widest()
}

// FormatOf returns TrenchBroom's name for the dialect that all of a map is in, or "" if it has none.
func FormatOf(m *level.Map) string {
	switch c := takeCensus(m); {
	case len(c.syntaxes) > 1, c.syntaxes[level.QuArK1], m.Game == level.Doom3:
		return ""
	case c.syntaxes[level.BrushDef]:
		return matrixFormat
	default:
		return c.widest().Format
	}
}
