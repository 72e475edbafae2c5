package diff

import (
	"cmp"
	"hash/maphash"

	"mappipe/internal/edit/match"
	"mappipe/internal/level/classes"
)

// doorGroup holds everything that decides how a group of touching doors behaves. Which door is the master does not
// matter in itself.
type doorGroup struct {
	members, names  uint64 // hashes, which are added up so that order plays no part
	message, health string
	flags           uint32 // the master's spawnflags that apply to the whole group
	isCrossed       bool
}

var seed = maphash.MakeSeed()

// masterFlags are the spawnflags that only count on a group's master.
const masterFlags = classes.DoorDontLink | classes.DoorGoldKey | classes.DoorSilverKey | classes.DoorToggle

// regroupedDoors returns a door of each group that differs between two orders of the same entities.
func regroupedDoors(asBefore, asNow []*match.Entity) (doors []*match.Entity) {
	was := groupDoors(asBefore)
	is := groupDoors(asNow)
	isReported := map[doorGroup]bool{}
	for _, e := range asNow {
		if was[e] != is[e] && !isReported[is[e]] {
			isReported[is[e]] = true
			doors = append(doors, e)
		}
	}
	return doors
}

// groupDoors returns the group of each door. It finds none in the games after Quake and Hexen 2, which join doors by
// name.
func groupDoors(entities []*match.Entity) map[*match.Entity]doorGroup {
	var doors []*match.Entity
	var leaves []classes.DoorLeaf
	for _, e := range entities {
		isSecret := e.ClassName == "func_door_secret"
		if !e.Game.Profile().LinksTouchingDoors || !isSecret && e.ClassName != "func_door" || len(e.Primitives) == 0 {
			continue
		}
		doors = append(doors, e)
		leaves = append(leaves, classes.DoorLeaf{
			Box:      e.Bounds(),
			Secret:   isSecret,
			DontLink: e.SpawnFlags()&classes.DoorDontLink != 0,
		})
	}
	chains, crossings := classes.GroupDoors(leaves)
	isCrossed := map[int]bool{}
	for _, c := range crossings {
		isCrossed[c.Second] = true
	}
	groups := map[*match.Entity]doorGroup{}
	for _, chain := range chains {
		group := doorGroup{flags: doors[chain[0]].SpawnFlags() & masterFlags, isCrossed: isCrossed[chain[0]]}
		for _, i := range chain {
			// The master takes over the last message and the last health in the chain.
			door := doors[i]
			group.members += maphash.Comparable(seed, door)
			group.message = cmp.Or(door.Value("message"), group.message)
			group.health = cmp.Or(door.Value("health"), group.health)
		}
		group.names = namesOf(doors, chain)
		for _, i := range chain {
			groups[doors[i]] = group
		}
	}
	return groups
}

// namesOf returns a hash of the names that trigger a group. The master gives up its own name for the last name in the
// chain. Each door with a name uses the group once, which matters if the group toggles.
func namesOf(doors []*match.Entity, chain []int) (names uint64) {
	master := doors[chain[0]]
	counts := map[string]int{}
	mastersName := master.Value("targetname")
	for _, i := range chain[1:] {
		name := doors[i].Value("targetname")
		counts[name]++
		mastersName = cmp.Or(name, mastersName)
	}
	counts[mastersName]++
	delete(counts, "")
	for name, count := range counts {
		if master.SpawnFlags()&classes.DoorToggle == 0 {
			count = 1
		}
		names += uint64(count) * maphash.String(seed, name)
	}
	return names
}
