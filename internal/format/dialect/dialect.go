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
	// HasAxes tells that faces state their texture's axes.
	HasAxes bool

	game       level.Game // whose it is, unless it is Quake's or that of several
	maxExtras  int        // the most numbers that may end a face
	padsExtras bool       // they are written even if a face has none
	hasPatches bool       // it has patches, and if it has no axes, may have texture matrices throughout
}

// The dialects.
var (
	quake       = &Dialect{Name: "quake", Format: "Standard"}
	valve       = &Dialect{Name: "valve220", Format: "Valve", HasAxes: true}
	quake2      = &Dialect{Name: "quake2", Format: "Quake2", game: level.Quake2, maxExtras: flagExtras}
	quake2Valve = &Dialect{Name: "quake2-valve", Format: "Quake2 (Valve)", HasAxes: true, game: level.Quake2, maxExtras: flagExtras}
	hexen2      = &Dialect{Name: "hexen2", Format: "Hexen2", game: level.Hexen2, maxExtras: lightExtras, padsExtras: true}
	quake3      = &Dialect{Name: "quake3", Format: "Quake3 (legacy)", game: level.Quake3, maxExtras: flagExtras, padsExtras: true, hasPatches: true}
	quake3Valve = &Dialect{Name: "quake3-valve", Format: "Quake3 (Valve)", HasAxes: true, game: level.Quake3, maxExtras: flagExtras, padsExtras: true, hasPatches: true}
	daikatana   = &Dialect{Name: "daikatana", Format: "Daikatana", game: level.Daikatana, maxExtras: colourExtras}

	// VMF is what the sides of a VMF file may be.
	VMF = &Dialect{Name: "VMF", HasAxes: true}

	mapDialects = []*Dialect{quake, valve, quake2, quake2Valve, hexen2, quake3, quake3Valve, daikatana}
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
	for _, d := range mapDialects {
		names = append(names, d.Name)
	}
	return names
}

// ByName returns the dialect of a name, or nil.
func ByName(name string) *Dialect {
	if i := slices.Index(Names(), name); i >= 0 {
		return mapDialects[i]
	}
	return nil
}
