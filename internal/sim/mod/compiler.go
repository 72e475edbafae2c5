package mod

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"mappipe/internal/base/geom"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
	"mappipe/internal/sim"
)

// compiledMap is what the map compilers would add to a map, and a program expects.
type compiledMap struct {
	// models has the brush models *1, *2 and so on.
	models []*sim.Model
	// keys has the keys that replace an entity's own.
	keys map[*level.Entity][]level.Pair
	// styles has the style of each light that can be switched, and lights has those lights by their style.
	styles map[*level.Entity]int
	lights map[int][]*level.Entity
}

// compiler holds what is needed only while a map is compiled.
type compiler struct {
	compiledMap
	m *level.Map
	// stylesByName has the styles that have been handed out for a targetname.
	stylesByName map[string]int
	nextStyle    int
	// named has the first entity of each targetname.
	named map[string]*level.Entity
}

// compile does the compilers' work on the level that a world is loading.
func compile(w *sim.World) *compiledMap {
	c := compiler{
		compiledMap: compiledMap{
			keys:   map[*level.Entity][]level.Pair{},
			styles: map[*level.Entity]int{},
			lights: map[int][]*level.Entity{},
		},
		m:            w.Map,
		stylesByName: map[string]int{},
		nextStyle:    classes.FirstSwitchedStyle,
		named:        map[string]*level.Entity{},
	}
	for _, e := range slices.Backward(w.Map.Entities) {
		c.named[e.Value("targetname")] = e
	}
	delete(c.named, "")
	for _, e := range w.Map.Entities {
		if classes.IsWorldGeometry(e.Class()) {
			continue
		}
		if model := w.BrushModelOf(e); model != nil {
			c.addModel(e, *model)
		}
		c.addStyles(e)
	}
	return &c.compiledMap
}

func (c *compiler) setKey(e *level.Entity, key, value string) {
	c.keys[e] = append(c.keys[e], level.Pair{Key: key, Value: value})
}

// addModel numbers an entity's brush model, whose box takes in its clip brushes too.
func (c *compiler) addModel(e *level.Entity, model sim.Model) {
	if pivot, hasPivot := c.pivotOf(e); hasPivot {
		model.Pivot = pivot
		c.setKey(e, "origin", level.FormatVector(pivot))
	}
	if model.Bounds.IsEmpty() {
		model.Bounds = geom.Box{}
	} else {
		model.Bounds = model.Bounds.Moved(model.Pivot.Mul(-1))
	}
	model.Box = model.Bounds
	c.models = append(c.models, &model)
	c.setKey(e, "model", "*"+strconv.Itoa(len(c.models)))
}

// pivotOf returns the point about which a brush entity turns, if it has one: the centre of its origin brush, or for
// the rotate_ classes the origin of its target.
func (c *compiler) pivotOf(e *level.Entity) (pivot geom.Vec, hasPivot bool) {
	if i := slices.IndexFunc(e.Brushes, level.Brush.IsOrigin); i >= 0 {
		box := new(level.BrushBuilder).Bounds(c.m, &level.Entity{Brushes: e.Brushes[i : i+1]})
		if !box.IsEmpty() {
			return sim.ClampVec(box.Centre()), true
		}
	}
	if !strings.HasPrefix(e.Class(), "rotate_") {
		return pivot, false
	}
	if target := c.named[e.Value("target")]; target != nil {
		origin, _ := level.ParseVector(target.Value("origin"))
		pivot = sim.ClampVec(geom.Vec{math.Trunc(origin[0]), math.Trunc(origin[1]), math.Trunc(origin[2])})
	}
	return pivot, true
}

// addStyles gives a named light its style, and an entity whose shadow can be switched the style of that.
func (c *compiler) addStyles(e *level.Entity) {
	name := e.Value("targetname")
	if classes.IsLight(e.Class()) {
		style := int(sim.ParseFloat(e.Value("style")))
		if name != "" {
			style = c.styleFor(name)
			c.setKey(e, "style", strconv.Itoa(style))
		}
		if style >= classes.FirstSwitchedStyle && style < lightStyleCount {
			c.styles[e] = style
			c.lights[style] = append(c.lights[style], e)
		}
	}
	if int(sim.ParseFloat(e.Value("_switchableshadow"))) == 1 {
		c.setKey(e, "switchshadstyle", strconv.Itoa(c.styleFor(name)))
	}
}

// styleFor returns the style of a targetname. The empty name gets a new style each time.
func (c *compiler) styleFor(name string) int {
	if name == "" || c.stylesByName[name] == 0 {
		c.stylesByName[name] = c.nextStyle
		c.nextStyle++
	}
	return c.stylesByName[name]
}
