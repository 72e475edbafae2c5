// Package code defines the bytecode of a compiled script, which package compile produces and package doomscript runs.
//
// All memory is 32-bit words. A float, boolean or entity takes one word, a vector three, and a string 32, with its
// bytes stored inline. So values carry no type tag and need no allocation. A call's frame holds the parameters,
// then the locals, then the temporaries, and an instruction names its operands by their offsets in the frame. The
// arguments of a call are put at the top of the caller's frame, where the callee's frame begins, and the result
// comes back at the same offset.
//
// A program never changes once it is compiled, so any number of machines can share it.
package code

import (
	"maps"
	"slices"
	"sort"
	"strings"

	"mappipe/internal/base/diag"
	"mappipe/internal/script/doomscript/scan"
)

// MaxStack is the maximum number of words in all the frames of one thread.
const MaxStack = 1<<16 - 1

// Program is the compiled form of all the files of a script.
type Program struct {
	Code      []Instruction
	Positions []scan.Pos // the source position of each instruction
	Files     *scan.Files

	Functions []*Function // in the order of their code
	Objects   []*Object
	Events    []*Event // the host's events, then the declared events that the host lacks
	Strings   []string
	Vectors   [][3]float32
	Globals   []float32 // the initial memory of the global variables
	Variables []Global  // the global variables, in the order of their offsets
	// InitialStrings holds the string literals that initialize global variables.
	InitialStrings []Reference

	// FunctionNamed maps a qualified name, such as "lift::rise", to its function.
	FunctionNamed map[string]*Function
	ObjectNamed   map[string]*Object
}

// Global is a global variable's name and its offset in [Program.Globals].
type Global struct {
	Name   string
	Offset int
}

// Function is a function or a method.
type Function struct {
	Name       string // qualified by its namespaces or its object type
	Pos        scan.Pos
	Index      int // in [Program.Functions]
	Result     Type
	Parameters []Type // for a method, the first is self
	// Entry is the index of the function's first instruction, and FrameSize is the size of its frame in words.
	Entry, FrameSize int

	// Object is the type that a method belongs to, or nil for a function. Slot is the method's index in VTable.
	Object *Object
	Slot   int

	References []Reference
}

// Object is an object type.
type Object struct {
	Name  string
	Index int // in [Program.Objects]
	Base  *Object
	Words int // the size of the fields, including inherited fields
	// VTable holds, for each slot, the method that this type calls.
	VTable []*Function
	// Declared holds the methods that this type itself declares, by their unqualified names.
	Declared map[string]*Function
}

// DerivesFrom reports whether the type is the other type or derives from it. The receiver may be nil.
func (o *Object) DerivesFrom(other *Object) bool {
	for o != nil && o != other {
		o = o.Base
	}
	return o != nil
}

// Method looks for a method in the type and then in its bases, and returns nil if there is none. The receiver may
// be nil.
func (o *Object) Method(name string) *Function {
	for ; o != nil; o = o.Base {
		if method := o.Declared[name]; method != nil {
			return method
		}
	}
	return nil
}

// The methods that are called automatically when an entity spawns and when it is removed.
const (
	Init    = "init"
	Destroy = "destroy"
)

// FunctionAt returns the function that an instruction is in.
func (p *Program) FunctionAt(pc int) *Function {
	return p.Functions[sort.Search(len(p.Functions), func(i int) bool { return p.Functions[i].Entry > pc })-1]
}

// WhyNotCallable explains why a thread cannot be started on a function given only its name, or returns "" if it
// can. With guess set, the explanation of an unknown name suggests a similar name.
func (p *Program) WhyNotCallable(name string, guess bool) string {
	switch f := p.FunctionNamed[name]; {
	case f != nil && f.Object != nil:
		return name + " is a method"
	case f != nil && len(f.Parameters) > 0:
		return name + " has parameters"
	case f != nil:
		return ""
	}
	message := "the script has no function " + diag.Quote(name)
	if !guess {
		return message
	}
	names := slices.Sorted(maps.Keys(p.FunctionNamed))
	if i := slices.IndexFunc(names, func(full string) bool { return strings.HasSuffix(full, "::"+name) }); i >= 0 {
		return message + diag.DidYouMean(names[i])
	}
	return message + diag.Suggest(name, names)
}

// CallsEvent reports whether any instruction calls an event.
func (p *Program) CallsEvent(event string) bool {
	return slices.ContainsFunc(p.Code, func(in Instruction) bool {
		return in.Op == CallEvent && p.Events[in.J].Name == event
	})
}

// Reference is a place where a function's source names an entity, a function or a string. References let the wiring
// of a script be analysed without running the script.
type Reference struct {
	Kind ReferenceKind
	// Name is the entity's name, the function's full name, or the string.
	Name string
	Pos  scan.Pos
	// Event is the event that the value is passed to, or nil. Argument counts from 1, and is 0 for the receiver.
	Event    *Event
	Argument int
	// Key is set if the value is the second argument of setSpawnArg. It is the first argument, if that is a literal.
	Key string
	// IsPrefix is set if the string is the left operand of a concatenation, and IsSuffix if it is the right.
	IsPrefix, IsSuffix bool
	// IsTest is set if the script only tests the entity for null, or compares it with another entity.
	IsTest bool
}

// ReferenceKind tells what a Reference refers to.
type ReferenceKind uint8

// The kinds of Reference.
const (
	ToEntity       ReferenceKind = iota // an entity written as "$name"
	ToEntityLookup                      // an entity named by a literal that is passed to getEntity
	ToFunction                          // a function that is called, or started as a thread
	ToString                            // any other string literal
	ToUnknown                           // an event's entity or string argument that is known only at run time
)
