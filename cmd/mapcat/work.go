package main

import (
	"errors"
	"fmt"
	"slices"

	"mappipe/internal/base/diag"
	"mappipe/internal/base/geom"
	"mappipe/internal/cli"
	"mappipe/internal/edit"
	"mappipe/internal/edit/assemble"
	"mappipe/internal/format/asset"
	"mappipe/internal/format/dialect"
	"mappipe/internal/format/limit"
	"mappipe/internal/format/record"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
)

// editJob is the state of one job.
type editJob struct {
	*options
	job    *cli.Job
	losses dialect.Losses
	// converts tells that the maps will be brought to a dialect, so that an edit may give faces axes.
	converts bool
	// mixed holds the maps into which others have been put.
	mixed map[*level.Map]bool
	// found holds the steps and the predicates that have found something.
	found     map[any]bool
	libraries map[*level.Map]*asset.Library
	catalogs  map[*level.Map]*classes.Catalog
	scripts   map[*level.Map]*mapScript // read only if a name is to change
	// hasFitted tells that the edits of the present map may have moved a corner into the void.
	hasFitted bool
	// held counts the maps that are needed at the same time.
	held limit.Counter
}

func newEditJob(o *options, job *cli.Job) *editJob {
	return &editJob{
		options: o, job: job, mixed: map[*level.Map]bool{}, found: map[any]bool{},
		libraries: map[*level.Map]*asset.Library{}, catalogs: map[*level.Map]*classes.Catalog{}, scripts: map[*level.Map]*mapScript{},
	}
}

// catalogFor returns the classes of a map. That its definitions cannot be had is worth a warning only if names are to change.
func (w *editJob) catalogFor(m *level.Map, changesNames bool) *classes.Catalog {
	if w.catalogs[m] == nil {
		w.catalogs[m] = w.definitions.CatalogFor(m, func(err error) {
			if changesNames {
				w.job.Warn(err)
			}
		})
	}
	return w.catalogs[m]
}

// hold refuses a map that passes the limits of one map together with the maps that are held already.
func (w *editJob) hold(m *level.Map) error {
	if err := w.held.AddEntities(m.Entities...); err != nil {
		return diag.Errorf(m.Pos(0), "with those before it the map has %v", err)
	}
	return nil
}

func (w *editJob) imageSize(m *level.Map, texture string) (size [2]float64, found bool) {
	if w.libraries[m] == nil {
		w.libraries[m] = w.textures.NewLibrary(m, w.job.Warn)
	}
	return w.libraries[m].Size(texture)
}

// edit makes all the edits on one map.
func (w *editJob) edit(m *level.Map) error {
	w.hasFitted = false
	var pickedBy *filter
	var matches map[*level.Entity]bool
	for _, s := range w.steps {
		// What is picked stays picked, whatever the edits make of it, until entities come or go in bulk.
		if s.isWhole {
			pickedBy = nil
		} else if s.where != nil && s.where != pickedBy {
			pickedBy, matches = s.where, w.pick(m, s.where)
		}
		picked := slices.DeleteFunc(slices.Clone(m.Entities), func(e *level.Entity) bool { return s.where != nil && !matches[e] })
		found, err := s.apply(w, m, picked)
		if err != nil {
			return err
		}
		w.found[s] = w.found[s] || found
	}
	if w.hasFitted {
		edit.KeepSealed(m, w.job.Warn)
	}
	return nil
}

func (w *editJob) pick(m *level.Map, by *filter) map[*level.Entity]bool {
	matcher := by.predicate.MatcherFor(m)
	matches := map[*level.Entity]bool{}
	for _, e := range m.Entities {
		if matcher.Match(record.EntityRecord(e)) {
			matches[e], w.found[by] = true, true
		}
	}
	return matches
}

// warnOfUnmatchedEdits names what has found nothing in any map, which is most often a slip.
func (w *editJob) warnOfUnmatchedEdits(maps []*level.Map) {
	report := func(sought any, message string) {
		switch {
		case w.found[sought]:
			w.job.Found(sought)
		case len(maps) == 1:
			w.job.WarnNotFound(sought, diag.Errorf(maps[0].Pos(0), "%s", message))
		default:
			w.job.WarnNotFound(sought, errors.New(message))
		}
	}
	for _, by := range w.filters {
		report(by, fmt.Sprintf("--where %s matches no entity", diag.Quote(by.text)))
	}
	for _, s := range w.steps {
		if s.notFound != "" && (s.where == nil || w.found[s.where]) {
			report(s, s.notFound)
		}
	}
}

func (w *editJob) remove(m *level.Map, picked []*level.Entity) (bool, error) {
	// Both are in file order.
	m.Entities = slices.DeleteFunc(m.Entities, func(e *level.Entity) bool {
		isPicked := len(picked) > 0 && picked[0] == e
		if isPicked {
			picked = picked[1:]
		}
		return isPicked
	})
	return true, nil
}

func (w *editJob) transform(m *level.Map, picked []*level.Entity, by geom.Affine) error {
	t := edit.Transform{Affine: by, AsPoints: !w.fitCorners, Warn: w.job.Warn}
	w.hasFitted = w.hasFitted || t.FitsCorners() && slices.ContainsFunc(picked, func(e *level.Entity) bool { return edit.MayHaveCornerOrigin(m.Game, e) })
	if !w.converts && !w.mixed[m] {
		t.Losses = &w.losses
	}
	return t.Apply(m, picked)
}

func (w *editJob) repair(m *level.Map, picked []*level.Entity) (bool, error) {
	for _, e := range picked {
		edit.Repair(m, e, w.job.Note, w.job.Warn)
	}
	return true, nil
}

func (w *editJob) expand(m *level.Map, _ []*level.Entity) (bool, error) {
	x := assemble.Expander{Catalog: w.catalogFor(m, w.renames), Read: cli.ReadMap, Losses: &w.losses, Warn: w.job.Warn, AsPoints: !w.fitCorners}
	found, err := x.Expand(m)
	w.hasFitted = w.hasFitted || x.HasFittedCorners
	w.mixed[m] = w.mixed[m] || found
	return found, err
}

func (w *editJob) flatten(m *level.Map, _ []*level.Entity) (bool, error) {
	assemble.Flatten(m, w.job.Warn)
	return true, nil
}

// acceptLosses reports what could not be kept, and whether to go on.
func (w *editJob) acceptLosses() (accepted bool) {
	accepted = true
	for _, loss := range w.losses {
		if w.lossy || loss.IsEditorState() {
			w.job.Warn(loss.Warning())
		} else {
			w.job.Fail(loss.Refusal())
			accepted = false
		}
	}
	return accepted
}
