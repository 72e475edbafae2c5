package source

import (
	"slices"
	"strings"

	"mappipe/internal/base/geom"
	"mappipe/internal/level/classes"
	"mappipe/internal/sim"
	"mappipe/internal/sim/quake"
)

func foldedName(e *sim.Entity) string { return strings.ToLower(e.TargetName.Text) }

// findTargets returns the entities that an event's target stands for now, oldest first.
func (s *ioSystem) findTargets(w *World, event *ioEvent) (found []*Entity) {
	target := classes.ParseSourceTarget(strings.ToLower(event.target))
	if target.Special != classes.NotSpecial {
		if e := event.specialTarget(w, target.Special); e != nil {
			found = append(found, e)
		}
		return found
	}
	if event.target == "" {
		return nil
	}
	var ofClass []*Entity
	byName := func(t classes.SourceTarget) bool {
		if !t.IsWildcard {
			found = slices.Collect(findByName(w, t.Stem))
		}
		if len(found) == 0 {
			found, ofClass = s.scan(w, t)
		}
		return len(found) > 0
	}
	target.Search(byName, func(classes.SourceTarget) { found = ofClass })
	slices.SortFunc(found, func(a, b *Entity) int { return sim.CompareAge(a.Handle(), b.Handle()) })
	return found
}

// scan looks through all entities once, and returns the entities whose targetname a target matches, and the
// entities whose classname it matches.
func (s *ioSystem) scan(w *World, target classes.SourceTarget) (named, ofClass []*Entity) {
	for e := range w.After(sim.Worldspawn - 1) {
		s.searched++
		switch {
		case e.Helper:
		case target.Matches(e.TargetName.Text):
			named = append(named, e)
		case target.Matches(e.ClassName):
			ofClass = append(ofClass, e)
		}
	}
	return named, ofClass
}

// specialTarget returns the entity that a target with a "!" stands for, or nil.
func (event *ioEvent) specialTarget(w *World, special classes.SpecialTarget) (e *Entity) {
	player := w.Player()
	switch special {
	case classes.TargetCaller:
		return w.Resolve(event.caller)
	case classes.TargetPlayer:
		return w.Resolve(player.Handle())
	case classes.TargetActivator:
		e = event.activatorEntity(w)
	case classes.TargetPicker:
		forward, _, _ := geom.Axes(player.Angles[1], player.Angles[0])
		eyes := player.Origin.Add(geom.Vec{2: classes.EyeHeight})
		e = w.Wrap(w.TraceLine(player, eyes, eyes.Add(forward.Mul(quake.ShotRange)), sim.TraceNormal).Entity)
	}
	if e == w.At(sim.Worldspawn) {
		return nil
	}
	return e
}
