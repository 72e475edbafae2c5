// Package defs reads the files in which a game or mod tells editors of its
// classes: FGD and DEF. Text goes in, and out come the classes that can be
// placed, each with all that it inherits.
package defs

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"mappipe/internal/diag"
	"mappipe/internal/geom"
)

// Class is what the files say of a class.
type Class struct {
	Name string
	// Point and Brush tell how it can be placed. A base class has neither, and a
	// name that is defined in both ways has both.
	Point, Brush bool
	Keys         map[string]Key
	// Inputs and Outputs are Source's.
	Inputs, Outputs []string
	// Open tells that it has keys that are not listed, as in every DEF.
	Open bool
	// Size is its box about its origin, or nil.
	Size *geom.Box

	bases []string
}

// Key is what the files say of a key.
type Key struct {
	Type    string // in lower case
	Choices []string
}

// Reader returns the text of a file.
type Reader func(path string) (string, error)

// maxFiles bounds a chain of includes that links keep from ever naming a file twice.
const maxFiles = 1000

// loader gathers the definitions of several files.
type loader struct {
	read     Reader
	seen     map[string]bool
	classes  []*Class
	included bool // some file has named another
}

// Load reads files in order, and returns the classes that can be placed, sorted
// by name. A later class replaces an earlier one. A fault is a [*diag.Error].
func Load(paths []string, read Reader) ([]Class, error) {
	l := loader{read: read, seen: map[string]bool{}}
	for _, path := range paths {
		classes, files := len(l.classes), len(l.seen)
		if err := l.load(path); err != nil {
			return nil, err
		}
		if len(l.seen) > files && len(l.classes) == classes && !l.included {
			return nil, diag.Errorf(diag.Pos{File: path}, "defines no class: expected an FGD's @PointClass or a DEF's /*QUAKED")
		}
	}
	return l.resolve(), nil
}

func (l *loader) load(path string) error {
	if l.seen[filepath.Clean(path)] {
		return nil
	}
	l.seen[filepath.Clean(path)] = true
	text, err := l.read(path)
	switch {
	case err != nil:
		return err
	case strings.Contains(text, quaked) && !strings.EqualFold(filepath.Ext(path), ".fgd"):
		return l.readDEF(path, text)
	}
	return l.readFGD(path, text)
}

// resolve gives each class what its bases have. A class's own key beats an inherited one.
func (l *loader) resolve() []Class {
	latest := map[string]*Class{}
	for _, c := range l.classes {
		latest[strings.ToLower(c.Name)] = c
	}
	// A base class is not hidden by a class that differs from it only in case, as Light and light do.
	for _, c := range l.classes {
		if !c.Point && !c.Brush {
			latest[strings.ToLower(c.Name)] = c
		}
	}
	begun := map[*Class]bool{}
	var inherit func(c *Class)
	inherit = func(c *Class) {
		if begun[c] {
			return
		}
		begun[c] = true
		for _, name := range slices.Backward(c.bases) {
			base := latest[strings.ToLower(name)]
			if base == nil {
				// There is no telling what it would have brought.
				c.Open = true
				continue
			}
			inherit(base)
			c.takeFrom(base)
		}
	}
	points, brushes := map[string]*Class{}, map[string]*Class{}
	for _, c := range l.classes {
		if c.Point {
			points[c.Name] = c
		} else if c.Brush {
			brushes[c.Name] = c
		}
	}
	all := maps.Clone(brushes)
	maps.Copy(all, points)
	var placeable []Class
	for _, name := range slices.Sorted(maps.Keys(all)) {
		c := all[name]
		inherit(c)
		if twin := brushes[name]; twin != nil && twin != c {
			inherit(twin)
			c.takeFrom(twin)
			c.Brush = true
		}
		placeable = append(placeable, *c)
	}
	return placeable
}

// maxKeys bounds what a class inherits, which a long chain of bases would make quadratic.
const maxKeys = 1000

func (c *Class) takeFrom(base *Class) {
	if c.Size == nil {
		c.Size = base.Size
	}
	if len(c.Keys)+len(base.Keys)+len(c.Inputs)+len(base.Inputs)+len(c.Outputs)+len(base.Outputs) > maxKeys {
		c.Open = true
		return
	}
	c.Open, c.Inputs, c.Outputs = c.Open || base.Open, union(c.Inputs, base.Inputs), union(c.Outputs, base.Outputs)
	for name, key := range base.Keys {
		if _, has := c.Keys[name]; !has {
			c.Keys[name] = key
		}
	}
}

func union(a, b []string) []string {
	all := slices.Concat(a, b)
	slices.Sort(all)
	return slices.Compact(all)
}
