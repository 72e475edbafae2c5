package code

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"sort"
	"strconv"
	"strings"

	"mappipe/internal/base/diag"
)

// listingFormats holds the text of each instruction in a listing. A $word stands for an operand.
var listingFormats = map[Op]string{
	Constant: "$A = $K", ConstantVector: "$A = $vector", ConstantString: "$A = $string",
	Move: "$A = $B", MoveWords: "$A = $B, $words", Zero: "$A = 0, $words",
	Load: "$A = $global", LoadWords: "$A = $global, $words", Store: "$global = $B", StoreWords: "$global = $B, $words",
	GetField: "$A = $B.field$J, $words", SetField: "$B.field$J = $A, $words",

	Add: "$A = $B + $C", AddK: "$A = $B + $K", Subtract: "$A = $B - $C",
	Multiply: "$A = $B * $C", MultiplyK: "$A = $B * $K", Divide: "$A = $B / $C", DivideK: "$A = $B / $K",
	Remainder: "$A = $B % $C", BitAnd: "$A = $B & $C", BitOr: "$A = $B | $C",
	Complement: "$A = ~$B", Truncate: "$A = int $B", And: "$A = $B && $C", Or: "$A = $B || $C",

	Less: "$A = $not$B < $C", LessOrEqual: "$A = $not$B <= $C", Equal: "$A = $not$B == $C",
	LessK: "$A = $not$B < $K", LessOrEqualK: "$A = $not$B <= $K", GreaterK: "$A = $not$B > $K",
	GreaterOrEqualK: "$A = $not$B >= $K", EqualK: "$A = $not$B == $K",
	JumpLess: "if $not$B < $C go to $J", JumpLessOrEqual: "if $not$B <= $C go to $J",
	JumpLessK: "if $not$B < $K go to $J", JumpLessOrEqualK: "if $not$B <= $K go to $J",
	JumpGreaterK: "if $not$B > $K go to $J", JumpGreaterOrEqualK: "if $not$B >= $K go to $J",
	JumpEqual: "if $not$B == $C go to $J", JumpEqualK: "if $not$B == $K go to $J", Jump: "go to $J",

	AddVectors: "$A = vector $B + $C", SubtractVectors: "$A = vector $B - $C",
	Scale: "$A = vector $B * $C", ScaleK: "$A = vector $B * $K",
	DivideVector: "$A = vector $B / $C", Dot: "$A = vector $B . $C", EqualVectors: "$A = ${not}vector $B == $C",

	FloatToString: "$A = string of float $B", VectorToString: "$A = string of vector $B",
	BooleanToString: "$A = string of boolean $B",
	Concat:          "$A = string $B + $C", EqualStrings: "$A = ${not}string $B == $C",

	FindEntity: "$A = entity named $string", Cast: "$A = $B as $object", EqualEntities: "$A = ${not}entity $B == $C",

	Call: "call $callee at $A", CallMethod: "call method $function at $A",
	CallEvent: "event $event at $A", StartThread: "thread $function at $A",
	Return: "return$result", ReturnWord: "return $B",
}

// Disassemble writes a listing of the program, with the instructions grouped by function and by source line.
func (p *Program) Disassemble(out io.Writer) error {
	const maxWidth = 160
	text := bufio.NewWriter(out)
	var shown diag.Pos
	for pc := range p.Code {
		if f := p.FunctionAt(pc); f.Entry == pc {
			if pc > 0 {
				fmt.Fprint(text, "\n")
			}
			fmt.Fprintf(text, "%s, %s\n", Signature(f.Result, f.Name, f.Parameters), diag.Count(f.FrameSize, "word", "words"))
			shown = diag.Pos{}
		}
		if line := p.Files.Line(p.Positions[pc]); line != shown {
			shown = line
			source := strings.Join(strings.Fields(diag.Shorten(p.Files.Excerpt(p.Positions[pc], 4*maxWidth), maxWidth)), " ")
			fmt.Fprintf(text, "  %s: %s\n", diag.Escape(line.Brief()), diag.Escape(source))
		}
		in := &p.Code[pc]
		operand := func(word string) string { return p.formatOperand(in, word) }
		fmt.Fprintf(text, "%8d  %s\n", pc, os.Expand(listingFormats[in.Op], operand))
	}
	return text.Flush()
}

func (p *Program) formatOperand(in *Instruction, word string) string {
	switch word {
	case "A", "B", "C":
		return "r" + strconv.Itoa(int([...]uint16{in.A, in.B, in.C}[word[0]-'A']))
	case "K":
		return fmt.Sprint(in.K)
	case "J":
		return strconv.Itoa(int(in.J))
	case "words":
		return diag.Count(int(in.C), "word", "words")
	case "result":
		if in.C > 0 {
			return " " + p.formatOperand(in, "B") + ", " + p.formatOperand(in, "words")
		}
	case "not":
		if !in.When {
			return "not "
		}
	case "vector":
		return "'" + strings.Trim(fmt.Sprint(p.Vectors[in.J]), "[]") + "'"
	case "string":
		return strconv.Quote(p.Strings[in.J])
	case "global":
		v := p.Variables[sort.Search(len(p.Variables), func(i int) bool { return p.Variables[i].Offset > int(in.J) })-1]
		return v.Name + [...]string{"", "_y", "_z"}[int(in.J)-v.Offset]
	case "object":
		return p.Objects[in.J].Name
	case "callee":
		return p.FunctionAt(int(in.J)).Name
	case "function":
		return p.Functions[in.J].Name
	case "event":
		if in.When {
			return "sys." + p.Events[in.J].Name
		}
		return p.Events[in.J].Name
	}
	return ""
}
