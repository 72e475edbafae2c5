// Package code is the bytecode of a compiled script: what package compile makes
// and package script runs.
//
// All memory is 32-bit words. A float, boolean or entity takes one, a vector
// three, and a string 32, in which it lies whole. So values carry no tag and
// nothing is allocated for them. A call's frame holds the parameters, then the
// locals, then the temporaries; an instruction names its operands by their place
// in it. The arguments of a call are put at the top of the caller's frame, where
// the callee's begins, and the result comes back there.
//
// A program never changes once it is compiled, so any number of machines share it.
package code

import (
	"maps"
	"slices"
	"sort"
	"strings"

	"mappipe/internal/base/diag"
	"mappipe/internal/script/doomscript/scan"
)

// MaxStack is the most words that the frames of one thread can take.
const MaxStack = 1<<16 - 1

// Program is all the files of a script.
type Program struct {
	Code      []Instruction
	Positions []scan.Pos // of each instruction
	Files     *scan.Files

	Functions []*Function // in the order of their code
	Objects   []*Object
	Events    []*Event // the host's, and after them those that it lacks
	Strings   []string
	Vectors   [][3]float32
	Globals   []float32 // as they start
	Variables []Global  // in the order of their places
	// InitialStrings holds the strings that globals start with.
	InitialStrings []Reference

	// FunctionNamed takes a full name, such as "lift::rise".
	FunctionNamed map[string]*Function
	ObjectNamed   map[string]*Object
}

// Global is a global variable.
type Global struct {
	Name   string
	Offset int
}

// Function is a function or a method.
type Function struct {
	Name       string // in full
	Pos        scan.Pos
	Index      int // among the program's
	Result     Type
	Parameters []Type // for a method, the first is self
	// Entry is its first instruction, and Frame how many words it needs.
	Entry, FrameSize int

	// Object is the type that it is a method of, or nil, and Slot its place among that type's methods.
	Object *Object
	Slot   int

	References []Reference
}

// Object is an object type.
type Object struct {
	Name  string
	Index int // among the program's
	Base  *Object
	Words int // that its fields take, with the inherited ones
	// VTable has the body that this type picks for each slot.
	VTable []*Function
	// Declared has the methods that it declares itself, by their short names.
	Declared map[string]*Function
}

// DerivesFrom reports whether the type is another, or derives from it. It may be nil.
func (o *Object) DerivesFrom(other *Object) bool {
	for o != nil && o != other {
		o = o.Base
	}
	return o != nil
}

// Method returns the nearest method of a name, or nil. The type may be nil.
func (o *Object) Method(name string) *Function {
	for ; o != nil; o = o.Base {
		if method := o.Declared[name]; method != nil {
			return method
		}
	}
	return nil
}

// The methods that run by themselves, as an entity spawns and as it is removed.
const (
	Init    = "init"
	Destroy = "destroy"
)

// FunctionAt returns the function that an instruction is in.
func (p *Program) FunctionAt(pc int) *Function {
	return p.Functions[sort.Search(len(p.Functions), func(i int) bool { return p.Functions[i].Entry > pc })-1]
}

// WhyNotCallable says why a thread cannot be started on a function by its name alone, or gives "" if one can.
func (p *Program) WhyNotCallable(name string, guess bool) string {
	switch f := p.FunctionNamed[name]; {
	case f != nil && f.Object != nil:
		return name + " is a method"
	case f != nil && len(f.Parameters) > 0:
		return name + " has parameters"
	case f != nil:
		return ""
	}
	fault := "the script has no function " + diag.Quote(name)
	if !guess {
		return fault
	}
	names := slices.Sorted(maps.Keys(p.FunctionNamed))
	if i := slices.IndexFunc(names, func(full string) bool { return strings.HasSuffix(full, "::"+name) }); i >= 0 {
		return fault + diag.DidYouMean(names[i])
	}
	return fault + diag.Suggest(name, names)
}

// CallsEvent reports whether any instruction calls an event.
func (p *Program) CallsEvent(event string) bool {
	return slices.ContainsFunc(p.Code, func(in Instruction) bool { return in.Op == CallEvent && p.Events[in.J].Name == event })
}

// Reference is a place where a function's text names something. From these the
// wiring of a script can be told without running it.
type Reference struct {
	Kind ReferenceKind
	// Name is the entity's name, the function's full name, or the string.
	Name string
	Pos  scan.Pos
	// Event is what it is handed to, or nil, and Argument where: 0 before the dot, and else from 1.
	Event    *Event
	Argument int
	// Key is the first argument of a setSpawnArg that it is the second of, if that is a literal.
	Key string
	// IsPrefix tells that more is joined to its end, and IsSuffix that it is joined to the end of something.
	IsPrefix, IsSuffix bool
	// IsTest tells that the script only asks whether the entity is there, or which it is.
	IsTest bool
}

// ReferenceKind is what a Reference is to.
type ReferenceKind uint8

// The kinds of Reference.
const (
	ToEntity       ReferenceKind = iota // by a "$name"
	ToEntityLookup                      // to an entity, by a literal that getEntity is given
	ToFunction                          // that is called, or started as a thread
	ToString                            // any other literal
	ToUnknown                           // an entity or a string that only the run can tell, and that an event is given
)
