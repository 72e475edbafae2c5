package profile

import "slices"

// Facing is what an entity's "angle" and "angles" keys mean.
type Facing uint8

// The meanings that an entity's angles can have.
const (
	// Unstated means that no row is about the entity. It is like FacesIfStated, unless entity definitions say more.
	Unstated Facing = iota
	// FacesIfStated means that the entity has a facing only if a key gives it.
	FacesIfStated
	// NoneAtZero is like FacesIfStated, and angles of 0 count as not given, so east is written as 360.
	NoneAtZero
	// FacesEast means that the entity faces east unless a key says otherwise.
	FacesEast
	// AimsByPitch is like FacesEast, but the key "pitch", which is positive up, replaces the pitch of the angles.
	AimsByPitch
	// MovesAlong is like FacesEast, and the entity also moves or shoots that way, which may be up or down.
	MovesAlong
	// TurnsBrushes means that the game turns the entity's brushes by the angles, about the entity's pivot.
	TurnsBrushes
	// BuiltFacing is like TurnsBrushes, and the brushes have to be drawn facing a fixed way, as a gun's or a train's do.
	BuiltFacing
	// BuiltWithMuzzle is like BuiltFacing, and the entity's target marks a place on the brushes as they are drawn.
	BuiltWithMuzzle
	// BuiltWithTarget means that the entity is placed beside its target as that is drawn, and turns with it.
	BuiltWithTarget
	// AngleIsCone means that "angle" is the width of a spotlight. "angles" is a facing if it is stated.
	AngleIsCone
	// NoFacing means that the keys are ignored, or have another use.
	NoFacing
)

// FacingRow says what the angles of some entities mean.
type FacingRow struct {
	Facing Facing
	Who
}

// FacingOf returns what an entity's angles mean.
func (d *Directions) FacingOf(e Entity) Facing {
	class := e.Class()
	for i := range d.Facings {
		if d.Facings[i].picks(e, class) {
			return d.Facings[i].Facing
		}
	}
	return Unstated
}

// ImpliedRow gives the value that the game assumes for a key that some entities lack.
type ImpliedRow struct {
	Who
	Key, Value string
}

// ImpliedFor lists the rows of implied keys that are about an entity.
func (d *Directions) ImpliedFor(e Entity) (rows []ImpliedRow) {
	for i := range d.Implied {
		if d.Implied[i].picks(e, e.Class()) {
			rows = append(rows, d.Implied[i])
		}
	}
	return rows
}

// AxisRow says how some entities pick the axis about which they rotate, or along which they slide. If neither x nor y
// is picked, the axis is z.
type AxisRow struct {
	Who
	// X and Y are the spawnflags that pick those axes. In a game without them, XKey and YKey are set to 1.
	X, Y       uint32
	XKey, YKey string
	// Slides tells that the entity moves along the axis, which a mirror does not reverse as it does a rotation.
	Slides bool
	// IsOwn tells that the axis is the entity's own, and so turns with the entity's angles.
	IsOwn bool
	// Reverse is the spawnflag that reverses the movement. A class without such a flag uses the sign of AmountKey.
	Reverse   uint32
	AmountKey string
	// DefaultAmount is what the game uses if AmountKey is missing or 0.
	DefaultAmount float64
}

// AxisOf returns how an entity picks its axis, or nil if it has none to pick.
func (d *Directions) AxisOf(e Entity) *AxisRow {
	class := e.Class()
	for i := range d.Axes {
		if d.Axes[i].picks(e, class) {
			return &d.Axes[i]
		}
	}
	return nil
}

// Along is the direction in which a length is measured.
type Along uint8

// A length is measured along or across the way that its entity faces, or upward, or in no one direction.
const (
	AnyWay Along = iota
	Forward
	Sideways
	Upward
)

// LengthRow names a key that tells some entities how far to move, in map units.
type LengthRow struct {
	Who
	Key   string
	Along Along
	// Default is the length that the game uses if the key is missing or 0. It is 0 if the game has none, or derives it
	// from the brushes alone.
	Default float64
	// AddsHeight tells that the default is the height of the entity's brushes plus Default.
	AddsHeight bool
}

// LengthsOf lists the length keys of an entity.
func (d *Directions) LengthsOf(e Entity) (rows []*LengthRow) {
	class := e.Class()
	for i := range d.Lengths {
		row := &d.Lengths[i]
		isSettled := slices.ContainsFunc(rows, func(earlier *LengthRow) bool { return earlier.Key == row.Key })
		if !isSettled && row.picks(e, class) {
			rows = append(rows, row)
		}
	}
	return rows
}
