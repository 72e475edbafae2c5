package sim

import (
	"slices"
	"strings"
)

const (
	// maxNesting is how often an entity may be used from within its own use. The
	// real game's call stack holds 32 calls, so it has crashed by then.
	maxNesting = 32
	// maxUses ends a firing that never loops, but doubles at every step.
	maxUses = 200_000
	// mostNamed is how many of a loop's entities a message names.
	mostNamed = 12
)

// Use tells a receiver that its name has been fired.
func (w *World) Use(receiver, sender *Entity) {
	w.Emit(receiver, "use").By = sender.Who()
	switch w.uses++; {
	case receiver.Use == nil:
	case receiver.nesting >= maxNesting:
		w.fail(receiver, "this loop fires for ever in one tick, and would crash the game: %s; a delay would break it", w.loopThrough(receiver))
	case w.uses > maxUses:
		w.fail(sender, "%s is part of a firing that multiplies: over %d uses in one tick", sender, maxUses)
	default:
		w.using = append(w.using, receiver.Ref)
		receiver.nesting++
		receiver.Use(w, receiver, sender)
		receiver.nesting--
		w.using = w.using[:len(w.using)-1]
	}
}

// loopThrough lists the uses from the last one of an entity to this one.
func (w *World) loopThrough(e *Entity) string {
	names := []string{e.String()}
	for _, ref := range slices.Backward(w.using) {
		if names = append(names, w.At(ref).String()); ref == e.Ref {
			break
		}
	}
	slices.Reverse(names)
	if len(names) > mostNamed {
		names = append(names[:mostNamed], "...")
	}
	return strings.Join(names, " -> ")
}
