package progs

// Op is an opcode.
type Op uint16

// The opcodes of version 6. A suffix names the type: F float, V vector, S string, Ent entity, Fld field and Fnc
// function.
const (
	OpDone Op = iota
	OpMulF
	OpMulV
	OpMulFV
	OpMulVF
	OpDivF
	OpAddF
	OpAddV
	OpSubF
	OpSubV
	OpEqF
	OpEqV
	OpEqS
	OpEqEnt
	OpEqFnc
	OpNeF
	OpNeV
	OpNeS
	OpNeEnt
	OpNeFnc
	OpLe
	OpGe
	OpLt
	OpGt
	OpLoadF
	OpLoadV
	OpLoadS
	OpLoadEnt
	OpLoadFld
	OpLoadFnc
	OpAddress
	OpStoreF
	OpStoreV
	OpStoreS
	OpStoreEnt
	OpStoreFld
	OpStoreFnc
	OpStorePF
	OpStorePV
	OpStorePS
	OpStorePEnt
	OpStorePFld
	OpStorePFnc
	OpReturn
	OpNotF
	OpNotV
	OpNotS
	OpNotEnt
	OpNotFnc
	OpIf
	OpIfNot
	OpCall0
	OpCall1
	OpCall2
	OpCall3
	OpCall4
	OpCall5
	OpCall6
	OpCall7
	OpCall8
	OpState
	OpGoto
	OpAnd
	OpOr
	OpBitAnd
	OpBitOr
	// OpCount is the number of opcodes.
	OpCount
)

// Operand says what a statement does with one of its three operands.
type Operand byte

// The kinds of operand. Each value is the operand's letter in the table of opcodes.
const (
	Unused       Operand = '-'
	ReadsWord    Operand = 'w'
	ReadsVector  Operand = 'v'
	WritesWord   Operand = 'W'
	WritesVector Operand = 'V'
	Jumps        Operand = 'j'
)

// Words returns how many globals the operand covers.
func (o Operand) Words() int {
	switch o {
	case ReadsWord, WritesWord:
		return 1
	case ReadsVector, WritesVector:
		return 3
	}
	return 0
}

// opcodes has each opcode's name, and a letter for each of its operands. A return copies three words whatever its
// type, but only the first need be a global.
var opcodes = [OpCount]struct{ name, operands string }{
	{"DONE", "w--"}, {"MUL_F", "wwW"}, {"MUL_V", "vvW"}, {"MUL_FV", "wvV"}, {"MUL_VF", "vwV"}, {"DIV_F", "wwW"},
	{"ADD_F", "wwW"}, {"ADD_V", "vvV"}, {"SUB_F", "wwW"}, {"SUB_V", "vvV"},
	{"EQ_F", "wwW"}, {"EQ_V", "vvW"}, {"EQ_S", "wwW"}, {"EQ_E", "wwW"}, {"EQ_FNC", "wwW"},
	{"NE_F", "wwW"}, {"NE_V", "vvW"}, {"NE_S", "wwW"}, {"NE_E", "wwW"}, {"NE_FNC", "wwW"},
	{"LE", "wwW"}, {"GE", "wwW"}, {"LT", "wwW"}, {"GT", "wwW"},
	{"LOAD_F", "wwW"}, {"LOAD_V", "wwV"}, {"LOAD_S", "wwW"}, {"LOAD_ENT", "wwW"}, {"LOAD_FLD", "wwW"},
	{"LOAD_FNC", "wwW"}, {"ADDRESS", "wwW"},
	{"STORE_F", "wW-"}, {"STORE_V", "vV-"}, {"STORE_S", "wW-"}, {"STORE_ENT", "wW-"}, {"STORE_FLD", "wW-"},
	{"STORE_FNC", "wW-"},
	{"STOREP_F", "ww-"}, {"STOREP_V", "vw-"}, {"STOREP_S", "ww-"}, {"STOREP_ENT", "ww-"}, {"STOREP_FLD", "ww-"},
	{"STOREP_FNC", "ww-"},
	{"RETURN", "w--"}, {"NOT_F", "w-W"}, {"NOT_V", "v-W"}, {"NOT_S", "w-W"}, {"NOT_ENT", "w-W"}, {"NOT_FNC", "w-W"},
	{"IF", "wj-"}, {"IFNOT", "wj-"},
	{"CALL0", "w--"}, {"CALL1", "w--"}, {"CALL2", "w--"}, {"CALL3", "w--"}, {"CALL4", "w--"}, {"CALL5", "w--"},
	{"CALL6", "w--"}, {"CALL7", "w--"}, {"CALL8", "w--"},
	{"STATE", "ww-"}, {"GOTO", "j--"}, {"AND", "wwW"}, {"OR", "wwW"}, {"BITAND", "wwW"}, {"BITOR", "wwW"},
}

// Operands returns the statement's three operands, and what it does with each. An unknown opcode uses none.
func (s Statement) Operands() (values [3]uint16, uses [3]Operand) {
	uses = [3]Operand{Unused, Unused, Unused}
	if s.Op < OpCount {
		letters := opcodes[s.Op].operands
		uses = [3]Operand{Operand(letters[0]), Operand(letters[1]), Operand(letters[2])}
	}
	return [3]uint16{s.A, s.B, s.C}, uses
}
