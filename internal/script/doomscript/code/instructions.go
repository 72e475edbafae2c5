package code

// Instruction is one step of a program. A is the destination, and B and C are the operands. All three are offsets
// in the frame, unless the opcode says otherwise.
type Instruction struct {
	Op Op
	// When is the outcome of a comparison on which the instruction gives 1, or jumps.
	When    bool
	A, B, C uint16
	K       float32 // a constant operand
	J       int32   // a jump's target, or an index into one of the program's tables
}

// Op is an opcode. The compiler knows all types, so each combination of operand types has its own opcode.
type Op uint8

// The opcodes. An opcode that ends in K has a constant for its right operand. Every instruction reads all its
// operands before it writes, so the operands may overlap the result.
const (
	Constant Op = iota
	ConstantVector
	ConstantString
	Move
	MoveWords // copies C words
	Zero      // clears C words
	Load      // reads the global at offset J
	LoadWords
	Store // writes B to the global at offset J
	StoreWords
	GetField // reads C words at offset J of the object B
	SetField // writes C words from A to offset J of the object B

	Add
	AddK
	Subtract
	Multiply
	MultiplyK
	Divide
	DivideK
	Remainder // a remainder by zero is B, or 0 if When is set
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
	// The conditional jumps make the same comparisons as Less to EqualK, in the same order.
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

	FindEntity // finds the entity whose name is string J
	Cast       // gives the entity B if it has object type J, and null otherwise
	EqualEntities

	// The arguments of a call begin at A.
	Call        // calls the code at J, whose frame takes B words
	CallMethod  // calls method J, or its override
	CallEvent   // calls event J, on sys if When is set and otherwise on the entity at A
	StartThread // starts a thread on function J, or on its override
	Return      // returns C words from B
	// ReturnWord returns one word from B. Its number is far from the others so that Go compiles the interpreter's
	// switch to a tree of comparisons. A processor predicts those branches better than one jump through a table.
	ReturnWord Op = 255
)

// AsJump returns the conditional jump for a comparison of floats. It reports false for any other opcode.
func (op Op) AsJump() (Op, bool) { return op - Less + JumpLess, Less <= op && op <= EqualK }

// HasResult reports whether the opcode uses A only as the destination of its result.
func (op Op) HasResult() bool {
	return op < Call && op != Store && op != StoreWords && op != SetField && (op < JumpLess || op > Jump)
}
