package lint

import (
	"fmt"
	"slices"
	"strings"

	"mappipe/internal/analysis/finding"
	"mappipe/internal/analysis/wiring"
	"mappipe/internal/base/diag"
	"mappipe/internal/format/record"
	"mappipe/internal/level/classes"
)

var missingKey = rule{
	Rule: finding.Rule{
		Name:            "missing-key",
		Summary:         "A door needs a key that is not in the level",
		NeedsWholeLevel: true,
		MaxSeverity:     record.Error,
	},
	check: func(p *pass) {
		// A mod may hand out keys in its own way.
		isModsKey := func(node *wiring.Node) bool {
			class := node.Class()
			return node.Role == classes.Unknown && (strings.Contains(class, "_key") || strings.HasPrefix(class, "key"))
		}
		if !p.Classes.IsOriginal() && slices.ContainsFunc(p.Nodes, isModsKey) {
			return
		}
		for _, class := range []string{classes.SilverKey, classes.GoldKey} {
			keys := p.ofClass(class)
			for mode := range classes.AllModes.Each() {
				checkKeys(p, class, keys, mode)
			}
		}
	},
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
		if group != nil && group.KeyDoor == door && classes.KeyOf(door.Entity) == class &&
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
	there := len(wiring.InMode(keys, mode))
	for i, door := range locked {
		fatal := door.Original && mode != classes.Deathmatch
		f := fault{key: "spawnflags", isGlobalSubject: true, subject: name, fatal: fatal}
		switch {
		case len(keys) == 0:
			f.message = fmt.Sprintf("it needs the %s, but the level has no %s", name, class)
		case there == 0:
			f.message = fmt.Sprintf("it needs the %s, but %s is not there", name, keys[0])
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
