package episode

import (
	"path"
	"strings"

	"mappipe/internal/base/paths"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
)

// Exit is an entity that leads to another level.
type Exit struct {
	Entity *level.Entity
	// Map is the level's name, as the entity spells it.
	Map string
	// Modes are the modes in which the entity exists.
	Modes classes.Modes
}

// Exits lists the exits of a map as it ships, in file order. An exit is an entity of any class that has a map key and
// is no part of the world.
func Exits(m *level.Map) (exits []Exit) {
	for _, e := range m.Exported().Entities {
		name := e.Value("map")
		if m.Profile().ExitsNameStarts {
			name = levelBeforeStart(name)
		}
		if name != "" && !e.IsWorld() && !classes.IsWorldGeometry(e.Class()) {
			exits = append(exits, Exit{Entity: e, Map: name, Modes: classes.ModesOf(m.Game, e)})
		}
	}
	return exits
}

// levelBeforeStart returns the level in one of Quake 2's map keys, whose full form is "film+*level$start".
func levelBeforeStart(value string) string {
	value = value[strings.LastIndex(value, "+")+1:]
	name, _, _ := strings.Cut(strings.TrimPrefix(value, "*"), "$")
	return name
}

// splitFile returns a map file's folder, and the name of its level: the rest, less the extension and any ".gz".
func splitFile(file string) (folder, name string) {
	folder, name = path.Split(strings.ReplaceAll(file, `\`, "/"))
	return folder, paths.WithExtension(name, "")
}

// nameKey returns what is the same in all the spellings of a level's name. An exit may put a folder before the name.
func nameKey(name string) string {
	return strings.ToLower(name[strings.LastIndexAny(name, `/\`)+1:])
}
