package quakec_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"mappipe/internal/script/quakec"
	"mappipe/internal/script/quakec/progs"
)

// The testdata's mod tests the opcodes in QuakeC. These tests are of what no compiler writes.

// The globals of a test's program. The first three hold the arguments of [start].
const x, y, z, one = progs.EngineGlobals, progs.EngineGlobals + 3, progs.EngineGlobals + 6, progs.EngineGlobals + 9

// keptField is a field that the host keeps.
const keptField = 10

// host keeps one field, for all entities together. Its one builtin calls function 1 again.
type host struct {
	m           *quakec.Machine
	kept        quakec.Word
	callsItself bool // the builtin calls itself instead
}

func (h *host) Load(int, int) quakec.Word                 { return h.kept }
func (h *host) Store(_, _ int, value quakec.Word)         { h.kept = value }
func (h *host) LoadVector(e, field int) quakec.Vector     { return h.m.FieldVector(e, field) }
func (h *host) StoreVector(e, field int, v quakec.Vector) { h.m.SetFieldVector(e, field, v) }
func (*host) Entered(int, bool)                           {}

func (h *host) Builtin(function, _ int) {
	if !h.callsItself {
		function = 1
	}
	h.m.Call(quakec.Word(function))
}

type code []progs.Statement

func op(op progs.Op, a, b, c uint16) progs.Statement {
	return progs.Statement{Op: op, A: a, B: b, C: c}
}

var done = op(progs.OpDone, 0, 0, 0)

// start returns a machine with two entities, whose function 1 is some statements and whose function 2 is a builtin.
func start(statements code, inX, inY, inZ quakec.Word) (*quakec.Machine, *host) {
	globals := make([]uint32, one+1)
	globals[x] = uint32(inX)
	globals[y] = uint32(inY)
	globals[z] = uint32(inZ)
	globals[one] = math.Float32bits(1)
	program := &progs.Program{
		Statements:  append(code{done}, statements...),
		Functions:   []progs.Function{{}, {Name: "tested", File: "a.qc", First: 1}, {Name: "again", First: -1}},
		Strings:     "\x00text\x00",
		Globals:     globals,
		EntityWords: progs.EngineFields,
	}
	h := &host{}
	linked := quakec.Link(program, []quakec.Field{{Offset: keptField, Words: 1}})
	h.m = quakec.New(linked, h, quakec.Limits{Statements: 1000, Depth: 8, Steps: 2500})
	h.m.Clear(1)
	return h.m, h
}

func TestFaults(t *testing.T) {
	const lastField = progs.EngineFields - 1
	for _, c := range []struct {
		statement progs.Statement
		x, y      quakec.Word
		want      string
	}{
		{op(progs.OpLoadF, x, y, z), 2, 0, "uses entity 2, and there are 2"},
		{op(progs.OpLoadF, x, y, z), 2, keptField, "uses entity 2"},
		{op(progs.OpLoadF, x, y, z), math.MaxUint32, 0, "uses entity 4294967295"},
		{op(progs.OpLoadF, x, y, z), 1, lastField + 1, "uses field 105, and an entity has 105 words"},
		{op(progs.OpLoadV, x, y, z), 1, lastField - 1, "uses field 105"},
		{op(progs.OpLoadV, x, y, z), 1, math.MaxUint32, "uses field 4294967295"},
		{op(progs.OpAddress, x, y, z), 1, 1 << 16, "uses field 65536"},
		{op(progs.OpStorePF, z, x, 0), 2 << 16, 0, "uses entity 2"},
		{op(progs.OpStorePV, z, x, 0), 1<<16 | lastField, 0, "uses field 106"},
		{op(progs.OpEqS, x, y, z), 1, 999, "uses a string that does not exist"},
		{op(progs.OpNotS, x, 0, z), 999, 0, "uses a string that does not exist"},
		{op(progs.OpCall0, x, 0, 0), 0, 0, "calls a null function"},
		{op(progs.OpCall0, x, 0, 0), 3, 0, "calls function 3, and there are 3"},
		{op(progs.OpCall0, x, 0, 0), 1, 0, "over the limit of 8 calls"},
		{op(progs.OpCall0, x, 0, 0), 2, 0, "over the limit of 8 calls"},
		{op(progs.OpGoto, 0, 0, 0), 0, 0, "over the limit of 1000 statements"},
		{op(progs.OpIf, one, 0, 0), 0, 0, "over the limit of 1000 statements"},
		{op(200, 0, 0, 0), 0, 0, "has the opcode 200 in statement 1"},
	} {
		m, _ := start(code{c.statement, done}, c.x, c.y, 0)
		fault := m.Call(1)
		if fault == nil || !strings.Contains(fault.What, c.want) || !slices.Contains(fault.Stack, "in tested (a.qc)") {
			t.Errorf("%v: got %+v, want %s", c.statement, fault, c.want)
		}
		if m.IsRunning() || m.HasFailed() {
			t.Errorf("%v: the machine cannot be called again", c.statement)
		}
	}
	m, _ := start(code{op(progs.OpStoreF, x, y, 0)}, 0, 0, 0)
	if fault := m.Call(1); fault == nil || fault.What != "runs past its last statement" {
		t.Errorf("got %+v", fault)
	}
}

