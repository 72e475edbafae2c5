package quake

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"mappipe/internal/base/diag"
	"mappipe/internal/sim"
)

// itemDef is what an item of one class does for the player.
type itemDef struct {
	// take gives the item to the player, and reports whether the player wants it.
	take    func(w *World, item *Entity, kind itemDef) bool
	respawn float64 // seconds until the item is back in deathmatch, or 0 for never

	bit              uint32 // the item's bit in the player's Items
	ammo             ammoAmount
	armor, armorType float64
	powerup          powerup
}

var itemDefs = map[string]itemDef{
	"item_health":   {take: takeHealth, respawn: 20},
	"item_armor1":   {take: takeArmor, respawn: 20, armor: 100, armorType: 0.3},
	"item_armor2":   {take: takeArmor, respawn: 20, armor: 150, armorType: 0.6},
	"item_armorInv": {take: takeArmor, respawn: 20, armor: 200, armorType: 0.8},

	"item_shells":  {take: takeAmmo, respawn: 30, ammo: ammoAmount{shells, 20}},
	"item_spikes":  {take: takeAmmo, respawn: 30, ammo: ammoAmount{nails, 25}},
	"item_rockets": {take: takeAmmo, respawn: 30, ammo: ammoAmount{rockets, 5}},
	"item_cells":   {take: takeAmmo, respawn: 30, ammo: ammoAmount{cells, 6}},
	"item_weapon":  {take: takeOldAmmo, respawn: 30},

	"item_key1":  {take: takeKey, bit: silverKey},
	"item_key2":  {take: takeKey, bit: goldKey},
	"item_sigil": {take: takeRune},

	"weapon_supershotgun":    {take: takeWeapon, respawn: 30, bit: 1 << 2, ammo: ammoAmount{shells, 5}},
	"weapon_nailgun":         {take: takeWeapon, respawn: 30, bit: 1 << 3, ammo: ammoAmount{nails, 30}},
	"weapon_supernailgun":    {take: takeWeapon, respawn: 30, bit: 1 << 4, ammo: ammoAmount{nails, 30}},
	"weapon_grenadelauncher": {take: takeWeapon, respawn: 30, bit: 1 << 5, ammo: ammoAmount{rockets, 5}},
	"weapon_rocketlauncher":  {take: takeWeapon, respawn: 30, bit: 1 << 6, ammo: ammoAmount{rockets, 5}},
	"weapon_lightning":       {take: takeWeapon, respawn: 30, bit: 1 << 7, ammo: ammoAmount{cells, 15}},

	"item_artifact_invulnerability": {take: takePowerup, respawn: 300, powerup: pentagram},
	"item_artifact_envirosuit":      {take: takePowerup, respawn: 60, powerup: biosuit},
	"item_artifact_invisibility":    {take: takePowerup, respawn: 300, powerup: ring},
	"item_artifact_super_damage":    {take: takePowerup, respawn: 60, powerup: quad},
}

// Give hands the player the plain kind of an item.
func (g *Game) Give(class string) error {
	w := &g.w
	kind, known := itemDefs[class]
	if !known {
		hint := diag.Suggest(class, slices.Sorted(maps.Keys(itemDefs)))
		hint = cmp.Or(hint, "; it takes an item_ or weapon_ class, such as item_key1")
		return fmt.Errorf("cannot give %s%s", diag.Quote(class), hint)
	}
	if w.Player().Health > 0 {
		kind.take(w, &Entity{Entity: &sim.Entity{ClassName: class}}, kind)
	}
	return nil
}

// heldItems lists the classes of the keys, weapons and power-ups that the player has.
func heldItems(w *World) []string {
	list := []string{}
	for class, kind := range itemDefs {
		if w.Player().Items&kind.bit != 0 || kind.powerup != 0 && hasPowerup(w, kind.powerup) {
			list = append(list, class)
		}
	}
	slices.Sort(list)
	return list
}

// These are the spawnflags of item_health, and the most health that a megahealth leads to.
const (
	healthRotten  = 1
	healthMega    = 2
	maxMegahealth = 250
)

func isMegahealth(e *Entity) bool {
	return e.ClassName == "item_health" && e.HasSpawnFlag(healthMega) && !e.HasSpawnFlag(healthRotten)
}

func takeHealth(w *World, item *Entity, _ itemDef) bool {
	player := w.Player()
	points := 25.0
	most := float64(fullHealth)
	if item.HasSpawnFlag(healthRotten) {
		points = 15
	} else if item.HasSpawnFlag(healthMega) {
		points = 100
		most = maxMegahealth
	}
	wanted := player.Health < most
	if wanted {
		player.Health = min(player.Health+points, most)
	}
	return wanted
}

func takeArmor(w *World, _ *Entity, kind itemDef) bool {
	c := &w.Client
	better := kind.armor*kind.armorType > c.Armor*c.ArmorType
	if better {
		c.Armor = kind.armor
		c.ArmorType = kind.armorType
	}
	return better
}

type ammoType uint8

const (
	shells ammoType = iota
	nails
	rockets
	cells
)

var maxAmmo = [...]float64{shells: 100, nails: 200, rockets: 100, cells: 100}

// ammoAmount is an amount of ammunition.
type ammoAmount struct {
	kind  ammoType
	count float64
}

// addTo tops the player up, and reports whether the player wanted any. Cells are always wanted.
func (s ammoAmount) addTo(c *client) bool {
	had := c.Ammo[s.kind]
	c.Ammo[s.kind] = min(had+s.count, maxAmmo[s.kind])
	return had < maxAmmo[s.kind] || s.kind == cells
}

// These are the spawnflags of a box of ammunition, and of the obsolete item_weapon.
const (
	ammoBig = 1

	oldShells, oldRockets, oldNails, oldBig = 1, 2, 4, 8
)

func takeAmmo(w *World, item *Entity, kind itemDef) bool {
	if item.HasSpawnFlag(ammoBig) {
		kind.ammo.count *= 2
	}
	return kind.ammo.addTo(&w.Client)
}

func takeOldAmmo(w *World, item *Entity, _ itemDef) bool {
	var s ammoAmount
	switch {
	case item.HasSpawnFlag(oldRockets):
		s = ammoAmount{rockets, 5}
	case item.HasSpawnFlag(oldNails):
		s = ammoAmount{nails, 20}
	case item.HasSpawnFlag(oldShells):
		s = ammoAmount{shells, 20}
	default:
		return true
	}
	if item.HasSpawnFlag(oldBig) {
		s.count *= 2
	}
	return s.addTo(&w.Client)
}

func takeWeapon(w *World, _ *Entity, kind itemDef) bool {
	w.Player().Items |= kind.bit
	kind.ammo.addTo(&w.Client)
	return true
}

// These are the keys' bits in an entity's Items.
const (
	silverKey = 1 << iota
	goldKey
)

func takeKey(w *World, _ *Entity, kind itemDef) bool {
	player := w.Player()
	lacked := player.Items&kind.bit == 0
	player.Items |= kind.bit
	return lacked
}

// takeRune only accepts the rune, which matters to the gates of a later level.
func takeRune(*World, *Entity, itemDef) bool { return true }

type powerup uint8

const (
	pentagram powerup = iota + 1
	biosuit
	ring
	quad
)

const powerupTime = 30

func takePowerup(w *World, _ *Entity, kind itemDef) bool {
	w.Client.PowerupFinished[kind.powerup-1] = w.Now + powerupTime
	return true
}

func hasPowerup(w *World, p powerup) bool { return w.Now < w.Client.PowerupFinished[p-1] }
