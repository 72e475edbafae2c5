package diff

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"mappipe/internal/base/diag"
	"mappipe/internal/base/geom"
	"mappipe/internal/edit/match"
	"mappipe/internal/format/record"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
)

// This file finds the changes of order that the game would notice. Editors reorder entities as they save, so a change
// is reported only where the order decides something, and the new order decides it differently.

// OrderChanges lists the changes of order from one version of a map to another, given their pairing.
func OrderChanges(before, after *match.Version, pairing *match.Pairing, rules *classes.MapClasses) []record.Change {
	var changes []record.Change
	byEntity := comparison{before: before, after: after, pairing: pairing}.orderChanges(rules)
	for _, e := range after.Entities {
		changes = append(changes, byEntity[e]...)
	}
	return changes
}

// orderChanges returns the changes of order, keyed by the entity of the new map on which each is reported.
func (c comparison) orderChanges(rules *classes.MapClasses) map[*match.Entity][]record.Change {
	before, after := c.before.Entities, c.after.Entities
	changes := map[*match.Entity][]record.Change{}
	note := func(e *match.Entity, format string, args ...any) {
		change := newChange(e, Changed, "order", 0, "in order: "+format, args...)
		if !slices.ContainsFunc(changes[e], func(other record.Change) bool { return other.Message == change.Message }) {
			changes[e] = append(changes[e], change)
		}
	}
	for _, e := range after {
		if old := c.oldEntity(e); old != nil && !c.ignoresKeyOrder {
			if effect := innerOrderChange(old, e); effect != "" {
				note(e, "%s", effect)
			}
		}
	}
	// Putting the new map's entities in the old order shows what the order alone has done. Entities that were added or
	// removed are reported elsewhere.
	isExported := exportedSet(after)
	var asBefore, asNow []*match.Entity
	for _, e := range before {
		if isExported[c.newEntity(e)] {
			asBefore = append(asBefore, c.newEntity(e))
		}
	}
	for _, e := range after {
		if isExported[e] && c.oldEntity(e) != nil {
			asNow = append(asNow, e)
		}
	}
	if slices.Equal(asBefore, asNow) {
		return changes
	}
	for mode := range classes.AllModes.Each() {
		oldOrder := inMode(asBefore, mode)
		newOrder := inMode(asNow, mode)
		was := precedencesIn(oldOrder, rules, mode)
		is := precedencesIn(newOrder, rules, mode)
		for _, now := range is.inOrder {
			if old := was.byEffect[now.effect]; old != nil && old.winner != now.winner && old.outcome != now.outcome {
				note(now.winner, "now it, and not %s, %s", old.winner, now.effect)
			}
		}
		for _, door := range regroupedDoors(oldOrder, newOrder) {
			note(door, "the doors that touch it now form another group, or one that works otherwise")
		}
	}
	return changes
}

// exportedSet returns the set of a map's entities that are exported to the game.
func exportedSet(entities []*match.Entity) map[*match.Entity]bool {
	if len(entities) == 0 {
		return nil
	}
	inExport := map[*level.Entity]bool{}
	for _, e := range entities[0].Map.Exported().Entities {
		inExport[e] = true
	}
	isExported := map[*match.Entity]bool{}
	for _, e := range entities {
		isExported[e] = inExport[e.Entity] || e.IsWorld()
	}
	return isExported
}

// precedence is an effect that goes to the first of some entities in the file, or to the last.
type precedence struct {
	effect string // completes the sentence "it …"
	winner *match.Entity
	// outcome is the same for winners that the game cannot tell apart.
	outcome any
}

type precedences struct {
	byEffect map[string]*precedence
	inOrder  []*precedence
}

func (c *precedences) firstWins(e *match.Entity, outcome any, effect string) {
	if c.byEffect[effect] == nil {
		c.byEffect[effect] = &precedence{effect, e, outcome}
		c.inOrder = append(c.inOrder, c.byEffect[effect])
	}
}

func (c *precedences) lastWins(e *match.Entity, outcome any, effect string) {
	c.firstWins(e, outcome, effect)
	c.byEffect[effect].winner = e
	c.byEffect[effect].outcome = outcome
}

// precedencesIn works out everything that the order of one mode's entities decides, except the door groups.
func precedencesIn(entities []*match.Entity, rules *classes.MapClasses, mode classes.Modes) *precedences {
	c := &precedences{byEffect: map[string]*precedence{}}
	links := linksOf(entities, rules)
	for _, e := range entities {
		name := e.Value("targetname")
		kinds := links[rules.Profile.FoldName(name)]
		c.firstWins(e, e.IsWorld(), "is taken for the world")
		isStart := slices.Contains([]string{"info_player_start", "info_player_start2", "testplayerstart"}, e.ClassName)
		if isStart || e.ClassName == "info_player_deathmatch" && mode == classes.Deathmatch {
			c.firstWins(e, e.Fingerprint(), "is the "+e.ClassName+" that the player starts at")
		}
		if kinds.leadsToFirst {
			effect := fmt.Sprintf("is the %s that a path, a teleporter or a spotlight leads to", diag.Quote(name))
			c.firstWins(e, e.Fingerprint(), effect)
		}
		if scriptName := e.Value(classes.NameKey); scriptName != "" {
			c.firstWins(e, e.Fingerprint(), "is the "+diag.Quote(scriptName)+" that a script finds")
		}
		if classes.IsSwitched(e.Entity) {
			style := cmp.Or(strings.TrimLeft(e.Value("style"), "0"), name)
			effect := fmt.Sprintf("decides whether the lights of the style %s start off", diag.Quote(style))
			c.lastWins(e, e.SpawnFlags()&classes.StartOff, effect)
		}
		if kinds.isFired && relaysAtOnce(e) && e.Value("message") != "" {
			effect := fmt.Sprintf("has the message that stays on the screen when %s is fired", diag.Quote(name))
			c.lastWins(e, e.Value("message"), effect)
		}
	}
	c.addKillRaces(entities, links, rules)
	return c
}

