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
func (s *ioSystem) findTargets(w *World, m *ioEvent) (found []*Entity) {
	target := strings.ToLower(m.target)
	if strings.HasPrefix(target, "!") {
		if e := m.specialTarget(w, target); e != nil {
			found = append(found, e)
		}
		return found
	}
	found = slices.Collect(findByName(w, target))
	if len(found) > 0 && !strings.Contains(target, "*") || target == "" {
		return found
	}
	var named, classed []*Entity
	for e := range w.After(sim.Worldspawn - 1) {
		s.searched++
		switch {
		case e.Helper:
		case isTargeted(e.TargetName.Text, target):
			named = append(named, e)
		case isTargeted(e.ClassName, target):
			classed = append(classed, e)
		}
	}
	found = named
	if len(named) == 0 {
		found = classed
	}
	slices.SortFunc(found, func(a, b *Entity) int { return sim.CompareAge(a.Handle(), b.Handle()) })
	return found
}

// isTargeted reports whether a name or class is what a target says. All that follows a "*" is ignored.
func isTargeted(text, target string) bool {
	if stem, _, isWild := strings.Cut(target, "*"); isWild {
		return text != "" && len(text) >= len(stem) && strings.EqualFold(text[:len(stem)], stem)
	}
	return text != "" && strings.EqualFold(text, target)
}

// specialTarget returns what a target with a "!" stands for, or nil.
func (m *ioEvent) specialTarget(w *World, target string) (e *Entity) {
	switch player := w.Player(); target {
	case "!self", "!caller":
		return w.Resolve(m.caller)
	case "!player", "!pvsplayer":
		return w.Resolve(player.Handle())
	case "!activator":
		e = m.activatorEntity(w)
	case "!picker":
		forward, _, _ := geom.Axes(player.Angles[1], player.Angles[0])
		eyes := player.Origin.Add(geom.Vec{2: classes.EyeHeight})
		e = w.Wrap(w.TraceLine(player, eyes, eyes.Add(forward.Mul(quake.ShotRange)), sim.TraceNormal).Entity)
	}
	if e == w.At(sim.Worldspawn) {
		return nil
	}
	return e
}
