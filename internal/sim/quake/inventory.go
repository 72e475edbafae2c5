package quake

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"mappipe/internal/base/diag"
	"mappipe/internal/sim"
)

// pickup is what an item of one class does for the player.
type pickup struct {
	// take gives it to him, or reports that he refuses it.
	take    func(w *sim.World, item *sim.Entity, kind pickup) bool
	respawn float64 // in deathmatch, or 0 for never

	bit          uint32 // in the player's Items
	supply       supply
	armor, share float64
	power        power
}

var pickups = map[string]pickup{
	"item_health":   {take: takeHealth, respawn: 20},
	"item_armor1":   {take: takeArmor, respawn: 20, armor: 100, share: 0.3},
	"item_armor2":   {take: takeArmor, respawn: 20, armor: 150, share: 0.6},
	"item_armorInv": {take: takeArmor, respawn: 20, armor: 200, share: 0.8},

	"item_shells":  {take: takeAmmunition, respawn: 30, supply: supply{shells, 20}},
	"item_spikes":  {take: takeAmmunition, respawn: 30, supply: supply{nails, 25}},
	"item_rockets": {take: takeAmmunition, respawn: 30, supply: supply{rockets, 5}},
	"item_cells":   {take: takeAmmunition, respawn: 30, supply: supply{cells, 6}},
	"item_weapon":  {take: takeOldAmmunition, respawn: 30},

	"item_key1":  {take: takeKey, bit: silverKey},
	"item_key2":  {take: takeKey, bit: goldKey},
	"item_sigil": {take: takeRune},

	"weapon_supershotgun":    {take: takeWeapon, respawn: 30, bit: 1 << 2, supply: supply{shells, 5}},
	"weapon_nailgun":         {take: takeWeapon, respawn: 30, bit: 1 << 3, supply: supply{nails, 30}},
	"weapon_supernailgun":    {take: takeWeapon, respawn: 30, bit: 1 << 4, supply: supply{nails, 30}},
	"weapon_grenadelauncher": {take: takeWeapon, respawn: 30, bit: 1 << 5, supply: supply{rockets, 5}},
	"weapon_rocketlauncher":  {take: takeWeapon, respawn: 30, bit: 1 << 6, supply: supply{rockets, 5}},
	"weapon_lightning":       {take: takeWeapon, respawn: 30, bit: 1 << 7, supply: supply{cells, 15}},

	"item_artifact_invulnerability": {take: takePower, respawn: 300, power: pentagram},
	"item_artifact_envirosuit":      {take: takePower, respawn: 60, power: biosuit},
	"item_artifact_invisibility":    {take: takePower, respawn: 300, power: ring},
	"item_artifact_super_damage":    {take: takePower, respawn: 60, power: quad},
}

// Give hands the player the plain kind of an item.
func (Quake) Give(w *sim.World, class string) error {
	kind, known := pickups[class]
	if !known {
		hint := diag.Suggest(class, slices.Sorted(maps.Keys(pickups)))
		return fmt.Errorf("cannot give %s%s", diag.Quote(class), cmp.Or(hint, "; it takes an item_ or weapon_ class, such as item_key1"))
	}
	if w.Player().Health > 0 {
		kind.take(w, &sim.Entity{Class: class}, kind)
	}
	return nil
}

// held lists the classes of the keys, weapons and power-ups that the player has.
func held(w *sim.World) []string {
	list := []string{}
	for class, kind := range pickups {
		if w.Player().Items&kind.bit != 0 || kind.power != 0 && isPowered(w, kind.power) {
			list = append(list, class)
		}
	}
	slices.Sort(list)
	return list
}

// The spawnflags of health, and the most that a megahealth gives.
const (
	healthRotten = 1
	healthMega   = 2
	mostHealth   = 250
)

func isMegahealth(e *sim.Entity) bool {
	return e.Class == "item_health" && e.Has(healthMega) && !e.Has(healthRotten)
}

func takeHealth(w *sim.World, item *sim.Entity, _ pickup) bool {
	player := w.Player()
	points := 25.0
	most := float64(fullHealth)
	if item.Has(healthRotten) {
		points = 15
	} else if item.Has(healthMega) {
		points = 100
		most = mostHealth
	}
	wanted := player.Health < most
	if wanted {
		player.Health = min(player.Health+points, most)
	}
	return wanted
}

func takeArmor(w *sim.World, _ *sim.Entity, kind pickup) bool {
	c := &w.Client
	better := kind.armor*kind.share > c.Armor*c.ArmorShare
	if better {
		c.Armor = kind.armor
		c.ArmorShare = kind.share
	}
	return better
}

type ammunition uint8

const (
	shells ammunition = iota
	nails
	rockets
	cells
)

var capacity = [...]float64{shells: 100, nails: 200, rockets: 100, cells: 100}

// supply is an amount of ammunition.
type supply struct {
	kind  ammunition
	count float64
}

// addTo tops the player up, and reports whether he wanted any. Cells he always does.
func (s supply) addTo(c *sim.Client) bool {
	had := c.Ammunition[s.kind]
	c.Ammunition[s.kind] = min(had+s.count, capacity[s.kind])
	return had < capacity[s.kind] || s.kind == cells
}

// The spawnflags of a box of ammunition, and of the obsolete item_weapon.
const (
	ammunitionBig = 1

	oldShells, oldRockets, oldNails, oldBig = 1, 2, 4, 8
)

func takeAmmunition(w *sim.World, item *sim.Entity, kind pickup) bool {
	if item.Has(ammunitionBig) {
		kind.supply.count *= 2
	}
	return kind.supply.addTo(&w.Client)
}

func takeOldAmmunition(w *sim.World, item *sim.Entity, _ pickup) bool {
	var s supply
	switch {
	case item.Has(oldRockets):
		s = supply{rockets, 5}
	case item.Has(oldNails):
		s = supply{nails, 20}
	case item.Has(oldShells):
		s = supply{shells, 20}
	default:
		return true
	}
	if item.Has(oldBig) {
		s.count *= 2
	}
	return s.addTo(&w.Client)
}

func takeWeapon(w *sim.World, _ *sim.Entity, kind pickup) bool {
	w.Player().Items |= kind.bit
	kind.supply.addTo(&w.Client)
	return true
}

// The keys' bits in an entity's Items.
const (
	silverKey = 1 << iota
	goldKey
)

func takeKey(w *sim.World, _ *sim.Entity, kind pickup) bool {
	player := w.Player()
	lacked := player.Items&kind.bit == 0
	player.Items |= kind.bit
	return lacked
}

// A rune matters only to the gates of a later level.
func takeRune(*sim.World, *sim.Entity, pickup) bool { return true }

type power uint8

const (
	pentagram power = iota + 1
	biosuit
	ring
	quad
)

const powerTime = 30

func takePower(w *sim.World, _ *sim.Entity, kind pickup) bool {
	w.Client.PowerUntil[kind.power-1] = w.Now + powerTime
	return true
}

func isPowered(w *sim.World, p power) bool { return w.Now < w.Client.PowerUntil[p-1] }
