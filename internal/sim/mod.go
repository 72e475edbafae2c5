package sim

import (
	"mappipe/internal/base/geom"
)

// Mod is implemented by a [Game] that runs compiled QuakeC.
//
// Such a game may set any field at any time, and can see all that the engine does. So for a Mod the engine is exact: it
// keeps those of Quake's habits that the built-in game has no use for.
//
//   - The view is apart from the player's angles, and the player's body rolls.
//   - An entity is found as what it was when it was last linked.
//   - Missiles are pushed, and any mover touches any trigger.
//   - A trace passes through owners both ways, and through the world if it starts in an entity.
//   - A monster remembers poor footing, and turns in 65536ths of a circle.
//   - The engine neither reads a brush entity's model nor links an entity as it spawns. The world spawns first, and
//     has a turn.
type Mod interface {
	// TestLiquid has an entity with MoveStep, or a tossed one that has hit something, find out what its origin is in.
	TestLiquid(e *Entity)

	// FieldNames lists the names of an entity's fields.
	FieldNames() []string
	// Field returns an entity's field as an event would hold it, and whether that differs from a blank entity's. The
	// value is nil if there is no such field.
	Field(e *Entity, name string) (value any, isSet bool)
	// Texts lists the strings in the game's code, each of which may become a classname or a targetname.
	Texts() []string
	// LoadLog tells what the game has done until the player was in.
	LoadLog() *LoadLog
}

// Mod returns the game if it is a [Mod], and else nil.
func (w *World) Mod() Mod {
	mod, _ := w.game.(Mod)
	return mod
}

// settlingTests is after how many liquid tests in one place a further test changes nothing.
const settlingTests = 2

// checkWaterTransition is Quake's liquid test. Only a mod has a use for it.
func (w *World) checkWaterTransition(e *Entity) {
	if w.isExact && !e.Gone && e.liquidTests < settlingTests {
		e.liquidTests++
		w.Mod().TestLiquid(e)
	}
}

// RetestLiquid is [World.Wake] for a field that the liquid test reads or sets.
func (w *World) RetestLiquid(e *Entity) {
	e.liquidTests = 0
	w.Wake(e)
}

// SetKind sets how an entity moves and how it meets others, as an assignment in QuakeC does: an entity that was not
// solid when it was last linked is still not found.
func (w *World) SetKind(e *Entity, moveType MoveType, solid Solid) {
	e.MoveType = moveType
	e.Solid = solid
	w.Wake(e)
	if e.wasLinked {
		w.file(e)
	}
}

// LinkedBox returns [Entity.AbsBox] as it was when the entity was last linked: QuakeC's absmin and absmax.
func (e *Entity) LinkedBox() geom.Box { return e.absBox }

// SetLinkedBox sets [Entity.LinkedBox] until the entity is next linked.
func (w *World) SetLinkedBox(e *Entity, box geom.Box) {
	e.absBox = box
	w.SetKind(e, e.MoveType, e.Solid)
}

// exactLayer returns the layer for one of a mod's entities, and whether anything would look for the entity.
func (e *Entity) exactLayer() (l layer, isSought bool) {
	switch {
	case e.linkedAs == SolidTrigger && e.isPushable():
		return layerMovingTriggers, true
	case e.linkedAs == SolidTrigger:
		return layerAnyTriggers, true
	case e.linkedAs != SolidNot && e.Solid == SolidBSP:
		return layerBrushModels, true
	case e.linkedAs != SolidNot && (e.Box.Min != e.Box.Max || e.IsMonster()):
		return layerBoxes, true
	}
	return layerLoose, e.isPushable()
}

// isPushable reports whether pushers push one of a mod's entities.
func (e *Entity) isPushable() bool {
	return e.MoveType != MoveNone && e.MoveType != MovePush && e.MoveType != MoveNoClip
}
