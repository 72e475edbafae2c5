package lint

import (
	"fmt"

	"mappipe/internal/analysis/trial"
	"mappipe/internal/analysis/wiring"
	"mappipe/internal/base/diag"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
	"mappipe/internal/sim"
)

// This file holds the checks of missing-key that try doors in a mod.

// shutInMod is [trial.ShutDoors] for some of the locked doors. The player leaves the other locked doors alone, so that
// they use up no key.
func shutInMod(p *pass, doors, locked []*wiring.Node, mode classes.Modes) (shut map[int]string) {
	isSpared := map[*level.Entity]bool{}
	for _, door := range locked {
		for _, leaf := range door.Group(mode).Doors {
			isSpared[leaf.Entity] = true
		}
	}
	var sources []*level.Entity
	for _, door := range doors {
		sources = append(sources, door.Entity)
		for _, leaf := range door.Group(mode).Doors {
			delete(isSpared, leaf.Entity)
		}
	}
	p.try(mode, func(w *sim.World) { shut = trial.ShutDoors(w, sources, isSpared) })
	return shut
}

// opensOneMoreInMod reports whether the mod lets the player open one more of the locked doors than the level has keys.
// So it does, as far as is known, if that cannot be tried.
func opensOneMoreInMod(p *pass, locked []*wiring.Node, keys int, mode classes.Modes) bool {
	key := cacheKey{what: "opens", node: locked[keys], mode: mode}
	if keys > 0 && p.modWorld(mode) != nil {
		// Too few keys are only a warning, which is not worth a trial on each skill.
		key.mode = 0
	}
	return p.cached(key, func() bool { return len(shutInMod(p, locked[:keys+1], locked, mode)) == 0 })
}

// checkModsLocks checks the doors that a mod locks by a key of its own. Such a door would open for whoever comes near,
// by id's rules, but the mod has given it no trigger field.
func checkModsLocks(p *pass, mode classes.Modes) {
	w := p.modWorld(mode)
	if w == nil || mode == classes.Deathmatch {
		return
	}
	hasField := map[sim.Ref]bool{}
	for e := range w.SpawnedEntities() {
		hasField[e.Owner] = hasField[e.Owner] || e.Solid == sim.SolidTrigger
	}
	var locked, firsts []*wiring.Node
	isListed := map[string]bool{}
	for _, door := range p.Nodes {
		group := door.Group(mode)
		if group == nil || group.Doors[0] != door || !group.HasTriggerField || group.KeyDoor != nil {
			continue
		}
		key, lock := p.lockOf(door)
		if e, _ := w.EntityOf(door.Entity); e == nil || hasField[e.Ref] || key == "" {
			continue
		}
		locked = append(locked, door)
		if !isListed[lock] {
			isListed[lock] = true
			firsts = append(firsts, door)
		}
	}
	if firsts == nil {
		return
	}
	shut := shutInMod(p, firsts, locked, mode)
	for _, door := range firsts {
		// A door that says nothing may be meant as a wall.
		if words := shut[door.ID]; words != "" {
			key, lock := p.lockOf(door)
			message := fmt.Sprintf("its %s locks it, and nothing in the level opens it: it says %s", lock, diag.Quote(words))
			p.report(door, mode, fault{key: key, isGlobalSubject: true, subject: lock, fatal: true, message: message})
		}
	}
}

// lockOf returns the first of a door's keys that may name what unlocks it, which is a text that only the mod reads, and
// that key with its value.
func (p *pass) lockOf(door *wiring.Node) (key, lock string) {
	for _, prop := range level.Props(door.Pairs) {
		t, isField := p.Classes.Code.KeyType(prop.Key)
		isLink := p.Classes.KindOf(door.Class(), prop.Key) != classes.NotLink
		if isField && t == classes.Text && !isLink && !p.Classes.IsQuakeKey(prop.Key) && prop.Value != "" {
			return prop.Key, prop.Key + " " + diag.Quote(prop.Value)
		}
	}
	return "", ""
}
