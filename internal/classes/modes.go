package classes

import "mappipe/internal/level"

// Modes is a set of the ways in which a level can be played.
type Modes uint8

// The modes, in the order of the spawnflags that keep an entity out of them.
const (
	Easy Modes = 1 << iota
	Normal
	Hard // and nightmare
	Deathmatch

	AllModes = Easy | Normal | Hard | Deathmatch
)

// modeFlagShift is the place of "not in easy", 256, among the spawnflags.
const modeFlagShift = 8

// Flags returns the spawnflags that keep an entity out of these modes.
func (m Modes) Flags() uint32 { return uint32(m) << modeFlagShift }

// Names lists the modes in the set.
func (m Modes) Names() []string {
	names := []string{}
	for i, name := range []string{"easy", "normal", "hard", "deathmatch"} {
		if m&(1<<i) != 0 {
			names = append(names, name)
		}
	}
	return names
}

// ModeFor returns the mode of a skill from 0 to 3. Deathmatch ignores skill.
func ModeFor(skill int, deathmatch bool) Modes {
	if deathmatch {
		return Deathmatch
	}
	return Easy << min(max(skill, 0), 2)
}

// ModesOf returns the modes in which an entity exists.
func ModesOf(game level.Game, e *level.Entity) Modes {
	class := e.Class()
	if game != level.Quake && game != level.Quake2 || IsWorldGeometry(class) {
		return AllModes
	}
	modes := AllModes &^ Modes(e.Flags()>>modeFlagShift)
	if IsMonster(class) || class == "air_bubbles" {
		modes &^= Deathmatch
	}
	return modes
}
