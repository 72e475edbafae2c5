package edit

import (
	"cmp"
	"math"

	"mappipe/internal/base/decimal"
	"mappipe/internal/base/geom"
	"mappipe/internal/level/classes"
)

// keepsLengths reports whether the transform only translates, rotates and mirrors.
func (tr *transformer) keepsLengths() bool {
	x, y, z := tr.Linear.Cols()
	const slack = 1e-12
	return math.Abs(x.Len()-1)+math.Abs(y.Len()-1)+math.Abs(z.Len()-1) < slack
}

// scaleLengths scales the keys that tell a door, plat or button how far to move. It must run before the entity is
// changed in any other way. A length that was left at its default is written out, since the game's default would not
// scale.
func (tr *transformer) scaleLengths(k keyEditor) {
	height := func() float64 { return tr.builder.GameBounds(tr.m, k.Entity).Size()[2] }
	for _, length := range classes.LengthKeysOf(tr.m.Game, k.Entity, height) {
		stated, _ := decimal.ParsePrefix(k.get(length.Key))
		factor := tr.MeanScale()
		if length.Direction != (geom.Vec{}) {
			factor = tr.Direction(length.Direction).Len()
		}
		old := cmp.Or(stated, length.Default)
		if scaled := decimal.Snap(old * factor); scaled != decimal.Snap(old) && decimal.AreFinite(scaled) {
			k.set(length.Key, decimal.String(scaled))
		}
	}
}
