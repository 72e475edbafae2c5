package main

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/spf13/pflag"

	"mappipe/internal/base/decimal"
	"mappipe/internal/base/diag"
	"mappipe/internal/base/geom"
	"mappipe/internal/cli"
	"mappipe/internal/cli/usage"
	"mappipe/internal/edit"
	"mappipe/internal/edit/query"
	"mappipe/internal/level"
)

// edits is the flags that change a map, in the order given.
type edits struct {
	steps   []*step
	filters []*filter
	// isAmbiguous tells that a lone --where stands between edits.
	isAmbiguous bool
	renames     bool // one of the steps does
}

type filter struct {
	text      string
	predicate *query.Predicate
	// steps is how many stood before it.
	steps int
}

// step is one edit.
type step struct {
	// apply reports whether it found anything to work on.
	apply func(w *editJob, m *level.Map, picked []*level.Entity) (found bool, err error)
	where *filter
	// isWhole tells that it works on the whole map, whatever is picked.
	isWhole bool
	// notFound, if set, is the warning for when it never finds anything.
	notFound string
	// move is set in a step that does nothing else.
	move *geom.Affine
}

// The bounds of a move, beyond which a map's numbers would lose their meaning.
const (
	maxShift = 1e9
	maxScale = 1e6
)

func (ed *edits) declare(flags *pflag.FlagSet) {
	flags.Func("where", "edit only the entities that match `PRED`, as in mapgrep", func(text string) error {
		ed.filters = append(ed.filters, &filter{text: text, steps: len(ed.steps)})
		return nil
	})
	assignmentFlag(flags, "set", "give a key a value, as `KEY=VALUE`", true, func(key, value string) error {
		return ed.each(func(m *level.Map, e *level.Entity) { edit.Set(m, e, key, value) })
	})
	flags.Func("unset", "remove `KEY`", func(key string) error {
		return ed.each(func(m *level.Map, e *level.Entity) { edit.Unset(m, e, key) })
	})
	maskFlag(flags, "set-flag", "set the spawnflags of the value `N`, such as 256", func(mask uint32) error {
		return ed.each(func(m *level.Map, e *level.Entity) { edit.ChangeFlags(m, e, mask, 0) })
	})
	maskFlag(flags, "clear-flag", "clear the spawnflags of the value `N`", func(mask uint32) error {
		return ed.each(func(m *level.Map, e *level.Entity) { edit.ChangeFlags(m, e, 0, mask) })
	})
	ed.switchFlag(flags, "delete", "remove the entities", step{apply: (*editJob).remove})
	assignmentFlag(flags, "rename", "change a name, every link to it and its uses in the script, as `OLD=NEW`", false, ed.rename)
	assignmentFlag(flags, "retexture", "replace the textures that match, as `GLOB=NEW`; in tek_*=base_* the star is kept", false, ed.retexture)
	ed.declareMoves(flags)
	ed.switchFlag(flags, "repair", "turn faces that are wound inward, and remove spare ones", step{apply: (*editJob).repair})
	ed.switchFlag(flags, "expand", "replace each misc_external_map with the map that it names", step{apply: (*editJob).expand, isWhole: true})
	ed.switchFlag(flags, "flatten", "fold groups and layers into the world; drop those not for export", step{apply: (*editJob).flatten, isWhole: true})
}

func (ed *edits) declareMoves(flags *pflag.FlagSet) {
	flags.Func("translate", "move by `\"X Y Z\"`", func(text string) error {
		by, err := cli.ParsePoint(text)
		if err == nil && !(by.Len() <= maxShift) {
			err = errors.New("expected a distance of at most " + decimal.String(maxShift))
		}
		return ed.move(geom.Translation(by), err)
	})
	flags.Func("rotate", "turn anticlockwise about the z axis by `DEGREES`", func(text string) error {
		degrees, err := cli.ParseNumber(text, -maxShift, maxShift)
		return ed.move(geom.Rotation(0, degrees, 0), err)
	})
	flags.Func("scale", "scale about 0 0 0 by the factor `N`", func(text string) error {
		factor, err := cli.ParseNumber(text, 1/maxScale, maxScale)
		return ed.move(geom.Scaling(geom.Vec{factor, factor, factor}), err)
	})
	flags.Func("mirror", "negate the coordinate `AXIS`: x or y", func(axis string) error {
		factors := geom.Vec{1, 1, 1}
		k := slices.Index([]string{"x", "y"}, strings.ToLower(axis))
		if k < 0 {
			return errors.New("expected x or y")
		}
		factors[k] = -1
		return ed.move(geom.Scaling(factors), nil)
	})
	usage.SetChoices(flags, "mirror", "x", "y")
}

