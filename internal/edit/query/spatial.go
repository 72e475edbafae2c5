package query

import (
	"cmp"
	"strings"

	"mappipe/internal/base/decimal"
	"mappipe/internal/base/diag"
	"mappipe/internal/base/geom"
)

var spatialFunctions = []string{"near", "within"}

// spatialTest reads the arguments of near or within.
func (p *parser) spatialTest(name token) (test, error) {
	var holds func(geom.Vec) bool
	var args [6]float64
	var err error
	p.needsModels = true
	switch name.text {
	case "near":
		err = p.arguments(args[:4], "near(X Y Z, RADIUS)")
		holds = func(at geom.Vec) bool { return at.Sub(geom.Vec(args[:3])).Len() <= args[3] }
	case "within":
		err = p.arguments(args[:], "within(X Y Z, X Y Z)")
		holds = geom.BoxAround(geom.Vec(args[:3]), geom.Vec(args[3:])).Contains
	default:
		hint := cmp.Or(diag.Suggest(name.text, spatialFunctions), "; there are near(...) and within(...)")
		err = p.errorAt(name.offset, "there is no function %s%s", diag.Quote(name.text), hint)
	}
	return func(m *Matcher) bool {
		at, ok := m.position()
		return ok && holds(at)
	}, err
}

// arguments reads numbers in parentheses. Commas between them are optional.
func (p *parser) arguments(args []float64, form string) error {
	p.accept("(")
	for i := range args {
		if i > 0 {
			p.accept(",")
		}
		rest := p.rest()
		number, length := decimal.Scan(rest)
		if length == 0 || length < len(rest) && strings.IndexByte(blanks+",)", rest[length]) < 0 {
			return p.errorAt(p.pos, "expected a number here; the form is %s", form)
		}
		args[i] = number
		p.pos += length
	}
	if !p.accept(")") {
		return p.errorAt(p.pos, `expected ")" here; the form is %s`, form)
	}
	return nil
}

// position returns where the record is: an entity's position, a finding's "at", an event's "origin" or the centre of a
// brush.
func (m *Matcher) position() (geom.Vec, bool) {
	if e := m.record.Entity; e != nil {
		return m.builder.Position(m.m, e)
	}
	fields := m.record.Fields
	for _, name := range []string{"at", "origin"} {
		if at, ok := fields.Get(name).Vector(); ok {
			return at, true
		}
	}
	box := geom.EmptyBox()
	for _, face := range fields.Get("faces").Items {
		for _, vertex := range face.Get("vertices").Items {
			if at, ok := vertex.Vector(); ok {
				box = box.Union(geom.BoxAround(at))
			}
		}
	}
	return box.Centre(), !box.IsEmpty()
}
