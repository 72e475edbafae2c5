package lint

import (
	"fmt"
	"slices"
	"strings"

	"mappipe/internal/analysis/finding"
	"mappipe/internal/analysis/wiring"
	"mappipe/internal/base/diag"
	"mappipe/internal/format/record"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
)

var missingKey = rule{
	Rule: finding.Rule{
		Name:            "missing-key",
		Summary:         "A door needs a key that is not in the level",
		NeedsWholeLevel: true,
		MaxSeverity:     record.Error,
		Effect:          "The player cannot open the door, or must choose between doors",
		Remedy:          "Add the key in each mode that has the door, or clear the door's key flag",
	},
	check: func(p *pass) {
		if !p.hasCode() && !p.Classes.IsOriginal() && slices.ContainsFunc(p.Nodes, isModsKey) {
			return
		}
		for mode := range classes.AllModes.Each() {
			checkModsLocks(p, mode)
		}
		for _, class := range []string{classes.SilverKey, classes.GoldKey} {
			keys := p.ofClass(class)
			for mode := range classes.AllModes.Each() {
				checkKeys(p, class, keys, mode)
			}
		}
	},
}

// isModsKey reports whether a node looks like a key of a mod whose code is not at hand.
func isModsKey(node *wiring.Node) bool {
	class := node.Class()
	return node.Role == classes.Unknown && (strings.Contains(class, "_key") || strings.HasPrefix(class, "key"))
}

// mayHandOutKeys reports whether a mod whose code is not at hand may have some entity give or drop a key.
func (p *pass) mayHandOutKeys() bool {
	mayGive := func(node *wiring.Node) bool {
		class := node.Class()
		hasModsKey := slices.ContainsFunc(node.Pairs, func(pair level.Pair) bool {
			return !p.Classes.IsQuakeKey(pair.Key) && !strings.HasPrefix(pair.Key, "_") &&
				p.Classes.KindOf(class, pair.Key) == classes.NotLink
		})
		isGiver := strings.Contains(class, "give") || strings.Contains(class, "item") || strings.Contains(class, "spawn")
		return classes.IsMonster(class) && hasModsKey || node.Role == classes.Unknown && isGiver
	}
	return !p.hasCode() && !p.Classes.IsOriginal() && p.cached(cacheKey{what: "hands out keys"}, func() bool {
		return p.Classes.IsCodeAbsent || p.Classes.IsUnknownGame || slices.ContainsFunc(p.Nodes, mayGive)
	})
}

// lockedDoorsFor returns a door of each group that only a key of the given class can open, and that nothing removes.
func (p *pass) lockedDoorsFor(class string, mode classes.Modes) (doors []*wiring.Node) {
	if class != classes.SilverKey && class != classes.GoldKey {
		return nil
	}
	key := cacheKey{what: class, mode: mode}
	if known, asked := p.lockedDoors[key]; asked {
		return known
	}
	for _, door := range p.Nodes {
		group := door.Group(mode)
		if group != nil && classes.KeyOf(door.Entity) == class && (group.KeyDoor == door || p.isApartInMod(door, mode)) &&
			!group.HasTriggerField && !group.IsShootable && p.activity(mode).UseCount(door) == 0 && !isRemovable(door) {
			doors = append(doors, door)
		}
	}
	p.lockedDoors[key] = doors
	return doors
}

func checkKeys(p *pass, class string, keys []*wiring.Node, mode classes.Modes) {
	locked := p.lockedDoorsFor(class, mode)
	name := classes.KeyName(class)
	inMode := wiring.InMode(keys, mode)
	neverAppears := func(key *wiring.Node) bool { return p.neverAppears(key, mode) }
	there := len(slices.DeleteFunc(slices.Clone(inMode), neverAppears))
	// A mod may hand out keys in its own way.
	if p.hasCode() && mode != classes.Deathmatch && len(locked) > there && opensOneMoreInMod(p, locked, there, mode) {
		return
	}
	for i, door := range locked {
		fatal := !p.mayHandOutKeys() && mode != classes.Deathmatch
		f := fault{key: "spawnflags", isGlobalSubject: true, subject: name, fatal: fatal}
		switch {
		case len(keys) == 0:
			f.message = fmt.Sprintf("it needs the %s, but the level has no %s", name, class)
		case there == 0 && len(inMode) > 0:
			f.message = fmt.Sprintf("it needs the %s, but %s waits to be fired, and never is", name, inMode[0])
		case there == 0:
			f.message = fmt.Sprintf("it needs the %s, but %s is not there", name, keys[0])
		case slices.ContainsFunc(locked[:min(there+1, len(locked))], (*wiring.Node).LacksModel):
			// The doors may touch, and so open with one key.
			return
		case i == there:
			// The player may be meant to choose between the doors.
			f.fatal = false
			f.subject = name + " used up"
			f.message = fmt.Sprintf("%d doors need the %s and each uses it up, but the level has only %s",
				len(locked), name, diag.Count(there, "such key", "such keys"))
		default:
			continue
		}
		p.report(door, mode, f)
	}
}
