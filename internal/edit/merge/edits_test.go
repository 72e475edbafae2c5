package merge_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"

	"pgregory.net/rapid"

	"mappipe/internal/base/geom"
	"mappipe/internal/edit"
	"mappipe/internal/level"
)

// This file draws random edits. An edit finds its entity or brush by its line in the base, so it can be made on any map
// that has come from the base without being written.

// change is an edit. If it leaves a mark, that is a word which no other edit and no base has.
type change struct {
	what, mark string
	apply      func(*level.Map)
}

func (c change) GoString() string { return c.what }

func applyAll(base *level.Map, lists ...[]change) *level.Map {
	m := base.Clone()
	for _, c := range slices.Concat(lists...) {
		c.apply(m)
	}
	return m
}

// drawChanges draws edits that favour a few entities and brushes, so that two sides often meet. First numbers the
// marks.
func drawChanges(t *rapid.T, base *level.Map, first int) (changes []change) {
	var entities, brushes []int
	for _, e := range base.Entities {
		if !e.IsContainer() {
			entities = append(entities, e.Line)
		}
		for i := range e.Brushes {
			brushes = append(brushes, e.Brushes[i].Line)
		}
	}
	for n := range rapid.IntRange(1, 4).Draw(t, "count") {
		var choices []change
		if len(brushes) > 0 && rapid.Bool().Draw(t, "is a brush") {
			choices = brushChanges(rapid.SampledFrom(brushes).Draw(t, "brush"), rapid.IntRange(0, 3).Draw(t, "face"), first+n)
		} else {
			choices = entityChanges(rapid.SampledFrom(entities).Draw(t, "entity"), first+n)
		}
		changes = append(changes, rapid.SampledFrom(choices).Draw(t, "change"))
	}
	return changes
}

func entityChanges(line, n int) []change {
	mark := fmt.Sprintf("mark%dx", n)
	on := func(what, mark string, apply func(*level.Map, *level.Entity)) change {
		return change{fmt.Sprintf("%s, on the entity of line %d", what, line), mark, func(m *level.Map) {
			if at := slices.IndexFunc(m.Entities, func(e *level.Entity) bool { return e.Line == line }); at >= 0 {
				apply(m, m.Entities[at])
			}
		}}
	}
	unlessWorld := func(what string, apply func(*level.Map, *level.Entity)) change {
		return on(what, "", func(m *level.Map, e *level.Entity) {
			if !e.IsWorld() {
				apply(m, e)
			}
		})
	}
	return []change{
		on("set a", mark, func(_ *level.Map, e *level.Entity) { e.Set("a", mark) }),
		on("set b", mark, func(_ *level.Map, e *level.Entity) { e.Set("b", mark) }),
		unlessWorld("move", func(m *level.Map, e *level.Entity) { edit.Move(m, e, geom.Vec{float64(n), 3, 0}) }),
		unlessWorld("delete", func(m *level.Map, e *level.Entity) {
			m.Entities = slices.DeleteFunc(m.Entities, func(other *level.Entity) bool { return other == e })
		}),
		unlessWorld("put into a new layer", func(m *level.Map, e *level.Entity) {
			if !m.IsVMF() {
				e.Unset(level.KeyGroup)
				e.Set(level.KeyLayer, addContainer(m, level.KeyLayer, mark).Value(level.KeyContainerID))
			}
		}),
		{"add an entity", mark, func(m *level.Map) {
			pairs := []level.Pair{{Key: "classname", Value: mark}, {Key: "origin", Value: fmt.Sprint(n, " 1 9999")}}
			m.Entities = append(m.Entities, &level.Entity{Pairs: pairs})
		}},
	}
}

// addContainer adds a layer or a group under the next free number, as TrenchBroom does.
func addContainer(m *level.Map, kind, name string) *level.Entity {
	highest := 0
	for _, e := range m.Entities {
		highest = max(highest, int(e.Number(level.KeyContainerID)))
	}
	container := level.NewLayer(strconv.Itoa(highest+1), name)
	container.Set("_tb_type", kind)
	m.Entities = append(m.Entities, container)
	return container
}

