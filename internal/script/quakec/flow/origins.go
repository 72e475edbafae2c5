package flow

import (
	"slices"

	"mappipe/internal/script/quakec/progs"
)

// atom is a value that a function starts out with.
type atom struct {
	kind atomKind
	n    int
}

type atomKind uint8

const (
	none      atomKind = iota
	constant           // n is its word
	parameter          // n is its number, or selfParameter
	shared             // n is the global string that holds it
)

// origin is where a value may come from.
type origin struct {
	atom
	// isField tells that the value is in a field of some entity, and that the atom is that field.
	isField bool
	// foundIn, if set, tells that the value is an entity that has the value above in this field.
	foundIn atom
}

func (o origin) isAtom() bool { return !o.isField && o.foundIn.kind == none }

func (o origin) hasParameter() bool { return o.kind == parameter || o.foundIn.kind == parameter }

// These limits cut short what no compiler writes: the origins of one value, and the copies that it passes through.
const (
	maxOrigins = 256
	maxDepth   = 256
)

// tracer finds origins.
type tracer struct {
	*code
	known   map[operand][]origin
	results map[*body][]origin
	// visited has, for each statement, the number of the last walk that passed it.
	visited      []int
	walks, depth int
	steps        int
}

// operand is a global as it is just before a statement runs.
type operand struct{ at, global int }

// origins lists where the value that a global has before a statement may come from.
func (t *tracer) origins(s site, global int) []origin {
	switch {
	case !t.isVariable[global]:
		return []origin{{atom: atom{constant, int(t.Globals[global])}}}
	case global == progs.GlobalSelf && !s.writesSelf:
		return []origin{{atom: atom{parameter, selfParameter}}}
	}
	key := operand{s.at, global}
	list, isKnown := t.known[key]
	if isKnown || t.depth == maxDepth || t.steps > maxSteps {
		return list
	}
	// A value that goes round a loop adds nothing to itself.
	t.known[key] = nil
	t.depth++
	writers, isFromEntry := t.lastWriters(s, global)
	for _, at := range writers {
		list = t.union(list, t.resultOf(site{s.body, at}, global)...)
	}
	t.depth--
	switch n, isParameter := s.parameterAt(global); {
	case t.isSharedText[global]:
		list = t.union(list, origin{atom: atom{shared, global}})
	case isFromEntry && isParameter:
		list = t.union(list, origin{atom: atom{parameter, n}})
	}
	t.known[key] = list
	return list
}

func (t *tracer) union(list []origin, more ...origin) []origin {
	for _, o := range more {
		t.steps += 1 + len(list)
		if len(list) < maxOrigins && !slices.Contains(list, o) {
			list = append(list, o)
		}
	}
	return list
}

// lastWriters lists the statements that may be the last to write a global before a statement runs, and reports
// whether there may be none.
func (t *tracer) lastWriters(s site, global int) (writers []int, isFromEntry bool) {
	t.walks++
	pending := []int{s.at}
	visit := func(at int) {
		t.steps++
		if t.visited[at] == t.walks {
			return
		}
		t.visited[at] = t.walks
		if _, writes := written(t.Statements[at], global); writes {
			writers = append(writers, at)
		} else {
			pending = append(pending, at)
		}
	}
	for len(pending) > 0 {
		at := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		if at == s.First {
			isFromEntry = true
		} else if fallsThrough(t.Statements[at-1].Op) {
			visit(at - 1)
		}
		for _, jump := range t.jumpsTo[at] {
			visit(jump)
		}
	}
	return writers, isFromEntry
}

// resultOf lists the origins of what a statement writes to a global. A pointer has the origins of its field.
func (t *tracer) resultOf(s site, global int) []origin {
	statement := t.Statements[s.at]
	switch op := statement.Op; {
	case op >= progs.OpStoreF && op <= progs.OpStoreFnc:
		word, _ := written(statement, global)
		return t.origins(s, int(statement.A)+word)
	case op == progs.OpAddress:
		return t.origins(s, int(statement.B))
	case op >= progs.OpLoadF && op <= progs.OpLoadFnc && op != progs.OpLoadV:
		return inFields(t.origins(s, int(statement.B)))
	case isCall(op):
		return t.resultOfCall(s)
	}
	return nil
}

// inFields returns the values that are in some fields.
func inFields(fields []origin) (values []origin) {
	for _, field := range fields {
		if field.isAtom() {
			values = append(values, origin{atom: field.atom, isField: true})
		}
	}
	return values
}

// foundBy returns the entities that have one of some texts in one of some fields.
func (t *tracer) foundBy(fields, texts []origin) (entities []origin) {
	for _, field := range fields {
		for _, text := range texts {
			t.steps++
			if field.isAtom() && text.foundIn.kind == none && len(entities) < maxOrigins {
				text.foundIn = field.atom
				entities = append(entities, text)
			}
		}
	}
	return entities
}

// argument lists the origins of what a call passes as a parameter.
func (t *tracer) argument(call site, n int) []origin {
	if n >= int(t.Statements[call.at].Op-progs.OpCall0) {
		return nil
	}
	return t.origins(call, argumentGlobal(n))
}

func (t *tracer) resultOfCall(call site) (list []origin) {
	function := t.callee(t.Statements[call.at])
	if callee := t.bodyOf[function]; callee != nil {
		for _, result := range t.returned(callee) {
			list = t.union(list, t.seenFrom(call, result)...)
		}
		return list
	}
	switch -t.Functions[function].First {
	case builtinFind:
		return t.foundBy(t.argument(call, 1), t.argument(call, 2))
	case builtinPrecacheSound, builtinPrecacheSound2, builtinPrecacheModel, builtinPrecacheModel2:
		return t.argument(call, 0)
	}
	return nil
}

// returned lists the origins of what a body returns.
func (t *tracer) returned(b *body) []origin {
	list, isKnown := t.results[b]
	if isKnown {
		return list
	}
	t.results[b] = nil
	for at := b.First; at < b.end; at++ {
		if s := t.Statements[at]; s.Op == progs.OpReturn && s.A != 0 {
			list = t.union(list, t.origins(site{b, at}, int(s.A))...)
		}
	}
	t.results[b] = list
	return list
}

// seenFrom restates an origin in a function in the terms of a call of that function.
func (t *tracer) seenFrom(call site, o origin) []origin {
	restate := func(a atom) []origin {
		if a.kind == parameter {
			return t.argument(call, a.n)
		}
		return []origin{{atom: a}}
	}
	values := restate(o.atom)
	if o.isField {
		values = inFields(values)
	}
	if o.foundIn.kind == none {
		return values
	}
	return t.foundBy(restate(o.foundIn), values)
}
