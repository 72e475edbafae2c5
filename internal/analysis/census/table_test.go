package census_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"mappipe/internal/analysis/census"
	"mappipe/internal/format/record"
)

func TestTotals(t *testing.T) {
	first := record.Stock{
		Monsters: 1, MonsterHealth: 100, Secrets: 2, Health: 3, Armor: 4, Shells: 5, Nails: 6, Rockets: 7, Cells: 8,
		Weapons: []string{"gun"}, Keys: []string{"key"}, Exits: []string{"b"}, AmmoDamage: 300,
	}
	second := first
	second.MonsterHealth = 300
	second.Exits = []string{"B", "a"}
	got := census.Totals([]record.Report{{Stock: first}, {Stock: record.Stock{Skill: 2}}, {Stock: second}})
	want := []record.Total{
		{Maps: 2, Stock: record.Stock{
			Monsters: 2, MonsterHealth: 400, Secrets: 4, Health: 6, Armor: 8, Shells: 10, Nails: 12, Rockets: 14, Cells: 16,
			Weapons: []string{"gun"}, Keys: []string{"key", "key"}, Exits: []string{"a", "b"},
			AmmoDamage: 600, DamageRatio: new(1.5),
		}},
		{Maps: 1, Stock: record.Stock{Skill: 2}},
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestTable(t *testing.T) {
	var out strings.Builder
	err := census.WriteTable(&out, "a\n.map", []record.Stock{
		{Keys: []string{"key", "key"}, Exits: []string{"next\x1b"}},
		{
			Skill: 2, Monsters: 3, MonsterHealth: 90, Nails: 1234567, DamageRatio: new(0.5),
			Keys: []string{"key", "key"}, Exits: []string{"hard", "next\x1b"},
		},
	}, strings.ToUpper)
	want := `A\N.MAP
skill  monsters  their health  secrets  health  armor  shells    nails  rockets  cells  ratio
    0         0             0        0       0      0       0        0        0      0      -
    2         3            90        0       0      0       0  1234567        0      0   0.50
keys: key ×2
exits: hard (skill 2), next\u001b
`
	if diff := cmp.Diff(want, out.String()); diff != "" || err != nil {
		t.Error(diff, err)
	}
}
