package quake

import "math"

// monsterDef is what the monsters of one class have in common.
type monsterDef struct {
	health          float64
	gibBelow        float64 // the health below which the monster is gibbed
	corpseSolidTime float64 // how many seconds its corpse is solid
	backpack        ammoAmount
	habitat         habitat
	// steps is the cycle of distances that the monster walks on patrol, one for each think.
	steps []uint8
}

type habitat uint8

const (
	land habitat = iota
	air
	water
)

// never and always are values of gibBelow.
const never, always = math.MinInt32, 1

var (
	evenSteps = []uint8{8}
	ogreSteps = []uint8{3, 2, 2, 2, 2, 5, 3, 2, 3, 1, 2, 3, 3, 3, 3, 4}
	ogre      = monsterDef{200, -80, 0.2, ammoAmount{rockets, 2}, land, ogreSteps}
)

//nolint:lll // a table
var monsterDefs = map[string]monsterDef{
	"monster_army":          {30, -35, 0.2, ammoAmount{shells, 5}, land, []uint8{1, 1, 1, 1, 2, 3, 4, 4, 2, 2, 2, 1, 0, 1, 1, 1, 3, 3, 3, 3, 2, 1, 1, 1}},
	"monster_dog":           {25, -35, 0, ammoAmount{}, land, evenSteps},
	"monster_enforcer":      {80, -35, 0.2, ammoAmount{cells, 5}, land, []uint8{2, 4, 4, 3, 1, 2, 2, 1, 2, 4, 4, 1, 2, 3, 4, 2}},
	"monster_knight":        {75, -40, 0.2, ammoAmount{}, land, []uint8{3, 2, 3, 4, 3, 3, 3, 4, 3, 3, 2, 3, 4, 3}},
	"monster_hell_knight":   {250, -40, 0.2, ammoAmount{}, land, []uint8{2, 5, 5, 4, 4, 2, 2, 3, 3, 4, 3, 4, 6, 2, 2, 4, 3, 3, 3, 2}},
	"monster_ogre":          ogre,
	"monster_ogre_marksman": ogre,
	"monster_demon1":        {300, -80, 0.5, ammoAmount{}, land, []uint8{8, 6, 6, 7, 4, 6, 10, 10}},
	"monster_shambler":      {600, -60, 0.2, ammoAmount{}, land, []uint8{10, 9, 9, 5, 6, 12, 8, 3, 13, 9, 7, 7}},
	"monster_shalrath":      {400, -90, 0, ammoAmount{}, land, []uint8{6, 4, 0, 0, 0, 0, 5, 6, 5, 0, 4, 5}},
	"monster_zombie":        {60, always, 0, ammoAmount{}, land, []uint8{0, 2, 3, 2, 1, 0, 0, 0, 0, 0, 2, 2, 1, 0, 0, 0, 0, 0, 0}},
	"monster_tarbaby":       {80, never, 0.1, ammoAmount{}, land, []uint8{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2}},
	"monster_wizard":        {80, -40, 0.2, ammoAmount{}, air, evenSteps},
	"monster_fish":          {25, never, 2, ammoAmount{}, water, evenSteps},
}
