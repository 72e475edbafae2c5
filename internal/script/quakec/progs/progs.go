// Package progs reads compiled QuakeC. The bytes of a progs.dat of version 6 go in, and a [Program] comes out.
//
// The file comes from strangers. In a Program that [Decode] returns, every name lies in the strings, every operand
// and local in the globals, every field in an entity, and every jump and first statement in the statements. What
// only a run can tell, such as which entity a global holds, is left to the machine in package quakec.
package progs

import (
	"slices"
	"strings"
)

// Program is a progs.dat. It never changes, so machines and goroutines share it.
type Program struct {
	// File names the progs.dat in messages.
	File       string
	Statements []Statement
	// Functions starts with function 0, which stands for no function.
	Functions []Function
	// GlobalDefs and FieldDefs name some of the globals and an entity's fields.
	GlobalDefs, FieldDefs []Def
	// Strings holds the constant strings, each of which ends in a zero byte.
	Strings string
	// Globals holds the first value of every variable, constant and temporary.
	Globals []uint32
	// EntityWords is the number of words in an entity.
	EntityWords int
}

// Statement is one instruction. Its operands are offsets into the globals, or the signed length of a jump.
type Statement struct {
	Op      Op
	A, B, C uint16
}

// Function is a function in QuakeC, or the declaration of one of the engine's builtins.
type Function struct {
	Name, File string
	// First is its first statement. For a builtin it is minus the builtin's number, or 0 if only the name tells.
	First int
	// Its locals are the globals from Locals on, and the parameters are the first of them.
	Locals, LocalWords int
	// ParameterWords has the size of each parameter.
	ParameterWords []uint8
}

// IsBuiltin reports whether the engine has to supply the function.
func (f *Function) IsBuiltin() bool { return f.First <= 0 }

// MayBeClass reports whether the function could be meant to spawn an entity: it is in QuakeC, and has no parameters.
func (f *Function) MayBeClass() bool { return !f.IsBuiltin() && len(f.ParameterWords) == 0 }

// Type is the type of a global or a field.
type Type uint16

// The types. Compilers have further ones, which need no handling.
const (
	TypeVoid Type = iota
	TypeString
	TypeFloat
	TypeVector
	TypeEntity
	TypeField
	TypeFunction
	TypePointer
)

// Words returns the size of a value of the type.
func (t Type) Words() int {
	if t == TypeVector {
		return 3
	}
	return 1
}

// Def names a global or a field.
type Def struct {
	Name   string
	Type   Type
	Offset int
}

// Text returns the constant string at an offset into Strings.
func (p *Program) Text(offset int) string {
	text, _, _ := strings.Cut(p.Strings[offset:], "\x00")
	return text
}

// FunctionsByName returns the number of each function. Of two with one name, the first counts.
func (p *Program) FunctionsByName() map[string]int {
	numbers := make(map[string]int, len(p.Functions))
	for i := range slices.Backward(p.Functions) {
		numbers[p.Functions[i].Name] = i
	}
	return numbers
}

// FieldsByName returns each field that has a name. Of two with one name, the first counts.
func (p *Program) FieldsByName() map[string]Def {
	defs := make(map[string]Def, len(p.FieldDefs))
	for _, def := range slices.Backward(p.FieldDefs) {
		defs[def.Name] = def
	}
	delete(defs, "")
	return defs
}

// Plain returns a game's text as it reads: the bytes from 128 up are the same letters in another colour.
func Plain(text string) string {
	plain := []byte(text)
	for i := range plain {
		plain[i] &= 0x7f
	}
	return string(plain)
}
