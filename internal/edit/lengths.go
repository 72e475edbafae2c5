package edit

import (
	"cmp"
	"math"

	"mappipe/internal/base/decimal"
	"mappipe/internal/base/geom"
	"mappipe/internal/level/classes"
	"mappipe/internal/level/profile"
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
	for _, row := range tr.m.Profile().LengthsOf(k.Entity) {
		stated, _ := decimal.ParsePrefix(k.get(row.Key))
		usual := row.Default
		if row.AddsHeight {
			usual += tr.builder.GameBounds(tr.m, k.Entity).Size()[2]
		}
		factor := tr.MeanScale()
		if row.Along != profile.AnyWay {
			forward, side, _ := classes.Orientation(tr.m.Game, k.Entity).Linear.Cols()
			along := [...]geom.Vec{profile.Forward: forward, profile.Sideways: side, profile.Upward: {2: 1}}
			factor = tr.Direction(along[row.Along]).Len()
		}
		old := cmp.Or(stated, usual)
		if scaled := decimal.Snap(old * factor); scaled != decimal.Snap(old) && decimal.AreFinite(scaled) {
			k.set(row.Key, decimal.String(scaled))
		}
	}
}
