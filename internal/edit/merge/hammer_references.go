package merge

import (
	"fmt"
	"slices"
	"strings"

	"mappipe/internal/base/diag"
	"mappipe/internal/base/geom"
	"mappipe/internal/format/vmf"
	"mappipe/internal/level"
)

// This file makes a merged VMF's groups and visgroups fit their members. A marker tells of each clash among them.

func (lot *parking) mendHammerReferences() {
	m := lot.result.Map
	var reasons []string
	m.VMF, reasons = mergeFileBlocks(bySide(func(s side) *level.Node { return lot.versions[s].Map.VMF }))
	for i, reason := range reasons {
		reasons[i] = "a visgroup: " + reason
	}
	reasons = slices.Concat(reasons, dropRepeatedVisgroups(m), lot.restoreGroups(), lot.restoreVisgroups())
	for _, reason := range reasons {
		lot.list(newClash("editor", reason), nil, newMarker(geom.Vec{}))
	}
	lot.warnOfLostSides()
}

// dropRepeatedVisgroups leaves a visgroup that the two sides have moved to different parents in the first of them.
func dropRepeatedVisgroups(m *level.Map) (reasons []string) {
	isSeen := map[string]bool{}
	var prune func(items []level.Node) []level.Node
	prune = func(items []level.Node) (kept []level.Node) {
		for _, n := range items {
			id := n.ValueOf("visgroupid")
			isRepeat := isSeen[id] && id != ""
			isSeen[id] = true
			n.Items = prune(n.Items)
			if !isRepeat {
				kept = append(kept, n)
				continue
			}
			reasons = append(reasons, fmt.Sprintf("both moved the visgroup %s, but not alike", diag.Quote(n.ValueOf("name"))))
			for _, child := range n.Blocks("visgroup") {
				kept = append(kept, *child)
			}
		}
		return kept
	}
	list := childBlock(m.VMF, "visgroups")
	list.Items = prune(list.Items)
	if reasons != nil {
		m.VMF = withBlock(m.VMF, list)
	}
	return reasons
}

// referencesIn returns the values of a key in the editor's blocks of a map's entities, solids and groups.
func referencesIn(m *level.Map, key string) (ids []string) {
	vmf.EachBlock(m, func(block **level.Node) {
		for _, object := range append((*block).Blocks("group"), *block) {
			ids = append(ids, object.EditorValues(key)...)
		}
	})
	return ids
}

// sideBlock is a group or a visgroup as one side has it.
type sideBlock struct {
	*level.Node
	side side
}

// missingBlocks returns, by their numbers, the groups or visgroups that a side has and the merged map lacks.
func (lot *parking) missingBlocks(blocksOf func(*level.Map) []*level.Node, idKey string) map[string]sideBlock {
	missing := map[string]sideBlock{}
	for _, s := range editedSides {
		for _, block := range blocksOf(lot.versions[s].Map) {
			missing[block.ValueOf(idKey)] = sideBlock{block, s}
		}
	}
	for _, block := range blocksOf(lot.result.Map) {
		delete(missing, block.ValueOf(idKey))
	}
	return missing
}

// restoreGroups brings back each group that one side has removed, and that still has members.
func (lot *parking) restoreGroups() (reasons []string) {
	missing := lot.missingBlocks(groupsOf, "id")
	world := lot.result.Map.World()
	if len(missing) == 0 || world == nil {
		return nil
	}
	world.VMF = copyBlock(world.VMF)
	ids := referencesIn(lot.result.Map, "groupid")
	for i := 0; i < len(ids); i++ {
		if group, isMissing := missing[ids[i]]; isMissing {
			delete(missing, ids[i])
			world.VMF.Items = append(world.VMF.Items, *group.Node)
			ids = append(ids, group.EditorValues("groupid")...)
			reasons = append(reasons, keptForMembers("the group "+ids[i], group.side))
		}
	}
	return reasons
}

// restoreVisgroups brings back each visgroup that one side has removed, and that still has members.
func (lot *parking) restoreVisgroups() (reasons []string) {
	m := lot.result.Map
	missing := lot.missingBlocks(visgroupsOf, "visgroupid")
	if len(missing) == 0 {
		return nil
	}
	list := childBlock(m.VMF, "visgroups")
	for _, id := range referencesIn(m, "visgroupid") {
		if visgroup, isMissing := missing[id]; isMissing {
			delete(missing, id)
			alone := copyBlock(visgroup.Node)
			alone.Items = slices.DeleteFunc(alone.Items, func(n level.Node) bool { return n.Is("visgroup") })
			list.Items = append(list.Items, *alone)
			reasons = append(reasons, keptForMembers("the visgroup "+diag.Quote(alone.ValueOf("name")), visgroup.side))
		}
	}
	if reasons != nil {
		m.VMF = withBlock(m.VMF, list)
	}
	return reasons
}

func keptForMembers(what string, keeper side) string {
	return fmt.Sprintf("%s removed %s, which stays for what %s has in it", keeper.other(), what, keeper)
}

// warnOfLostSides warns of each overlay or cubemap that lists a side which the other side has removed.
func (lot *parking) warnOfLostSides() {
	var has [3]map[string]bool
	for _, s := range editedSides {
		has[s] = sideIDs(lot.versions[s].Map)
	}
	isKept := sideIDs(lot.result.Map)
	for _, e := range lot.entities.all {
		for i := 0; e.exists() && i < len(e.merged.Pairs); i++ {
			pair := e.merged.Pairs[i]
			wasDead := func(s side, id string) bool {
				return slices.Contains(strings.Fields(valueIn(e.in[s], pair.Key)), id) && !has[s][id]
			}
			isLost := func(id string) bool { return !isKept[id] && !wasDead(ours, id) && !wasDead(theirs, id) }
			if vmf.ListsSides(pair.Key) && slices.ContainsFunc(strings.Fields(pair.Value), isLost) {
				lot.result.warn(e.merged, "it lies on a face that the other side has removed")
			}
		}
	}
}

func sideIDs(m *level.Map) map[string]bool {
	ids := map[string]bool{}
	for _, e := range m.Entities {
		for i := range e.Brushes {
			for k := range e.Brushes[i].Faces {
				ids[e.Brushes[i].Faces[k].VMF.ValueOf("id")] = true
			}
		}
	}
	return ids
}
