package assemble

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strconv"

	"mappipe/internal/edit"
	"mappipe/internal/format/vmf"
	"mappipe/internal/level"
)

// editorIDs keeps unique the ids that editors give to layers, groups and solids, as maps are merged into a host map.
type editorIDs struct {
	host       *level.Map
	taken      map[string]bool // TrenchBroom's ids of layers, groups and linked groups
	next       int             // no lower id is free
	layerCount int             // the next free position in the order of layers
	maxVMFID   int             // the highest of Hammer's ids

	visgroups []level.Node // the visgroups that flush adds to the host
}

func newEditorIDs(host *level.Map) *editorIDs {
	ids := &editorIDs{host: host, taken: map[string]bool{}, next: 1}
	ids.markTaken(host)
	return ids
}

func (ids *editorIDs) markTaken(m *level.Map) {
	for _, e := range m.Entities {
		for _, key := range [...]string{level.KeyContainerID, level.KeyLayer, level.KeyGroup, level.KeyLinkedID} {
			ids.taken[e.Value(key)] = true
		}
		if _, has := e.Lookup(level.KeyLayerOrder); has {
			ids.layerCount = max(ids.layerCount, int(int32(e.Number(level.KeyLayerOrder)))+1)
		}
	}
	ids.maxVMFID = max(ids.maxVMFID, vmf.HighestID(m))
}

// renumber changes a map's ids so that it shares none with the host, or with the maps renumbered before.
func (ids *editorIDs) renumber(m *level.Map) {
	dropStrayMembership(m)
	own := level.NewLayers(m)
	renamed := map[string]string{}
	renew := func(e *level.Entity, key string, fresh func(old string) string) {
		if old := e.Value(key); old != "" && ids.taken[old] {
			if renamed[old] == "" {
				renamed[old] = fresh(old)
			}
			edit.Set(m, e, key, renamed[old])
		}
	}
	number := func(string) string {
		for ids.taken[strconv.Itoa(ids.next)] || own.HasID(strconv.Itoa(ids.next)) {
			ids.next++
		}
		ids.next++
		return strconv.Itoa(ids.next - 1)
	}
	for _, e := range m.Entities {
		for _, key := range [...]string{level.KeyContainerID, level.KeyLayer, level.KeyGroup} {
			renew(e, key, number)
		}
		renew(e, level.KeyLinkedID, ids.guid)
		if _, has := e.Lookup(level.KeyLayerOrder); has {
			edit.Set(m, e, level.KeyLayerOrder, strconv.Itoa(int(int32(e.Number(level.KeyLayerOrder)))+ids.layerCount))
		}
	}
	if slices.ContainsFunc(m.Entities, func(e *level.Entity) bool { return e.VMF != nil }) {
		vmf.ShiftIDs(m, ids.maxVMFID)
		ids.mergeVisgroups(m.VMF)
	}
	ids.markTaken(m)
}

// guid derives a new GUID from a GUID that is taken. The result is the same on every run.
func (ids *editorIDs) guid(id string) string {
	sum := sha256.Sum256(fmt.Append(nil, id, len(ids.taken)))
	return fmt.Sprintf("{%x-%x-%x-%x-%x}", sum[:4], sum[4:6], sum[6:8], sum[8:10], sum[10:16])
}

func isVisgroups(n level.Node) bool { return n.IsBlock && n.Is("visgroups") }

// mergeVisgroups gives the host the visgroups of a VMF. If the host has a list of visgroups already, they are kept for
// [editorIDs.flush].
func (ids *editorIDs) mergeVisgroups(file *level.Node) {
	lists := appendBlocks(nil, file, "visgroups")
	switch host := ids.host; {
	case len(lists) == 0:
	case len(ids.visgroups) == 0 && (host.VMF == nil || !slices.ContainsFunc(host.VMF.Items, isVisgroups)):
		host.VMF = withItems(host.VMF, lists...)
	default:
		ids.visgroups = appendBlocks(ids.visgroups, &lists[0], "visgroup")
	}
}

// flush adds the pending visgroups to the host, once all maps have been renumbered.
func (ids *editorIDs) flush() {
	if host := ids.host; len(ids.visgroups) > 0 {
		host.VMF = withItems(host.VMF)
		list := &host.VMF.Items[slices.IndexFunc(host.VMF.Items, isVisgroups)]
		*list = *withItems(list, ids.visgroups...)
	}
}

// appendBlocks appends to a list the child blocks of one name. The parent block may be nil.
func appendBlocks(list []level.Node, from *level.Node, name string) []level.Node {
	for _, block := range from.Blocks(name) {
		list = append(list, *block)
	}
	return list
}

// withItems returns a copy of a block, which may be nil, with more items.
func withItems(block *level.Node, items ...level.Node) *level.Node {
	joined := level.Node{IsBlock: true}
	if block != nil {
		joined = *block
	}
	joined.Items = slices.Concat(joined.Items, items)
	return &joined
}

// dropStrayMembership removes the keys that put an entity in a layer or group that is not in the map.
func dropStrayMembership(m *level.Map) {
	layers := level.NewLayers(m)
	for _, e := range m.Entities {
		for _, key := range [...]string{level.KeyLayer, level.KeyGroup} {
			if layers.Named(e, key) == nil {
				edit.Unset(m, e, key)
			}
		}
	}
}
