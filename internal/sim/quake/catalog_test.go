package quake

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"mappipe/internal/level"
	"mappipe/internal/level/classes"
	"mappipe/internal/script/doomscript/code"
	"mappipe/internal/sim"
	"mappipe/internal/testutil/fixture"
)

func TestTheLinterKnowsTheSameClasses(t *testing.T) {
	var spawned []string
	for _, f := range families {
		spawned = slices.AppendSeq(spawned, maps.Keys(f))
	}
	slices.Sort(spawned)
	rules := classes.NewCatalog(nil, nil).For(&level.Map{})
	known := slices.DeleteFunc(rules.ClassNames(), func(name string) bool {
		role := rules.Class(name).Role
		return role == classes.Compiled || role == classes.Unknown
	})
	if diff := cmp.Diff(spawned, known); diff != "" {
		t.Error(diff)
	}
}

func TestTheLinterKnowsTheSameInputs(t *testing.T) {
	check := func(game level.Game, class string, all inputs) {
		for name := range all {
			if ports := classes.PortsOf(game, class); ports != nil && !ports.HasInput(name) {
				t.Errorf("it does not know %s of %s", name, class)
			}
		}
	}
	for _, family := range sourceFamilies {
		for class, k := range family {
			check(level.Source, class, commonInputs.and(k.inputs))
		}
	}
	for class, all := range quakeInputs {
		check(level.Quake, class, all)
	}
}

func TestTheScriptHasNoEventThatTheHostLacks(t *testing.T) {
	zeros := map[code.Kind]string{code.Float: "0", code.Vector: "'0 0 0'", code.String: `""`, code.Entity: "$world"}
	for _, e := range code.HostEvents() {
		on, arguments := "$world.", []string{}
		if e.OnSys {
			on = "sys."
		}
		for _, parameter := range e.Parameters {
			arguments = append(arguments, zeros[parameter.Kind])
		}
		program := fixture.Script(t, "void main() { "+on+e.Name+"("+strings.Join(arguments, ",")+"); }")
		w, err := sim.Start(fixture.Map(t, fixture.Entity("worldspawn")), Quake{Script: program}, sim.Settings{})
		if err != nil {
			t.Fatal(err)
		}
		// An event that neither the machine nor the host has would panic. Some refuse their zeros.
		_ = w.Tick()
		if w.Logic.Steps() == 0 {
			t.Errorf("%s has not run", e.Name)
		}
	}
}
