package quakec

import "mappipe/internal/script/quakec/progs"

// Code is a program in a form that is quick to run. It never changes, so machines and goroutines share it.
type Code struct {
	program *progs.Program
	// instructions has an instruction for each statement, and one that stops a run that gets past the last.
	instructions []instruction
	functions    []function
	// globals has two more words than the program's, since a return copies three whatever its type.
	globals  []Word
	access   []access // by offset in an entity
	blankRow []Word
	lengths  []uint16 // see lengthsOf
}

// function is what a call needs to know of a [progs.Function].
type function struct {
	first              int32 // not above 0 for a builtin
	locals, localWords int32
	// parameters has, for each word of the parameters, the global in which the caller leaves it.
	parameters []uint8
	isWatched  bool
}

// opcode is one of the program's opcodes, or one of the machine's own.
type opcode uint8

// The opcodes of the machine. A word has no type, so one opcode serves for all the types that are a word long.
const (
	opUnknown opcode = iota
	opPastEnd

	// These opcodes give a word, which goes to c and may decide a branch.
	opCopy
	opAdd
	opSubtract
	opMultiply
	opDivide
	opDot
	opBitAnd
	opBitOr
	opAnd
	opOr
	opLess
	opLessOrEqual
	opEqual
	opUnequal
	opEqualWords
	opUnequalWords
	opEqualVectors
	opUnequalVectors
	opEqualStrings
	opUnequalStrings
	opNot
	opNotWord
	opNotVector
	opNotString
	opAddress
	opLoad
	opLoadOwn    // b is the offset itself, of a field that the machine keeps
	opLoadHosted // b is the offset itself, of a field that the host keeps

	opCopyVector
	opAddVectors
	opSubtractVectors
	opScale // the float a times the vector b
	opLoadVector
	opStore
	opStoreVector
	opState
	opJump
	opCall // b is the number of parameters
	opReturn
)

// branch says whether an instruction's result decides a jump.
type branch uint8

const (
	noBranch branch = iota
	branchIfZero
	branchIfSet
)

// instruction is a statement, and with it the conditional jump that follows, if that tests the statement's result.
// The jump keeps an instruction of its own, since other jumps may lead to it.
type instruction struct {
	op      opcode
	branch  branch
	a, b, c uint16
	// next is where the run goes on if there is no jump, and target where it goes on if there is.
	next, target int32
}

// sameOperands has the machine's opcode for each of the program's whose operands stay as they are.
var sameOperands = [progs.OpCount]opcode{
	progs.OpDone: opReturn, progs.OpReturn: opReturn, progs.OpState: opState, progs.OpAddress: opAddress,
	progs.OpAddF: opAdd, progs.OpSubF: opSubtract, progs.OpMulF: opMultiply, progs.OpDivF: opDivide,
	progs.OpAddV: opAddVectors, progs.OpSubV: opSubtractVectors, progs.OpMulV: opDot, progs.OpMulFV: opScale,
	progs.OpBitAnd: opBitAnd, progs.OpBitOr: opBitOr, progs.OpAnd: opAnd, progs.OpOr: opOr,
	progs.OpLt: opLess, progs.OpLe: opLessOrEqual,
	progs.OpEqF: opEqual, progs.OpEqV: opEqualVectors, progs.OpEqS: opEqualStrings,
	progs.OpEqEnt: opEqualWords, progs.OpEqFnc: opEqualWords,
	progs.OpNeF: opUnequal, progs.OpNeV: opUnequalVectors, progs.OpNeS: opUnequalStrings,
	progs.OpNeEnt: opUnequalWords, progs.OpNeFnc: opUnequalWords,
	progs.OpNotF: opNot, progs.OpNotV: opNotVector, progs.OpNotS: opNotString,
	progs.OpNotEnt: opNotWord, progs.OpNotFnc: opNotWord,
	progs.OpLoadF: opLoad, progs.OpLoadS: opLoad, progs.OpLoadEnt: opLoad, progs.OpLoadFld: opLoad,
	progs.OpLoadFnc: opLoad, progs.OpLoadV: opLoadVector,
	progs.OpStorePF: opStore, progs.OpStorePS: opStore, progs.OpStorePEnt: opStore, progs.OpStorePFld: opStore,
	progs.OpStorePFnc: opStore, progs.OpStorePV: opStoreVector,
}

