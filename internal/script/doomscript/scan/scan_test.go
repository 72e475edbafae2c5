package scan_test

import (
	"fmt"
	"strings"
	"testing"

	"mappipe/internal/script/doomscript/scan"
	"mappipe/internal/testutil/fixture"
)

// tokens returns a text's tokens and warnings in order, separated by spaces. If there is an error, it returns only
// the error.
func tokens(text string, files map[string]string) string {
	var words []string
	warn := func(err error) { words = append(words, "<"+err.Error()+">") }
	s := scan.NewStream([]scan.Source{{Name: "a", ID: "a", Text: text}}, fixture.Includes(files), warn)
	for s.NextScript() {
		for t := s.Next(); t.Kind != scan.End; t = s.Next() {
			if t.Kind == scan.String {
				t.Text = fmt.Sprintf("%q", t.Text)
			}
			if len(words) < 100 {
				words = append(words, t.Text)
			}
		}
	}
	if s.Err() != nil {
		return s.Err().Error()
	}
	return strings.Join(words, " ")
}

func TestTokens(t *testing.T) {
	for text, want := range map[string]string{
		"a+=-1.5f;b::c++":                                                   "a += - 1.5f ; b :: c ++",
		"a/**/b/* \" */c// d\re":                                            "a b c e",
		`"\65\x42\t\?" '1 2 3'`:                                             `"AB\t?" 1 2 3`,
		"1e-3-2 0xe-1":                                                      "1e-3 - 2 0xe - 1",
		"UP true SIG_DOOR_OPEN":                                             "- 1 1 7",
		"#define A B\n#define B A\nA B":                                     "A B",
		"#define F() 1\nF() F F ( )":                                        "1 F 1",
		"#define F (x) x\nF(1)":                                             "( x ) x ( 1 )",
		"#define F(a,b) b a\nF((1,2),)":                                     "( 1 , 2 )",
		"#define F(a) [a]\nF(F(1))":                                         "[ [ 1 ] ]",
		"#define F(x) x(x)\nF(F)":                                           "F ( F )",
		"#define S(a) #a\nS(x + 1)":                                         `"x+1"`,
		"#define J(a,b) a##b\nJ(x,1)J(,y)":                                  "x1 y",
		"#define J(a) A##a\n#define AB 3\nJ(B)":                             "3",
		"#define A 1 \\ \r\n 2\r\nA":                                        "1 2",
		"#define A 1\n#define A 2\n#define UP 3\nA UP":                      `<a:2:9: the macro "A" is defined again> 2 3`,
		"#define A 1\n#undef A\nA":                                          "A",
		"#if 1\na\n#elif 1\nb\n#else\nc\n#endif":                            "a",
		"#if 0\n#if 1\na\n#else\nb\n#endif\n#error \"x\"\n#else\nc\n#endif": "c",
		"#if 1 | 2 == 2 << 1 ? 0x10 % 3 - 1 : 1\na\n#endif":                 "",
		"#if -7 / 2 == -3 && ~0 < 0 && (5 ^ 1) >= 4\na\n#endif":             "a",
		"#if defined A && A > 1 || 0 && 1 / 0\na\n#else\nb\n#endif":         "b",
		"#pragma once\n#warning \"w\"\na":                                   "<a:2:1: #warning: w> a",
		"#include \"b\"\n#include \"b\"\nB":                                 "b 2",

		"a\n  \"b":                  "a:2:3: this string does not end on its line",
		"a /* b":                    "a:1:3: this comment has no end",
		`"\q"`:                      `a:1:2: this is no escape; a backslash is written \\`,
		`"\256"`:                    "a:1:2: this escape is over 255, the most that a byte holds",
		"1st":                       `a:1:1: "1st" is not a number`,
		"09":                        `a:1:1: "09" is not a number`,
		"é":                         `a:1:1: the character "é" has no meaning here`,
		"#if 0\n\"\n#endif":         "a:2:1: this string does not end on its line",
		"#if A\n#endif":             `a:1:5: "A" is no macro; defined(A) would ask whether it is`,
		"#if 1.5\n#endif":           `a:1:5: expected a whole number in the condition, not "1.5"`,
		"#if 1 % 0\n#endif":         "a:1:7: the condition divides by zero",
		"\n#ifdef A":                "a:2:1: this has no #endif in its file",
		"#endif":                    "a:1:2: this #endif has no #if in its file",
		"#if 1\n#else\n#elif 1":     "a:3:2: this #elif comes after the #else",
		"#inclde \"b\"":             `a:1:1: there is no directive "#inclde"; did you mean "include"?`,
		"#include \"c\"":            "a:1:10: no such file",
		"#define F(a) a\nF(1,2)":    `a:2:1: the macro "F" takes 1 argument, not 2`,
		"#define F(a) a\nF(1":       `a:2:1: the arguments of the macro "F" have no closing parenthesis`,
		"#define F(a) a##+\n\nF(x)": `a:3:3: ## joins a name to a name or a whole number, not "x" to "+"`,
	} {
		if got := tokens(text, map[string]string{"b": "#ifndef B\n#define B 2\nb\n#endif"}); got != want {
			t.Errorf("%q\ngot  %s\nwant %s", text, got, want)
		}
	}
}

