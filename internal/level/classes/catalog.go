package classes

import (
	"slices"

	"mappipe/internal/level/fgd"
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
	linkKeys    map[string]LinkKind
	// isMod tells that the definitions have classes that Quake lacks. isOtherGame tells that they define a whole
	// game that has neither Quake's silver key nor its soldier.
	isMod, isOtherGame bool
}

// NewCatalog adds defined classes and further link keys to what is built in.
func NewCatalog(defined []fgd.Class, linkKeys map[string]LinkKind) *Catalog {
	c := &Catalog{
		builtIn:     builtInClasses(),
		quakeKeys:   builtInKeys(),
		defined:     defined,
		definitions: map[string]*fgd.Class{},
		definedKeys: map[string]bool{},
		linkKeys:    linkKeys,
	}
	for i, class := range defined {
		c.definitions[class.Name] = &defined[i]
		c.isMod = c.isMod || c.builtIn[class.Name] == nil
		for key := range class.Keys {
			c.definedKeys[key] = true
		}
	}
	has := func(name string) bool {
		return slices.ContainsFunc(defined, func(class fgd.Class) bool { return class.Name == name })
	}
	c.isOtherGame = has("worldspawn") && has("func_door") && has("light") && !has(SilverKey) && !has("monster_army")
	return c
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
