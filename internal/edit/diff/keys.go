package diff

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"mappipe/internal/base/decimal"
	"mappipe/internal/base/diag"
	"mappipe/internal/base/geom"
	"mappipe/internal/format/mapfile"
	"mappipe/internal/format/record"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
)

func keysOf(e *level.Entity, game level.Game) (keys []key) {
	pairs := e.Pairs
	if game.Profile().HasConnections {
		// An output may occur any number of times, and each occurrence counts.
		pairs = slices.DeleteFunc(slices.Clone(pairs), func(pair level.Pair) bool {
			isOutput := level.IsConnection(pair.Value)
			if isOutput {
				keys = append(keys, key{pair, pair.Key + " " + pair.Value, ""})
			}
			return isOutput
		})
	}
	for _, prop := range level.Props(pairs) {
		k := key{prop, game.Profile().FoldKey(prop.Key), prop.Value}
		// These keys describe the file, and not the level.
		if k.name == "mapversion" && e.IsWorld() || k.name == "id" && game.Profile().UsesVMF {
			continue
		}
		if numbers, ok := decimal.ParseList(k.Value); ok && len(numbers) > 0 && !isText(k.name) {
			k.canonical = canonicalNumbers(numbers, strings.Contains(k.name, "angle"))
		}
		keys = append(keys, k)
	}
	return keys
}

// isText reports whether a key's value is compared as text, even if it looks like a number.
func isText(key string) bool {
	return strings.Contains(key, "target") || strings.Contains(key, "name") ||
		key == "message" || key == "map" || key == "team"
}

// canonicalNumbers formats numbers in one way, without the rounding noise that a transform leaves on a vector.
func canonicalNumbers(numbers []float64, areAngles bool) string {
	for i, x := range numbers {
		// Only angles below -2 are wrapped: to a trigger 360 is not 0, and to a door -1 and -2 mean up and down.
		if areAngles && x < classes.AngleDown {
			x += 360
		}
		numbers[i] = decimal.Snap(x)
		if len(numbers) > 1 {
			numbers[i] = decimal.Round(x + 1e-10)
		}
	}
	return decimal.ReplaceList("", numbers...)
}

// keyLines returns a function that gives the line of a key, or 0.
func (e *entity) keyLines() func(*key) int {
	lines := sync.OnceValue(func() map[string]int {
		lines := map[string]int{}
		for i, line := range mapfile.PairLines(e.Entity) {
			lines[e.Pairs[i].Key] = line
		}
		return lines
	})
	return func(k *key) int { return lines()[k.Key] }
}

// quote is [diag.Quote] for a value that is shown whole, since any part of it may be what has changed.
func quote(value string) string { return `"` + diag.Escape(value) + `"` }

// keyChanges lists the changes to an entity's keys. It leaves out an origin that has only followed the entity's move.
func keyChanges(before, after *entity, isMove bool, by geom.Vec) (changes []record.Change) {
	byName := func(k *key) []hash { return []hash{hashOf(k.name)} }
	oldKeys := pointers(keysOf(before.Entity, before.game))
	newKeys := pointers(keysOf(after.Entity, after.game))
	pairs, removed, added := pairUp(oldKeys, newKeys, noPosition[*key], byName)
	lineBefore := before.keyLines()
	lineAfter := after.keyLines()
	note := func(change string, k *key, old, value *string, detail string) {
		e, lineOf := after, lineAfter
		if change == Removed {
			e = before
			lineOf = lineBefore
		}
		c := e.change(change, "key", lineOf(k), "%s %s", quote(k.Key), detail)
		c.Key = k.Key
		c.Old = old
		c.New = value
		changes = append(changes, c)
	}
	for _, k := range removed {
		note(Removed, k, new(k.Value), nil, quote(k.Value))
	}
	for _, p := range pairs {
		from, _ := level.ParseVector(p.before.Value)
		to, _ := level.ParseVector(p.after.Value)
		if p.before.canonical != p.after.canonical && (!isMove || p.after.name != "origin" || !isNear(from.Add(by), to)) {
			detail := fmt.Sprintf("from %s to %s", quote(p.before.Value), quote(p.after.Value))
			note(Changed, p.after, new(p.before.Value), new(p.after.Value), detail)
		}
	}
	for _, k := range added {
		note(Added, k, nil, new(k.Value), quote(k.Value))
	}
	return changes
}

func pointers[T any](list []T) []*T {
	all := make([]*T, len(list))
	for i := range list {
		all[i] = &list[i]
	}
	return all
}

func noPosition[T any](T) geom.Vec { return geom.Vec{} }

// canonicalConnection returns a connection in canonical form, so that connections with the same meaning are equal.
func canonicalConnection(c level.Connection) level.Connection {
	delay, _ := decimal.ParsePrefix(c.Delay)
	times, _ := decimal.ParsePrefix(c.Times)
	return level.Connection{
		Output: strings.ToLower(c.Output), Target: strings.ToLower(c.Target), Input: strings.ToLower(c.Input),
		Parameter: c.Parameter, Delay: decimal.String(delay), Times: decimal.String(max(times, 0)),
	}
}

func connectionChanges(before, after *entity) (changes []record.Change) {
	byMeaning := func(c *level.Connection) []hash { return []hash{hashOf(canonicalConnection(*c))} }
	_, removed, added := pairUp(
		pointers(before.Connections), pointers(after.Connections), noPosition[*level.Connection], byMeaning)
	note := func(e *entity, change string, c *level.Connection) *string {
		value := strings.Join([]string{c.Target, c.Input, c.Parameter, c.Delay, c.Times}, ",")
		changes = append(changes,
			e.change(change, "connection", c.Line, "the connection %s %s", quote(c.Output), quote(value)))
		changes[len(changes)-1].Key = c.Output
		return &value
	}
	for _, c := range removed {
		value := note(before, Removed, c)
		changes[len(changes)-1].Old = value
	}
	for _, c := range added {
		value := note(after, Added, c)
		changes[len(changes)-1].New = value
	}
	return changes
}
