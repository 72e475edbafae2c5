package quake

var scenery = family{"info_notnull": spawnNotNull}

// spawnNotNull makes a point that a script can move through everything.
func spawnNotNull(_ *World, e *Entity) { e.ScriptMovable = true }

// DoNothing is the spawn function of a class that only stays where it is, and any other action with no effect.
func DoNothing(*World, *Entity) {}
