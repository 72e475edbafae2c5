package classes

import (
	"math"
	"slices"
	"strings"

	"mappipe/internal/base/decimal"
	"mappipe/internal/base/geom"
	"mappipe/internal/level"
)

// The special values of the "angle" key, which mean straight up and straight down.
const (
	AngleUp   = -1
	AngleDown = -2
)

// AngleUse is what an entity's "angle" and "angles" keys mean.
type AngleUse uint8

// The meanings that an entity's angles can have.
const (
	// FacesIfStated means that the entity has a facing only if a key gives it. Angles of 0 count as not given.
	FacesIfStated AngleUse = iota
	// FacesAngle means that the entity faces east unless a key says otherwise.
	FacesAngle
	// MovesAlongAngle is like FacesAngle, and the entity also moves or shoots that way, which may be up or down.
	MovesAlongAngle
	// NoFacing means that the keys have another use: a cone's width, or a rotation that the game applies to the
	// entity's brushes.
	NoFacing
)

// AngleUseOf returns what an entity's angles mean.
func AngleUseOf(game level.Game, e *level.Entity) AngleUse {
	class := e.Class()
	hasKey := func(keys ...string) bool {
		return slices.ContainsFunc(keys, func(key string) bool { return e.Value(key) != "" })
	}
	hasPrefix := func(prefixes ...string) bool {
		return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(class, prefix) })
	}
	switch {
	case IsWorldGeometry(class), IsRotateController(class),
		e.HasGeometry() && (game == level.Source || game == level.Doom3 || strings.Contains(class, "rotating")):
		return NoFacing
	case IsLight(class) && (game == level.Quake || game == level.Hexen2) &&
		hasKey("target", "mangle", "_surface_spotlight"):
		return NoFacing
	case hasPrefix("func_door", "func_button", "func_water", "func_conveyor", "trigger_monsterjump"),
		hasPrefix("trap_", "target_laser", "target_blaster"):
		return MovesAlongAngle
	case e.HasGeometry() || !hasKey("origin"):
		return FacesIfStated
	case hasPrefix("monster_", "npc_", "prop_", "info_player_", "testplayerstart"),
		hasPrefix("info_teleport_destination", "misc_teleporter_dest"),
		hasKey("model", "mdl"), IsLight(class) && game == level.Doom3, game == level.Source && hasKey("angles"):
		return FacesAngle
	}
	return FacesIfStated
}

// Orientation returns the rotation from facing east to the direction that a point entity faces.
func Orientation(game level.Game, e *level.Entity) geom.Affine {
	angles, stated := e.Vector("angles")
	if mangle, ok := e.Vector("mangle"); ok && IsLight(e.Class()) {
		angles = geom.Vec{-mangle[1], mangle[0], mangle[2]}
	} else if ok {
		angles = mangle
	} else if !stated && AngleUseOf(game, e) != NoFacing {
		angles = geom.Vec{1: e.Number("angle")}
	}
	if rows, _ := decimal.ParseList(e.Value("rotation")); game == level.Doom3 && len(rows) == 9 {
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
	return 0
}
