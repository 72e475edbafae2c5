package classes

import (
	"iter"

	"mappipe/internal/base/geom"
)

// Def is all that is known of one of the built-in classes, apart from its code. The table of them is in
// quake_classes.go, and the linter, the pictures and the built-in game all read it.
type Def struct {
	Name  string
	Role  Role
	Shape Shape
	// SpawnAs names another class whose spawn function this class shares. Without it the class has a spawn function
	// of its own in the game, or else the function of its role.
	SpawnAs string
	// Box is the bounding box of a monster, an item or a prop, relative to its origin.
	Box geom.Box
	// Health is the health that the class starts with, whatever its keys say.
	Health float64
	// MaxSounds is the highest value of the key "sounds", if that key picks from a list.
	MaxSounds float64
	// Ports holds the inputs and outputs that the class gets in a level that also has Source's connections.
	Ports *Ports

	Monster MonsterDef // only for the role Monster
	Item    ItemDef    // only for the role Item

	model modelPicker
}

// MonsterDef is what the monsters of one class have in common.
type MonsterDef struct {
	Habitat Habitat
	// Steps is the cycle of distances that the monster walks on patrol, one for each think.
	Steps []uint8
	// GibBelow is the health below which the monster is gibbed.
	GibBelow float64
	// CorpseSolidTime is how many seconds its corpse is solid.
	CorpseSolidTime float64
	// Backpack is the ammunition that the monster drops.
	Backpack Ammo
	// DeathBlast is the radius damage with which its corpse explodes.
	DeathBlast float64
	// HalvesBlasts tells that explosions do it half their damage.
	HalvesBlasts bool
	// IsZombie tells that only a single hit that takes all its health kills it, and that it can be crucified.
	IsZombie bool
}

// Habitat is where a monster moves.
type Habitat uint8

// A monster walks, flies or swims.
const (
	Land Habitat = iota
	Air
	Water
)

// ItemDef is what an item of one class does for the player.
type ItemDef struct {
	Kind ItemKind
	// Respawn is the seconds until the item is back in deathmatch, or 0 for never.
	Respawn float64
	// Bit is a key's or a weapon's bit among the things that the player holds.
	Bit  uint32
	Ammo Ammo
	// Armor is the points of armour, and ArmorType the share of any damage that it absorbs.
	Armor, ArmorType float64
	Powerup          Powerup
}

// ItemKind says which rule an item is picked up by.
type ItemKind uint8

// The kinds of item are named for what the player gets.
const (
	GivesHealth ItemKind = iota
	GivesArmor
	GivesAmmo
	GivesAmmoByFlags // the obsolete item_weapon
	GivesKey
	GivesRune
	GivesWeapon
	GivesPowerup
)

// These are the keys' values of [ItemDef.Bit].
const (
	SilverKeyBit = 1 << iota
	GoldKeyBit
)

// Ammo is an amount of one type of ammunition.
type Ammo struct {
	Type  AmmoType
	Count float64
}

// AmmoType is a type of ammunition.
type AmmoType uint8

// Quake has four types of ammunition.
const (
	Shells AmmoType = iota
	Nails
	Rockets
	Cells
)

// Powerup is one of the artifacts that work for a time, or 0.
type Powerup uint8

// Quake has four powerups.
const (
	Pentagram Powerup = iota + 1
	Biosuit
	Ring
	Quad
)

var defsByName = func() map[string]*Def {
	byName := make(map[string]*Def, len(quakeClasses))
	for i := range quakeClasses {
		byName[quakeClasses[i].Name] = &quakeClasses[i]
	}
	return byName
}()

// DefOf returns the row of a built-in class, or nil. The caller must not change it.
func DefOf(class string) *Def { return defsByName[class] }

// Defs yields the rows of all built-in classes, in the table's order.
func Defs() iter.Seq[*Def] {
	return func(yield func(*Def) bool) {
		for i := range quakeClasses {
			if !yield(&quakeClasses[i]) {
				return
			}
		}
	}
}

// Shape says whether a class has brushes.
type Shape uint8

// A class may allow either form, or be only a point entity, or only a brush entity.
const (
	AnyShape Shape = iota
	Point
	Brushes
)

// MaxSounds returns the highest "sounds" value that a class of the original
// game has sounds for, and whether that key picks from a list at all.
func MaxSounds(class string) (last float64, ok bool) {
	if def := DefOf(class); def != nil && def.MaxSounds > 0 {
		return def.MaxSounds, true
	}
	return 0, false
}
