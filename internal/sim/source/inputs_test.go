package source

import (
	"testing"

	"mappipe/internal/level"
	"mappipe/internal/level/classes"
)

func TestTheLinterKnowsTheSameInputs(t *testing.T) {
	check := func(game level.Game, class string, all inputs) {
		for name := range all {
			if ports := classes.PortsOf(game, class); ports != nil && !ports.HasInput(name) {
				t.Errorf("it does not know %s of %s", name, class)
			}
		}
	}
	for _, family := range sourceFamilies {
		for class, def := range family {
			check(level.Source, class, commonInputs.with(def.inputs))
		}
	}
	for class, all := range quakeInputs {
		check(level.Quake, class, all)
	}
}
