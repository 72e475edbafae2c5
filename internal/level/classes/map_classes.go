package classes

import (
	"maps"
	"slices"

	"mappipe/internal/base/diag"
	"mappipe/internal/level"
	"mappipe/internal/level/fgd"
	"mappipe/internal/level/profile"
)

// MapClasses is a catalog as it applies to one map.
type MapClasses struct {
	*Catalog
	// Game is the map's game, unless the definitions or a mod's code show another. Profile is its facts.
	Game    level.Game
	Profile *profile.Profile
	// IsUnknownGame tells that the map is for a game or mod of which the catalog knows too little to judge it.
	IsUnknownGame bool
	// UnknownClasses lists the map's classes that are not in the catalog, in file order.
	UnknownClasses []string

	classes map[string]*Class
	// givenKinds holds the link keys that the user has given, as the game compares keys.
	givenKinds map[string]LinkKind
	// instanceNames tells of each name in a map that has instances whether it is an instance's.
	instanceNames map[string]bool
	// scriptKeys holds the keys that have names in them only because the map has a script.
	scriptKeys map[string]NameRole
}

// minUnknownForMod is how many unknown classes, not counting typos, show that a map is for a mod.
const minUnknownForMod = 3

// For returns the catalog as it applies to a map.
func (c *Catalog) For(m *level.Map) *MapClasses {
	mc := &MapClasses{Catalog: c, Game: m.Game, classes: map[string]*Class{}, givenKinds: map[string]LinkKind{}}
	if m.Profile().HasQuakeClasses {
		mc.Game = c.otherGame
	}
	if c.Code != nil {
		// An editor's header may name a mod as if it were a game.
		mc.Game = level.Quake
	}
	mc.Profile = mc.Game.Profile()
	for _, key := range slices.Sorted(maps.Keys(c.linkKeys)) {
		mc.givenKinds[mc.Profile.FoldKey(key)] = c.linkKeys[key]
	}
	for name, class := range c.builtIn {
		if mc.Profile.HasQuakeClasses || class.Role == Compiled {
			mc.classes[name] = new(*class)
		}
	}
	for _, name := range mc.Profile.Classes {
		mc.classes[name] = &Class{Name: name}
	}
	for i := range c.defined {
		mc.define(&c.defined[i])
	}
	if c.Code != nil {
		mc.keepClassesOfCode(m)
	}
	mc.findUnknownClasses(m)
	mc.findInstanceNames(m)
	for _, class := range mc.classes {
		class.Original = class.Original && !mc.IsUnknownGame && !mc.IsCodeAbsent && mc.Profile.HasQuakeClasses
	}
	return mc
}

// define adds a class from an FGD or DEF file, or merges it into the built-in class of that name.
func (mc *MapClasses) define(definition *fgd.Class) {
	class := mc.classes[definition.Name]
	if class == nil {
		class = &Class{Name: definition.Name, Shape: Point}
		if definition.Brush {
			class.Shape = Brushes
		}
		mc.classes[class.Name] = class
	}
	if definition.Brush && class.Shape == Point || definition.Point && class.Shape == Brushes {
		class.Shape = AnyShape
	}
	class.Definition = definition
	class.Original = class.Original && !mc.isMod
}

// keepClassesOfCode drops the classes that neither the mod's code nor the compilers know, and adds those of the map's
// classes that only the code knows.
func (mc *MapClasses) keepClassesOfCode(m *level.Map) {
	for name, class := range mc.classes {
		class.Original = false
		if class.Role != Compiled && name != level.ExternalClass && !mc.Code.HasClass(name) {
			delete(mc.classes, name)
		}
	}
	for _, e := range m.Entities {
		if name := e.Class(); mc.classes[name] == nil && mc.Code.HasClass(name) {
			mc.classes[name] = &Class{Name: name}
		}
	}
}

// findUnknownClasses sets UnknownClasses, and from them IsUnknownGame.
func (mc *MapClasses) findUnknownClasses(m *level.Map) {
	seen := map[string]bool{"": true}
	hasConnections := slices.ContainsFunc(m.Entities, func(e *level.Entity) bool { return len(e.AllConnections()) > 0 })
	for _, e := range m.Entities {
		// A script object or a connection shows that a class which Quake lacks is intended.
		isIntended := mc.Profile.HasQuakeClasses && mc.Code == nil &&
			(e.Value(ObjectKey) != "" || hasConnections && IsSourceOnly(e.Class()))
		if name := e.Class(); mc.classes[name] == nil && !seen[name] && !isIntended {
			seen[name] = true
			mc.UnknownClasses = append(mc.UnknownClasses, name)
		}
	}
	mc.IsUnknownGame = !mc.Profile.HasQuakeClasses && len(mc.defined) == 0
	if mc.IsUnknownGame || mc.Code != nil || len(mc.UnknownClasses) < minUnknownForMod {
		return
	}
	// Typos of known classes do not count, unless there are too many unknown classes for the sample.
	known := mc.ClassNames()
	sample := mc.UnknownClasses[:min(len(mc.UnknownClasses), 8*minUnknownForMod)]
	nonTypos := slices.DeleteFunc(slices.Clone(sample), func(name string) bool { return diag.IsTypo(name, known) })
	mc.IsUnknownGame = len(nonTypos) >= minUnknownForMod || len(sample) < len(mc.UnknownClasses)
}

