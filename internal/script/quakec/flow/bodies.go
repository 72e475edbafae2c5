package flow

import (
	"cmp"
	"slices"

	"mappipe/internal/script/quakec/progs"
)

// body is the statements of one function, and what is known of them.
type body struct {
	*progs.Function
	end int // is after its last statement
	// callers lists the statements that call it by name.
	callers    []site
	writesSelf bool
	// leadsTo lists the bodies that it calls with the same self, and those that it sets as callbacks.
	leadsTo []*body
	// facts lists its facts that depend on no parameter.
	facts               []fact
	setsUse, isCallback bool
}

// site is a statement in a body.
type site struct {
	*body
	at int
}

// code is a program, cut into bodies.
type code struct {
	*progs.Program
	bodies []*body
	bodyOf []*body // by function; nil for a builtin
	// jumpsTo lists the jumps that lead to each statement.
	jumpsTo    map[int][]int
	isVariable []bool
	// isSharedText marks the global strings that carry a value from one function to another.
	isSharedText map[int]bool
	fieldTypes   []progs.Type // by offset
}

func newCode(p *progs.Program) *code {
	c := &code{
		Program:      p,
		bodyOf:       make([]*body, len(p.Functions)),
		jumpsTo:      map[int][]int{},
		isVariable:   p.Variables(),
		isSharedText: map[int]bool{},
		fieldTypes:   make([]progs.Type, p.EntityWords),
	}
	for _, def := range slices.Backward(p.FieldDefs) {
		if def.Name != "" {
			c.fieldTypes[def.Offset] = def.Type
		}
	}
	c.cutIntoBodies()
	c.findSharedTexts()
	for _, b := range c.bodies {
		c.scan(b)
	}
	return c
}

// cutIntoBodies gives each function the statements up to the next function's. Functions may share a body.
func (c *code) cutIntoBodies() {
	byFirst := map[int]*body{}
	for i := range c.Functions {
		f := &c.Functions[i]
		if f.IsBuiltin() {
			continue
		}
		if byFirst[f.First] == nil {
			byFirst[f.First] = &body{Function: f}
			c.bodies = append(c.bodies, byFirst[f.First])
		}
		c.bodyOf[i] = byFirst[f.First]
	}
	slices.SortFunc(c.bodies, func(a, b *body) int { return cmp.Compare(a.First, b.First) })
	end := len(c.Statements)
	for _, b := range slices.Backward(c.bodies) {
		b.end = end
		end = b.First
	}
}

func (c *code) findSharedTexts() {
	// opened counts the ranges of locals that begin at a global, less those that end there.
	opened := make([]int, len(c.Globals)+1)
	for _, b := range c.bodies {
		opened[b.Locals]++
		opened[b.Locals+b.LocalWords]--
	}
	for i := 1; i < len(opened); i++ {
		opened[i] += opened[i-1]
	}
	for _, def := range c.GlobalDefs {
		isOwn := def.Offset >= progs.EngineGlobals && def.Offset < len(c.Globals)
		if def.Type == progs.TypeString && isOwn && c.isVariable[def.Offset] && opened[def.Offset] == 0 {
			c.isSharedText[def.Offset] = true
		}
	}
}

// scan notes a body's jumps, its calls, and whether it changes self.
func (c *code) scan(b *body) {
	for at := b.First; at < b.end; at++ {
		s := c.Statements[at]
		values, uses := s.Operands()
		for k, use := range uses {
			if to := at + int(int16(values[k])); use == progs.Jumps && to >= b.First && to < b.end {
				c.jumpsTo[to] = append(c.jumpsTo[to], at)
			}
		}
		_, writesSelf := written(s, progs.GlobalSelf)
		b.writesSelf = b.writesSelf || writesSelf
		if callee := c.bodyOf[c.callee(s)]; callee != nil {
			callee.callers = append(callee.callers, site{b, at})
		}
	}
}

func isCall(op progs.Op) bool { return op >= progs.OpCall0 && op <= progs.OpCall8 }

// callee returns the function that a statement calls by name, or 0.
func (c *code) callee(s progs.Statement) int {
	if !isCall(s.Op) || c.isVariable[s.A] || int(c.Globals[s.A]) >= len(c.Functions) {
		return 0
	}
	return int(c.Globals[s.A])
}

// written reports whether a statement writes a global, and which word of its result goes there.
func written(s progs.Statement, global int) (word int, writes bool) {
	if isCall(s.Op) {
		return 0, global == progs.GlobalReturn
	}
	values, uses := s.Operands()
	for k, use := range uses {
		if use == progs.WritesWord || use == progs.WritesVector {
			word = global - int(values[k])
			return word, word >= 0 && word < use.Words()
		}
	}
	return 0, false
}

// fallsThrough reports whether the statement after one with an opcode may be the next to run.
func fallsThrough(op progs.Op) bool {
	return op != progs.OpGoto && op != progs.OpReturn && op != progs.OpDone
}

// parameterAt returns which of a body's parameters a global holds on entry.
func (b *body) parameterAt(global int) (n int, isParameter bool) {
	if global == progs.GlobalSelf {
		return selfParameter, true
	}
	start := b.Locals
	for n, words := range b.ParameterWords {
		if start == global {
			return n, true
		}
		start += int(words)
	}
	return 0, false
}

// selfParameter stands for self, which a function gets from its caller as it does a parameter.
const selfParameter = -1

// argumentGlobal returns the global in which a caller puts a parameter.
func argumentGlobal(n int) int {
	const wordsEach = 3
	if n == selfParameter {
		return progs.GlobalSelf
	}
	return progs.GlobalParameters + n*wordsEach
}
