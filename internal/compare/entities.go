package compare

import (
	"fmt"
	"slices"
	"strings"

	"mappipe/internal/classes"
	"mappipe/internal/decimal"
	"mappipe/internal/diag"
	"mappipe/internal/geom"
	"mappipe/internal/level"
	"mappipe/internal/mapfile"
	"mappipe/internal/stream"
)

// entity is an entity with all that it is compared by.
type entity struct {
	*level.Entity
	m        *level.Map
	index    int
	keys     []key
	parts    []*part
	at       geom.Vec
	isPlaced bool

	// The marks of all its keys but the origin, of where it is, of its shape wherever it is, and of everything.
	settings, where, shape, all mark
}

// key is a key that counts, and what its value means.
type key struct {
	level.Pair
	name, meaning string
}

func (e *entity) place() geom.Vec { return e.at }

func entitiesOf(m *level.Map, game level.Game) []*entity {
	var shaper level.Shaper
	entities := make([]*entity, len(m.Entities))
	for i, source := range m.Entities {
		e := &entity{Entity: source, m: m, index: i, keys: keysOf(source, game), parts: partsOf(&shaper, source)}
		box := geom.EmptyBox()
		for _, p := range e.parts {
			e.where, e.shape, e.all, box = e.where+p.where, e.shape+p.shape, e.all+p.all, box.Union(p.box)
		}
		if e.at, e.isPlaced = source.Vector("origin"); !box.IsEmpty() {
			e.at, e.isPlaced = box.Centre(), !source.IsWorld()
		} else if e.isPlaced {
			e.where = markOf(coarsePoint(e.at))
		}
		for _, p := range e.parts {
			p.owner = e.at
		}
		for _, k := range e.keys {
			m := markOf([2]string{k.name, k.meaning})
			if e.all += m; k.name != "origin" {
				e.settings += m
			}
		}
		for _, c := range e.Connections {
			e.settings, e.all = e.settings+markOf(wireOf(c)), e.all+markOf(wireOf(c))
		}
		e.all += markOf(e.Hidden)
		entities[i] = e
	}
	return entities
}

// entityLikenesses are the rounds in which entities are paired.
var entityLikenesses = []likeness[*entity]{
	func(e *entity) []mark { return []mark{e.all} },
	func(e *entity) []mark { return e.marks(e.IsWorld(), 0) },
	func(e *entity) []mark { return e.marks(e.where != 0, e.where+e.settings) },
	func(e *entity) []mark { return e.marks(e.where != 0, e.where+markOf(e.Value("targetname"))) },
	func(e *entity) []mark { return e.marks(e.where != 0, e.where) },
	func(e *entity) []mark { return e.marks(true, e.settings+e.shape) },
	func(e *entity) (marks []mark) {
		for _, p := range e.parts {
			marks = append(marks, e.marks(true, p.where)...)
		}
		return marks
	},
	func(e *entity) []mark { return e.marksByKey("targetname", "name", level.ContainerID, "id") },
	func(e *entity) []mark {
		if e.where == 0 {
			return nil
		}
		// Its class has changed.
		return []mark{e.where}
	},
	func(e *entity) []mark { return e.marks(true, e.settings) },
	func(e *entity) []mark { return e.marks(len(e.parts) > 0, e.shape) },
	func(e *entity) []mark { return e.marksByKey("target") },
	// It has been nudged, and changed too.
	func(e *entity) (marks []mark) {
		const cell = 64
		for corner := range 8 {
			shift := geom.Vec{float64(corner & 1), float64(corner >> 1 & 1), float64(corner >> 2)}.Mul(cell / 2)
			marks = append(marks, e.marks(e.isPlaced, markOf(corner)+markOf(floor(e.at.Add(shift).Mul(1.0/cell))))...)
		}
		return marks
	},
}

// marks returns one that holds within the entity's class, if it applies.
func (e *entity) marks(applies bool, m mark) []mark {
	if !applies {
		return nil
	}
	return []mark{markOf(e.Class()) + m}
}

func (e *entity) marksByKey(keys ...string) (marks []mark) {
	for _, key := range keys {
		marks = append(marks, e.marks(e.Value(key) != "", markOf([2]string{key, e.Value(key)}))...)
	}
	return marks
}

