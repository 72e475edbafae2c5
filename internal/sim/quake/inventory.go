package quake

import (
	"cmp"
	"fmt"
	"slices"

	"mappipe/internal/base/diag"
	"mappipe/internal/level/classes"
	"mappipe/internal/sim"
)

// takeFuncs has, for each kind of item, the function that gives such an item to the player, and reports whether
// the player wants it.
var takeFuncs = [...]func(w *World, item *Entity) bool{
	classes.GivesHealth:      takeHealth,
	classes.GivesArmor:       takeArmor,
	classes.GivesAmmo:        takeAmmo,
	classes.GivesAmmoByFlags: takeOldAmmo,
	classes.GivesKey:         takeKey,
	classes.GivesRune:        takeRune,
	classes.GivesWeapon:      takeWeapon,
	classes.GivesPowerup:     takePowerup,
}

// takeItem gives an item to the player, and reports whether the player wants it.
func takeItem(w *World, item *Entity) bool { return takeFuncs[item.Def.Item.Kind](w, item) }

// itemClasses lists, in alphabetical order, the classes of the items that pass a test.
func itemClasses(passes func(*classes.ItemDef) bool) []string {
	names := []string{}
	for def := range classes.Defs() {
		if def.Role == classes.Item && passes(&def.Item) {
			names = append(names, def.Name)
		}
	}
	slices.Sort(names)
	return names
}

// Give hands the player the plain kind of an item.
func (g *Game) Give(class string) error {
	w := &g.w
	def := classes.DefOf(class)
	if def == nil || def.Role != classes.Item {
		hint := diag.Suggest(class, itemClasses(func(*classes.ItemDef) bool { return true }))
		hint = cmp.Or(hint, "; it takes an item_ or weapon_ class, such as item_key1")
		return fmt.Errorf("cannot give %s%s", diag.Quote(class), hint)
	}
	if w.Player().Health > 0 {
		takeItem(w, &Entity{Entity: &sim.Entity{ClassName: class}, Def: def})
	}
	return nil
}

// heldItems lists the classes of the keys, weapons and power-ups that the player has.
func heldItems(w *World) []string {
	return itemClasses(func(item *classes.ItemDef) bool {
		return w.Player().Items&item.Bit != 0 || item.Powerup != 0 && hasPowerup(w, item.Powerup)
	})
}

// These are the spawnflags of item_health, and the most health that a megahealth leads to.
const (
	healthRotten  = 1
	healthMega    = 2
	maxMegahealth = 250
)

func isMegahealth(e *Entity) bool {
	return e.Def.Item.Kind == classes.GivesHealth && e.HasSpawnFlag(healthMega) && !e.HasSpawnFlag(healthRotten)
}

func takeHealth(w *World, item *Entity) bool {
	player := w.Player()
	points := 25.0
	limit := float64(fullHealth)
	if item.HasSpawnFlag(healthRotten) {
		points = 15
	} else if item.HasSpawnFlag(healthMega) {
		points = 100
		limit = maxMegahealth
	}
	wanted := player.Health < limit
	if wanted {
		player.Health = min(player.Health+points, limit)
	}
	return wanted
}

func takeArmor(w *World, item *Entity) bool {
	c := &w.Client
	def := &item.Def.Item
	better := def.Armor*def.ArmorType > c.Armor*c.ArmorType
	if better {
		c.Armor = def.Armor
		c.ArmorType = def.ArmorType
	}
	return better
}

var maxAmmo = [...]float64{classes.Shells: 100, classes.Nails: 200, classes.Rockets: 100, classes.Cells: 100}

// addAmmo tops the player up, and reports whether the player wanted any. Cells are always wanted.
func (c *client) addAmmo(ammo classes.Ammo) bool {
	had := c.Ammo[ammo.Type]
	c.Ammo[ammo.Type] = min(had+ammo.Count, maxAmmo[ammo.Type])
	return had < maxAmmo[ammo.Type] || ammo.Type == classes.Cells
}

// These are the spawnflags of a box of ammunition, and of the obsolete item_weapon.
const (
	ammoBig = 1

	oldShells, oldRockets, oldNails, oldBig = 1, 2, 4, 8
)

func takeAmmo(w *World, item *Entity) bool {
	ammo := item.Def.Item.Ammo
	if item.HasSpawnFlag(ammoBig) {
		ammo.Count *= 2
	}
	return w.Client.addAmmo(ammo)
}

// takeOldAmmo gives the ammunition of an item_weapon, whose spawnflags say which type it is.
func takeOldAmmo(w *World, item *Entity) bool {
	var ammo classes.Ammo
	switch {
	case item.HasSpawnFlag(oldRockets):
		ammo = classes.Ammo{Type: classes.Rockets, Count: 5}
	case item.HasSpawnFlag(oldNails):
		ammo = classes.Ammo{Type: classes.Nails, Count: 20}
	case item.HasSpawnFlag(oldShells):
		ammo = classes.Ammo{Type: classes.Shells, Count: 20}
	default:
		return true
	}
	if item.HasSpawnFlag(oldBig) {
		ammo.Count *= 2
	}
	return w.Client.addAmmo(ammo)
}

func takeWeapon(w *World, item *Entity) bool {
	w.Player().Items |= item.Def.Item.Bit
	w.Client.addAmmo(item.Def.Item.Ammo)
	return true
}

func takeKey(w *World, item *Entity) bool {
	player := w.Player()
	lacked := player.Items&item.Def.Item.Bit == 0
	player.Items |= item.Def.Item.Bit
	return lacked
}

// takeRune only accepts the rune, which matters to the gates of a later level.
func takeRune(*World, *Entity) bool { return true }

const powerupTime = 30

func takePowerup(w *World, item *Entity) bool {
	w.Client.PowerupFinished[item.Def.Item.Powerup-1] = w.Now + powerupTime
	return true
}

func hasPowerup(w *World, p classes.Powerup) bool { return w.Now < w.Client.PowerupFinished[p-1] }
