package classes

import (
	"math"

	"mappipe/internal/base/decimal"
	"mappipe/internal/base/geom"
	"mappipe/internal/level"
	"mappipe/internal/level/profile"
)

// The special values of the "angle" key, which mean straight up and straight down.
const (
	AngleUp   = -1
	AngleDown = -2
)

// FacingOf returns what an entity's angles mean, by its game's profile and then by its definition. If the entity has
// none of the keys for them, it has in effect the key and the value that are returned.
func (c *Catalog) FacingOf(game level.Game, e *level.Entity) (facing profile.Facing, key, value string) {
	facts := game.Profile()
	facing = facts.FacingOf(e)
	class := e.Class()
	if c.definitions[class] == nil && facts.IsOnlyDefined && facing == profile.Unstated && !e.HasGeometry() {
		return profile.FacesEast, facts.AngleKey, ""
	}
	keys := []string{"angles", "angle"}
	switch {
	case facts.IsOnlyDefined:
		keys = append(keys, "mangle")
	case facts.HasQuakeClasses && DefOf(class) != nil, e.HasGeometry():
		keys = nil
	}
	for _, key := range keys {
		defined, isDefined := c.DefinedKey(game, class, key)
		switch {
		case !isDefined, e.HasGeometry() && key != "angle":
			continue
		case facing == profile.Unstated && e.HasGeometry():
			facing = profile.MovesAlong
		case facing == profile.Unstated:
			facing = profile.FacesEast
		}
		return facing, key, pick(facts.UsesDefaults, defined.Default, "")
	}
	return facing, facts.AngleKey, ""
}

// Orientation returns the rotation from facing east to the direction that a point entity faces.
func Orientation(game level.Game, e *level.Entity) geom.Affine {
	angles, stated := e.Vector("angles")
	facing := game.Profile().FacingOf(e)
	if mangle, ok := e.Vector("mangle"); ok && IsLight(e.Class()) {
		angles = geom.Vec{-mangle[1], mangle[0], mangle[2]}
	} else if ok {
		angles = mangle
	} else if !stated && facing != profile.NoFacing && facing != profile.AngleIsCone {
		angles = geom.Vec{1: e.Number("angle")}
	}
	hasMatrix := game.Profile().UseOf(e.Class(), "rotation") == profile.Matrix
	if rows, _ := decimal.ParseList(e.Value("rotation")); hasMatrix && len(rows) == 9 {
		// The rows of the matrix are forward, left and up.
		angles[0], angles[1], angles[2] = geom.Angles(geom.Vec(rows[:3]), geom.Vec(rows[6:]))
	}
	switch {
	case angles == geom.Vec{1: AngleUp}:
		angles = geom.Vec{-90}
	case angles == geom.Vec{1: AngleDown}:
		angles = geom.Vec{90}
	case math.IsNaN(angles.Dot(angles)):
		angles = geom.Vec{}
	}
	return geom.Rotation(angles.Elem())
}

// MirrorFlag returns the spawnflag that selects left or right in an entity, which mirroring must toggle, or 0.
func MirrorFlag(e *level.Entity) uint32 {
	if e.Class() == "func_door_secret" && e.SpawnFlags()&SecretFirstDown == 0 {
		return SecretFirstLeft
	}
	if e.Class() == "func_door_secret2" {
		const right = 32
		return right
	}
	return 0
}
