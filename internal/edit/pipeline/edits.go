package pipeline

import (
	"fmt"
	"slices"

	"mappipe/internal/base/diag"
	"mappipe/internal/base/geom"
	"mappipe/internal/edit"
	"mappipe/internal/edit/query"
	"mappipe/internal/level"
)

// Edits is a list of edits, in the order in which they are added. The zero value is empty.
// [Edits.Compile] ends the list. After that, several pipelines may share it at the same time.
type Edits struct {
	steps       []*step
	filters     []*filter
	isAmbiguous bool
	renames     bool
}

// filter is one --where: a predicate that selects the entities for some steps.
type filter struct {
	text        string
	predicate   *query.Predicate
	stepsBefore int
}

// applyFunc makes an edit on the selected entities of a map, and reports whether it found anything to work on.
type applyFunc func(p *Pipeline, m *level.Map, selected []*level.Entity) (found bool, err error)

// step is one edit. It has either apply or move.
type step struct {
	apply applyFunc
	move  *geom.Affine
	// filter is nil if all entities are selected.
	filter *filter
	// isWholeMap tells that the step works on the whole map, whatever is selected.
	isWholeMap bool
	// needsBrushes is the flag of a step that cannot work on a compiled level, or "".
	needsBrushes string
	// notFound, if set, is the warning for when the step finds nothing in any map.
	notFound string
}

// Where makes the later edits apply only to the entities that match a predicate in mapgrep's language.
// If the list has only one filter, it holds for the earlier edits too.
func (ed *Edits) Where(predicate string) {
	ed.filters = append(ed.filters, &filter{text: predicate, stepsBefore: len(ed.steps)})
}

// Set adds an edit that gives a key a value.
func (ed *Edits) Set(key, value string) {
	ed.addForEach(func(m *level.Map, e *level.Entity) { edit.Set(m, e, key, value) })
}

// Unset adds an edit that removes a key.
func (ed *Edits) Unset(key string) {
	ed.addForEach(func(m *level.Map, e *level.Entity) { edit.Unset(m, e, key) })
}

// RenameKey adds an edit that gives a key another name.
func (ed *Edits) RenameKey(oldKey, newKey string) {
	ed.add(step{
		notFound: "--rename-key found no key " + diag.Quote(oldKey),
		apply: func(_ *Pipeline, m *level.Map, selected []*level.Entity) (found bool, _ error) {
			for _, e := range selected {
				hasKey, err := edit.RenameKey(m, e, oldKey, newKey)
				if err != nil {
					return found, err
				}
				found = found || hasKey
			}
			return found, nil
		},
	})
}

// SetFlags adds an edit that sets the spawnflags of a mask.
func (ed *Edits) SetFlags(mask uint32) {
	ed.addForEach(func(m *level.Map, e *level.Entity) { edit.ChangeFlags(m, e, mask, 0) })
}

// ClearFlags adds an edit that clears the spawnflags of a mask.
func (ed *Edits) ClearFlags(mask uint32) {
	ed.addForEach(func(m *level.Map, e *level.Entity) { edit.ChangeFlags(m, e, 0, mask) })
}

// Delete adds an edit that removes the entities.
func (ed *Edits) Delete() { ed.add(step{apply: (*Pipeline).remove}) }

// Rename adds an edit that changes a name, every link to it, and its uses in the map's script.
func (ed *Edits) Rename(oldName, newName string) {
	ed.renames = true
	ed.add(step{
		notFound: "--rename found no name " + diag.Quote(oldName),
		apply: func(p *Pipeline, m *level.Map, selected []*level.Entity) (bool, error) {
			return p.rename(m, selected, oldName, newName)
		},
	})
}

// Retexture adds an edit that replaces the textures that match a glob.
func (ed *Edits) Retexture(glob, texture string) error {
	retexturing, err := edit.NewRetexturing(glob, texture)
	if err != nil {
		return err
	}
	ed.add(step{
		needsBrushes: "--retexture",
		notFound:     "--retexture found no texture " + diag.Quote(glob),
		apply: func(_ *Pipeline, _ *level.Map, selected []*level.Entity) (found bool, _ error) {
			for _, e := range selected {
				found = retexturing.Apply(e) || found
			}
			return found, nil
		},
	})
	return nil
}

// Move adds an edit that transforms the entities, with their textures locked.
func (ed *Edits) Move(by geom.Affine) { ed.add(step{move: &by}) }

// Repair adds an edit that turns the faces that are wound inward, and removes redundant faces.
func (ed *Edits) Repair() { ed.add(step{apply: (*Pipeline).repair, needsBrushes: "--repair"}) }

// Expand adds an edit that replaces each misc_external_map and func_instance with the map that it names.
func (ed *Edits) Expand() {
	ed.add(step{apply: (*Pipeline).expand, isWholeMap: true, needsBrushes: "--expand"})
}

// Flatten adds an edit that folds groups and layers into the world.
func (ed *Edits) Flatten() {
	ed.add(step{apply: (*Pipeline).flatten, isWholeMap: true, needsBrushes: "--flatten"})
}

func (ed *Edits) add(s step) {
	if n := len(ed.filters); n > 0 {
		s.filter = ed.filters[n-1]
	}
	ed.steps = append(ed.steps, &s)
}

// addForEach adds a step that changes the entities one by one.
func (ed *Edits) addForEach(change func(*level.Map, *level.Entity)) {
	ed.add(step{apply: func(_ *Pipeline, m *level.Map, selected []*level.Entity) (bool, error) {
		for _, e := range selected {
			change(m, e)
		}
		return true, nil
	}})
}

// Compile ends the list: it compiles the filters, gives each step its filter, and merges the moves.
func (ed *Edits) Compile() (err error) {
	if len(ed.filters) == 1 {
		only := ed.filters[0]
		before, after := ed.steps[:only.stepsBefore], ed.steps[only.stepsBefore:]
		usesFilter := func(s *step) bool { return !s.isWholeMap }
		ed.isAmbiguous = slices.ContainsFunc(before, usesFilter) && slices.ContainsFunc(after, usesFilter)
		for _, s := range ed.steps {
			s.filter = only
		}
	}
	for _, f := range ed.filters {
		f.predicate, err = query.Compile([]string{f.text}, false)
		if err != nil {
			return err
		}
		if !slices.ContainsFunc(ed.steps, func(s *step) bool { return s.filter == f && !s.isWholeMap }) {
			return fmt.Errorf("--where %s has no edit to pick entities for; mapgrep keeps the entities that match",
				diag.Quote(f.text))
		}
	}
	ed.mergeMoves()
	return nil
}

// mergeMoves makes one move of consecutive moves with the same filter, so that nothing is rounded or skewed in between.
func (ed *Edits) mergeMoves() {
	for i := len(ed.steps) - 1; i > 0; i-- {
		first, next := ed.steps[i-1], ed.steps[i]
		if first.move != nil && next.move != nil && first.filter == next.filter {
			*first.move = first.move.Then(*next.move)
			ed.steps = slices.Delete(ed.steps, i, i+1)
		}
	}
}

// IsEmpty reports whether the list has no edits.
func (ed *Edits) IsEmpty() bool { return len(ed.steps) == 0 }

// Renames reports whether any edit changes a name.
func (ed *Edits) Renames() bool { return ed.renames }

// IsAmbiguous reports whether a compiled list has only one filter, which stands between edits. The user may not
// expect such a filter to hold for the edits before it.
func (ed *Edits) IsAmbiguous() bool { return ed.isAmbiguous }