func brushChanges(line, face, n int) []change {
	mark := fmt.Sprintf("mark%dx", n)
	on := func(what, mark string, apply func(m *level.Map, e *level.Entity, i int)) change {
		return change{fmt.Sprintf("%s, on face %d of the brush of line %d", what, face, line), mark, func(m *level.Map) {
			for _, e := range m.Entities {
				if at := slices.IndexFunc(e.Brushes, func(b level.Brush) bool { return b.Line == line }); at >= 0 {
					apply(m, e, at)
					return
				}
			}
		}}
	}
	// takeOut removes a brush, and with it a brush entity that has no other.
	takeOut := func(m *level.Map, e *level.Entity, i int) {
		e.Brushes = slices.Delete(e.Brushes, i, i+1)
		if !e.HasGeometry() && !e.IsWorld() && !e.IsContainer() {
			m.Entities = slices.DeleteFunc(m.Entities, func(other *level.Entity) bool { return other == e })
		}
	}
	return []change{
		on("retexture", mark, func(_ *level.Map, e *level.Entity, i int) { e.Brushes[i].Faces[face].Texture = mark }),
		on("align", "", func(_ *level.Map, e *level.Entity, i int) {
			if f := &e.Brushes[i].Faces[face]; f.Syntax.HasMatrix() {
				f.Axes[0][2] += float64(n) / 256
			} else {
				f.Offset[0] += float64(n) / 4
			}
		}),
		on("move", "", func(_ *level.Map, e *level.Entity, i int) {
			e.Brushes[i] = movedBrush(e, i, geom.Vec{1, float64(n), 2})
		}),
		on("drag", "", func(_ *level.Map, e *level.Entity, i int) {
			f := &e.Brushes[i].Faces[face]
			by := f.Plane(geom.Vec{}).Normal.Mul(float64(n) / 16)
			f.Equation[3] -= geom.Vec(f.Equation[:3]).Dot(by)
			for k := 0; k < 3 && f.Syntax != level.BrushDef3; k++ {
				f.Points[k] = f.Points[k].Add(by)
			}
		}),
		on("delete", "", takeOut),
		on("put into a new group", mark, func(m *level.Map, e *level.Entity, i int) {
			brush := e.Brushes[i]
			brush.ShiftPlaneOrigin(e.PlaneOrigin().Mul(-1))
			takeOut(m, e, i)
			if m.IsVMF() {
				m.Entities = append(m.Entities, &level.Entity{Pairs: []level.Pair{{Key: "classname", Value: mark}}})
			} else {
				addContainer(m, level.KeyGroup, mark)
			}
			m.Entities[len(m.Entities)-1].Brushes = []level.Brush{brush}
		}),
	}
}

func movedBrush(e *level.Entity, i int, by geom.Vec) level.Brush {
	brush := e.Brushes[i]
	brush.Faces = slices.Clone(brush.Faces)
	edit.MoveBrush(&brush, by)
	return brush
}

// resave reorders a map and renumbers its layers and groups, as another editor might.
func resave(m *level.Map, seed uint64) {
	chance := rand.New(rand.NewPCG(seed, 0))
	rest := m.Entities[1:]
	chance.Shuffle(len(rest), func(i, k int) { rest[i], rest[k] = rest[k], rest[i] })
	for _, e := range m.Entities {
		slices.Reverse(e.Brushes)
		for i := range e.Brushes {
			slices.Reverse(e.Brushes[i].Faces)
		}
		for _, key := range [...]string{level.KeyContainerID, level.KeyLayer, level.KeyGroup} {
			if e.Value(key) != "" {
				e.Set(key, strconv.Itoa(int(e.Number(key))^1+2))
			}
		}
	}
}
