package quake

import (
	"maps"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"mappipe/internal/level"
	"mappipe/internal/level/classes"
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
