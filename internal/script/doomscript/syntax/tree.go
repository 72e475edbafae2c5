// Package syntax parses the tokens of a Doom 3 script into a tree, by recursive
// descent with one token of look-ahead. The grammar is in grammar.txt.
//
// It knows nothing of names or types. Its limits on nesting bound the height of
// the tree, so later stages may walk that by recursion.
package syntax

import "mappipe/internal/script/doomscript/scan"

// Word is a name or an operator, where it stands.
type Word struct {
	Text string
	Pos  scan.Pos
}

// At returns the place that a message about the node points at.
func (w Word) At() scan.Pos { return w.Pos }

// Node is a declaration, a statement or an expression. An expression also serves as a statement.
type Node interface{ At() scan.Pos }

// The declarations. The Word of each is its name, or for Variables its type.
type (
	// Variables declares globals, locals or fields.
	Variables struct {
		Word
		List []Variable
	}
	// Variable is one of them, with its value or nil.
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
		Locals     []*Variables // all that the body declares
		IsEvent    bool
	}
	// Parameter is one of a function's.
	Parameter struct{ Type, Name Word }
	// Namespace opens one.
	Namespace struct {
		Word
		Members []Node
	}
	// Object declares a type.
	Object struct {
		Word
		Base    *Word
		Members []Node
	}
)

// The statements. The Word of each is its first.
type (
	// Block is statements in braces.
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
	// Case is a link of that chain.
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

// The expressions.
type (
	// Number is a literal.
	Number struct {
		Word
		Value float32
	}
	// Vector is a literal.
	Vector struct {
		Word
		Value [3]float32
	}
	// String is a literal, whose Word has its value.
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
	// Assignment is "=" or one of its kin.
	Assignment Binary
	// Member is "X.name".
	Member struct {
		Word
		X Node
	}
	// Call is a call of a Path or a Member, and has its Word.
	Call struct {
		Word
		Callee    Node
		Arguments []Node
	}
)
