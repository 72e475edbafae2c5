package source

import (
	"strings"

	"mappipe/internal/format/record"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
	"mappipe/internal/sim/quake"
)

// classDef describes one of Source's classes. A class reads its keys when it needs them, since a connection can set any
// key.
type classDef struct {
	spawn quake.Action
	// start, if set, runs at t=0, which stands for the moment of loading.
	start  quake.Action
	inputs inputs
	// hasValue tells that an entity's Count is shown in its state event.
	hasValue bool
}

// classDefs maps classnames to their definitions. Each file lists its own.
type classDefs map[string]*classDef

var sourceFamilies = []classDefs{sourceLogic, sourceCounters, sourceTimers, sourceMovers, sourceTriggers, sourceEffects}

// findClassDef returns nil for a class that does not go by Source's rules. In a Quake map only the classes that Quake
// lacks go by them.
func findClassDef(game level.Game, class string) *classDef {
	if !classes.GoesBySource(game, class) {
		return nil
	}
	for _, family := range sourceFamilies {
		if def := family[class]; def != nil {
			return def
		}
	}
	if strings.HasPrefix(class, "trigger_") && !quake.IsClass(class) {
		return otherTrigger
	}
	return nil
}

// classDefOf returns nil for an entity that does not go by Source's rules.
func classDefOf(e *Entity) *classDef {
	def, _ := e.Extra.(*classDef)
	return def
}

// State adds whether an entity is enabled and locked, and its value.
func (*ioSystem) State(w *World, e *Entity, event *record.Event) {
	def := classDefOf(e)
	if e.Disabled || def != nil && def.inputs["enable"] != nil {
		event.Enabled = new(!e.Disabled)
	}
	if def != nil && def.inputs["lock"] != nil {
		event.Locked = new(stateOf(w, e).locked)
	}
	if def != nil && def.hasValue {
		event.Value = floatValue(float32(e.Count)).eventValue()
	}
}
