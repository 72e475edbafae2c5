package code

// Instruction is one step. A is where its result goes, and B and C are its
// operands; all three are places in the frame, unless the opcode says otherwise.
type Instruction struct {
	Op Op
	// When is the answer on which a test gives 1, or jumps.
	When    bool
	A, B, C uint16
	K       float32 // a constant
	J       int32   // the instruction to go to, or a place in one of the program's tables
}

// Op is an opcode. Types are settled by the compiler, so there is one for each mix of them.
type Op uint8

// The opcodes. One that ends in K has a constant for its right operand. Every
// one reads all its operands before it writes, so they may overlap the result.
const (
	Constant Op = iota
	ConstantVector
	ConstantString
	Move
	MoveWords // C of them
	Zero      // C words
	Load      // from the global J
	LoadWords
	Store // B to the global J
	StoreWords
	GetField // C words at J of the object B
	SetField // A to there

	Add
	AddK
	Subtract
	Multiply
	MultiplyK
	Divide
	DivideK
	Remainder // by zero it gives B, or with When 0
	BitAnd
	BitOr
	Complement
	Truncate
	And
	Or

	Less
	LessOrEqual
	Equal
	LessK
	LessOrEqualK
	GreaterK
	GreaterOrEqualK
	EqualK
	// The same tests, in the same order, with a jump for a result.
	JumpLess
	JumpLessOrEqual
	JumpEqual
	JumpLessK
	JumpLessOrEqualK
	JumpGreaterK
	JumpGreaterOrEqualK
	JumpEqualK
	Jump

	AddVectors
	SubtractVectors
	Scale
	ScaleK
	DivideVector
	Dot
	EqualVectors

	FloatToString
	VectorToString
	BooleanToString
	Concat
	EqualStrings

	FindEntity // the entity whose name is the string J
	Cast       // to the object J
	EqualEntities

	// The arguments of a call begin at A.
	Call        // of the code at J, whose frame takes B words
	CallMethod  // of the function J, or of what overrides it
	CallEvent   // J; with When on sys, and else on the entity at A
	StartThread // of a thread on the function J, or on what overrides it
	Return      // of C words at B
	// ReturnWord is set apart, so that Go makes the interpreter's switch a tree of
	// comparisons. A processor foresees those better than one jump through a table.
	ReturnWord Op = 255
)

// AsJump returns the opcode that jumps on a test of floats, if it is one.
func (op Op) AsJump() (Op, bool) { return op - Less + JumpLess, Less <= op && op <= EqualK }

// HasResult reports whether all that the opcode does with A is to put its result there.
func (op Op) HasResult() bool {
	return op < Call && op != Store && op != StoreWords && op != SetField && (op < JumpLess || op > Jump)
}
