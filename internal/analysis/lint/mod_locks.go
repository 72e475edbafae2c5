package lint

import (
	"fmt"
	"slices"

	"mappipe/internal/analysis/trial"
	"mappipe/internal/analysis/wiring"
	"mappipe/internal/base/diag"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
	"mappipe/internal/sim"
)

// This file holds the checks of missing-key that try doors in a mod.

// shutInMod is [trial.ShutDoors] for some locked doors. It returns nil if they cannot be tried.
func shutInMod(
	p *pass, doors []*wiring.Node, mayStayShut int, toUse []*level.Entity, mode classes.Modes,
) (shut map[int]string) {
	var sources []*level.Entity
	for _, door := range doors {
		sources = append(sources, door.Entity)
	}
	p.try(mode, func(w *sim.World) { shut = trial.ShutDoors(w, sources, mayStayShut, toUse) })
	return shut
}

// likelyGivers lists the entities that something fires, and that may then hand out a key.
func (p *pass) likelyGivers(mode classes.Modes) (givers []*level.Entity) {
	for _, node := range p.Nodes {
		mayGive := node.Role == classes.Unknown || node.Role == classes.Item || node.Role == classes.Monster
		if mayGive && node.Modes&mode != 0 && p.activity(mode).UseCount(node) > 0 && exitOf(node) == "" {
			givers = append(givers, node.Entity)
		}
	}
	return givers
}

// opensOneMoreInMod reports whether the mod lets the player open one more of the locked doors than the level has keys.
// So it does, as far as is known, if that cannot be tried.
func opensOneMoreInMod(p *pass, locked []*wiring.Node, keys int, mode classes.Modes) bool {
	key := cacheKey{what: "opens", node: locked[keys], mode: p.firstLike(mode)}
	// Too few keys are only a warning, which is worth only one trial.
	isOnlyWarning := keys > 0 && p.modWorld(mode) != nil
	if isOnlyWarning {
		key.mode = 0
	}
	return p.cached(key, func() bool {
		var givers []*level.Entity
		if !isOnlyWarning {
			givers = p.likelyGivers(mode)
		}
		mayStayShut := len(locked) - keys - 1
		return len(shutInMod(p, locked, mayStayShut, givers, mode)) <= mayStayShut
	})
}

// isApartInMod reports whether the mod has not linked a door to the key door of its group, as id's code would have.
func (p *pass) isApartInMod(door *wiring.Node, mode classes.Modes) bool {
	w, first := p.modWorld(mode), door.Group(mode).KeyDoor
	if w == nil || first == nil || classes.KeyOf(first.Entity) == classes.KeyOf(door.Entity) {
		return false
	}
	own, _ := w.EntityOf(door.Entity)
	other, _ := w.EntityOf(first.Entity)
	return own != nil && other != nil && own.Owner != other.Owner
}

// neverAppears reports whether a mod's item waits to be fired, and nothing fires it.
func (p *pass) neverAppears(item *wiring.Node, mode classes.Modes) bool {
	w := p.modWorld(mode)
	if w == nil || len(item.Names) == 0 || p.activity(mode).UseCount(item) > 0 {
		return false
	}
	e, _ := w.EntityOf(item.Entity)
	return e != nil && !e.IsTouchable()
}

// checkModsLocks checks the doors that a mod locks by a key of its own. Such a door would open for whoever comes near,
// by id's rules, but the mod has given it no trigger field.
func checkModsLocks(p *pass, mode classes.Modes) {
	w := p.modWorld(mode)
	if w == nil || mode == classes.Deathmatch {
		return
	}
	hasField := triggerFields(w)
	var locked []*wiring.Node
	for _, door := range p.Nodes {
		group := door.Group(mode)
		if group == nil || group.Doors[0] != door || !group.HasTriggerField || group.KeyDoor != nil {
			continue
		}
		if e, _ := w.EntityOf(door.Entity); e != nil && !hasField[e.Ref] && p.lockOf(door) != (lock{}) {
			locked = append(locked, door)
		}
	}
	if locked == nil {
		return
	}
	// What has the same key and value as a door, and is none, is taken for its key.
	isOpened := map[lock]bool{}
	for _, node := range wiring.InMode(p.Nodes, mode) {
		if !node.HasBrushModel() && !p.neverAppears(node, mode) {
			for _, pair := range node.Pairs {
				isOpened[lock{pair.Key, pair.Value}] = true
			}
		}
	}
	locked = slices.DeleteFunc(locked, func(door *wiring.Node) bool { return isOpened[p.lockOf(door)] })
	if len(locked) == 0 {
		return
	}
	shut := shutInMod(p, locked, 0, p.likelyGivers(mode), mode)
	for _, door := range locked {
		_, isShut := shut[door.ID]
		isOpened[p.lockOf(door)] = isOpened[p.lockOf(door)] || !isShut
	}
	for _, door := range locked {
		// A door that says nothing may be meant as a wall.
		l := p.lockOf(door)
		if words := shut[door.ID]; words != "" && !isOpened[l] {
			subject := l.key + " " + diag.Quote(l.value)
			message := fmt.Sprintf("its %s locks it, and nothing in the level opens it: it says %s", subject, diag.Quote(words))
			p.report(door, mode, fault{key: l.key, isGlobalSubject: true, subject: subject, fatal: true, message: message})
		}
	}
}

// lock is a door's key and value that name what unlocks it.
type lock struct{ key, value string }

// lockOf returns the first of a door's keys that may be a lock, which is a text that only the mod reads, or no lock.
func (p *pass) lockOf(door *wiring.Node) lock {
	for _, prop := range level.Props(door.Pairs) {
		t, isField := p.Classes.Code.KeyType(prop.Key)
		isLink := p.Classes.KindOf(door.Class(), prop.Key) != classes.NotLink
		if isField && t == classes.Text && !isLink && !p.Classes.IsQuakeKey(prop.Key) && prop.Value != "" {
			return lock{prop.Key, prop.Value}
		}
	}
	return lock{}
}