// addKillRaces decides, among the entities that are fired by one name, whether the entity that kills a target comes
// before the entity that fires it.
func (c *precedences) addKillRaces(entities []*match.Entity, links map[string]linkKinds, rules *classes.MapClasses) {
	for _, e := range entities {
		name := e.Value("targetname")
		if !links[rules.Profile.FoldName(name)].isFired || !relaysAtOnce(e) {
			continue
		}
		for _, key := range [...]string{"killtarget", "target"} {
			if other := e.Value(key); other != "" {
				effect := fmt.Sprintf("is the first to kill or fire %s when %s is fired", diag.Quote(other), diag.Quote(name))
				c.firstWins(e, key, effect)
				break
			}
		}
	}
}

// relaysAtOnce reports whether an entity that is fired shows its message and fires its own targets in the same instant.
func relaysAtOnce(e *match.Entity) bool {
	switch e.ClassName {
	case "trigger_relay", "trigger_once", "trigger_multiple", "trigger_secret", "trigger_counter", "func_message":
		return e.Number("delay") == 0
	}
	return false
}

// linkKinds says what the links to a name do: fire all its entities, or lead to its first entity.
type linkKinds struct{ isFired, leadsToFirst bool }

func linksOf(entities []*match.Entity, rules *classes.MapClasses) map[string]linkKinds {
	links := map[string]linkKinds{}
	isCorner := map[string]bool{}
	for _, e := range entities {
		if classes.IsPathCorner(e.ClassName) {
			isCorner[rules.Profile.FoldName(e.Value("targetname"))] = true
		}
	}
	for _, e := range entities {
		for _, prop := range level.Props(e.Pairs) {
			name := rules.Profile.FoldName(prop.Value)
			kinds := links[name]
			switch kind := rules.KindOf(e.ClassName, prop.Key); {
			case name == "":
				continue
			case kind == classes.Path, kind == classes.Teleport, kind == classes.Aim,
				kind == classes.Fire && classes.IsMonster(e.ClassName) && isCorner[name]:
				kinds.leadsToFirst = true
			case kind == classes.Fire:
				kinds.isFired = true
			default:
				continue
			}
			links[name] = kinds
		}
	}
	return links
}

func inMode(entities []*match.Entity, mode classes.Modes) []*match.Entity {
	return slices.DeleteFunc(slices.Clone(entities), func(e *match.Entity) bool {
		return classes.ModesOf(e.Game, e.Entity)&mode == 0
	})
}

// innerOrderChange describes the effect of reordering an entity's own keys or connections, or returns "".
func innerOrderChange(before, after *match.Entity) string {
	oldKey := lastAngleKey(before)
	newKey := lastAngleKey(after)
	if oldKey != newKey && oldKey != "" && newKey != "" {
		return fmt.Sprintf("now its %q, and not its %q, is the one that counts", newKey, oldKey)
	}
	was := inputsInOrder(before)
	is := inputsInOrder(after)
	for _, c := range after.Connections {
		old, now := was[connectionKeyOf(c)], is[connectionKeyOf(c)]
		if !slices.Equal(old, now) && slices.Equal(slices.Sorted(slices.Values(old)), slices.Sorted(slices.Values(now))) {
			return fmt.Sprintf("%s now gets the inputs of its %s in another order", diag.Quote(c.Target), diag.Quote(c.Output))
		}
	}
	return ""
}

// lastAngleKey returns the later of the keys "angle" and "angles", which the game obeys. It returns "" unless the two
// disagree.
func lastAngleKey(e *match.Entity) (key string) {
	angles, hasAngles := e.Vector("angles")
	_, hasAngle := e.Lookup("angle")
	if !hasAngle || !hasAngles || e.Game.Profile().FoldsKeys || angles == (geom.Vec{1: e.Number("angle")}) {
		return ""
	}
	for _, pair := range e.Pairs {
		if pair.Key == "angle" || pair.Key == "angles" {
			key = pair.Key
		}
	}
	return key
}

// connectionKey identifies the connections by which one output reaches one target after one delay.
type connectionKey struct{ output, target, delay string }

func connectionKeyOf(c level.Connection) connectionKey {
	wire := match.CanonicalConnection(c)
	return connectionKey{wire.Output, wire.Target, wire.Delay}
}

func inputsInOrder(e *match.Entity) map[connectionKey][]string {
	if len(e.Connections) == 0 {
		return nil
	}
	inputs := map[connectionKey][]string{}
	for _, c := range e.Connections {
		inputs[connectionKeyOf(c)] = append(inputs[connectionKeyOf(c)], match.CanonicalConnection(c).Input+" "+c.Parameter)
	}
	return inputs
}
