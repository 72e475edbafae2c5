package diff

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"mappipe/internal/base/diag"
	"mappipe/internal/base/geom"
	"mappipe/internal/format/record"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
)

// This file finds the changes of order that the game would notice. Editors reorder entities as they save, so a change
// is reported only where the order decides something, and the new order decides it differently.

// orderChanges returns the changes of order, keyed by the entity of the new map on which each is reported.
func orderChanges(
	before, after []*entity, pairs []pair[*entity], rules *classes.MapClasses,
) map[*entity][]record.Change {
	changes := map[*entity][]record.Change{}
	partner := map[*entity]*entity{}
	note := func(e *entity, format string, args ...any) {
		c := e.change(Changed, "order", 0, "in order: "+format, args...)
		if !slices.ContainsFunc(changes[e], func(other record.Change) bool { return other.Message == c.Message }) {
			changes[e] = append(changes[e], c)
		}
	}
	for _, p := range pairs {
		partner[p.before] = p.after
		partner[p.after] = p.before
		if effect := innerOrderChange(p.before, p.after); effect != "" {
			note(p.after, "%s", effect)
		}
	}
	// Putting the new map's entities in the old order shows what the order alone has done. Entities that were added or
	// removed are reported elsewhere.
	isExported := exportedSet(after)
	var asBefore, asNow []*entity
	for _, e := range before {
		if isExported[partner[e]] {
			asBefore = append(asBefore, partner[e])
		}
	}
	for _, e := range after {
		if isExported[e] && partner[e] != nil {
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
		for _, c := range is.inOrder {
			if old := was.byEffect[c.effect]; old != nil && old.winner != c.winner && old.outcome != c.outcome {
				note(c.winner, "now it, and not %s, %s", old.winner, c.effect)
			}
		}
		for _, door := range regroupedDoors(oldOrder, newOrder) {
			note(door, "the doors that touch it now form another group, or one that works otherwise")
		}
	}
	return changes
}

// exportedSet returns the set of a map's entities that are exported to the game.
func exportedSet(entities []*entity) map[*entity]bool {
	if len(entities) == 0 {
		return nil
	}
	inExport := map[*level.Entity]bool{}
	for _, e := range entities[0].m.Exported().Entities {
		inExport[e] = true
	}
	isExported := map[*entity]bool{}
	for _, e := range entities {
		isExported[e] = inExport[e.Entity] || e.IsWorld()
	}
	return isExported
}

// precedence is an effect that goes to the first of some entities in the file, or to the last.
type precedence struct {
	effect string // completes the sentence "it …"
	winner *entity
	// outcome is the same for winners that the game cannot tell apart.
	outcome hash
}

type precedences struct {
	byEffect map[string]*precedence
	inOrder  []*precedence
}

func (c *precedences) firstWins(e *entity, outcome hash, effect string) {
	if c.byEffect[effect] == nil {
		c.byEffect[effect] = &precedence{effect, e, outcome}
		c.inOrder = append(c.inOrder, c.byEffect[effect])
	}
}

func (c *precedences) lastWins(e *entity, outcome hash, effect string) {
	c.firstWins(e, outcome, effect)
	c.byEffect[effect].winner = e
	c.byEffect[effect].outcome = outcome
}

// precedencesIn works out everything that the order of one mode's entities decides, except the door groups.
func precedencesIn(entities []*entity, rules *classes.MapClasses, mode classes.Modes) *precedences {
	c := &precedences{byEffect: map[string]*precedence{}}
	links := linksOf(entities, rules)
	for _, e := range entities {
		name := e.Value("targetname")
		kinds := links[rules.Profile.FoldName(name)]
		c.firstWins(e, hashOf(e.IsWorld()), "is taken for the world")
		isStart := e.class == "info_player_start" || e.class == "info_player_start2" || e.class == "testplayerstart"
		if isStart || e.class == "info_player_deathmatch" && mode == classes.Deathmatch {
			c.firstWins(e, e.fullHash, "is the "+e.class+" that the player starts at")
		}
		if kinds.leadsToFirst {
			effect := fmt.Sprintf("is the %s that a path, a teleporter or a spotlight leads to", diag.Quote(name))
			c.firstWins(e, e.fullHash, effect)
		}
		if scriptName := e.Value(classes.NameKey); scriptName != "" {
			c.firstWins(e, e.fullHash, fmt.Sprintf("is the %s that a script finds", diag.Quote(scriptName)))
		}
		if classes.IsSwitched(e.Entity) {
			style := cmp.Or(strings.TrimLeft(e.Value("style"), "0"), name)
			effect := fmt.Sprintf("decides whether the lights of the style %s start off", diag.Quote(style))
			c.lastWins(e, hashOf(e.SpawnFlags()&classes.StartOff), effect)
		}
		if kinds.isFired && relaysAtOnce(e) && e.Value("message") != "" {
			effect := fmt.Sprintf("has the message that stays on the screen when %s is fired", diag.Quote(name))
			c.lastWins(e, hashOf(e.Value("message")), effect)
		}
	}
	c.addKillRaces(entities, links, rules)
	return c
}

// addKillRaces decides, among the entities that are fired by one name, whether the entity that kills a target comes
// before the entity that fires it.
func (c *precedences) addKillRaces(entities []*entity, links map[string]linkKinds, rules *classes.MapClasses) {
	for _, e := range entities {
		name := e.Value("targetname")
		if !links[rules.Profile.FoldName(name)].isFired || !relaysAtOnce(e) {
			continue
		}
		for _, key := range [...]string{"killtarget", "target"} {
			if other := e.Value(key); other != "" {
				effect := fmt.Sprintf("is the first to kill or fire %s when %s is fired", diag.Quote(other), diag.Quote(name))
				c.firstWins(e, hashOf(key), effect)
				break
			}
		}
	}
}

// relaysAtOnce reports whether an entity that is fired shows its message and fires its own targets in the same instant.
func relaysAtOnce(e *entity) bool {
	switch e.class {
	case "trigger_relay", "trigger_once", "trigger_multiple", "trigger_secret", "trigger_counter", "func_message":
		return e.Number("delay") == 0
	}
	return false
}

// linkKinds says what the links to a name do: fire all its entities, or lead to its first entity.
type linkKinds struct{ isFired, leadsToFirst bool }

func linksOf(entities []*entity, rules *classes.MapClasses) map[string]linkKinds {
	links := map[string]linkKinds{}
	isCorner := map[string]bool{}
	for _, e := range entities {
		if classes.IsPathCorner(e.class) {
			isCorner[rules.Profile.FoldName(e.Value("targetname"))] = true
		}
	}
	for _, e := range entities {
		for _, prop := range level.Props(e.Pairs) {
			name := rules.Profile.FoldName(prop.Value)
			kinds := links[name]
			switch kind := rules.KindOf(e.class, prop.Key); {
			case name == "":
				continue
			case kind == classes.Path, kind == classes.Teleport, kind == classes.Aim,
				kind == classes.Fire && classes.IsMonster(e.class) && isCorner[name]:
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

func inMode(entities []*entity, mode classes.Modes) []*entity {
	return slices.DeleteFunc(slices.Clone(entities), func(e *entity) bool {
		return classes.ModesOf(e.game, e.Entity)&mode == 0
	})
}

// innerOrderChange describes the effect of reordering an entity's own keys or connections, or returns "".
func innerOrderChange(before, after *entity) string {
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
func lastAngleKey(e *entity) (key string) {
	angles, hasAngles := e.Vector("angles")
	_, hasAngle := e.Lookup("angle")
	if !hasAngle || !hasAngles || e.game.Profile().FoldsKeys || angles == (geom.Vec{1: e.Number("angle")}) {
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
	wire := canonicalConnection(c)
	return connectionKey{wire.Output, wire.Target, wire.Delay}
}

func inputsInOrder(e *entity) map[connectionKey][]string {
	if len(e.Connections) == 0 {
		return nil
	}
	inputs := map[connectionKey][]string{}
	for _, c := range e.Connections {
		inputs[connectionKeyOf(c)] = append(inputs[connectionKeyOf(c)], canonicalConnection(c).Input+" "+c.Parameter)
	}
	return inputs
}
