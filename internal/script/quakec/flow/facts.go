package flow

import (
	"math"

	"mappipe/internal/script/quakec/progs"
)

// The numbers of the builtins that tell what a value is for.
const (
	builtinSetModel       = 3
	builtinSound          = 8
	builtinRemove         = 15
	builtinFind           = 18
	builtinPrecacheSound  = 19
	builtinPrecacheModel  = 20
	builtinBroadcastPrint = 23
	builtinPlayerPrint    = 24
	builtinWriteByte      = 52
	builtinWriteString    = 58
	builtinChangeLevel    = 70
	builtinCenterPrint    = 73
	builtinAmbientSound   = 74
	builtinPrecacheModel2 = 75
	builtinPrecacheSound2 = 76
)

// sinks has, for each such builtin, what it does with which of its parameters.
var sinks = map[int]struct {
	use         Use
	first, last int
}{
	builtinSetModel:       {Model, 1, 1},
	builtinSound:          {Sound, 2, 2},
	builtinRemove:         {Removes, 0, 0},
	builtinPrecacheSound:  {Sound, 0, 0},
	builtinPrecacheModel:  {Model, 0, 0},
	builtinBroadcastPrint: {Shown, 0, progs.MaxParameters - 1},
	builtinPlayerPrint:    {Shown, 1, progs.MaxParameters - 1},
	builtinWriteString:    {Shown, 1, 1},
	builtinChangeLevel:    {Level, 0, 0},
	builtinCenterPrint:    {Shown, 1, progs.MaxParameters - 1},
	builtinAmbientSound:   {Sound, 1, 1},
	builtinPrecacheModel2: {Model, 0, 0},
	builtinPrecacheSound2: {Sound, 0, 0},
}

// musicMessage is the byte that begins the message to play a track, whose number is the next byte.
const musicMessage = 32

// fact is something that a function does with a value. With no use, it stores the value in origin.foundIn.
type fact struct {
	use Use
	origin
}

// facts holds a program's bodies, each with its facts.
type facts struct {
	tracer
	// noted has the facts that each body has been given, and pending those that its callers have yet to get.
	noted   map[bodyFact]bool
	pending []bodyFact
}

type bodyFact struct {
	*body
	fact
}

func findFacts(p *progs.Program) *facts {
	f := &facts{noted: map[bodyFact]bool{}, tracer: tracer{
		code:    newCode(p),
		known:   map[operand][]origin{},
		results: map[*body][]origin{},
		visited: make([]int, len(p.Statements)),
	}}
	for _, b := range f.bodies {
		f.readBody(b)
	}
	for ; len(f.pending) > 0 && f.steps <= maxSteps; f.pending = f.pending[1:] {
		open := f.pending[0]
		for _, call := range open.callers {
			f.steps++
			f.note(call.body, open.use, f.seenFrom(call, open.origin))
		}
	}
	f.known = nil
	f.noted = nil
	return f
}

// note gives a body the facts that values of some origins have a use.
func (f *facts) note(b *body, use Use, origins []origin) {
	const stepsToNote = 50
	for _, o := range origins {
		key := bodyFact{b, fact{use, o}}
		if !f.matters(key.fact) || f.noted[key] {
			continue
		}
		f.steps += stepsToNote
		f.noted[key] = true
		switch {
		case o.hasParameter():
			f.pending = append(f.pending, key)
		case use == 0 && f.typeOf(o.foundIn) == progs.TypeFunction:
			f.noteCallback(b, o)
		default:
			b.facts = append(b.facts, key.fact)
		}
	}
}

// matters reports whether a fact may tell something of a key or a class.
func (f *facts) matters(found fact) bool {
	switch found.use {
	case 0:
		into := f.typeOf(found.foundIn)
		return found.foundIn.kind != constant || into == progs.TypeString || into == progs.TypeFunction
	case Link, Fires, Removes:
		return found.foundIn.kind != none || found.isAtom() && found.kind == parameter
	}
	return found.foundIn.kind == none && (found.isField || found.kind != constant)
}

