package classes

import (
	"maps"
	"strings"

	"mappipe/internal/level"
	"mappipe/internal/level/fgd"
	"mappipe/internal/level/profile"
)

// Class is what is known of a class.
type Class struct {
	Name  string
	Role  Role
	Shape Shape
	// Original tells that the class behaves just as in Quake. A mod's version of a Quake class keeps its role, but
	// may do more.
	Original bool
	// Definition is the class's entry in the FGD or DEF files, or nil.
	Definition *fgd.Class
}

// Catalog holds the built-in classes, and what the user has added. It does not
// change once made, so goroutines can share it.
type Catalog struct {
	// Code is the mod's code, or nil. Where it and the definitions disagree, the code is right.
	Code Code
	// IsCodeAbsent tells that the mod has code, which is not at hand.
	IsCodeAbsent bool
	hasQuirk     func(Quirk) bool

	builtIn   map[string]*Class
	quakeKeys map[string]KeyType
	defined   []fgd.Class
	// definitions has the last definition of each class.
	definitions map[string]*fgd.Class
	// definedKeys holds the keys of all defined classes, since a game reads a key on any class or on none.
	definedKeys map[string]bool
	// lowerKeys holds in lower case the defined keys that have capitals, each with its spellings.
	lowerKeys map[string][]string
	linkKeys  map[string]LinkKind
	// isMod tells that the definitions have classes that Quake lacks.
	isMod bool
	// otherGame is the game that the definitions are for, if they define a whole game that has neither Quake's silver
	// key nor its soldier.
	otherGame level.Game
}

// NewCatalog adds defined classes and further link keys to what is built in.
func NewCatalog(defined []fgd.Class, linkKeys map[string]LinkKind) *Catalog {
	c := &Catalog{
		builtIn:     builtInClasses(),
		quakeKeys:   builtInKeys(),
		defined:     defined,
		definitions: map[string]*fgd.Class{},
		definedKeys: map[string]bool{},
		lowerKeys:   map[string][]string{},
		linkKeys:    linkKeys,
	}
	for i, class := range defined {
		c.definitions[class.Name] = &defined[i]
		c.isMod = c.isMod || c.builtIn[class.Name] == nil
		for key := range class.Keys {
			if lower := strings.ToLower(key); lower != key && !c.definedKeys[key] {
				c.lowerKeys[lower] = append(c.lowerKeys[lower], key)
			}
			c.definedKeys[key] = true
		}
	}
	has := func(name string) bool { return c.definitions[name] != nil }
	if has("worldspawn") && has("func_door") && has("light") && !has(SilverKey) && !has("monster_army") {
		c.otherGame = level.Generic
		shown := profile.ByClasses(maps.Keys(c.definitions), profile.ManyTelltales)
		if shown != nil && !shown.HasQuakeClasses {
			c.otherGame = level.Game(shown.Name)
		}
	}
	return c
}

// DefinedKey returns the definition of a key of a class, and whether there is one.
func (c *Catalog) DefinedKey(game level.Game, class, key string) (fgd.Key, bool) {
	definition := c.definitions[class]
	if definition == nil {
		return fgd.Key{}, false
	}
	for _, spelling := range c.spellings(game, key) {
		if defined, has := definition.Keys[spelling]; has {
			return defined, true
		}
	}
	return fgd.Key{}, false
}

// spellings lists the ways in which the definitions may spell a key.
func (c *Catalog) spellings(game level.Game, key string) []string {
	if !game.Profile().FoldsKeys {
		return []string{key}
	}
	lower := strings.ToLower(key)
	return append([]string{lower}, c.lowerKeys[lower]...)
}

// IsBuiltIn reports whether a class belongs to Quake or to Quake's compilers.
func (c *Catalog) IsBuiltIn(class string) bool { return c.builtIn[class] != nil }

// HasDefinitions reports whether the catalog has classes from any FGD or DEF file, or from a mod's code.
func (c *Catalog) HasDefinitions() bool { return len(c.defined) > 0 || c.Code != nil }

// IsQuakeKey reports whether the original game, its compilers or today's engines read a key.
func (c *Catalog) IsQuakeKey(key string) bool {
	_, isKey := c.quakeKeys[key]
	return isKey
}

// builtInClasses returns a Class for each row of the class table, by its name.
func builtInClasses() map[string]*Class {
	all := map[string]*Class{}
	for def := range Defs() {
		all[def.Name] = &Class{Name: def.Name, Role: def.Role, Shape: def.Shape, Original: true}
	}
	return all
}
