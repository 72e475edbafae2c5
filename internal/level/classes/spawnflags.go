package classes

import "mappipe/internal/level/profile"

// The spawnflags that bear on the wiring.
const (
	DoorDontLink      = 4 // the door links no others, and so gets no trigger field either
	DoorGoldKey       = 8
	DoorSilverKey     = 16
	DoorToggle        = 32
	TriggerNoTouch    = 1
	SecretOpenOnce    = 1
	SecretAlwaysShoot = 16
	ZombieCrucified   = 1
)

// The spawnflags that say where a secret door goes first, if not to the right.
const (
	SecretFirstLeft = 2
	SecretFirstDown = profile.SecretFirstDown
)

// The spawnflags of Source's func_door that say how the player can open the door.
const (
	SourceDoorUsed    = 256
	SourceDoorTouched = 1024
)

// StartOff is the spawnflag of a switched light that begins dark.
const StartOff = 1
