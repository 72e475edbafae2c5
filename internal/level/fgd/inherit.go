package fgd

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// resolve gives each class what its bases have, and returns the placeable classes. A class's own key overrides
// an inherited key.
func (l *loader) resolve() ([]Class, error) {
	inherited := inheritance{items: l.items, byName: map[string]*Class{}, visited: map[*Class]bool{}}
	points := map[string]*Class{}
	brushes := map[string]*Class{}
	for _, c := range l.classes {
		inherited.byName[strings.ToLower(c.Name)] = c
		if c.Point {
			points[c.Name] = c
		} else if c.Brush {
			brushes[c.Name] = c
		}
		if c.entityDef != nil {
			// Doom 3 ignores case in a class's name, and its editors save the name in lower case.
			points[strings.ToLower(c.Name)] = c
		}
	}
	// A base class is not hidden by a class that differs from it only in case, as Light and light do.
	for _, c := range l.classes {
		if !c.Point && !c.Brush {
			inherited.byName[strings.ToLower(c.Name)] = c
		}
	}
	all := maps.Clone(brushes)
	maps.Copy(all, points)
	var placeable []Class
	for _, name := range slices.Sorted(maps.Keys(all)) {
		c := all[name]
		inherited.inherit(c, 0)
		if twin := brushes[name]; twin != nil && twin != c {
			inherited.inherit(twin, 0)
			inherited.inheritFrom(twin, c)
			c.Brush = true
		}
		if inherited.err != nil {
			return nil, inherited.err
		}
		if c.entityDef != nil {
			c.settleShape()
		}
		named := *c
		named.Name = name
		placeable = append(placeable, named)
	}
	return placeable, nil
}

// inheritance copies keys from base classes to the classes that derive from them. It keeps the first error.
type inheritance struct {
	byName  map[string]*Class // in lower case
	visited map[*Class]bool
	items   int
	err     error
}

func (in *inheritance) fail(c *Class, message string) {
	if in.err == nil {
		in.err = c.source.errorAt(c.offset, message)
	}
}

// inherit completes a class from its bases. Depth is how many levels of bases the recursion has passed.
func (in *inheritance) inherit(c *Class, depth int) {
	if depth > maxBaseDepth {
		in.fail(c, fmt.Sprintf("bases are nested more than the limit of %d deep", maxBaseDepth))
	}
	if in.visited[c] || in.err != nil {
		return
	}
	in.visited[c] = true
	for _, name := range slices.Backward(c.bases) {
		if base := in.byName[strings.ToLower(name)]; base != nil {
			in.inherit(base, depth+1)
			in.inheritFrom(base, c)
		} else {
			// The base is not defined, so any key might have come from it.
			c.Open = true
		}
	}
}

// maxKeys bounds the keys and ports that one class inherits. A class that would exceed the limit is marked Open.
const maxKeys = 1000

func (in *inheritance) inheritFrom(base, c *Class) {
	if c.Size == nil {
		c.Size = base.Size
	}
	if c.entityDef != nil && base.entityDef != nil {
		c.entityDef.inheritFrom(base.entityDef)
	}
	ports := len(c.Inputs) + len(base.Inputs) + len(c.Outputs) + len(base.Outputs)
	if len(c.Keys)+len(base.Keys)+ports > maxKeys {
		c.Open = true
		return
	}
	in.items += len(base.Keys) + ports
	if in.items > maxItems {
		in.fail(c, tooManyItems())
		return
	}
	c.Open = c.Open || base.Open
	c.Inputs = union(c.Inputs, base.Inputs)
	c.Outputs = union(c.Outputs, base.Outputs)
	for name, key := range base.Keys {
		if own, has := c.Keys[name]; !has {
			c.Keys[name] = key
		} else if c.entityDef != nil {
			c.Keys[name] = c.entityDef.mergeKey(name, own, key)
		}
	}
}

func union(a, b []string) []string {
	all := slices.Concat(a, b)
	slices.Sort(all)
	return slices.Compact(all)
}
