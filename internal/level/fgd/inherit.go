package fgd

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// resolve gives each class what its bases have. A class's own key beats an inherited one.
func (l *loader) resolve() ([]Class, error) {
	family := inheritance{items: l.items, byName: map[string]*Class{}, visited: map[*Class]bool{}}
	points := map[string]*Class{}
	brushes := map[string]*Class{}
	for _, c := range l.classes {
		family.byName[strings.ToLower(c.Name)] = c
		if c.Point {
			points[c.Name] = c
		} else if c.Brush {
			brushes[c.Name] = c
		}
	}
	// A base class is not hidden by a class that differs from it only in case, as Light and light do.
	for _, c := range l.classes {
		if !c.Point && !c.Brush {
			family.byName[strings.ToLower(c.Name)] = c
		}
	}
	all := maps.Clone(brushes)
	maps.Copy(all, points)
	var placeable []Class
	for _, name := range slices.Sorted(maps.Keys(all)) {
		c := all[name]
		family.inherit(c, 0)
		if twin := brushes[name]; twin != nil && twin != c {
			family.inherit(twin, 0)
			family.inheritFrom(twin, c)
			c.Brush = true
		}
		if family.err != nil {
			return nil, family.err
		}
		placeable = append(placeable, *c)
	}
	return placeable, nil
}

// inheritance hands keys down from bases. The first fault sticks.
type inheritance struct {
	byName  map[string]*Class // in lower case
	visited map[*Class]bool
	items   int
	err     error
}

func (l *inheritance) fail(c *Class, message string) {
	if l.err == nil {
		l.err = c.source.errorAt(c.offset, message)
	}
}

// inherit completes a class, which is so deep among the bases of another.
func (l *inheritance) inherit(c *Class, depth int) {
	if depth > maxBaseDepth {
		l.fail(c, fmt.Sprintf("bases are nested more than the limit of %d deep", maxBaseDepth))
	}
	if l.visited[c] || l.err != nil {
		return
	}
	l.visited[c] = true
	for _, name := range slices.Backward(c.bases) {
		if base := l.byName[strings.ToLower(name)]; base != nil {
			l.inherit(base, depth+1)
			l.inheritFrom(base, c)
		} else {
			// There is no telling what it would have brought.
			c.Open = true
		}
	}
}

// maxKeys bounds what one class inherits. Past it the class is open.
const maxKeys = 1000

func (l *inheritance) inheritFrom(base, c *Class) {
	if c.Size == nil {
		c.Size = base.Size
	}
	ports := len(c.Inputs) + len(base.Inputs) + len(c.Outputs) + len(base.Outputs)
	if len(c.Keys)+len(base.Keys)+ports > maxKeys {
		c.Open = true
		return
	}
	l.items += len(base.Keys) + ports
	if l.items > maxItems {
		l.fail(c, tooManyItems())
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
