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

	"mappipe/internal/format/record"
	"mappipe/internal/level"
)

// Predicate is a compiled predicate.
type Predicate struct {
	test test
	// cases holds what the outermost "or" joins, each as what its "and" joins.
	cases    [][]test
	terms    []Term
	needsMap bool
}

// Term is a comparison as it was written. A glob for the classname has no operator.
type Term struct{ Name, Operator, Value string }

// MatchesAny reports whether the term's glob or regular expression matches any of some texts.
// A term that compares numbers fits whatever they are.
func (t Term) MatchesAny(texts ...string) bool {
	p := parser{text: t.Value}
	value := token{text: t.Value}
	var passes valueCheck
	var err error
	switch t.Operator {
	case "", "=", "==", "!=":
		passes, err = p.globCheck(value, false)
	case "~", "!~":
		passes, err = p.regexpCheck(value, false)
	default:
		return true
	}
	return err == nil && anyText(passes, texts...)
}

// Terms lists the comparisons in the predicate.
func (p *Predicate) Terms() []Term { return p.terms }

// test judges one record.
type test func(*Matcher) bool

// Compile reads predicates, of which any one must hold. With ignoreCase, case
// plays no part in keys or values. A fault is returned as a [*diag.Error].
func Compile(texts []string, ignoreCase bool) (*Predicate, error) {
	var tests []test
	var all Predicate
	for _, text := range texts {
		p := parser{text: text, ignoreCase: ignoreCase}
		t, err := p.predicate()
		if err != nil {
			return nil, err
		}
		tests = append(tests, t)
		all.cases = append(all.cases, p.cases...)
		all.needsMap = all.needsMap || p.needsMap
		all.terms = append(all.terms, p.terms...)
	}
	all.test = anyOf(tests)
	return &all, nil
}

// CompileGroup reads the predicate in parentheses with which text begins, and
// returns its length.
func CompileGroup(text string) (*Predicate, int, error) {
	p := parser{text: text}
	t, err := p.parseUnary()
	if err != nil {
		return nil, 0, err
	}
	return &Predicate{t, [][]test{{t}}, p.terms, p.needsMap}, p.pos, nil
}

// NeedsMap reports whether a record cannot be judged without the rest of its map.
func (p *Predicate) NeedsMap() bool { return p.needsMap }

// MatcherFor returns a matcher for the records of one map.
func (p *Predicate) MatcherFor(m *level.Map) *Matcher { return &Matcher{predicate: p, m: m} }

// Matcher judges the records of one map, for one goroutine.
type Matcher struct {
	predicate *Predicate
	m         *level.Map
	record    record.Record

	// Worked out when first needed.
	builder level.BrushBuilder
	layers  level.Layers
	byID    map[int]*level.Entity
}

// Match reports whether the predicate holds for a record.
func (m *Matcher) Match(record record.Record) bool {
	m.record = record
	return m.predicate.test(m)
}

// Closeness tells how near a record comes to matching: how many it passes of
// the tests that "and" joins, in the best of the cases that "or" joins.
func (m *Matcher) Closeness(record record.Record) (best int) {
	m.record = record
	for _, tests := range m.predicate.cases {
		passed := 0
		for _, t := range tests {
			if t(m) {
				passed++
			}
		}
		best = max(best, passed)
	}
	return best
}

func anyOf(tests []test) test {
	return func(m *Matcher) bool { return slices.ContainsFunc(tests, func(t test) bool { return t(m) }) }
}

func allOf(tests []test) test {
	return func(m *Matcher) bool { return !slices.ContainsFunc(tests, func(t test) bool { return !t(m) }) }
}

func not(t test) test { return func(m *Matcher) bool { return !t(m) } }
