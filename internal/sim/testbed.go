package sim

import (
	"mappipe/internal/base/geom"
	"mappipe/internal/level"
)

// Testbed is implemented by a [Game] that cannot say what its entities do, and so lets that be found out by trying them
// in clones.
type Testbed interface {
	// Fingerprint hashes an entity's state, but for its place, its looks and its timers.
	Fingerprint(e *Entity) uint64
	// Belongings hashes what the player holds.
	Belongings() uint64
	// AddBelongings gives the player what the player of another clone of the level holds.
	AddBelongings(from *World)
	// CopyState makes an entity what it is in another clone of the level, but for its place.
	CopyState(e *Entity, from *World)
}

// Testbed returns the game if it is a [Testbed], and else nil.
func (w *World) Testbed() Testbed {
	game, _ := w.game.(Testbed)
	return game
}

// Adviser knows more of a level than its game can tell.
type Adviser interface {
	// InspectorFor returns the inspector of one clone of the level. It may pass questions on to the game's own.
	InspectorFor(w *World, game Inspector) Inspector
}

// SetAdviser has [World.Inspect] go by an adviser, in this world and in the clones that are made of it from now on.
func (w *World) SetAdviser(adviser Adviser) {
	w.adviser = adviser
	w.inspector = nil
}

// SkipTime moves the clock on, and nothing else. So it is only for a clone that is thrown away.
func (w *World) SkipTime(seconds float64) {
	w.clock += seconds
	w.Now = w.clock
}

// HurryPlayer skips some time, and then runs the game's two thinks for the player, with no move between them.
func (w *World) HurryPlayer(seconds float64) error {
	w.SkipTime(seconds)
	return w.runCommand(func() {
		w.game.PlayerPreThink(w.Player())
		w.game.PlayerPostThink(w.Player())
	})
}

// PlacePlayerInOpenSpace puts the player far above all of the level. The void of a compiled level is solid, so it is
// opened up there, in this world and its later clones.
func (w *World) PlacePlayerInOpenSpace(yaw float64) {
	const height = 8192
	top := max(w.Bounds().Max[2], w.Player().Origin[2])
	if _, isOpen := w.worldModel.Solids.(openAbove); !isOpen && w.Map.Compiled != nil {
		opened := *w.worldModel
		opened.Solids = openAbove{opened.Solids, top + height/8}
		w.worldModel = &opened
	}
	w.PlacePlayer(geom.Vec{2: top + height}, yaw)
}

// openAbove is a collider in which whatever starts above some height meets nothing.
type openAbove struct {
	Collider
	height float64
}

func (c openAbove) Trace(s geom.Sweep) geom.Hit {
	if s.Box.Min[2] > c.height {
		return geom.Hit{Fraction: 1}
	}
	return c.Collider.Trace(s)
}

func (c openAbove) Contents(p geom.Vec) level.Contents {
	if p[2] > c.height {
		return 0
	}
	return c.Collider.Contents(p)
}

// asideFrameInterval is every how many ticks a mod's StartFrame runs while the player is set aside. Some mods look at
// every entity there.
const asideFrameInterval = 8

// SetPlayerAside takes the player out of play, so that a clone shows what the level does by itself.
func (w *World) SetPlayerAside() {
	player := w.Player()
	player.MoveType = MoveNone
	player.Solid = SolidNot
	player.TakeDamage = false
	w.Client.isAside = true
}

// isDebris reports whether an entity that is tossed may as well hang in the air: a mod has spawned it, it is nothing to
// pick up, and the player is set aside.
func (w *World) isDebris(e *Entity) bool {
	return w.Client.isAside && w.isExact && e.SpawnedAt != nil && e.Flags&FlagItem == 0
}

// BringPlayerBack undoes [World.SetPlayerAside], if that has been called.
func (w *World) BringPlayerBack() {
	if w.Client.isAside {
		w.Client.isAside = false
		w.Player().TakeDamage = true
		w.SetKind(w.Player(), MoveWalk, SolidSlideBox)
	}
}
