package sim

import (
	"slices"
	"strings"

	"mappipe/internal/format/record"
)

const (
	// maxUses ends a firing that never loops, but doubles at every step.
	maxUses = 200_000
	// maxNamedInLoop is how many of a loop's entities a message names.
	maxNamedInLoop = 12
)

// Use tells a receiver that its name has been fired.
func (w *World) Use(receiver, sender *Entity) {
	w.BeginCause(receiver, record.EventUse).By = sender.Who()
	defer w.EndCause()
	w.latest[w.uses%maxNamedInLoop] = receiver.Ref
	wasGone := receiver.Gone
	w.notice(receiver, Used)
	w.enforceCheckLimit(receiver)
	w.epoch++
	w.uses++
	switch {
	case receiver.Use == nil, receiver.Gone && !wasGone:
	case receiver.nesting >= w.Engine.Limits().Calls, receiver.nesting > 0 && w.uses > maxUses:
		w.Fail(receiver, "this loop fires for ever in one tick, and would crash the game: %s; a delay would break it", w.loopThrough(receiver))
	case w.uses > maxUses:
		w.Fail(sender, "%s is part of a firing that multiplies: over the limit of %d uses in one tick", sender, maxUses)
	default:
		w.using = append(w.using, receiver.Ref)
		receiver.nesting++
		receiver.Use(w, receiver, sender)
		receiver.nesting--
		w.using = w.using[:len(w.using)-1]
	}
}

// lastUsed ends a message with the entities that have just been used, if any.
func (w *World) lastUsed() string {
	var names []string
	for _, ref := range slices.Compact(slices.Sorted(slices.Values(w.latest[:min(w.uses, maxNamedInLoop)]))) {
		names = append(names, w.At(ref).String())
	}
	if names == nil {
		return ""
	}
	return "; the last to be used were " + strings.Join(names, ", ")
}

// loopThrough lists the uses from the last one of an entity to this one.
func (w *World) loopThrough(e *Entity) string {
	names := []string{e.String()}
	for _, ref := range slices.Backward(w.using) {
		names = append(names, w.At(ref).String())
		if ref == e.Ref {
			break
		}
	}
	slices.Reverse(names)
	if len(names) > maxNamedInLoop {
		names = append(names[:maxNamedInLoop], "...")
	}
	return strings.Join(names, " -> ")
}
