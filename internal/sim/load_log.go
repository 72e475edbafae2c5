package sim

import "mappipe/internal/level"

// LoadLog is what a [Mod] has done while a level loaded. It does not change once the player is in.
type LoadLog struct {
	Refusals []Refusal
	// Files lists the values of keys that the game has precached.
	Files []KeyFile
	// IsLeftOut marks the entities that their own spawn function has removed, without an error or a trace.
	IsLeftOut map[*level.Entity]bool
	// HasNoFloor marks the entities that the game has failed to drop to the floor.
	HasNoFloor map[*level.Entity]bool
	// Models counts the world and the brush models too.
	Models, Sounds, Statics int
}

// Refusal is an error that the game has run into, or has reported itself.
type Refusal struct {
	// Source is the entity at fault, or the one that has spawned it. It is nil for the player.
	Source *level.Entity
	// What completes a sentence that begins with the game.
	What string
	// Quits tells that the real game would not go on.
	Quits bool
}

// KeyFile is a file that a key of an entity names.
type KeyFile struct {
	Source *level.Entity
	Key    string
	// Name is the file's name as the game has it. That of a sound is from the folder "sound".
	Name    string
	IsModel bool
}
