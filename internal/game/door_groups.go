package game

import (
	"cmp"

	"mappipe/internal/geom"
	"mappipe/internal/sim"
)

// fieldMargin is how far a group's trigger field reaches beyond its doors.
var fieldMargin = geom.Vec{60, 60, 8}

const fieldRest = 1

// linkDoors is a door's first think. The first door forms all the groups, and
// each master then makes its own field, unless something else is to open it.
func linkDoors(w *sim.World, master *sim.Entity) {
	if master.Owner == sim.Worldspawn {
		formGroups(w)
	}
	if master.Group == nil || master.Has(doorAlone) || master.Name.Set || master.Health != 0 || master.Items != 0 {
		return
	}
	bounds := master.Box
	for _, ref := range master.Group {
		bounds = bounds.Union(w.At(ref).Box)
	}
	field := makeField(w, master, bounds.Grown(fieldMargin), touchDoorField)
	for _, ref := range master.Group {
		w.At(ref).Field = field
	}
}

// formGroups makes each door that is in no group yet the master of a new one.
// The group grows as a chain: each member is the first later door that touches
// the one before it, as they were drawn. A secret door can be taken in too.
func formGroups(w *sim.World) {
	var all []*sim.Entity
	var boxes []geom.Box
	for e := range w.After(sim.Player) {
		if e.Class == "func_door" || e.Class == "func_door_secret" {
			all, boxes = append(all, e), append(boxes, e.Box)
		}
	}
	index := geom.NewBVH(boxes)
	for i, master := range all {
		if master.Owner != sim.Worldspawn || master.Class != "func_door" {
			continue
		}
		master.Owner, master.Group = master.Ref, []sim.Ref{master.Ref}
		for last := i; !master.Has(doorAlone); {
			next := len(all)
			index.Touching(boxes[last], func(k int) {
				if k > last {
					next = min(next, k)
				}
			})
			if next == len(all) || !join(w, master, all[next]) {
				break
			}
			last = next
		}
	}
}

// join takes a door into a group, whose master takes over its name, message and health.
func join(w *sim.World, master, door *sim.Entity) bool {
	if door.Owner != sim.Worldspawn {
		w.Crash(door, "touches the doors of two groups, those of "+w.At(door.Owner).String()+" and "+master.String())
		return false
	}
	door.Owner, master.Group = master.Ref, append(master.Group, door.Ref)
	master.Health, master.Message = cmp.Or(door.Health, master.Health), cmp.Or(door.Message, master.Message)
	w.Rename(master, cmp.Or(door.Name, master.Name))
	return true
}

func touchDoorField(w *sim.World, field, other *sim.Entity) {
	if other.Health > 0 && rested(w, field, fieldRest) {
		w.Activator = other.Ref
		useDoor(w, w.At(field.Owner), other)
	}
}
