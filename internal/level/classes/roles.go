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

// Shape says whether a class has brushes.
type Shape uint8

// A class may allow either form, or be only a point entity, or only a brush entity.
const (
	AnyShape Shape = iota
	Point
	Brushes
)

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

// The classes of the two keys.
const (
	SilverKey = "item_key1"
	GoldKey   = "item_key2"
)

// MaxSounds returns the highest "sounds" value that a class of the original
// game has sounds for, and whether that key picks from a list at all.
func MaxSounds(class string) (last float64, ok bool) {
	if def := DefOf(class); def != nil && def.MaxSounds > 0 {
		return def.MaxSounds, true
	}
	return 0, false
}

func builtInClasses() map[string]*Class {
	all := map[string]*Class{}
	for def := range Defs() {
		all[def.Name] = &Class{Name: def.Name, Role: def.Role, Shape: def.Shape, Original: true}
	}
	return all
}
