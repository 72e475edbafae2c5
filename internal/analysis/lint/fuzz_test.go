package lint_test

import (
	"bytes"
	"encoding/json"
	"encoding/xml"
	"errors"
	"io"
	"testing"

	"mappipe/internal/analysis/diagram"
	"mappipe/internal/analysis/finding"
	"mappipe/internal/analysis/finding/report"
	"mappipe/internal/analysis/lint"
	"mappipe/internal/analysis/wiring"
	"mappipe/internal/analysis/wiring/present"
	"mappipe/internal/format/record"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
	"mappipe/internal/sim/builtin"
	"mappipe/internal/testutil/fixture"
)

// FuzzCheck checks that any map which parses has its wiring drawn and its findings written as well-formed text.
func FuzzCheck(f *testing.F) {
	room := fixture.Room(128, 128)
	seeds := []string{
		fixture.Entity("worldspawn", room[1:]...) + fixture.Entities(`
			info_player_start origin=0,0,24
			light origin=0,0,64 target=a
			item_key1 origin=64,0,8 targetname=a`),
		fixture.Entity("worldspawn", room...) + fixture.Entities(`
			monster_dog origin=-64,0,24 target=c spawnflags=256
			trigger_counter targetname=c count=2 target=r
			trigger_relay targetname=r target=d killtarget=c delay=1
			func_door targetname=d target=r angle=90 lip=8 spawnflags=16 @0`),
		fixture.Entity("worldspawn", fixture.Floor()) + fixture.Entities(`
			func_train target=p speed=100 @0
			path_corner targetname=p target=p wait=1 origin=0,0,8
			trigger_teleport target=t @64
			info_teleport_destination targetname=t origin=8,8,8`),
	}
	catalog := classes.NewCatalog(nil, nil)
	fixture.FuzzMutants(f, seeds, func(t *testing.T, m *level.Map, choices uint8) {
		options := lint.Options{Game: builtin.New(nil), Modes: classes.AllModes}
		if choices&1 != 0 {
			options.Modes = classes.ModeFor(int(choices>>1&3), choices&8 != 0)
		}
		g := wiring.New(m, catalog)
		err := errors.Join(options.Choose("all", true), writeFindings(lint.Check(g, options)), drawWiring(g, options.Modes))
		if err != nil {
			t.Fatal(err)
		}
	})
}

func writeFindings(findings []finding.Finding) (err error) {
	var log bytes.Buffer
	records := record.NewEncoder(io.Discard)
	sarif := report.SARIF{Rules: lint.Rules()}
	for _, f := range findings {
		sarif.Add(&f)
		err = errors.Join(err,
			records.Finding(f.Finding), report.GitHub(io.Discard, &f), report.Pointfile(io.Discard, f.Path))
	}
	return errors.Join(err, sarif.Write(&log, "test", "0", true), json.Unmarshal(log.Bytes(), new(any)))
}

func drawWiring(g *wiring.Graph, modes classes.Modes) error {
	index, err := g.Index(modes)
	if err != nil {
		return err
	}
	same := func(text string) string { return text }
	trees := present.TreeWriter{Out: io.Discard, Modes: modes, PaintTitle: same, PaintFault: same}
	sheets := make([]diagram.Sheet, 1)
	machines := index.Machines()
	if len(g.Nodes) > 0 {
		last := g.Nodes[len(g.Nodes)-1:]
		machines = append(machines, index.Why(last), index.Effects(last))
	}
	for _, m := range machines {
		sheets[0].Clusters = append(sheets[0].Clusters, present.Cluster(&m, "", modes))
		err = errors.Join(err, trees.Write("test.map", &m))
	}
	var svg bytes.Buffer
	return errors.Join(err, diagram.WriteSVG(&svg, sheets), xml.Unmarshal(svg.Bytes(), new(struct{})))
}
