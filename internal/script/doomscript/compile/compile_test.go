package compile_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"
	"testing"

	"mappipe/internal/base/diag"
	"mappipe/internal/testutil/fixture"
)

// errorCases maps a source text to its error. The "@" marks the error's position. A text without "void" or "object"
// in it is compiled as the body of main.
var errorCases = map[string]string{
	"float a = (1 @;":                                `expected ")", not ";"`,
	"float a; a = a @<< 2;":                          "the language has no shifts",
	"@int i;":                                        "there is no type int",
	"float @thread;":                                 "is a reserved word",
	"for (; ; @i++) { float i; }":                    "not declared until line 1",
	"float i; @++i;":                                 "goes after its variable",
	"for (@float i; ; ) ;":                           "declares nothing",
	"vector v = @'1 2';":                             "a vector is three numbers",
	"1 @(2);":                                        "only a function, method or event can be called",
	"void f(@void) {}":                               "has nothing in its parentheses",
	"void f() { {}@":                                 `no "}" for the "{" at test.script:1`,
	"@flaot x;":                                      `there is no type "flaot"; did you mean "float"?`,
	"float count; @cuont++;":                         `did you mean "count"?`,
	"float @speed;":                                  "is the name of an event",
	"{ float a; } { float @a; }":                     "a local lasts to the end of its function",
	"vector v; float @v_x;":                          "is declared already",
	"float a; void f(float @a) {}":                   "as a global at test.script:1",
	"void f() {} void @f() {}":                       "has a body already",
	"void f(); float @f() {}":                        "with other types, as void f()",
	"void @f();":                                     "never gets a body",
	"void f(); namespace n { void @f(); }":           "as a function",
	"void f() { @n::g(); }":                          `there is no namespace "n"`,
	"@void x;":                                       "void is only for the result",
	"boolean b = @true; void f() {}":                 "a global boolean cannot start with a value",
	"float a = 1 @+ 2; void f() {}":                  "only with one literal",
	"string s = @1; void f() {}":                     "only with one literal",
	"scriptEvent void @wait(string s);":              "void wait(float)",
	"@3 = 4;":                                        "only a variable or a field can be changed",
	"float a = 1 @/ (2 - 2);":                        "divides a constant by zero",
	"float a = 1 @% 0.5;":                            "divides a constant by zero",
	"boolean b; b @== true;":                         "== does not work on a boolean and a float",
	"boolean b; \"a\" @+ b;":                         "+ does not work on a string and a boolean",
	"string s; s @+= \"a\";":                         "write s = s + x",
	"vector v; v @/ 2;":                              "multiply it by 1 / x",
	"vector v; v @*= v;":                             "*= does not work on a vector and a vector",
	"vector v; v@++;":                                "++ needs a float",
	"vector v; v.@x;":                                "v_x, v_y and v_z",
	"$a @&& 1;":                                      "it takes floats and booleans",
	"\"a\" @< \"b\";":                                "< does not work",
	"@-\"a\";":                                       "- does not work on a string",
	"entity e = @NULL;":                              "null is written $null_entity",
	"float a = @\"1\";":                              "sys.strToFloat converts one",
	"if (sys.@pause()) ;":                            "has no value to test",
	"@continue;":                                     "is in no loop",
	"return @1;":                                     "returns no value",
	"float f() { @return; } void g() {}":             "returns a float, so this needs a value",
	"@println(1);":                                   "sys.println",
	"sys.@hide();":                                   "an event of entities, not of sys",
	"sys.@wiat(1);":                                  `there is no event "wiat"; did you mean "wait"?`,
	"sys.@wait();":                                   "void wait(float) takes 1 argument, not 0",
	"@thread sys.wait(1);":                           "an event cannot be a thread",
	"float a = @sys;":                                "sys is no value",
	"@self.hide();":                                  "only a method has a self",
	"object a { float x; float @x; };":               "as a field",
	"object a { void @hide(); };":                    "is the name of an event",
	"object a { float @init(); };":                   "no parameters and no result",
	"object a {}; object @a {};":                     "as an object type",
	"object a : @b {};":                              `there is no type "b"`,
	"object a { void f(float @self) {} };":           "self is the object",
	"object a { float x; void f() { $e.@x = 1; } };": "assign it to a variable of the object's type first",
	"object a { void f(a o) { f(@$e); } };":          "this is a plain entity, where an a is needed",
	"object a { float x; }; void f(a o) { o.@y = 1; }":     `a has no member "y"`,
	"object a { float speed; void f() { @speed = 1; } };":  "is an event",
	"namespace n { scriptEvent void @e(); }":               "outside all namespaces",
	"object a { void f() {} }; void g() { @a::f(); }":      "reached through a value",
	"float a = " + strings.Repeat("(", 499) + "@((((((1":   "nests deeper than the limit of 500",
	"float a = 1" + strings.Repeat("+1", 10_000) + "@+1 ;": "more than the limit of 10000 operators",
}