func TestACycleOfCallsIsToldOnce(t *testing.T) {
	m, _ := start(code{op(progs.OpCall0, x, 0, 0), done}, 2, 0, 0)
	want := []string{"in again", "in tested (a.qc)", "and so on, 4 times in all"}
	if got := m.Call(1).Stack; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestAPointerIntoTheWorldOutlastsTheLock(t *testing.T) {
	m, _ := start(code{op(progs.OpAddress, x, y, z), done}, 0, 20, 0)
	if fault := m.Call(1); fault != nil {
		t.Fatal(fault)
	}
	pointer := m.Globals[z]
	m.LocksWorld = true
	if fault := m.Call(1); fault == nil || !strings.Contains(fault.What, "assigns to the world") {
		t.Errorf("got %+v", fault)
	}
	m, _ = start(code{op(progs.OpStorePF, one, z, 0), done}, 0, 0, pointer)
	m.LocksWorld = true
	if fault := m.Call(1); fault != nil || m.Field(0, 20).Float() != 1 {
		t.Errorf("got %+v and %v", fault, m.Field(0, 20))
	}
}

// A comparison and its branch are one instruction, but a jump may still lead to the branch alone.
func TestAJumpBetweenATestAndItsBranch(t *testing.T) {
	m, _ := start(code{
		op(progs.OpGoto, 2, 0, 0),
		op(progs.OpEqF, one, one, x),
		op(progs.OpIf, x, 2, 0),
		op(progs.OpStoreF, one, y, 0),
		done,
	}, 0, 0, 0)
	m.Profile = make([]quakec.Count, 3)
	want := quakec.Count{Calls: 1, Statements: 4}
	if fault := m.Call(1); fault != nil || m.Globals[y].Float() != 1 || m.Profile[1] != want {
		t.Errorf("got %+v, %v and %v", fault, m.Globals[y], m.Profile[1])
	}
}

func TestAVectorAcrossTheHostsFields(t *testing.T) {
	m, h := start(code{op(progs.OpStorePV, z, x, 0), done}, 1<<16|(keptField-1), 0, 0)
	m.SetVector(z, quakec.Vector{4, 5, 6})
	m.Call(1)
	own := quakec.Vector{m.OwnField(1, keptField-1), m.OwnField(1, keptField), m.OwnField(1, keptField+1)}
	if h.kept != 5 || own != (quakec.Vector{4, 0, 6}) {
		t.Errorf("the host has %v, and the machine %v", h.kept, own)
	}
}

func TestStepsAddUpUntilTheyAreRenewed(t *testing.T) {
	m, _ := start(code{done}, 0, 0, 0)
	m.Charge(2500)
	if fault := m.Call(1); fault == nil || !fault.IsLimit || !strings.Contains(fault.What, "limit of 2500 steps") {
		t.Errorf("got %+v", fault)
	}
	m.RenewSteps()
	if fault := m.Call(1); fault != nil {
		t.Error(fault)
	}
}

func TestClonesShareNothingThatChanges(t *testing.T) {
	m, h := start(code{done}, 0, 0, 0)
	m.SetField(1, 20, 7)
	m.NewString("shared")
	clone := m.Clone(h)
	m.SetField(1, 20, 8)
	m.Globals[x] = 8
	ours := m.NewString("ours")
	clone.SetField(1, 21, 9)
	clone.Clear(0)
	theirs := clone.NewString("theirs")
	got := []any{clone.Field(1, 20), m.Field(1, 21), m.Field(0, 20), clone.Globals[x], m.Text(ours), clone.Text(theirs)}
	if !slices.Equal(got, []any{quakec.Word(7), quakec.Word(0), quakec.Word(0), quakec.Word(0), "ours", "theirs"}) {
		t.Errorf("got %v", got)
	}
}

func TestTemporaryStringsAreARing(t *testing.T) {
	m, _ := start(code{done}, 0, 0, 0)
	first := m.TemporaryString("first")
	for range 15 {
		m.TemporaryString("later")
	}
	kept := m.Text(first)
	m.TemporaryString("last")
	if kept != "first" || m.Text(first) != "last" {
		t.Errorf("got %q, and then %q", kept, m.Text(first))
	}
}

func TestFloatsAreCutToIntegers(t *testing.T) {
	nan := float32(math.NaN())
	for _, c := range []struct {
		x    float32
		want int32
	}{{-1.9, -1}, {1.9, 1}, {1 << 30, 1 << 30}, {1 << 31, math.MinInt32}, {-1e20, math.MinInt32}, {nan, math.MinInt32}} {
		if got := quakec.FloatWord(c.x).Int(); got != c.want {
			t.Errorf("%v gives %d", c.x, got)
		}
	}
}

func TestBuiltinsThatCallOnlyEachOther(t *testing.T) {
	m, h := start(code{done}, 0, 0, 0)
	h.callsItself = true
	if fault := m.Call(2); fault == nil || !strings.Contains(fault.What, "over the limit of 8 calls") {
		t.Errorf("got %+v", fault)
	}
}