// swappedOperands has the machine's opcode for each of the program's that is the same with a and b swapped.
var swappedOperands = [progs.OpCount]opcode{progs.OpGt: opLess, progs.OpGe: opLessOrEqual, progs.OpMulVF: opScale}

// Link decodes a program for a host that takes care of some fields, and watches the calls of some functions.
func Link(program *progs.Program, fields []Field, watched ...int) *Code {
	c := &Code{
		program:  program,
		globals:  make([]Word, len(program.Globals)+len(Vector{})-1),
		access:   accessTable(program.EntityWords, fields),
		blankRow: make([]Word, program.EntityWords),
		lengths:  lengthsOf(program.Strings),
	}
	for i, value := range program.Globals {
		c.globals[i] = Word(value)
	}
	c.functions = make([]function, len(program.Functions))
	for i := range c.functions {
		c.functions[i] = decodeFunction(&program.Functions[i])
	}
	for _, i := range watched {
		c.functions[i].isWatched = true
	}
	isVariable := program.Variables()
	c.instructions = make([]instruction, len(program.Statements)+1)
	c.instructions[len(program.Statements)].op = opPastEnd
	for at := len(program.Statements) - 1; at >= 0; at-- {
		in := decodeStatement(program.Statements[at], int32(at))
		if in.op == opLoad && !isVariable[in.b] {
			c.fixField(&in)
		}
		if following := &c.instructions[at+1]; in.givesWord() && following.isTestOf(in.c) && in.branch == noBranch {
			in.branch = following.branch
			in.next = following.next
			in.target = following.target
		}
		c.instructions[at] = in
	}
	return c
}

func decodeFunction(f *progs.Function) function {
	decoded := function{first: int32(f.First), locals: int32(f.Locals), localWords: int32(f.LocalWords)}
	for i, words := range f.ParameterWords {
		for k := range int(words) {
			decoded.parameters = append(decoded.parameters, uint8(progs.GlobalParameters+len(Vector{})*i+k))
		}
	}
	return decoded
}

func decodeStatement(s progs.Statement, at int32) instruction {
	in := instruction{a: s.A, b: s.B, c: s.C, next: at + 1}
	switch op := s.Op; {
	case op >= progs.OpCount:
		in.op = opUnknown
	case sameOperands[op] != opUnknown:
		in.op = sameOperands[op]
	case swappedOperands[op] != opUnknown:
		in = instruction{op: swappedOperands[op], a: s.B, b: s.A, c: s.C, next: at + 1}
	case op == progs.OpGoto:
		in = instruction{op: opJump, next: at + 1, target: at + int32(int16(s.A))}
	case op == progs.OpIf:
		in = instruction{op: opCopy, branch: branchIfSet, a: s.A, c: s.A, next: at + 1, target: at + int32(int16(s.B))}
	case op == progs.OpIfNot:
		in = instruction{op: opCopy, branch: branchIfZero, a: s.A, c: s.A, next: at + 1, target: at + int32(int16(s.B))}
	case op >= progs.OpCall0 && op <= progs.OpCall8:
		in = instruction{op: opCall, a: s.A, b: uint16(op - progs.OpCall0), next: at + 1}
	case op == progs.OpStoreV:
		in = instruction{op: opCopyVector, a: s.A, c: s.B, next: at + 1}
	default:
		in = instruction{op: opCopy, a: s.A, c: s.B, next: at + 1}
	}
	return in
}

// fixField makes a load quicker whose field is a constant.
func (c *Code) fixField(in *instruction) {
	offset := c.globals[in.b]
	switch {
	case offset >= Word(len(c.access)):
	case c.access[offset].load == 0:
		in.op = opLoadOwn
		in.b = uint16(offset)
	case c.access[offset].load > MaxEntities:
		in.op = opLoadHosted
		in.b = uint16(offset)
	}
}

func (in *instruction) givesWord() bool { return in.op >= opCopy && in.op <= opLoadHosted }

// isTestOf reports whether the instruction does nothing but branch on a global.
func (in *instruction) isTestOf(global uint16) bool {
	return in.op == opCopy && in.branch != noBranch && in.a == global && in.c == global
}
