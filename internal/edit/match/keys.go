package match

import (
	"slices"
	"strings"

	"mappipe/internal/base/decimal"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
)

// Key is a key of an entity, with its name and its value in canonical form. Equal forms mean the same.
type Key struct {
	level.Pair
	Name, Canonical string
}

// Keys returns the keys that say something of the level, each once and with the value that counts. An output among the
// keys may occur any number of times, so its value is part of its name.
func (e *Entity) Keys() (keys []Key) {
	pairs := e.Pairs
	keys = make([]Key, 0, len(pairs))
	if e.Game.Profile().HasConnections {
		pairs = slices.DeleteFunc(slices.Clone(pairs), func(pair level.Pair) bool {
			isOutput := level.IsConnection(pair.Value)
			if isOutput {
				keys = append(keys, e.KeyOf(pair))
			}
			return isOutput
		})
	}
	for _, prop := range level.Props(pairs) {
		if k := e.KeyOf(prop); !e.IsBookkeeping(k.Name) && (e.revise == nil || e.revise(e, &k)) {
			keys = append(keys, k)
		}
	}
	return keys
}

// KeyOf returns one of the entity's pairs in canonical form.
func (e *Entity) KeyOf(pair level.Pair) Key {
	rules := e.Game.Profile()
	k := Key{pair, rules.FoldKey(pair.Key), pair.Value}
	if rules.HasConnections && level.IsConnection(pair.Value) {
		return Key{pair, pair.Key + " " + pair.Value, ""}
	}
	if isText(k.Name) || !mayBeNumbers(k.Value) {
		return k
	}
	if numbers, ok := decimal.ParseList(k.Value); ok && len(numbers) > 0 {
		k.Canonical = canonicalNumbers(numbers, strings.Contains(k.Name, "angle"))
	}
	return k
}

// IsBookkeeping reports whether the key of a canonical name describes the file, and not the level.
func (e *Entity) IsBookkeeping(name string) bool {
	return name == "mapversion" && e.ClassName == "worldspawn" || name == "id" && e.Game.Profile().UsesVMF ||
		name == level.KeyContainerID && e.IsContainer()
}

// isText reports whether a key's value is compared as text, even if it looks like a number.
func isText(key string) bool {
	return strings.Contains(key, "target") || strings.Contains(key, "name") ||
		key == "message" || key == "map" || key == "team"
}

// mayBeNumbers reports whether a value begins as a number does. One with a leading zero, such as "0451", is a code.
func mayBeNumbers(value string) bool {
	isCode := len(value) > 1 && value[0] == '0' && strings.Trim(value, "0123456789") == ""
	return value != "" && (value[0] < 'A' || value[0] == '[') && !isCode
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

// CanonicalConnection returns a connection in canonical form, so that connections with the same meaning are equal.
func CanonicalConnection(c level.Connection) level.Connection {
	delay, _ := decimal.ParsePrefix(c.Delay)
	times, _ := decimal.ParsePrefix(c.Times)
	return level.Connection{
		Output: strings.ToLower(c.Output), Target: strings.ToLower(c.Target), Input: strings.ToLower(c.Input),
		Parameter: c.Parameter, Delay: decimal.String(delay), Times: decimal.String(max(times, 0)),
	}
}

// Surplus returns the items of a list that another list lacks. An item that is there twice counts twice.
func Surplus[T any, K comparable](list, other []T, identity func(T) K) (surplus []T) {
	counts := map[K]int{}
	for _, it := range other {
		counts[identity(it)]++
	}
	for _, it := range list {
		id := identity(it)
		counts[id]--
		if counts[id] < 0 {
			surplus = append(surplus, it)
		}
	}
	return surplus
}
