package solve

import (
	"cmp"
	"slices"
	"strings"

	"mappipe/internal/analysis/finding"
	"mappipe/internal/analysis/nav"
	"mappipe/internal/analysis/wiring"
	"mappipe/internal/base/geom"
	"mappipe/internal/format/record"
	"mappipe/internal/sim"
)

// This file makes the finding for a soft-lock.

// report makes a trap's finding, if its way in replays, in place of any that is for the same cause.
func (x *explorer) report(t *trap) {
	var lines []string
	for _, command := range t.run.Commands() {
		lines = append(lines, command.String())
	}
	// A last moment in the trap lets a picture of the run show the player there.
	const lastLine, near = "wait 1", 96
	lines = append(lines, lastLine)
	w, _, ok := x.replay(strings.Join(lines, "\n"))
	if !ok || w.Player().Origin.Sub(t.run.World.Player().Origin).Len() > near {
		return
	}
	entity := cmp.Or(x.blamed(t), x.world())
	f := finding.New(x.graph, entity, finding.SoftLock, x.mode, x.sentence(t))
	if !t.isProved {
		f.Severity = record.Warning
	}
	f.At = new(roundVec(t.run.World.Player().Origin))
	f.Play = lines
	f.Path = x.wayIn(t)
	f.Entry = record.ByWalking
	if t.how.isLeap {
		f.Entry = record.ByLeaping
	}
	region := t.terrain.navGraph.Cover(t.nodes, record.MaxRegionBoxes)
	for _, box := range region {
		f.Region = append(f.Region, [...]geom.Vec{roundVec(box.Min), roundVec(box.Max)})
	}
	t.finding = f
	t.isIgnored = x.isIgnored(t, entity, region)
	// Only what tells causes apart is kept, so that the states can be freed.
	t.suspect = &suspect{station: &station{key: t.key}, how: t.how, history: t.history}
	t.nodes = nil
	x.traps = append(slices.DeleteFunc(x.traps, func(old *trap) bool { return x.hasSameCause(old, t) }), t)
}

// wayIn returns the line along which the player gets from the station before a trap into the trap.
func (x *explorer) wayIn(t *trap) (points []geom.Vec) {
	const stride = 64 // map units
	w := x.start.Clone()
	for _, command := range t.run.Commands() {
		// The commands have been replayed.
		_ = command.Do(w)
		w.TakeEvents()
		at := roundVec(w.Player().Origin)
		if w.Ticks() >= t.from.run.World.Ticks() && (len(points) == 0 || at.Sub(points[len(points)-1]).Len() > stride) {
			points = append(points, at)
		}
	}
	if end := roundVec(w.Player().Origin); len(points) > 0 && end != points[len(points)-1] {
		points = append(points, end)
	}
	if len(points) < 2 {
		return nil
	}
	return points
}

// isIgnored reports whether the rule is silenced on an entity that a trap's finding names. Where the finding is about
// the world, a point entity in its region can silence it too.
func (x *explorer) isIgnored(t *trap, about *wiring.Node, region []geom.Box) bool {
	named := append([]*wiring.Node{about, t.obstacle}, t.lost...)
	if t.how.action != nil {
		named = append(named, t.how.action.entity)
	}
	for _, entity := range x.graph.Nodes {
		if !finding.IsIgnored(entity.Entity, finding.SoftLock) {
			continue
		}
		origin, isPoint := entity.Lookup("origin")
		isNear := func(box geom.Box) bool {
			return nav.ExpandByPlayer(geom.BoxAround(sim.ParseVector(origin))).Touches(box)
		}
		if slices.Contains(named, entity) || about == x.world() && isPoint && slices.ContainsFunc(region, isNear) {
			return true
		}
	}
	return false
}

// compareTraps puts first the traps that a player meets by walking, then those that are proved, and then the nearest.
func compareTraps(a, b *trap) int {
	order := func(isLater bool) int {
		if isLater {
			return 1
		}
		return 0
	}
	return cmp.Or(order(a.how.isLeap)-order(b.how.isLeap), order(!a.isProved)-order(!b.isProved), a.ticks-b.ticks)
}
