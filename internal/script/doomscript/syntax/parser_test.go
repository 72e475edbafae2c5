package syntax_test

import (
	"fmt"
	"strings"
	"testing"

	"mappipe/internal/script/doomscript/scan"
	"mappipe/internal/script/doomscript/syntax"
)

func parse(text string) ([]syntax.Node, error) {
	return syntax.Parse(scan.NewStream([]scan.Source{{Name: "a", ID: "a", Text: text}}, nil, func(error) {}))
}

// format writes an expression with each operator's operands in brackets.
func format(x syntax.Node) string {
	switch x := x.(type) {
	case *syntax.Binary:
		return "[" + format(x.X) + " " + x.Text + " " + format(x.Y) + "]"
	case *syntax.Assignment:
		return format((*syntax.Binary)(x))
	case *syntax.Unary:
		return "[" + x.Text + " " + format(x.X) + "]"
	case *syntax.Member:
		return format(x.X) + "." + x.Text
	case *syntax.Call:
		return fmt.Sprintf("%s/%d", format(x.Callee), len(x.Arguments))
	case *syntax.Path:
		return strings.Repeat("::", len(x.Qualifiers)) + x.Text
	case *syntax.Number:
		return fmt.Sprint(x.Value)
	case *syntax.String:
		return fmt.Sprintf("%q", x.Text)
	case *syntax.Entity:
		return "$" + x.Text
	}
	return fmt.Sprintf("%T", x)
}

func TestPrecedenceIsDoom3s(t *testing.T) {
	for text, want := range map[string]string{
		"a - b - c":                "[[a - b] - c]",
		"a + b | c":                "[a + [b | c]]",
		"a || b && c":              "[[a || b] && c]",
		"a = b = c":                "[a = [b = c]]",
		"a = b && c":               "[[a = b] && c]",
		"-a + b":                   "[- [a + b]]",
		"-1 + b":                   "[-1 + b]",
		"!a == b":                  "[! [a == b]]",
		`"a" "b" + n::c`:           `["ab" + ::c]`,
		"thread $NORTH.f(1, 2)":    "[thread $NORTH.f/2]",
		"sys.getEntity(a).count++": "[++ sys.getEntity/1.count]",
	} {
		declarations, err := parse("float x = " + text + ";")
		if err != nil {
			t.Fatal(err)
		}
		if got := format(declarations[0].(*syntax.Variables).List[0].Value); got != want {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
}

func TestDeclarationsAndStatements(t *testing.T) {
	declarations, err := parse(`namespace n { object b : a { float x, y; void f(); }; }
		void b::f() { float i; if (i) ; else if (i) { b other; } else return; }`)
	if err != nil || len(declarations) != 2 {
		t.Fatal(declarations, err)
	}
	object := declarations[0].(*syntax.Namespace).Members[0].(*syntax.Object)
	if object.Base.Text != "a" || len(object.Members) != 2 || object.Members[1].(*syntax.Function).Body != nil {
		t.Errorf("the object is %+v", object)
	}
	method := declarations[1].(*syntax.Function)
	chain := method.Body.List[1].(*syntax.If)
	if method.Qualifiers[0].Text != "b" || len(method.Locals) != 2 || len(chain.Cases) != 2 || chain.Else == nil {
		t.Errorf("the method is %+v, with %+v", method, chain)
	}
}

func TestOnlyTheFirstErrorIsReturned(t *testing.T) {
	for text, want := range map[string]string{
		"float a\nfloat b":                      `a:2:1: expected ";", not "float"`,
		"float a[2];":                           `a:1:8: expected ";", not "["; the language has no arrays`,
		"void f() " + strings.Repeat("{", 1000): "a:1:511: this nests deeper than the limit of 500",
	} {
		if _, err := parse(text); fmt.Sprint(err) != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
