// Package dialect converts a map's faces from one syntax to another, in place, and keeps every texture aligned.
//
// A conversion never fails. Whatever the target cannot hold is approximated or left out, and counted in [Losses], from
// which the caller decides whether to use the result. Keys are not translated from game to game.
package dialect

import (
	"slices"

	"mappipe/internal/level"
)

// Dialect is a variant of the map format: the face syntax, extras and patches that a file may have.
type Dialect struct {
	Name string
	// Format is TrenchBroom's name for the dialect.
	Format string
	// HasAxes is set if faces state their texture axes, as in Valve 220.
	HasAxes bool

	game       level.Game // the dialect's game; zero for Quake's dialects and for shared dialects
	maxExtras  int        // the most numbers that may end a face
	padsExtras bool       // extras are written even if a face has none
	hasPatches bool       // patches are allowed, and if HasAxes is not set, so are texture matrices on all faces
}

// The dialects that a map can be converted to.
//
//nolint:lll // a table
var (
	quake       = &Dialect{Name: "quake", Format: "Standard"}
	valve       = &Dialect{Name: "valve220", Format: "Valve", HasAxes: true}
	quake2      = &Dialect{Name: "quake2", Format: "Quake2", game: level.Quake2, maxExtras: flagExtras}
	quake2Valve = &Dialect{Name: "quake2-valve", Format: "Quake2 (Valve)", HasAxes: true, game: level.Quake2, maxExtras: flagExtras}
	hexen2      = &Dialect{Name: "hexen2", Format: "Hexen2", game: level.Hexen2, maxExtras: lightExtras, padsExtras: true}
	quake3      = &Dialect{Name: "quake3", Format: "Quake3 (legacy)", game: level.Quake3, maxExtras: flagExtras, padsExtras: true, hasPatches: true}
	quake3Valve = &Dialect{Name: "quake3-valve", Format: "Quake3 (Valve)", HasAxes: true, game: level.Quake3, maxExtras: flagExtras, padsExtras: true, hasPatches: true}
	daikatana   = &Dialect{Name: "daikatana", Format: "Daikatana", game: level.Daikatana, maxExtras: colourExtras}

	// VMF is the dialect of the sides in a VMF file.
	VMF = &Dialect{Name: "VMF", HasAxes: true}

	mapDialects = []*Dialect{quake, valve, quake2, quake2Valve, hexen2, quake3, quake3Valve, daikatana}
)

// matrixFormat is TrenchBroom's name for Quake 3's dialect with texture matrices.
const matrixFormat = "Quake3"

// The numbers of extras on a face: Hexen 2's light level; Quake 2's contents, flags and value; and Quake 2's three
// followed by Daikatana's colour.
const (
	lightExtras  = 1
	flagExtras   = 3
	colourExtras = 6
)

// Names lists the names of the dialects of .map files.
func Names() (names []string) {
	for _, d := range mapDialects {
		names = append(names, d.Name)
	}
	return names
}

// ByName returns the dialect that has this name, or nil.
func ByName(name string) *Dialect {
	if i := slices.Index(Names(), name); i >= 0 {
		return mapDialects[i]
	}
	return nil
}
