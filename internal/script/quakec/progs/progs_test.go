package progs_test

import (
	"encoding/binary"
	"io"
	"slices"
	"strings"
	"testing"

	"mappipe/internal/script/quakec/progs"
	"mappipe/internal/testutil/fixture"
)

// The places in the header of each table's offset, which its count follows, and of the size of an entity.
const statements, globalDefs, fieldDefs, functions, texts, globals, entityWords = 8, 16, 24, 32, 40, 48, 56

func TestBrokenFilesAreRefusedByName(t *testing.T) {
	sound := fixture.ProgsData(t)
	program := fixture.Progs(t)
	at := func(table int) int { return int(binary.LittleEndian.Uint32(sound[table:])) }
	firstOf := func(op progs.Op) int {
		return at(statements) + 8*slices.IndexFunc(program.Statements, func(s progs.Statement) bool { return s.Op == op })
	}
	fire := at(functions) + 36*slices.IndexFunc(program.Functions, func(f progs.Function) bool { return f.Name == "fire" })
	word := fixture.Int32s
	for _, c := range []struct {
		at          int
		bytes, want string
	}{
		{0, word(7), "is compiled for the FTE engine (version 7)"},
		{0, word(5), "has the version 5"},
		{0, "PACK", "is not compiled QuakeC"},
		{4, word(54730), "is compiled for QuakeWorld"},
		{4, word(38488), "is compiled for Hexen 2"},
		{4, word(1234), "its checksum is 1234"},
		{statements, word(-8), "its statements lie beyond its end"},
		{functions + 4, word(1 << 30), "its functions lie beyond its end"},
		{functions + 4, word(0), "it has no functions"},
		{globals + 4, word(10), "it lacks the engine's globals"},
		{texts + 4, word(1), "is not among its strings"},
		{at(texts), "x", "its first string is not the empty one"},
		{entityWords, word(100), "its entities lack the engine's fields"},
		{entityWords, word(-1), "limit of 4096 words in an entity"},
		{firstOf(progs.OpGoto) + 2, "\x00\x80", "jumps out of the program"},
		{firstOf(progs.OpIfNot) + 4, "\xff\x7f", "jumps out of the program"},
		{firstOf(progs.OpAddF) + 6, "\xff\xff", "uses global 65535"},
		{firstOf(progs.OpAddV) + 2, word(len(program.Globals) - 2)[:2], "uses global"},
		{fire, word(1 << 20), `"fire" starts beyond the last statement`},
		{fire + 4, word(-1), `the locals of the function "fire" lie beyond the globals`},
		{fire + 8, word(-1), `the locals of the function "fire" lie beyond the globals`},
		{fire + 28, "\x04", `a parameter of the function "fire" has 4 words`},
		{at(fieldDefs) + 8 + 2, "\xff\x0f", `the field "modelindex" lies beyond`},
		{at(globalDefs) + 8 + 4, word(-1), "the name of a global is not among its strings"},
	} {
		data := slices.Clone(sound)
		copy(data[c.at:], c.bytes)
		_, err := progs.Decode("a.dat", data)
		if err == nil || !strings.HasPrefix(err.Error(), "a.dat: ") || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %s", err, c.want)
		}
	}
	for length := 0; length < len(sound)-8; length += 97 {
		if _, err := progs.Decode("a.dat", sound[:length]); err == nil {
			t.Errorf("the first %d bytes are accepted", length)
		}
	}
}

func TestTheOwnModHasEveryOpcode(t *testing.T) {
	statements := fixture.Progs(t).Statements
	for op := range progs.OpCount {
		if !slices.ContainsFunc(statements, func(s progs.Statement) bool { return s.Op == op }) {
			t.Errorf("no statement has the opcode %d", op)
		}
	}
}

func TestDisassembly(t *testing.T) {
	var out strings.Builder
	if err := fixture.Progs(t).Disassemble(&out); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{
		"builtin setorigin = #2\n",
		"\nfunction T_Damage (combat.qc): 4 parameters, ",
		"  LOAD_F     victim, takedamage, $",
		`"vault/pistol.wav", arg2` + "\n",
		"  STORE_V    '-16 -16 -24', arg1\n",
		"  CALL2      setmodel\n",
		"  STATE      0, hound_wait\n",
		`" enters ", arg1`,
		`"\n", arg3`,
	} {
		if !strings.Contains(out.String(), want) {
			t.Errorf("the listing lacks %q", want)
		}
	}
}

func FuzzDecode(f *testing.F) {
	f.Add(fixture.ProgsData(f))
	f.Fuzz(func(t *testing.T, data []byte) {
		if program, err := progs.Decode("a.dat", data); err == nil {
			if err := program.Disassemble(io.Discard); err != nil {
				t.Error(err)
			}
		}
	})
}
