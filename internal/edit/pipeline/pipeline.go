// Package pipeline runs mapcat's edits on maps, and converts the maps for the output.
//
// A list of [Edits] and some maps go in, and the maps are changed in place. [Pipeline.Convert] makes the edits on each
// map in order, resolves the clashes between maps that will be joined, and converts the faces to the output's dialect.
// The caller then writes the result. Whatever the output cannot hold is reported, and is never dropped in silence.
//
// The package opens no map itself. Its messages name mapcat's flags.
package pipeline

import (
	"mappipe/internal/base/diag"
	"mappipe/internal/edit"
	"mappipe/internal/format/asset"
	"mappipe/internal/format/dialect"
	"mappipe/internal/format/limit"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
)

// Options says what a pipeline does to its maps.
type Options struct {
	// Edits must have been compiled.
	Edits Edits
	// Dialect is the dialect to convert the faces to, or nil to keep them as they are where that is possible.
	Dialect *dialect.Dialect
	// Lossy makes it a warning, and not an error, that the output cannot hold something.
	Lossy bool
	// KeepApart changes the names and light styles that a map shares with an earlier map.
	KeepApart bool
	// FitCorners keeps item boxes and trains, whose origin is a corner, in place in a turn or a mirror.
	FitCorners bool

	// Textures returns a map's textures, whose sizes are needed to convert a texture matrix.
	Textures func(m *level.Map, warn func(error)) *asset.Library
	// Catalog returns a map's classes.
	Catalog func(m *level.Map, warn func(error)) *classes.Catalog
	// ReadMap reads the map that a misc_external_map or a func_instance names.
	ReadMap func(path string) (*level.Map, error)
}

// Reporter takes a pipeline's messages.
type Reporter interface {
	// Note is told of a change that was made.
	Note(error)
	Warn(error)
	// Fail is told of each loss that stops the conversion.
	Fail(error)
	// Found and WarnNotFound tell whether a filter or an edit has matched anything. Pipelines that share their edits
	// use the same keys.
	Found(key any)
	WarnNotFound(key any, warning error)
}

// Pipeline edits and converts the maps that go to one output.
type Pipeline struct {
	options Options
	report  Reporter
	losses  dialect.Losses
	// willConvert tells that the maps will be converted to a dialect, so a move may give their faces texture axes.
	willConvert bool
	// isMixed holds the maps into which other maps have been expanded.
	isMixed map[*level.Map]bool
	// found holds the steps and the filters that have matched something.
	found     map[any]bool
	libraries map[*level.Map]*asset.Library
	catalogs  map[*level.Map]*classes.Catalog
	scripts   map[*level.Map]*Script
	// hasFittedCorners tells that the edits of the current map may have moved a corner origin into the void.
	hasFittedCorners bool
	// held counts the maps that are in memory at the same time.
	held limit.Counter
}

// Script is a map's Doom 3 script, in which names change along with the map's.
type Script struct {
	*edit.Script
	Path string
}

// New returns a pipeline that has seen no map.
func New(options Options, report Reporter) *Pipeline {
	return &Pipeline{
		options:   options,
		report:    report,
		isMixed:   map[*level.Map]bool{},
		found:     map[any]bool{},
		libraries: map[*level.Map]*asset.Library{},
		catalogs:  map[*level.Map]*classes.Catalog{},
		scripts:   map[*level.Map]*Script{},
	}
}

// Hold counts a map that stays in memory beside the maps that are held already. It refuses the map if together they
// pass the limits of one map.
func (p *Pipeline) Hold(m *level.Map) error {
	if err := p.held.AddEntities(m.Entities...); err != nil {
		return diag.Errorf(m.Pos(0), "with those before it the map has %v", err)
	}
	return nil
}

// SetScript gives a map its script, before the map is edited.
func (p *Pipeline) SetScript(m *level.Map, script *Script) { p.scripts[m] = script }

// Edit makes the edits on a map that will be described and not written, so no dialect limits them.
func (p *Pipeline) Edit(m *level.Map) error {
	p.willConvert = true
	return p.applyEdits(m)
}

// Catalog returns the classes of a map. It does not warn if the map's definitions cannot be read.
func (p *Pipeline) Catalog(m *level.Map) *classes.Catalog { return p.catalog(m, false) }

// catalog returns the classes of a map. Definitions that cannot be read are worth a warning only if names will change.
func (p *Pipeline) catalog(m *level.Map, changesNames bool) *classes.Catalog {
	if p.catalogs[m] == nil {
		p.catalogs[m] = p.options.Catalog(m, func(err error) {
			if changesNames {
				p.report.Warn(err)
			}
		})
	}
	return p.catalogs[m]
}