func keysOf(e *level.Entity, game level.Game) (keys []key) {
	pairs := e.Pairs
	if game == level.Source {
		// An output may come any number of times, and each counts.
		pairs = slices.DeleteFunc(slices.Clone(pairs), func(pair level.Pair) bool {
			isOutput := level.IsConnection(pair.Value)
			if isOutput {
				keys = append(keys, key{pair, pair.Key + " " + pair.Value, ""})
			}
			return isOutput
		})
	}
	for _, prop := range level.Props(pairs) {
		k := key{prop, prop.Key, prop.Value}
		if game.FoldsKeys() {
			k.name = strings.ToLower(k.name)
		}
		// These say how the file is written, and nothing of the level.
		if k.name == "mapversion" && e.IsWorld() || k.name == "id" && game == level.Source {
			continue
		}
		if numbers, ok := decimal.List(k.Value); ok && len(numbers) > 0 && !isText(k.name) {
			k.meaning = plainly(numbers, strings.Contains(k.name, "angle"))
		}
		keys = append(keys, k)
	}
	return keys
}

// isText reports whether a key's value is taken letter by letter, even if it looks like a number.
func isText(key string) bool {
	return strings.Contains(key, "target") || strings.Contains(key, "name") || key == "message" || key == "map" || key == "team"
}

// plainly spells numbers in one way, and without the noise that a transform leaves on a vector.
func plainly(numbers []float64, areAngles bool) string {
	for i, x := range numbers {
		// To a trigger 360 is not 0, and to a door -1 and -2 are no angles.
		if areAngles && x < classes.AngleDown {
			x += 360
		}
		if numbers[i] = decimal.Tidy(x); len(numbers) > 1 {
			numbers[i] = decimal.Round(x + 1e-10)
		}
	}
	return decimal.Respell("", numbers...)
}

// lineOf returns the line of a key, or 0.
func (e *entity) lineOf(k key) int {
	for i, pair := range slices.Backward(e.Pairs) {
		if pair.Key == k.Key {
			return mapfile.PairSource(e.Entity, i).Line
		}
	}
	return 0
}

// quote is [diag.Quote] for a value that is shown whole, since any part of it may be what has changed.
func quote(value string) string { return `"` + diag.Escape(value) + `"` }

// keyChanges says nothing of an origin that has only come along in a move.
func keyChanges(before, after *entity, isMove bool, by geom.Vec) (changes []stream.Change) {
	byName := func(k *key) []mark { return []mark{markOf(k.name)} }
	pairs, gone, fresh := pairUp(pointers(before.keys), pointers(after.keys), nowhere[*key], byName)
	note := func(e *entity, change string, k *key, old, value *string, detail string) {
		c := e.change(change, "key", e.lineOf(*k), "%s %s", quote(k.Key), detail)
		c.Key, c.Old, c.New = k.Key, old, value
		changes = append(changes, c)
	}
	for _, k := range gone {
		note(before, Removed, k, &k.Value, nil, quote(k.Value))
	}
	for _, p := range pairs {
		from, _ := level.ParseVector(p.before.Value)
		to, _ := level.ParseVector(p.after.Value)
		if p.before.meaning != p.after.meaning && (!isMove || p.after.name != "origin" || !isNear(from.Add(by), to)) {
			note(after, Changed, p.after, &p.before.Value, &p.after.Value, fmt.Sprintf("from %s to %s", quote(p.before.Value), quote(p.after.Value)))
		}
	}
	for _, k := range fresh {
		note(after, Added, k, nil, &k.Value, quote(k.Value))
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

func nowhere[T any](T) geom.Vec { return geom.Vec{} }

// wireOf returns what a connection means.
func wireOf(c level.Connection) level.Connection {
	delay, _ := decimal.Prefix(c.Delay)
	times, _ := decimal.Prefix(c.Times)
	return level.Connection{
		Output: strings.ToLower(c.Output), Target: strings.ToLower(c.Target), Input: strings.ToLower(c.Input),
		Parameter: c.Parameter, Delay: decimal.String(delay), Times: decimal.String(max(times, 0)),
	}
}

func connectionChanges(before, after *entity) (changes []stream.Change) {
	byMeaning := func(c *level.Connection) []mark { return []mark{markOf(wireOf(*c))} }
	_, gone, fresh := pairUp(pointers(before.Connections), pointers(after.Connections), nowhere[*level.Connection], byMeaning)
	note := func(e *entity, change string, c *level.Connection) *string {
		value := strings.Join([]string{c.Target, c.Input, c.Parameter, c.Delay, c.Times}, ",")
		changes = append(changes, e.change(change, "connection", c.Line, "the connection %s %s", quote(c.Output), quote(value)))
		changes[len(changes)-1].Key = c.Output
		return &value
	}
	for _, c := range gone {
		value := note(before, Removed, c)
		changes[len(changes)-1].Old = value
	}
	for _, c := range fresh {
		value := note(after, Added, c)
		changes[len(changes)-1].New = value
	}
	return changes
}
