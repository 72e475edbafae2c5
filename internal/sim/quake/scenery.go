package quake

var scenery = family{"info_notnull": spawnNotNull}

// spawnNotNull makes a point that a script can move through everything.
func spawnNotNull(_ *World, e *Entity) { e.ScriptMovable = true }