// typeOf returns the type of the field that an atom is, or TypeVoid.
func (c *code) typeOf(field atom) progs.Type {
	if field.kind != constant || field.n >= len(c.fieldTypes) {
		return progs.TypeVoid
	}
	return c.fieldTypes[field.n]
}

// noteCallback notes that a body stores a function in a field.
func (f *facts) noteCallback(b *body, stored origin) {
	var callback *body
	if stored.kind == constant && !stored.isField && stored.n < len(f.bodyOf) {
		callback = f.bodyOf[stored.n]
		if callback == nil || !fallsThrough(f.Statements[callback.First].Op) && callback.end-callback.First == 1 {
			// The function does nothing.
			return
		}
		callback.isCallback = true
		b.leadsTo = append(b.leadsTo, callback)
	}
	b.setsUse = b.setsUse || stored.foundIn.n == progs.FieldUse
}

func (f *facts) readBody(b *body) {
	picksMusic := false
	for at := b.First; at < b.end && f.steps <= maxSteps; at++ {
		s, here := f.Statements[at], site{b, at}
		switch op := s.Op; {
		case isCall(op):
			picksMusic = f.readCall(here, picksMusic)
		case op == progs.OpEqS || op == progs.OpNeS:
			f.readComparison(here, int(s.A), int(s.B))
			f.readComparison(here, int(s.B), int(s.A))
		case op == progs.OpState:
			think := []origin{{atom: atom{constant, progs.FieldThink}}}
			f.note(b, 0, f.foundBy(think, f.origins(here, int(s.B))))
		case op >= progs.OpStorePF && op <= progs.OpStorePFnc && op != progs.OpStorePV:
			f.readStoreInField(here)
		case op >= progs.OpStoreF && op <= progs.OpStoreFnc && f.isSharedText[int(s.B)]:
			global := []origin{{atom: atom{shared, int(s.B)}}}
			f.note(b, 0, f.foundBy(global, f.origins(here, int(s.A))))
		case op >= progs.OpLoadF && op <= progs.OpLoadFnc && !f.isVariable[s.B] && f.Globals[s.B] == progs.FieldUse:
			f.note(b, Fires, f.origins(here, int(s.A)))
		}
	}
}

// readComparison notes that a field is compared with a constant, as if find had looked for the constant there.
func (f *facts) readComparison(comparison site, variable, fixed int) {
	if f.isVariable[fixed] {
		return
	}
	for _, o := range f.origins(comparison, variable) {
		if o.isField && o.foundIn.kind == none && o.atom != (atom{constant, progs.FieldClassName}) {
			f.note(comparison.body, Link, f.foundBy([]origin{{atom: o.atom}}, f.origins(comparison, fixed)))
		}
	}
}

func (f *facts) readStoreInField(store site) {
	s := f.Statements[store.at]
	for _, field := range f.origins(store, int(s.B)) {
		if field.isAtom() && f.matters(fact{origin: origin{foundIn: field.atom}}) {
			f.note(store.body, 0, f.foundBy([]origin{field}, f.origins(store, int(s.A))))
		}
	}
}

// readCall notes what a call does. It is told whether the next byte of a message is a track, and returns the same.
func (f *facts) readCall(call site, picksMusic bool) bool {
	function := f.callee(f.Statements[call.at])
	if callee := f.bodyOf[function]; callee != nil {
		for _, self := range f.origins(call, progs.GlobalSelf) {
			if self == (origin{atom: atom{parameter, selfParameter}}) {
				call.leadsTo = append(call.leadsTo, callee)
			}
		}
		return picksMusic
	}
	builtin := -f.Functions[function].First
	if sink, isSink := sinks[builtin]; isSink {
		for n := sink.first; n <= sink.last; n++ {
			f.note(call.body, sink.use, f.argument(call, n))
		}
	}
	switch builtin {
	case builtinFind:
		f.note(call.body, Link, f.resultOfCall(call))
	case builtinWriteByte:
		values := f.argument(call, 1)
		if picksMusic {
			f.note(call.body, Track, values)
			return false
		}
		return len(values) == 1 && values[0] == origin{atom: atom{constant, int(math.Float32bits(musicMessage))}}
	}
	return picksMusic
}
