package mod

import (
	"math"
	"strconv"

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
	pivots level.Pivots
	// stylesByName has the styles that have been handed out for a targetname.
	stylesByName map[string]int
	nextStyle    int
}

// compile does the compilers' work on the level that a world is loading.
func compile(w *sim.World) *compiledMap {
	c := compiler{
		compiledMap: compiledMap{
			keys:   map[*level.Entity][]level.Pair{},
			styles: map[*level.Entity]int{},
			lights: map[int][]*level.Entity{},
		},
		pivots:       level.Pivots{Map: w.Map},
		stylesByName: map[string]int{},
		nextStyle:    classes.FirstSwitchedStyle,
	}
	if w.Map.Compiled != nil {
		c.adopt(w)
		return &c.compiledMap
	}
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

// adopt takes the models and the styles of a level that has been compiled already.
func (c *compiler) adopt(w *sim.World) {
	models := w.Map.Compiled.Models
	for i := 1; i < len(models); i++ {
		model := *w.BrushModelOf(&level.Entity{Model: &models[i]})
		if model.Box.IsEmpty() {
			model.Box = geom.Box{}
			model.Bounds = geom.Box{}
		}
		c.models = append(c.models, &model)
	}
	for _, e := range w.Map.Entities {
		if classes.IsLight(e.Class()) {
			c.addLight(e, int(sim.ParseFloat(e.Value("style"))))
		}
	}
}

// addLight notes a light if its style is one that is switched.
func (c *compiler) addLight(e *level.Entity, style int) {
	if style >= classes.FirstSwitchedStyle && style < lightStyleCount {
		c.styles[e] = style
		c.lights[style] = append(c.lights[style], e)
	}
}

func (c *compiler) setKey(e *level.Entity, key, value string) {
	c.keys[e] = append(c.keys[e], level.Pair{Key: key, Value: value})
}

// addModel numbers an entity's brush model, whose box takes in its clip brushes too.
func (c *compiler) addModel(e *level.Entity, model sim.Model) {
	if pivot, hasPivot := c.pivots.Of(e); hasPivot {
		if c.pivots.Map.OriginBrush(e) < 0 {
			// The compiler cuts the origin of a target to whole numbers.
			pivot = geom.Vec{math.Trunc(pivot[0]), math.Trunc(pivot[1]), math.Trunc(pivot[2])}
		}
		pivot = sim.ClampVec(pivot)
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

// addStyles gives a named light its style, and an entity whose shadow can be switched the style of that.
func (c *compiler) addStyles(e *level.Entity) {
	name := e.Value("targetname")
	if classes.IsLight(e.Class()) {
		style := int(sim.ParseFloat(e.Value("style")))
		if name != "" {
			style = c.styleFor(name)
			c.setKey(e, "style", strconv.Itoa(style))
		}
		c.addLight(e, style)
	}
	if int(sim.ParseFloat(e.Value("_switchableshadow"))) == 1 {
		c.setKey(e, classes.ShadowStyleKey, strconv.Itoa(c.styleFor(name)))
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
