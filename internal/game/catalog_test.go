package game

import (
	"maps"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"mappipe/internal/classes"
	"mappipe/internal/level"
	"mappipe/internal/script"
	"mappipe/internal/script/code"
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
	var own []string
	for _, e := range code.HostEvents() {
		if scriptQuestions[e.Name] == nil && scriptActs[e.Name] == nil {
			own = append(own, e.Name)
		}
	}
	slices.Sort(own)
	if diff := cmp.Diff(own, script.OwnEvents()); diff != "" {
		t.Error(diff)
	}
}
