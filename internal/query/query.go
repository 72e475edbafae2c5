// Package query is the predicate language, which picks records of any type.
//
//	any     = all { "or" all }
//	all     = one { [ "and" ] one }
//	one     = "not" one | "(" any ")" | place | name operator value | glob
//	place   = "near(" x y z "," radius ")" | "within(" x y z "," x y z ")"
//
// A name is a key of an entity, a field of another record, or a fact derived
// from either. It may have several values or none, and a comparison holds if it
// does for any of them; != and !~ hold when = and ~ do not.
//
// A predicate is compiled once into functions, and is then safe to share.
package query

import (
	"slices"

	"mappipe/internal/level"
	"mappipe/internal/stream"
)

// Predicate is a compiled predicate.
type Predicate struct {
	test     test
	needsMap bool
}

// test judges one record.
type test func(*Matcher) bool

// Compile reads predicates, of which any one must hold. With ignoreCase, case
// plays no part in keys or values. A fault is returned as a [*diag.Error].
func Compile(texts []string, ignoreCase bool) (*Predicate, error) {
	var tests []test
	needsMap := false
	for _, text := range texts {
		p := parser{text: text, ignoreCase: ignoreCase}
		t, err := p.predicate()
		if err != nil {
			return nil, err
		}
		tests, needsMap = append(tests, t), needsMap || p.needsMap
	}
	return &Predicate{anyOf(tests), needsMap}, nil
}

// NeedsMap reports whether a record cannot be judged without the rest of its map.
func (p *Predicate) NeedsMap() bool { return p.needsMap }

// In returns a matcher for the records of one map.
func (p *Predicate) In(m *level.Map) *Matcher { return &Matcher{test: p.test, m: m} }

// Matcher judges the records of one map, for one goroutine.
type Matcher struct {
	test   test
	m      *level.Map
	record stream.Record

	// Worked out when first needed.
	shaper level.Shaper
	layers level.Layers
	byID   map[int]*level.Entity
}

// Match reports whether the predicate holds for a record.
func (m *Matcher) Match(record stream.Record) bool {
	m.record = record
	return m.test(m)
}

func anyOf(tests []test) test {
	return func(m *Matcher) bool { return slices.ContainsFunc(tests, func(t test) bool { return t(m) }) }
}

func allOf(tests []test) test {
	return func(m *Matcher) bool { return !slices.ContainsFunc(tests, func(t test) bool { return !t(m) }) }
}

func not(t test) test { return func(m *Matcher) bool { return !t(m) } }
