package quake

import (
	"cmp"
	"slices"

	"mappipe/internal/base/geom"
	"mappipe/internal/level/classes"
	"mappipe/internal/sim"
)

// fieldMargin is how far a group's trigger field reaches beyond its doors.
var fieldMargin = geom.Vec{60, 60, 8}

// fieldInterval is the seconds for which a door's trigger field ignores touches after a touch.
const fieldInterval = 1

// linkDoors is a door's first think. The first door forms all the groups, and each master then spawns its own trigger
// field, unless something else is to open it.
func linkDoors(w *World, master *Entity) {
	if master.Owner == sim.Worldspawn {
		formDoorGroups(w)
	}
	opensOtherwise := master.TargetName.Set || master.Health != 0 || master.Items != 0
	if master.Group == nil || master.HasSpawnFlag(classes.DoorDontLink) || opensOtherwise {
		return
	}
	bounds := master.Box
	for _, ref := range master.Group {
		bounds = bounds.Union(w.At(ref).Box)
	}
	field := spawnTriggerField(w, master, bounds.Grown(fieldMargin), sim.TouchCreatures, touchDoorField)
	for _, ref := range master.Group {
		w.At(ref).TriggerField = field
	}
}

// formDoorGroups gives each door its master, which takes over the name, message and health of its members.
func formDoorGroups(w *World) {
	var all []*Entity
	var leaves []classes.DoorLeaf
	for e := range w.After(sim.Player) {
		if secret := e.ClassName == "func_door_secret"; secret || e.ClassName == "func_door" {
			all = append(all, e)
			leaf := classes.DoorLeaf{Box: e.Box, Secret: secret, DontLink: e.HasSpawnFlag(classes.DoorDontLink)}
			leaves = append(leaves, leaf)
		}
	}
	groups, crossLinks := classes.GroupDoors(leaves)
	for _, c := range crossLinks {
		what := "touches " + all[c.Door].String() + ", which is in the group of " + all[c.First].String() + " already"
		objerror(w, all[c.Last], what)
	}
	for _, group := range groups {
		group = slices.DeleteFunc(group, func(i int) bool { return all[i].Gone })
		if len(group) == 0 {
			continue
		}
		master := all[group[0]]
		for _, i := range group {
			door := all[i]
			door.Owner = master.Ref
			master.Group = append(master.Group, door.Ref)
			if door != master {
				master.Health = cmp.Or(door.Health, master.Health)
				master.Message = cmp.Or(door.Message, master.Message)
				w.Rename(master, cmp.Or(door.TargetName, master.TargetName))
			}
		}
	}
}

func touchDoorField(w *World, field, other *Entity) {
	if other.Health > 0 && Debounce(w, field, fieldInterval) {
		w.Activator = other.Ref
		useDoor(w, w.At(field.Owner), other)
	}
}
