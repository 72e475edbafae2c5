package diff

import (
	"fmt"
	"strings"
	"sync"

	"mappipe/internal/base/diag"
	"mappipe/internal/base/geom"
	"mappipe/internal/edit/match"
	"mappipe/internal/format/mapfile"
	"mappipe/internal/format/record"
	"mappipe/internal/level"
)

// keyLines returns a function that gives the line of each of an entity's keys, or 0.
func keyLines(e *match.Entity) func(match.Key) int {
	lines := sync.OnceValue(func() map[string]int { return mapfile.KeyLines(e.Entity) })
	return func(k match.Key) int { return lines()[k.Key] }
}

// quote is [diag.Quote] for a value that is shown whole, since any part of it may be what has changed.
func quote(value string) string { return `"` + diag.Escape(value) + `"` }

func nameOf(k match.Key) string { return k.Name }

// keyChanges lists the changes to an entity's keys. It leaves out those that have only followed the entity's move.
func (c comparison) keyChanges(before, after *match.Entity, isMove bool, by geom.Vec) (changes []record.Change) {
	isContained := before.Container != nil && after.Container != nil
	staysInContainer := isContained && c.newEntity(before.Container) == after.Container
	isLoose := before.Container == nil && after.Container == nil
	if before.Fingerprint() == after.Fingerprint() && (staysInContainer || isLoose) {
		return nil
	}
	oldKeys := before.Keys()
	newKeys := after.Keys()
	lineBefore := keyLines(before)
	lineAfter := keyLines(after)
	note := func(change record.Change, k match.Key, old, value *string) {
		change.Key = k.Key
		change.Old = old
		change.New = value
		changes = append(changes, change)
	}
	for _, k := range match.Surplus(oldKeys, newKeys, nameOf) {
		note(newChange(before, Removed, "key", lineBefore(k), "%s %s", quote(k.Key), quote(k.Value)), k, &k.Value, nil)
	}
	newByName := map[string]match.Key{}
	for _, k := range newKeys {
		newByName[k.Name] = k
	}
	for _, old := range oldKeys {
		k, isKept := newByName[old.Name]
		isSame := old.Canonical == k.Canonical
		switch {
		case level.IsMembershipKey(k.Name):
			isSame = staysInContainer || isLoose
		case k.Name == level.KeyLinkedMatrix && isMove:
			isSame = true
		case k.Name == "origin" && isMove:
			from, _ := level.ParseVector(old.Value)
			to, _ := level.ParseVector(k.Value)
			isSame = isSame || match.IsNear(from.Add(by), to)
		}
		if isKept && !isSame {
			detail := fmt.Sprintf("from %s to %s", quote(old.Value), quote(k.Value))
			note(newChange(after, Changed, "key", lineAfter(k), "%s %s", quote(k.Key), detail), k, &old.Value, &k.Value)
		}
	}
	for _, k := range match.Surplus(newKeys, oldKeys, nameOf) {
		note(newChange(after, Added, "key", lineAfter(k), "%s %s", quote(k.Key), quote(k.Value)), k, nil, &k.Value)
	}
	return changes
}

func connectionChanges(before, after *match.Entity) (changes []record.Change) {
	note := func(e *match.Entity, change string, c level.Connection) *string {
		value := strings.Join([]string{c.Target, c.Input, c.Parameter, c.Delay, c.Times}, ",")
		changes = append(changes,
			newChange(e, change, "connection", c.Line, "the connection %s %s", quote(c.Output), quote(value)))
		changes[len(changes)-1].Key = c.Output
		return &value
	}
	for _, c := range match.Surplus(before.Connections, after.Connections, match.CanonicalConnection) {
		value := note(before, Removed, c)
		changes[len(changes)-1].Old = value
	}
	for _, c := range match.Surplus(after.Connections, before.Connections, match.CanonicalConnection) {
		value := note(after, Added, c)
		changes[len(changes)-1].New = value
	}
	return changes
}
