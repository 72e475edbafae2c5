package e2e

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"path/filepath"
	"slices"
	"strings"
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

// What differs between games is in their profiles. A comparison with one game's constant would leave out the others.
func TestNoCodeTestsWhichGameItHas(t *testing.T) {
	runInParallel(t)
	games := []string{"Quake", "Quake2", "Quake3", "Doom3", "Hexen2", "HalfLife", "Daikatana", "Source", "Generic"}
	isGame := func(operand ast.Expr) bool {
		return slices.ContainsFunc(games, func(game string) bool { return types.ExprString(operand) == "level."+game })
	}
	files := token.NewFileSet()
	for _, path := range goFiles(t, "cmd", "internal") {
		slashed := filepath.ToSlash(path)
		if strings.HasSuffix(slashed, "_test.go") || strings.Contains(slashed, "/testutil/") ||
			strings.HasSuffix(slashed, "/mapfile/game.go") {
			continue
		}
		file, err := parser.ParseFile(files, path, nil, parser.SkipObjectResolution)
		if err != nil {
			t.Fatal(err)
		}
		for node := range ast.Preorder(file) {
			var operands []ast.Expr
			switch node := node.(type) {
			case *ast.BinaryExpr:
				operands = []ast.Expr{node.X, node.Y}
			case *ast.CaseClause:
				operands = node.List
			}
			if slices.ContainsFunc(operands, isGame) {
				t.Errorf("%s: ask the game's profile instead", files.Position(node.Pos()))
			}
		}
	}
}
