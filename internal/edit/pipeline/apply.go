package pipeline

import (
	"errors"
	"fmt"
	"slices"

	"mappipe/internal/base/diag"
	"mappipe/internal/base/geom"
	"mappipe/internal/edit"
	"mappipe/internal/edit/assemble"
	"mappipe/internal/format/record"
	"mappipe/internal/level"
)

// applyEdits makes all the edits on one map.
func (p *Pipeline) applyEdits(m *level.Map) error {
	p.hasFittedCorners = false
	var matchedBy *filter
	var matches map[*level.Entity]bool
	for _, s := range p.options.Edits.steps {
		if err := s.checkInput(m); err != nil {
			return err
		}
		// An entity stays selected, whatever the edits make of it, until a step adds or removes entities in bulk.
		if s.isWholeMap {
			matchedBy = nil
		} else if s.filter != nil && s.filter != matchedBy {
			matchedBy = s.filter
			matches = p.match(m, s.filter)
		}
		isLeftOut := func(e *level.Entity) bool { return s.filter != nil && !matches[e] }
		found, err := p.applyStep(s, m, slices.DeleteFunc(slices.Clone(m.Entities), isLeftOut))
		if err != nil {
			return err
		}
		p.found[s] = p.found[s] || found
	}
	if p.hasFittedCorners {
		edit.KeepSealed(m, p.report.Warn)
	}
	return nil
}

// checkInput returns an error if a map lacks the brushes or the models that the step needs.
func (s *step) checkInput(m *level.Map) error {
	switch {
	case s.needsBrushes != "":
		return m.RequireSource(s.needsBrushes)
	case s.filter != nil && s.filter.predicate.NeedsModels():
		return m.RequireModels()
	}
	return nil
}

func (p *Pipeline) applyStep(s *step, m *level.Map, selected []*level.Entity) (found bool, err error) {
	if s.move != nil {
		return true, p.transform(m, selected, *s.move)
	}
	return s.apply(p, m, selected)
}

func (p *Pipeline) match(m *level.Map, f *filter) map[*level.Entity]bool {
	matcher := f.predicate.MatcherFor(m)
	matches := map[*level.Entity]bool{}
	for _, e := range m.Entities {
		if matcher.Match(record.EntityRecord(e)) {
			matches[e] = true
			p.found[f] = true
		}
	}
	return matches
}

// warnOfUnmatchedEdits names the filters and steps that have matched nothing in any map, which is most often a typo.
func (p *Pipeline) warnOfUnmatchedEdits(maps []*level.Map) {
	report := func(key any, message string) {
		switch {
		case p.found[key]:
			p.report.Found(key)
		case len(maps) == 1:
			p.report.WarnNotFound(key, diag.Errorf(maps[0].Pos(0), "%s", message))
		default:
			p.report.WarnNotFound(key, errors.New(message))
		}
	}
	for _, f := range p.options.Edits.filters {
		report(f, fmt.Sprintf("--where %s matches no entity", diag.Quote(f.text)))
	}
	for _, s := range p.options.Edits.steps {
		if s.notFound != "" && (s.filter == nil || p.found[s.filter]) {
			report(s, s.notFound)
		}
	}
}

func (p *Pipeline) remove(m *level.Map, selected []*level.Entity) (bool, error) {
	// The map's entities and the selected entities are both in file order.
	m.Entities = slices.DeleteFunc(m.Entities, func(e *level.Entity) bool {
		isSelected := len(selected) > 0 && selected[0] == e
		if isSelected {
			selected = selected[1:]
		}
		return isSelected
	})
	return true, nil
}

func (p *Pipeline) rename(m *level.Map, selected []*level.Entity, oldName, newName string) (bool, error) {
	mapClasses := p.catalog(m, true).For(m)
	if script := p.scripts[m]; script != nil {
		return script.Rename(m, mapClasses, selected, oldName, newName, p.report.Note, p.report.Warn)
	}
	return edit.Rename(m, mapClasses, selected, oldName, newName, p.report.Warn), nil
}

