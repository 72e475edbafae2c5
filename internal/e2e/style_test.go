package e2e

import (
	"go/ast"
	"go/parser"
	"go/token"
	"testing"
)

// A reader takes any effect in the head of an if or a switch to be conditional, though the effect always happens.
// So a head may only declare variables, with := and one value on the right.
func TestIfAndSwitchHeadsOnlyDeclare(t *testing.T) {
	runInParallel(t)
	files := token.NewFileSet()
	for _, path := range goFiles(t, "cmd", "internal", "scripts") {
		file, err := parser.ParseFile(files, path, nil, parser.SkipObjectResolution)
		if err != nil {
			t.Fatal(err)
		}
		for node := range ast.Preorder(file) {
			if head := initStatement(node); head != nil && !isSingleDeclaration(head) {
				t.Errorf("%s: move this statement to a line of its own", files.Position(head.Pos()))
			}
		}
	}
}

// initStatement returns the statement before the semicolon in the head of an if or a switch, or nil.
func initStatement(node ast.Node) ast.Stmt {
	switch node := node.(type) {
	case *ast.IfStmt:
		return node.Init
	case *ast.SwitchStmt:
		return node.Init
	case *ast.TypeSwitchStmt:
		return node.Init
	}
	return nil
}

func isSingleDeclaration(statement ast.Stmt) bool {
	assignment, ok := statement.(*ast.AssignStmt)
	return ok && assignment.Tok == token.DEFINE && len(assignment.Rhs) == 1
}