var warningCases = map[string]string{
	"float v_y; vector @v;":    "no longer a local",
	"float a, b; a = @-a + b;": "-a + b means -(a + b)",
	"float a, b; a = a @&& b;": "only the left side is assigned",
	"$a.@println(1);":          "does nothing on an entity",
	"vector v = @'1 2 3 4';":   "is ignored",
	"while ($a.@getTime()) {}": "does nothing on an entity",
	"float a = -2 + 1, b = -a * 2; a = (a && b); a = (-a) + b; a = -(a + b);": "",
}

func compileMarked(text string) (warnings []error, column int, err error) {
	if !strings.Contains(text, "void") && !strings.Contains(text, "object ") {
		text = "void main() { " + text + " }"
	}
	_, err = fixture.Compile(strings.Replace(text, "@", "", 1), func(err error) { warnings = append(warnings, err) })
	return warnings, strings.Index(text, "@") + 1, err
}

func isAt(err error, column int, message string) bool {
	fault, placed := errors.AsType[*diag.Error](err)
	return placed && fault.Column == column && strings.Contains(fault.Message, message) && fault.Source != ""
}

func TestErrors(t *testing.T) {
	for text, want := range errorCases {
		if _, column, err := compileMarked(text); !isAt(err, column, want) {
			t.Errorf("%.80s\ngot  %v\nwant %d: %s", text, err, column, want)
		}
	}
}

func TestWarnings(t *testing.T) {
	for text, want := range warningCases {
		got, column, err := compileMarked(text)
		if err != nil || len(got) != min(len(want), 1) || want != "" && !isAt(got[0], column, want) {
			t.Errorf("%s\ngot  %v %v\nwant %d: %s", text, err, got, column, want)
		}
	}
}

func TestListing(t *testing.T) {
	var listing bytes.Buffer
	err := fixture.Script(t, "vector at;\nvoid rise( float n ) {\n\twhile ( n < 3 ) at_z += n++;\n}").Disassemble(&listing)
	if err != nil {
		t.Fatal(err)
	}
	const want = `void rise(float), 3 words
  test.script:3: while ( n < 3 ) at_z += n++;
       0  if not r0 < 3 go to 6
       1  r0 = r0 + 1
       2  r1 = at_z
       3  r2 = r1 + r0
       4  at_z = r2
       5  if r0 < 3 go to 1
  test.script:4: }
       6  return
`
	if listing.String() != want {
		t.Errorf("got\n%s", &listing)
	}
}

// largeScript returns a script that is larger than Doom 3's in every way.
func largeScript() string {
	var text strings.Builder
	text.WriteString("#define eachFrame for( 0; 1; waitFrame() )\n")
	text.WriteString("#define waitUntil( x ) while( !( x ) ) { waitFrame(); }\n")
	text.WriteString("object base { boolean done; void idle() {} };\n")
	for i := range 4000 {
		fmt.Fprintf(&text, `scriptEvent float event%d( string text );
namespace map%[1]d {
	string label = "map %[1]d";
	object monster%[1]d : base {
		vector home;
		void idle();
	};
	void monster%[1]d::idle() {
		float i;
		waitUntil( done );
		eachFrame {
			if ( event%[1]d( label + i ) && distanceToPoint( home ) > %[1]d ) {
				$door%[1]d.moveToPos( home * sys.random( i++ ) );
			}
		}
	}
}
`, i)
	}
	return text.String()
}

func TestThereIsRoomForAWholeGame(t *testing.T) {
	text := largeScript()
	program := fixture.Script(t, text)
	if strings.Count(text, "\n") < 65_000 || len(program.Code) < 100_000 || len(program.Functions) < 4000 {
		t.Errorf("%d instructions in %d functions", len(program.Code), len(program.Functions))
	}
}

func BenchmarkCompile(b *testing.B) {
	text := largeScript()
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		fixture.Script(b, text)
	}
}

func FuzzCompile(f *testing.F) {
	paths, _ := filepath.Glob("../testdata/*.script")
	for _, path := range paths {
		f.Add(strings.Replace(fixture.Read(f, path), `#include "expect.h"`, "#define IS(a,b) sys.print(a)", 1))
	}
	for text := range errorCases {
		f.Add("void main() { " + strings.Replace(text[:min(len(text), 100)], "@", "", 1) + " }")
	}
	f.Fuzz(func(t *testing.T, text string) {
		program, err := fixture.Compile(text, func(error) {})
		if err == nil {
			err = program.Disassemble(io.Discard)
		}
		if fault, placed := errors.AsType[*diag.Error](err); err != nil && (!placed || fault.Line < 1) {
			t.Fatalf("%v has no place", err)
		}
	})
}

func TestVariablesHaveALimit(t *testing.T) {
	var text strings.Builder
	for i := range 250_001 {
		fmt.Fprintf(&text, ",a%d", i)
	}
	_, err := fixture.Compile("float "+text.String()[1:]+";", func(error) {})
	if err == nil || !strings.Contains(err.Error(), "more than the limit of 250000 variables") {
		t.Errorf("got %.200v", err)
	}
}
