package classes

// Role is the part that a class plays in a level's logic.
type Role uint8

// The roles that a class can have. Most are named for the Quake class that has the role.
const (
	Unknown   Role = iota
	Inert          // persists, but neither fires nor responds to a use
	Transient      // removed right after loading
	Static         // removed right after loading, but the engine goes on drawing it
	Compiled       // consumed by the compiler
	Door
	SecretDoor
	Button
	Plat
	Train
	PathCorner
	Wall
	Trigger
	Relay
	Counter
	Teleporter
	Destination
	Tripwire // fires once when touched, and ignores a use
	Item
	Monster
	Boss
	OldOne
	Lightning
	Light // a light that may be switchable
	Shooter
	Effect // only plays a sound or shows a message
)
