package export

import (
	"fmt"
	"hash/crc32"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"mappipe/internal/level"
	"mappipe/internal/surface/mesh"
)

// objectName returns the name of an entity's object. A layer or a group has its own name. Any other name ends
// with the entity's id, which keeps the names apart.
func objectName(e *level.Entity) string {
	name := e.Value(level.KeyContainerName)
	if name == "" {
		name = e.Class()
		if e.Value("targetname") != "" {
			name += "_" + e.Value("targetname")
		}
		name += "_" + strconv.Itoa(e.ID)
	}
	return avoidGodotHint(name, "_node")
}

// godotHints are the last words of a name that tell Godot's importer to drop the object, or to change its type.
var godotHints = []string{
	"noimp", "col", "colonly", "convcol", "convcolonly", "occ", "occonly", "navmesh", "rigid", "vehicle", "wheel",
	"alpha", "vcol",
}

// avoidGodotHint appends a suffix to a name that by chance ends in one of Godot's hints. It also replaces dollar
// signs, since Godot acts on what follows them.
func avoidGodotHint(name, suffix string) string {
	name = strings.ReplaceAll(name, "$", "_")
	// Numbers may follow a hint.
	stem := strings.TrimRight(name, "0123456789 \t\n\f\r_.")
	before := strings.LastIndexFunc(stem, func(r rune) bool {
		return r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r)
	})
	_, width := utf8.DecodeRuneInString(stem[max(before, 0):])
	if before >= 0 && slices.Contains(godotHints, strings.ToLower(stem[before+width:])) {
		return name + suffix
	}
	return name
}

// colliderName returns the name of a collider, with the suffix by which Godot's importer knows a mesh that is
// only for collision.
func colliderName(o *mesh.Object, index int) string {
	name := objectName(o.Entity) + "_" + strconv.Itoa(index)
	if o.Colliders[index].IsConvex {
		return name + "-convcolonly"
	}
	return name + "-colonly"
}

// objWord makes text one word of an OBJ file, which has no quoting. A backslash
// would join lines, and a leading dash would read as an option.
func objWord(text string) string {
	name := strings.Map(func(r rune) rune {
		if r == '#' || r == '\\' || r == ' ' || !unicode.IsPrint(r) {
			return '_'
		}
		return r
	}, text)
	if name == "" || name[0] == '-' {
		return "_" + name
	}
	return name
}

// uriSafe returns a file name that needs no escaping in a URI, since some readers of glTF do not unescape. A
// name that has to change gets a checksum of the original, so that "a b" and "a_b" stay apart.
func uriSafe(name string) string {
	changed := objWord(strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark) || r == '-' || r == '.' {
			return r
		}
		return '_'
	}, name))
	if changed == name {
		return name
	}
	return fmt.Sprintf("%s-%04x", changed, uint16(crc32.ChecksumIEEE([]byte(name))))
}

// imageName returns the file name for a texture's image: plain characters that every system accepts, and no path.
func imageName(texture string) string {
	const maxLength = 80
	name := strings.Map(func(r rune) rune {
		if r >= 'a' && r <= 'z' || r >= '0' && r <= '9' {
			return r
		}
		return '_'
	}, strings.ReplaceAll(strings.ReplaceAll(strings.ToLower(texture), "*", "star_"), "+", "plus_"))
	name = name[max(len(name)-maxLength, 0):]
	// Windows reserves these names for devices.
	switch strings.TrimRight(name, "0123456789") {
	case "con", "prn", "aux", "nul", "com", "lpt":
		return name + "_"
	}
	if name == "" {
		return "_"
	}
	return name
}

// nameSet hands out each name once. It ignores case, since some file systems do.
type nameSet map[string]int

// unique returns the name, with a number after it if it has been taken.
func (taken nameSet) unique(name string) string {
	for key, free := strings.ToLower(name), name; ; free = name + "_" + strconv.Itoa(taken[key]) {
		if taken[strings.ToLower(free)] == 0 {
			taken[strings.ToLower(free)] = 1
			return free
		}
		taken[key]++
	}
}