func (p *Pipeline) transform(m *level.Map, selected []*level.Entity, by geom.Affine) error {
	t := edit.Transform{
		Affine:   by,
		AsPoints: !p.options.FitCorners,
		Catalog:  p.catalog(m, p.options.Edits.renames),
		Warn:     p.report.Warn,
	}
	mayBeCorner := func(e *level.Entity) bool { return edit.MayHaveCornerOrigin(m.Game, e) }
	p.hasFittedCorners = p.hasFittedCorners || t.FitsCorners() && slices.ContainsFunc(selected, mayBeCorner)
	// An external map that becomes an entity is expanded first, and then transformed like any other entity.
	before := map[*level.Entity]bool{}
	after := map[*level.Entity]bool{}
	for _, e := range selected {
		switch class := e.Value(level.ExternalClassname); {
		case t.CanPlace(m, e):
		case class != "" && class != "worldspawn":
			before[e] = true
		default:
			after[e] = true
		}
	}
	if err := p.expandMoved(m, before, nil); err != nil {
		return err
	}
	for e := range before {
		// The origin of 0 0 0 stands for none, and must not move.
		edit.Unset(m, e, "origin")
	}
	if !p.willConvert && !p.isMixed[m] && len(after) == 0 {
		t.Losses = &p.losses
	}
	if err := t.Apply(m, slices.DeleteFunc(selected, func(e *level.Entity) bool { return after[e] })); err != nil {
		return err
	}
	return p.expandMoved(m, after, &by)
}

// expandMoved expands the external maps and instances whose keys cannot state a transform. Then may be nil.
func (p *Pipeline) expandMoved(m *level.Map, picked map[*level.Entity]bool, then *geom.Affine) error {
	if len(picked) == 0 {
		return nil
	}
	first := m.Entities[slices.IndexFunc(m.Entities, func(e *level.Entity) bool { return picked[e] })]
	note := diag.Errorf(m.Pos(first.Line), "expanded %s, whose keys cannot state this move",
		diag.Count(len(picked), "external map or instance", "external maps or instances"))
	expander := p.newExpander(m)
	expander.Picks = func(e *level.Entity) bool { return picked[e] }
	expander.Then = then
	expander.AsCompiled = true
	if _, err := p.runExpander(expander, m); err != nil {
		if failure, isPlaced := errors.AsType[*diag.Error](err); isPlaced {
			failure.Notes = append(failure.Notes, "its keys cannot state this move, so it has to be expanded")
		}
		return err
	}
	p.report.Note(note)
	return nil
}

func (p *Pipeline) repair(m *level.Map, selected []*level.Entity) (bool, error) {
	for _, e := range selected {
		edit.Repair(m, e, p.report.Note, p.report.Warn)
	}
	return true, nil
}

func (p *Pipeline) expand(m *level.Map, _ []*level.Entity) (bool, error) {
	return p.runExpander(p.newExpander(m), m)
}

// ExpandAsCompiled returns a copy of a map in which the external maps are expanded as a compiler would, or else the map
// itself. Those in the layers that are omitted from export are left out.
func (p *Pipeline) ExpandAsCompiled(m *level.Map) (*level.Map, error) {
	if !slices.ContainsFunc(m.Entities, (*level.Entity).IsIncluder) {
		return m, nil
	}
	expander := p.newExpander(m)
	expander.AsCompiled = true
	expander.AsPoints = true
	expanded := m.Exported().Clone()
	_, err := expander.Expand(expanded)
	return expanded, err
}

func (p *Pipeline) newExpander(m *level.Map) *assemble.Expander {
	return &assemble.Expander{
		Catalog:  p.catalog(m, p.options.Edits.renames),
		Read:     p.options.ReadMap,
		Losses:   &p.losses,
		Warn:     p.report.Warn,
		AsPoints: !p.options.FitCorners,
	}
}

func (p *Pipeline) runExpander(expander *assemble.Expander, m *level.Map) (bool, error) {
	found, err := expander.Expand(m)
	p.hasFittedCorners = p.hasFittedCorners || expander.HasFittedCorners
	p.isMixed[m] = p.isMixed[m] || found
	return found, err
}

func (p *Pipeline) flatten(m *level.Map, _ []*level.Entity) (bool, error) {
	assemble.Flatten(m, p.report.Warn)
	return true, nil
}