func assignmentFlag(flags *pflag.FlagSet, name, help string, mayBeEmpty bool, use func(left, right string) error) {
	flags.Func(name, help, func(text string) error {
		left, right, found := strings.Cut(text, "=")
		if !found || left == "" || right == "" && !mayBeEmpty {
			return errors.New("expected " + strings.Split(help, "`")[1])
		}
		if !utf8.ValidString(text) {
			return errors.New("expected UTF-8 text")
		}
		return use(left, right)
	})
}

func maskFlag(flags *pflag.FlagSet, name, help string, use func(uint32) error) {
	flags.Func(name, help, func(text string) error {
		mask, err := cli.ParseNumber(text, 1, math.MaxUint32)
		if err != nil || mask != math.Trunc(mask) {
			return errors.New("expected the value of a flag, such as 1, 2, 4 or 256, or a sum of some")
		}
		return use(uint32(mask))
	})
}

func (ed *edits) switchFlag(flags *pflag.FlagSet, name, help string, s step) {
	flags.BoolFunc(name, help, func(text string) error {
		if text != "true" {
			return errors.New("it takes no value")
		}
		return ed.add(s)
	})
}

func (ed *edits) add(s step) error {
	if n := len(ed.filters); n > 0 {
		s.where = ed.filters[n-1]
	}
	ed.steps = append(ed.steps, &s)
	return nil
}

// each adds a step that changes the entities one by one.
func (ed *edits) each(change func(*level.Map, *level.Entity)) error {
	return ed.add(step{apply: func(_ *editJob, m *level.Map, picked []*level.Entity) (bool, error) {
		for _, e := range picked {
			change(m, e)
		}
		return true, nil
	}})
}

func (ed *edits) rename(old, name string) error {
	ed.renames = true
	return ed.add(step{notFound: "--rename found no name " + diag.Quote(old), apply: func(w *editJob, m *level.Map, picked []*level.Entity) (bool, error) {
		rules := w.catalogFor(m, true).For(m)
		if script := w.scripts[m]; script != nil {
			return script.Rename(m, rules, picked, old, name, w.job.Note, w.job.Warn)
		}
		return edit.Rename(m, rules, picked, old, name, w.job.Warn), nil
	}})
}

func (ed *edits) retexture(glob, texture string) error {
	retexturing, err := edit.NewRetexturing(glob, texture)
	if err != nil {
		return err
	}
	return ed.add(step{notFound: "--retexture found no texture " + diag.Quote(glob), apply: func(_ *editJob, _ *level.Map, picked []*level.Entity) (found bool, _ error) {
		for _, e := range picked {
			found = retexturing.Apply(e) || found
		}
		return found, nil
	}})
}

// move adds a step unless there is an error.
func (ed *edits) move(by geom.Affine, err error) error {
	if err != nil {
		return err
	}
	return ed.add(step{move: &by, apply: func(w *editJob, m *level.Map, picked []*level.Entity) (bool, error) {
		return true, w.transform(m, picked, by)
	}})
}

// prepare gives each step its --where, and makes one move of those that follow each other,
// so that nothing is rounded or skewed on the way.
func (ed *edits) prepare() (err error) {
	if len(ed.filters) == 1 {
		at := ed.filters[0].steps
		picks := func(s *step) bool { return !s.isWhole }
		ed.isAmbiguous = slices.ContainsFunc(ed.steps[:at], picks) && slices.ContainsFunc(ed.steps[at:], picks)
		for _, s := range ed.steps {
			s.where = ed.filters[0]
		}
	}
	for _, w := range ed.filters {
		w.predicate, err = query.Compile([]string{w.text}, false)
		if err != nil {
			return err
		}
		if !slices.ContainsFunc(ed.steps, func(s *step) bool { return s.where == w && !s.isWhole }) {
			return fmt.Errorf("--where %s has no edit to pick entities for; mapgrep keeps the entities that match", diag.Quote(w.text))
		}
	}
	for i := len(ed.steps) - 1; i > 0; i-- {
		first, next := ed.steps[i-1], ed.steps[i]
		if first.move != nil && next.move != nil && first.where == next.where {
			*first.move, ed.steps = first.move.Then(*next.move), slices.Delete(ed.steps, i, i+1)
		}
	}
	return nil
}