func TestNumbers(t *testing.T) {
	for text, want := range map[string]float32{
		"12": 12, "0x1F": 31, "0b101": 5, "017": 15, "7ul": 7, "4294967297": 1 << 32,
		".5": 0.5, "3.": 3, "1.f": 1, "25e-2": 0.25, "010.5": 10.5,
	} {
		if got, ok := scan.ParseNumber(text); !ok || got != want {
			t.Errorf("%s is %v, %v", text, got, ok)
		}
	}
}

func TestLimits(t *testing.T) {
	var bomb, chain strings.Builder
	files := map[string]string{"self": `#include "other"`, "other": `#include "self"`, "40": ""}
	for i := range 40 {
		fmt.Fprintf(&bomb, "#define M%d M%d M%[2]d\n", i, i+1)
		files[fmt.Sprint(i)] = strings.Repeat(fmt.Sprintf("#include \"%d\"\n", i+1), 2)
	}
	for i := range 1000 {
		fmt.Fprintf(&chain, "#define M%d M%d\n", i, i+1)
	}
	for want, text := range map[string]string{
		"other -> self -> other":          `#include "self"`,
		"the includes come to more":       `#include "0"`,
		"macros expand to more":           bomb.String() + "M0",
		"macros nest deeper":              chain.String() + "M0",
		"2:1001: macros nest deeper":      "#define F(a) a\n" + strings.Repeat("F(", 1000),
		"## makes a name that is longer":  "#define F(a) a##a\n" + strings.Repeat("F(", 20) + "x" + strings.Repeat(")", 20),
		"the condition nests deeper":      "#if " + strings.Repeat("(", 10_000),
		"conditionals nest deeper":        strings.Repeat("#if 1\n", 1000),
		"longer than the limit of 1024 c": strings.Repeat("9", 2000),
	} {
		if got := tokens(text, files); !strings.Contains(got, want) {
			t.Errorf("got %.200s, want %s", got, want)
		}
	}
}

func FuzzStream(f *testing.F) {
	f.Add("#define F(a,b) a##b #a \\\n F\n#if defined(F) && 1 << 2 ? 1 : 0\n" +
		"F(x,1) \"\\x41\" '1 2 3' 0x1F .5e-3f\n#elif 1\n#else\n#endif\n#include \"b\" /* */ $a")
	f.Fuzz(func(t *testing.T, text string) {
		include := fixture.Includes(map[string]string{"b": text[len(text)/2:]})
		s := scan.NewStream([]scan.Source{{Name: "a", ID: "a", Text: text}}, include, func(error) {})
		for s.NextScript() {
			for token := s.Next(); token.Kind != scan.End; token = s.Next() {
				if s.Files.Line(token.Pos).Line < 1 || token.Text == "" && token.Kind != scan.String && token.Kind != scan.Vector {
					t.Fatalf("%+v", token)
				}
			}
		}
	})
}
