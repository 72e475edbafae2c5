package progs

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"mappipe/internal/base/diag"
)

// disassembler words the operands of statements.
type disassembler struct {
	*Program
	// defs has the names of each global. Functions may share their locals, so a global may have several.
	defs       map[int][]Def
	fields     map[int][]Def
	isVariable []bool
}

// Disassemble lists the functions in the order of their statements, after the builtins. An operand is shown by its
// name, as its value if it is a constant, and else as $OFFSET.
func (p *Program) Disassemble(to io.Writer) error {
	d := disassembler{p, byOffset(p.GlobalDefs), byOffset(p.FieldDefs), p.Variables()}
	out := bufio.NewWriter(to)
	functions := slices.Clone(p.Functions[1:])
	slices.SortStableFunc(functions, func(a, b Function) int { return cmp.Compare(max(a.First, 0), max(b.First, 0)) })
	for i, f := range functions {
		if f.IsBuiltin() {
			fmt.Fprintf(out, "builtin %s = #%d\n", printable(f.Name), -f.First)
			continue
		}
		fmt.Fprintf(out, "\nfunction %s: %s, %s\n", f.Title(),
			diag.Count(len(f.ParameterWords), "parameter", "parameters"),
			diag.Count(f.LocalWords, "word of locals", "words of locals"))
		end := len(p.Statements)
		if i+1 < len(functions) {
			end = functions[i+1].First
		}
		for at := f.First; at < end; at++ {
			fmt.Fprintf(out, "%7d  %s\n", at, d.statement(at))
		}
	}
	return out.Flush()
}

// Title returns the function's name with its source file, if the compiler has kept that. It is safe to print.
func (f *Function) Title() string {
	title := f.Name
	switch {
	case title == "" && f.IsBuiltin():
		title = "#" + strconv.Itoa(-f.First)
	case title == "":
		title = "the function at statement " + strconv.Itoa(f.First)
	}
	if f.File != "" {
		title += " (" + f.File + ")"
	}
	return printable(title)
}

func printable(text string) string { return diag.Escape(Plain(text)) }

// Variables reports, for each global, whether the engine, a statement or a call may change it.
func (p *Program) Variables() []bool {
	// opened counts the ranges of variables that begin at a global, less those that end there.
	opened := make([]int, len(p.Globals)+1)
	mark := func(start, words int) {
		opened[start]++
		opened[start+words]--
	}
	mark(0, EngineGlobals)
	for _, s := range p.Statements {
		values, uses := s.Operands()
		for k, use := range uses {
			if use == WritesWord || use == WritesVector {
				mark(int(values[k]), use.Words())
			}
		}
	}
	for _, f := range p.Functions {
		start := f.Locals
		for _, size := range f.ParameterWords {
			mark(start, int(size))
			start += int(size)
		}
	}
	isVariable := make([]bool, len(p.Globals))
	open := 0
	for i := range isVariable {
		open += opened[i]
		isVariable[i] = open > 0
	}
	return isVariable
}

func byOffset(defs []Def) map[int][]Def {
	const maxNames = 4
	found := map[int][]Def{}
	for _, def := range defs {
		if len(found[def.Offset]) < maxNames {
			found[def.Offset] = append(found[def.Offset], def)
		}
	}
	return found
}

func (d *disassembler) statement(at int) string {
	s := d.Statements[at]
	if s.Op >= OpCount {
		return fmt.Sprintf("opcode %d", s.Op)
	}
	var operands []string
	values, uses := s.Operands()
	for k, use := range uses {
		switch {
		case use == Jumps:
			operands = append(operands, "to "+strconv.Itoa(at+int(int16(values[k]))))
		case use == Unused, values[k] == 0 && (s.Op == OpDone || s.Op == OpReturn):
		default:
			operands = append(operands, d.global(int(values[k]), typeOfOperand(s.Op, k, use)))
		}
	}
	return strings.TrimSpace(fmt.Sprintf("%-10s %s", opcodes[s.Op].name, strings.Join(operands, ", ")))
}

// typeOfOperand returns the type that an opcode suggests for its kth operand.
func typeOfOperand(op Op, k int, use Operand) Type {
	switch {
	case use.Words() > 1:
		return TypeVector
	case k == 1 && op >= OpLoadF && op <= OpAddress:
		return TypeField
	case k == 0 && op >= OpCall0 && op <= OpCall8, k == 1 && op == OpState:
		return TypeFunction
	case strings.HasSuffix(opcodes[op].name, "_S"):
		return TypeString
	case strings.HasSuffix(opcodes[op].name, "_FNC"):
		return TypeFunction
	}
	return TypeFloat
}

// global words a global that is probably of some type.
func (d *disassembler) global(offset int, likely Type) string {
	switch {
	case offset > 0 && offset < GlobalParameters:
		return "return" + component(offset-GlobalReturn)
	case offset > 0 && offset < GlobalSelf:
		return "arg" + strconv.Itoa((offset-GlobalParameters)/3) + component((offset-GlobalParameters)%3)
	}
	def, isNamed := pick(d.defs[offset], likely)
	// A compiler keeps equal constants in one global, under the name of any of them.
	isNumber := !d.isVariable[offset] && (def.Type == TypeFloat || def.Type == TypeVector)
	if isNamed && !isNumber && def.Name != "" && def.Name != "IMMEDIATE" {
		return printable(def.Name)
	}
	if d.isVariable[offset] {
		return "$" + strconv.Itoa(offset)
	}
	if isNamed {
		likely = def.Type
	}
	return d.constant(offset, likely)
}

func component(k int) string { return [...]string{"", "_y", "_z"}[k] }

// pick returns the first def that is as large as a type, or else the first that is smaller.
func pick(defs []Def, like Type) (def Def, found bool) {
	for _, def := range defs {
		if def.Type.Words() == like.Words() {
			return def, true
		}
	}
	if len(defs) > 0 && defs[0].Type.Words() < like.Words() {
		return defs[0], true
	}
	return Def{}, false
}

func (d *disassembler) constant(offset int, t Type) string {
	const (
		longestText = 80
		// leastFloat is the least word that is a normal float. Any lower word is a handle.
		leastFloat = 1 << 23
	)
	value := d.Globals[offset]
	number := func(k int) string {
		return strconv.FormatFloat(float64(math.Float32frombits(d.Globals[offset+k])), 'g', -1, 32)
	}
	switch fields := d.fields[int(value)]; {
	case t == TypeVector:
		return "'" + number(0) + " " + number(1) + " " + number(2) + "'"
	case t == TypeField && len(fields) > 0:
		return "." + printable(fields[0].Name)
	case t == TypeFunction && value > 0 && value < uint32(len(d.Functions)):
		return printable(d.Functions[value].Name)
	case t != TypeString && (value == 0 || value >= leastFloat):
		return number(0)
	case value < uint32(len(d.Strings)) && (value == 0 || t == TypeString || d.Strings[value-1] == 0):
		return `"` + printable(diag.Shorten(Plain(d.Text(int(value))), longestText)) + `"`
	}
	return "#" + strconv.FormatUint(uint64(value), 10)
}
