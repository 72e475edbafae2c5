package mod_test

import (
	"encoding/binary"
	"io"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"mappipe/internal/analysis/lint"
	"mappipe/internal/analysis/trial"
	"mappipe/internal/analysis/wiring"
	"mappipe/internal/base/diag"
	"mappipe/internal/edit/moddefs"
	"mappipe/internal/format/record"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
	"mappipe/internal/script/quakec/progs"
	"mappipe/internal/sim"
	"mappipe/internal/sim/mapexport"
	"mappipe/internal/sim/mod"
	"mappipe/internal/sim/play"
	"mappipe/internal/testutil/fixture"
)

// editSize is how many bytes describe one change to a progs.dat.
const editSize = 8

// mutate changes a progs.dat where that most often leaves it loadable: it gives a statement another's opcode or
// operand, or a global another's value or an odd one. Any other edit writes two bytes anywhere.
func mutate(sound, edits []byte) []byte {
	oddWords := []uint32{0, 1, 2, 0x7fc00000, 0x7f800000, 0xff7fffff, 0xffffffff, 0x4f000000, 0xbf800000, 1 << 16}
	data := slices.Clone(sound)
	table := func(header, entrySize, index int) []byte {
		count := int(binary.LittleEndian.Uint32(sound[header+4:]))
		return data[int(binary.LittleEndian.Uint32(sound[header:]))+index%count*entrySize:]
	}
	for ; len(edits) >= editSize; edits = edits[editSize:] {
		to, from := int(binary.LittleEndian.Uint16(edits[2:])), int(binary.LittleEndian.Uint16(edits[4:]))
		switch part := 2 * int(edits[1]%4); edits[0] % 5 {
		case 0, 1:
			copy(table(8, 8, to)[part:part+2], table(8, 8, from)[part:])
		case 2:
			copy(table(48, 4, to)[:4], table(48, 4, from))
		case 3:
			binary.LittleEndian.PutUint32(table(48, 4, to), oddWords[from%len(oddWords)])
		default:
			copy(data[to%len(data):], edits[6:editSize])
		}
	}
	return data
}

// playMutant lints with and plays a changed mod, which may fail but must not panic, hang or give a record that cannot
// be written. Its errors are only warnings, so that it gets far.
func playMutant(t rapid.TB, maps []*level.Map, data []byte) {
	program, err := progs.Decode("progs.dat", data)
	if err != nil {
		return
	}
	code, err := moddefs.New(program)
	if err != nil {
		t.Fatal(err)
	}
	newGame := func() sim.Game { return mod.New(program, mod.Options{}) }
	catalog := classes.NewCatalog(nil, nil).WithCode(code).WithQuirks(trial.NewQuirks(newGame).Has)
	for _, m := range maps {
		lint.Check(wiring.New(m, catalog), lint.Options{Game: newGame(), Modes: classes.Normal, Engine: sim.Original})
		commands, err := play.Parse(diag.Pos{}, "fire opcodes\nfire builtins\nfire gate\ntouch (trigger_*)\n"+
			"move 1 forward=400 jump attack\ndamage (*) 30\nwait 0.5\nstate (*)\nstate player")
		if err != nil {
			t.Fatal(err)
		}
		encoder := record.NewEncoder(io.Discard)
		settings := sim.Settings{Gravity: sim.DefaultGravity, KeepGoing: true, Engine: sim.Original}
		w, err := play.Run(m, mod.New(program, mod.Options{Trace: len(data)%2 == 0}), settings, commands, play.Output{
			Event: func(e record.Event) error {
				if err := encoder.Event(e); err != nil {
					t.Errorf("%+v: %v", e, err)
				}
				return nil
			},
			Warn:  func(error) {},
			Track: true,
		})
		if err == nil && w.Give("weapon_rocketlauncher") == nil && w.Shoot("weapon_rocketlauncher", 0, 0) == nil {
			mapexport.Map(w)
		}
	}
}

func ownMaps(t testing.TB) []*level.Map {
	t.Helper()
	return []*level.Map{fixture.ModMap(t, "tests"), fixture.ModMap(t, "vault")}
}

func TestMutatedPrograms(t *testing.T) {
	sound, maps := fixture.ProgsData(t), ownMaps(t)
	fixture.Check(t, func(t *rapid.T) {
		playMutant(t, maps, mutate(sound, rapid.SliceOfN(rapid.Byte(), 10*editSize, 40*editSize).Draw(t, "edits")))
	})
}

func FuzzMachine(f *testing.F) {
	sound, maps := fixture.ProgsData(f), ownMaps(f)
	f.Add([]byte("some edits of a few bytes each, to begin with"))
	f.Fuzz(func(t *testing.T, edits []byte) { playMutant(t, maps, mutate(sound, edits)) })
}
