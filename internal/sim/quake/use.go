package quake

import (
	"slices"
	"strings"

	"mappipe/internal/format/record"
	"mappipe/internal/sim"
)

const (
	// maxUses ends a firing that never loops, but doubles at every step.
	maxUses = 200_000
	// maxNamedInLoop is how many of a loop's entities an error message names.
	maxNamedInLoop = 12
)

// useLog follows the uses of one batch, so that a firing with no end can be stopped and explained.
type useLog struct {
	batch  int // the [sim.World.Batch] that count and latest are about
	count  int
	latest [maxNamedInLoop]sim.Ref // a ring of the entities that were used last
	stack  []sim.Ref               // the entities whose uses are under way, outermost first
}

// currentUses returns the log of uses, and resets its count if a new batch has begun.
func (w *World) currentUses() *useLog {
	if w.uses.batch != w.Batch() {
		w.uses.batch = w.Batch()
		w.uses.count = 0
	}
	return &w.uses
}

// Fire uses every entity of a targetname.
func (g *Game) Fire(name string) {
	w := g.BeginCommand()
	for e := range w.FindByName(name) {
		w.Activator = sim.Player
		w.Use(e, w.Player())
	}
}

// Use uses one entity, as a firing of its name would.
func (g *Game) Use(e *sim.Entity) {
	w := g.BeginCommand()
	w.Use(w.Wrap(e), w.Player())
}

// Use tells a receiver that its name has been fired.
func (w *World) Use(receiver, sender *Entity) {
	w.BeginCause(receiver, record.EventUse).By = sender.Who()
	defer w.EndCause()
	uses := w.currentUses()
	uses.latest[uses.count%maxNamedInLoop] = receiver.Ref
	wasGone := receiver.Gone
	w.Notify(receiver, SignalUsed)
	// The search for the receiver may have passed the tick's limit.
	w.CountChecks(receiver, 0)
	uses.count++
	switch {
	case receiver.Use == nil, receiver.Gone && !wasGone:
	case int(receiver.useDepth) >= w.Engine.Limits().Calls, receiver.useDepth > 0 && uses.count > maxUses:
		w.Fail(receiver, "this loop fires for ever in one tick, and would crash the game: %s; a delay would break it",
			w.loopThrough(receiver))
	case uses.count > maxUses:
		w.Fail(sender, "%s is part of a firing that multiplies: over the limit of %d uses in one tick", sender, maxUses)
	default:
		uses.stack = append(uses.stack, receiver.Ref)
		receiver.useDepth++
		receiver.Use(w, receiver, sender)
		receiver.useDepth--
		uses.stack = uses.stack[:len(uses.stack)-1]
	}
}

// Backtrace names the entities that have just been used, if any.
func (g *Game) Backtrace() string {
	uses := g.w.currentUses()
	latest := uses.latest[:min(uses.count, maxNamedInLoop)]
	var names []string
	for _, ref := range slices.Compact(slices.Sorted(slices.Values(latest))) {
		names = append(names, g.w.At(ref).String())
	}
	if names == nil {
		return ""
	}
	return "; the last to be used were " + strings.Join(names, ", ")
}

// loopThrough lists the entities from an entity's previous use to its present use.
func (w *World) loopThrough(e *Entity) string {
	names := []string{e.String()}
	for _, ref := range slices.Backward(w.uses.stack) {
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
