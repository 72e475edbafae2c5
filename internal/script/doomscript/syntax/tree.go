// Package syntax parses the tokens of a Doom 3 script into a tree, by recursive
// descent with one token of look-ahead. The grammar is in grammar.txt.
//
// The parser does not resolve names or check types. Its limits on nesting bound the depth of the tree, so later
// stages may walk the tree recursively.
package syntax

import "mappipe/internal/script/doomscript/scan"

// Word is a name or an operator, with its position.
type Word struct {
	Text string
	Pos  scan.Pos
}

// At returns the position that a message about the node points at.
func (w Word) At() scan.Pos { return w.Pos }

// Node is a declaration, a statement or an expression. An expression also serves as a statement.
type Node interface{ At() scan.Pos }

// The declarations. A declaration's Word is its name, except that the Word of Variables is their type.
type (
	// Variables declares globals, locals or fields.
	Variables struct {
		Word
		List []Variable
	}
	// Variable is one name in a declaration of variables. Value is its initializer, or nil.
	Variable struct {
		Word
		Value Node
	}
	// Function is a function or method. A prototype has no body.
	Function struct {
		Word
		Qualifiers []Word // the namespaces or the object before its name
		Result     Word
		Parameters []Parameter
		Body       *Block
		Locals     []*Variables // every declaration of variables in the body
		IsEvent    bool
	}
	// Parameter is a function's parameter.
	Parameter struct{ Type, Name Word }
	// Namespace is a namespace block. Several blocks may have the same name.
	Namespace struct {
		Word
		Members []Node
	}
	// Object declares an object type.
	Object struct {
		Word
		Base    *Word
		Members []Node
	}
)

// The statements. A statement's Word is its first token.
type (
	// Block is a list of statements in braces.
	Block struct {
		Word
		List []Node
		End  scan.Pos
	}
	// If is a chain of "if" and "else if". Else may be nil.
	If struct {
		Word
		Cases []Case
		Else  Node
	}
	// Case is one condition of an If, with the statement that it controls.
	Case struct{ Condition, Then Node }
	// Loop is a "while", "do" or "for". The condition may be nil.
	Loop struct {
		Word
		Init, Step      []Node
		Condition, Body Node
	}
	// Jump is a "break", "continue" or "return". The value may be nil.
	Jump struct {
		Word
		Value Node
	}
)

// The expressions. A Unary, a Binary and an Assignment have their operator as their Word.
type (
	// Number is a number literal.
	Number struct {
		Word
		Value float32
	}
	// Vector is a vector literal.
	Vector struct {
		Word
		Value [3]float32
	}
	// String is a string literal, whose Word holds its value.
	String struct{ Word }
	// Entity is a "$name", whose Word has the name.
	Entity struct{ Word }
	// Path is a name, with the namespaces before it.
	Path struct {
		Word
		Qualifiers []Word
	}
	// Unary is "-", "!", "~", "int", "thread", "++", "--", or "(" for parentheses.
	Unary struct {
		Word
		X Node
	}
	// Binary is an operator between two operands.
	Binary struct {
		Word
		X, Y Node
	}
	// Assignment is "=" or a compound assignment such as "+=".
	Assignment Binary
	// Member is "X.name".
	Member struct {
		Word
		X Node
	}
	// Call is a call of a Path or a Member. Its Word is the callee's Word.
	Call struct {
		Word
		Callee    Node
		Arguments []Node
	}
)
