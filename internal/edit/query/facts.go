package query

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"mappipe/internal/base/diag"
	"mappipe/internal/format/record"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
)

// fact is a name that begins with @, whose value is derived from a record.
type fact struct {
	name        string
	lookup      lookup
	ignoresCase bool
	needsMap    bool
	needsModels bool
}

var facts = []fact{
	{name: "@id", lookup: number(func(e *level.Entity) int { return e.ID }, record.Record.ID)},
	{name: "@line", lookup: number(func(e *level.Entity) int { return e.Line }, field("line"))},
	{name: "@brushes", lookup: number(countBrushes, field("brushes")), needsModels: true},
	{name: "@patches", lookup: number(func(e *level.Entity) int { return len(e.Patches) }, field("patches"))},
	{name: "@type", lookup: func(m *Matcher, passes valueCheck) bool { return anyText(passes, m.record.Type) }},
	{name: "@file", lookup: fileFact},
	{name: "@game", lookup: gameFact},
	{name: "@texture", lookup: textureFact, ignoresCase: true, needsModels: true},
	{name: "@mode", lookup: modeFact},
	{name: "@layer", lookup: layerFact, needsMap: true},
	{name: "@group", lookup: groupFact, needsMap: true},
}

func (p *parser) fact(name token) (fact, error) {
	var names []string
	for _, f := range facts {
		if f.name == name.text {
			p.needsMap = p.needsMap || f.needsMap
			p.needsModels = p.needsModels || f.needsModels
			return f, nil
		}
		names = append(names, f.name)
	}
	hint := cmp.Or(diag.Suggest(name.text, names), "; the facts are "+strings.Join(names, " "))
	return fact{}, p.errorAt(name.offset, "there is no fact %s%s", diag.Quote(name.text), hint)
}

// countBrushes takes a compiled model for one brush, so that "@brushes>0" picks the brush entities of any level.
func countBrushes(e *level.Entity) int {
	if e.Model != nil {
		return 1
	}
	return len(e.Brushes)
}

func anyText(passes valueCheck, texts ...string) bool {
	return slices.ContainsFunc(texts, func(text string) bool { return passes(record.String, text) })
}

func field(name string) func(record.Record) record.Value {
	return func(r record.Record) record.Value { return r.Fields.Get(name) }
}

func number(ofEntity func(*level.Entity) int, ofOther func(record.Record) record.Value) lookup {
	return func(m *Matcher, passes valueCheck) bool {
		if e := m.record.Entity; e != nil {
			return passes(record.Number, strconv.Itoa(ofEntity(e)))
		}
		return anyField(ofOther(m.record), nil, false, passes)
	}
}

// fileFact has two values: the file's path, and its base name.
func fileFact(m *Matcher, passes valueCheck) bool {
	path := m.m.File
	return anyText(passes, path, path[strings.LastIndexAny(path, `/\`)+1:])
}

func gameFact(m *Matcher, passes valueCheck) bool {
	return m.record.Entity != nil && anyText(passes, cmp.Or(string(m.m.Game), "quake"))
}

func textureFact(m *Matcher, passes valueCheck) bool {
	e := m.record.Entity
	if e == nil {
		return anyField(m.record.Fields, []string{"faces", "texture"}, false, passes)
	}
	previous, first := "", true
	for texture := range e.Textures() {
		if (first || texture != previous) && passes(record.String, texture) {
			return true
		}
		previous = texture
		first = false
	}
	return false
}

func modeFact(m *Matcher, passes valueCheck) bool {
	if e := m.record.Entity; e != nil {
		return anyText(passes, classes.ModesOf(m.m.Game, e).Names()...)
	}
	return slices.ContainsFunc(m.record.Fields.Get("modes").Items, func(mode record.Value) bool {
		return passes(mode.Kind, mode.Text)
	})
}

func layerFact(m *Matcher, passes valueCheck) bool {
	layer, _ := m.containers()
	return layer != "" && anyText(passes, layer)
}

func groupFact(m *Matcher, passes valueCheck) bool {
	_, groups := m.containers()
	return anyText(passes, groups...)
}

// containers returns the layer and groups of the record's entity. A record of another type uses the entity with its
// id, if that entity is in the stream too.
func (m *Matcher) containers() (layer string, groups []string) {
	if m.layers == nil {
		m.layers = level.NewLayers(m.m)
		m.byID = map[int]*level.Entity{}
		for _, e := range m.m.Entities {
			m.byID[e.ID] = e
		}
	}
	e := m.record.Entity
	if id := m.record.ID(); id.Kind == record.Number {
		e = m.byID[int(level.Bits(id.Number()))]
	}
	return m.layers.Names(e)
}
