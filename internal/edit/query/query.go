// Package query is the predicate language, which selects records of any type. A predicate's text goes in, and out
// comes a [Predicate] that tests records.
//
//	or      = and { "or" and }
//	and     = unary { [ "and" ] unary }
//	unary   = "not" unary | "(" or ")" | spatial | name operator value | glob
//	spatial = "near(" x y z "," radius ")" | "within(" x y z "," x y z ")"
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
	// cases holds the alternatives of the outermost "or", each as the list of tests that its "and" joins.
	cases                 [][]test
	terms                 []Term
	needsMap, needsModels bool
}

// Term is a comparison as it was written. A glob for the classname has no operator.
type Term struct{ Name, Operator, Value string }

// MatchesAny reports whether the term's glob or regular expression matches any of some texts. A term that compares
// numbers always matches.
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

// test reports whether the matcher's current record passes.
type test func(*Matcher) bool

// Compile compiles several predicates into one, which holds if any of them does. With ignoreCase, the case of keys and
// values is ignored. An error is a [*diag.Error].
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
		all.needsModels = all.needsModels || p.needsModels
		all.terms = append(all.terms, p.terms...)
	}
	all.test = anyOf(tests)
	return &all, nil
}

// CompileGroup compiles the parenthesised predicate at the start of text, and also returns its length.
func CompileGroup(text string) (*Predicate, int, error) {
	p := parser{text: text}
	t, err := p.parseUnary()
	if err != nil {
		return nil, 0, err
	}
	return &Predicate{t, [][]test{{t}}, p.terms, p.needsMap, p.needsModels}, p.pos, nil
}

// NeedsMap reports whether testing a record needs the rest of the record's map.
func (p *Predicate) NeedsMap() bool { return p.needsMap }

// NeedsModels reports whether testing an entity of a compiled level needs its model.
func (p *Predicate) NeedsModels() bool { return p.needsModels }

// MatcherFor returns a matcher for the records of one map.
func (p *Predicate) MatcherFor(m *level.Map) *Matcher { return &Matcher{predicate: p, m: m} }

// Matcher tests the records of one map. It is for use by one goroutine.
type Matcher struct {
	predicate *Predicate
	m         *level.Map
	record    record.Record

	// The remaining fields are filled when first needed.
	builder level.BrushBuilder
	layers  level.Layers
	byID    map[int]*level.Entity
}

// Match reports whether the predicate holds for a record.
func (m *Matcher) Match(record record.Record) bool {
	m.record = record
	return m.predicate.test(m)
}

// Closeness returns how near a record comes to matching: the number of tests joined by "and" that it passes, in the
// best alternative of the outermost "or".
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
