package query

import (
	"errors"
	"math"
	"regexp"
	"regexp/syntax"
	"strconv"
	"strings"

	"mappipe/internal/base/decimal"
	"mappipe/internal/base/diag"
	"mappipe/internal/format/record"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
)

// valueCheck tests one of a name's values.
type valueCheck func(kind record.Kind, text string) bool

// lookup reports whether any of a name's values in the record passes the check.
type lookup func(m *Matcher, passes valueCheck) bool

func (p *parser) classTest(glob token) (test, error) {
	pattern, err := p.glob(glob, p.ignoreCase)
	if err != nil {
		return nil, err
	}
	return func(m *Matcher) bool {
		if e := m.record.Entity; e != nil {
			return pattern.MatchString(e.Class())
		}
		return pattern.MatchString(m.record.Fields.Get("classname").Text)
	}, nil
}

func (p *parser) comparison(name token, operator string, value token) (test, error) {
	find := keyLookup(name.text, p.ignoreCase)
	ignoreCase := p.ignoreCase
	if strings.HasPrefix(name.text, "@") && !name.quoted {
		fact, err := p.fact(name)
		if err != nil {
			return nil, err
		}
		find = fact.lookup
		ignoreCase = ignoreCase || fact.ignoresCase
	}
	var passes valueCheck
	var err error
	switch operator {
	case "=", "==", "!=":
		passes, err = p.globCheck(value, ignoreCase)
	case "~", "!~":
		passes, err = p.regexpCheck(value, ignoreCase)
	case "&":
		passes, err = p.bitsCheck(value)
	default:
		passes, err = p.orderCheck(operator, value)
	}
	if modes := classes.AllModes.Names(); err == nil && name.text == "@mode" && !anyText(passes, modes...) {
		return nil, p.errorAt(value.offset,
			"this matches no mode; they are %s (hard includes nightmare)", strings.Join(modes, ", "))
	}
	negated := operator[0] == '!'
	return func(m *Matcher) bool { return find(m, passes) != negated }, err
}

func (p *parser) globCheck(value token, ignoreCase bool) (valueCheck, error) {
	pattern, err := p.glob(value, ignoreCase)
	number, isNumber := decimal.Parse(value.text)
	return func(kind record.Kind, text string) bool {
		switch {
		case kind == record.Null:
			// A null counts as absent, unless the predicate asks for "null".
			return value.text == text
		case kind == record.Number && isNumber:
			x, _ := decimal.Parse(text)
			return x == number
		}
		return pattern.MatchString(text)
	}, err
}

func (p *parser) regexpCheck(value token, ignoreCase bool) (valueCheck, error) {
	pattern, err := regexp.Compile(value.text)
	if err == nil && ignoreCase {
		pattern, err = regexp.Compile("(?i)" + value.text)
	}
	if fault, ok := errors.AsType[*syntax.Error](err); ok {
		at := max(strings.Index(value.text, fault.Expr), 0)
		return nil, p.errorAt(value.offset+at, "this is not a regular expression: %s", fault.Code)
	}
	return func(kind record.Kind, text string) bool { return kind != record.Null && pattern.MatchString(text) }, err
}

func (p *parser) bitsCheck(value token) (valueCheck, error) {
	base, digits := 10, value.text
	if hex, found := strings.CutPrefix(digits, "0x"); found {
		base = 16
		digits = hex
	}
	bits, err := strconv.ParseUint(digits, base, 32)
	if err != nil {
		return nil, p.errorAt(value.offset, `expected a whole number from 0 to %d after "&", found %s`,
			uint32(math.MaxUint32), diag.Quote(value.text))
	}
	return func(_ record.Kind, text string) bool {
		x, ok := decimal.ParsePrefix(text)
		return ok && uint64(level.Bits(x))&bits == bits
	}, nil
}

func (p *parser) orderCheck(operator string, value token) (valueCheck, error) {
	limit, ok := decimal.Parse(value.text)
	if !ok {
		return nil, p.errorAt(value.offset, "expected a number after %q, found %s", operator, diag.Quote(value.text))
	}
	below := operator[0] == '<'
	above := operator[0] == '>'
	orEqual := len(operator) == 2
	return func(_ record.Kind, text string) bool {
		x, ok := decimal.ParsePrefix(text)
		return ok && (below && x < limit || above && x > limit || orEqual && x == limit)
	}, nil
}