func (mc *MapClasses) findInstanceNames(m *level.Map) {
	isInstance := func(e *level.Entity) bool { return e.Class() == level.InstanceClass }
	if !mc.Profile.HasTargetSyntax || !slices.ContainsFunc(m.Entities, isInstance) {
		return
	}
	mc.instanceNames = map[string]bool{}
	for _, e := range m.Entities {
		if name := mc.Profile.FoldName(e.Value("targetname")); name != "" {
			mc.instanceNames[name] = mc.instanceNames[name] || isInstance(e)
		}
	}
}

// WithScriptKeys returns a copy for a map whose script finds entities by their "name", and by the values of the
// given keys.
func (mc *MapClasses) WithScriptKeys(keys []string) *MapClasses {
	scripted := *mc
	scripted.scriptKeys = map[string]NameRole{}
	for _, key := range keys {
		scripted.scriptKeys[key] = Refers
	}
	scripted.scriptKeys[NameKey] = Defines
	return &scripted
}

// Class returns what is known of a class, or nil.
func (mc *MapClasses) Class(name string) *Class { return mc.classes[name] }

// ClassNames lists the known classes in order.
func (mc *MapClasses) ClassNames() []string {
	names := slices.Sorted(maps.Keys(mc.classes))
	if mc.Code != nil {
		names = append(names, mc.Code.ClassNames()...)
	}
	return names
}

// IsOriginal reports whether the map is for Quake itself, and no mod.
func (mc *MapClasses) IsOriginal() bool {
	return mc.Profile.HasQuakeClasses && !mc.IsUnknownGame && !mc.isMod
}

// KeyNames lists the known keys in order.
func (mc *MapClasses) KeyNames() []string {
	if mc.Code != nil {
		return slices.Concat(mc.Code.KeyNames(), toolKeys)
	}
	names := slices.AppendSeq(slices.Collect(maps.Keys(mc.quakeKeys)), maps.Keys(mc.definedKeys))
	slices.Sort(names)
	return names
}

// LacksKey reports whether it is known that no part of the game reads a key of a class.
func (mc *MapClasses) LacksKey(class *Class, key string) bool {
	switch _, isLink := mc.givenKinds[mc.Profile.FoldKey(key)]; {
	case class == nil, mc.IsUnknownGame, isLink, mc.Profile.OpenClasses.Has(class.Name):
		return false
	case mc.Code != nil:
		_, isField := mc.Code.KeyType(key)
		return !isField && !mc.isForTools(class, key)
	case class.Definition != nil && class.Definition.Open:
		return false
	}
	// Quake's profile lists the links of mods too, which the game itself lacks.
	isListed := !mc.Profile.HasQuakeClasses && mc.Profile.UseOf(class.Name, key) != profile.Unlisted
	isDefined := slices.ContainsFunc(mc.spellings(mc.Game, key), func(spelling string) bool {
		return mc.definedKeys[spelling]
	})
	return !mc.IsQuakeKey(mc.Profile.FoldKey(key)) && !isListed && !isDefined
}

// isForTools reports whether a compiler, an editor or the engine reads a key of a class. The compilers have more keys
// than are listed here, so for the classes that they read the definitions are believed.
func (mc *MapClasses) isForTools(class *Class, key string) bool {
	isCompiled := class.Role == Compiled || class.Name == level.ExternalClass || IsLight(class.Name)
	return slices.Contains(toolKeys, key) || isCompiled && (slices.Contains(lightKeys, key) || mc.definedKeys[key])
}

// TypeOf returns the kind of value that a key of a class takes.
func (mc *MapClasses) TypeOf(class *Class, key string) KeyType {
	if mc.Code != nil && class != nil && !mc.isForTools(class, key) {
		t, _ := mc.Code.KeyType(key)
		return t
	}
	if class != nil && class.Definition != nil && !class.Original {
		switch defined, _ := mc.DefinedKey(mc.Game, class.Name, key); defined.Type {
		case "":
		case "integer", "float", "flags", "boolean":
			return Number
		case "vector", "origin":
			return Vector
		default:
			return Text
		}
	}
	t := mc.quakeKeys[key]
	if class != nil && class.Original || t == Function || key == "origin" || key == "spawnflags" ||
		mc.Code != nil && key == "angle" {
		return t
	}
	return Text
}
