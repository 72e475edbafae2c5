package classes

import (
	"iter"
	"math/bits"
	"strings"

	"mappipe/internal/level"
)

// Modes is a set of game modes: the skills of single player, and deathmatch.
type Modes uint8

// The modes, in the order of the spawnflags that keep an entity out of them.
const (
	Easy Modes = 1 << iota
	Normal
	Hard // and nightmare
	Deathmatch

	Skills   = Easy | Normal | Hard
	AllModes = Skills | Deathmatch
)

// modeFlagShift is the bit number of the spawnflag "not in easy", 256.
const modeFlagShift = 8

// Flags returns the spawnflags that keep an entity out of these modes.
func (m Modes) Flags() uint32 { return uint32(m) << modeFlagShift }

// Each yields the modes in the set one by one.
func (m Modes) Each() iter.Seq[Modes] {
	return func(yield func(Modes) bool) {
		for mode := Easy; mode <= Deathmatch; mode <<= 1 {
			if m&mode != 0 && !yield(mode) {
				return
			}
		}
	}
}

// Index returns the position of a single mode among the modes, which for a skill is the skill's number.
func (m Modes) Index() int { return bits.TrailingZeros8(uint8(m)) }

// Names lists the modes in the set.
func (m Modes) Names() []string {
	names := []string{}
	for mode := range m.Each() {
		names = append(names, [...]string{"easy", "normal", "hard", "deathmatch"}[mode.Index()])
	}
	return names
}

// String describes the set for use in a sentence: "on easy and normal", "in deathmatch".
func (m Modes) String() string {
	var parts []string
	switch skills := m & Skills; {
	case m == 0:
		return "in no mode"
	case skills == Skills:
		parts = append(parts, "in single player")
	case skills != 0:
		parts = append(parts, "on "+strings.Join(skills.Names(), " and "))
	}
	if m&Deathmatch != 0 {
		parts = append(parts, "in deathmatch")
	}
	return strings.Join(parts, " and ")
}

// ModeFor returns the mode of a skill from 0 to 3. Deathmatch ignores skill.
func ModeFor(skill int, deathmatch bool) Modes {
	if deathmatch {
		return Deathmatch
	}
	return Easy << min(max(skill, 0), 2)
}

// ModesOf returns the modes in which an entity exists. An entity that is hidden in a VMF is not compiled, and
// exists in no mode.
func ModesOf(game level.Game, e *level.Entity) Modes {
	class := e.Class()
	if e.Hidden {
		return 0
	}
	notEasy := game.Profile().NotEasyFlag
	if notEasy == 0 || IsWorldGeometry(class) {
		return AllModes
	}
	modes := AllModes &^ Modes(e.SpawnFlags()/notEasy)
	if IsMonster(class) || class == "air_bubbles" {
		modes &^= Deathmatch
	}
	return modes
}
