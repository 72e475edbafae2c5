package assemble

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strconv"

	"mappipe/internal/edit"
	"mappipe/internal/level"
	"mappipe/internal/vmf"
)

// editorIDs keeps apart the numbers by which editors know the layers, groups and solids of maps that are joined.
type editorIDs struct {
	host   *level.Map
	taken  map[string]bool // TrenchBroom's ids, and those of its linked groups
	next   int             // no lower id is free
	layers int             // how many places their order has
	vmf    int             // the highest of Hammer's
}

func newEditorIDs(host *level.Map) *editorIDs {
	ids := &editorIDs{host: host, taken: map[string]bool{}, next: 1}
	ids.note(host)
	return ids
}

func (ids *editorIDs) note(m *level.Map) {
	for _, e := range m.Entities {
		for _, key := range [...]string{level.ContainerID, level.InLayer, level.InGroup, level.LinkedID} {
			ids.taken[e.Value(key)] = true
		}
		if _, has := e.Lookup(level.LayerOrder); has {
			ids.layers = max(ids.layers, int(int32(e.Number(level.LayerOrder)))+1)
		}
	}
	ids.vmf = max(ids.vmf, vmf.HighestID(m))
}

// admit renumbers a map so that it shares no id with the host, or with those admitted before.
func (ids *editorIDs) admit(m *level.Map) {
	dropStrayMembership(m)
	own, renamed := level.NewLayers(m), map[string]string{}
	renew := func(e *level.Entity, key string, fresh func(old string) string) {
		if old := e.Value(key); old != "" && ids.taken[old] {
			if renamed[old] == "" {
				renamed[old] = fresh(old)
			}
			edit.Set(m, e, key, renamed[old])
		}
	}
	number := func(string) string {
		for ids.taken[strconv.Itoa(ids.next)] || own[strconv.Itoa(ids.next)] != nil {
			ids.next++
		}
		ids.next++
		return strconv.Itoa(ids.next - 1)
	}
	for _, e := range m.Entities {
		for _, key := range [...]string{level.ContainerID, level.InLayer, level.InGroup} {
			renew(e, key, number)
		}
		renew(e, level.LinkedID, ids.guid)
		if _, has := e.Lookup(level.LayerOrder); has {
			edit.Set(m, e, level.LayerOrder, strconv.Itoa(int(int32(e.Number(level.LayerOrder)))+ids.layers))
		}
	}
	if slices.ContainsFunc(m.Entities, func(e *level.Entity) bool { return e.VMF != nil }) {
		vmf.ShiftIDs(m, ids.vmf)
		ids.mergeVisgroups(m.VMF)
	}
	ids.note(m)
}

// guid makes a free one from one that is taken, the same on every run.
func (ids *editorIDs) guid(id string) string {
	sum := sha256.Sum256(fmt.Append(nil, id, len(ids.taken)))
	return fmt.Sprintf("{%x-%x-%x-%x-%x}", sum[:4], sum[4:6], sum[6:8], sum[8:10], sum[10:16])
}

func (ids *editorIDs) mergeVisgroups(file *level.Node) {
	isList := func(n level.Node) bool { return n.IsBlock && n.Is("visgroups") }
	host := ids.host
	if file == nil || !slices.ContainsFunc(file.Items, isList) {
		return
	}
	if host.VMF == nil || !slices.ContainsFunc(host.VMF.Items, isList) {
		host.VMF = withBlocks(host.VMF, file, "visgroups")
		return
	}
	host.VMF = withBlocks(host.VMF, file)
	list := &host.VMF.Items[slices.IndexFunc(host.VMF.Items, isList)]
	*list = *withBlocks(list, &file.Items[slices.IndexFunc(file.Items, isList)], "visgroup")
}

// withBlocks returns a copy of a block, which may be nil, with those of another's blocks that have one of the names.
func withBlocks(block, other *level.Node, names ...string) *level.Node {
	joined := level.Node{IsBlock: true}
	if block != nil {
		joined = *block
	}
	joined.Items = slices.Clone(joined.Items)
	for _, item := range other.Items {
		if item.IsBlock && slices.ContainsFunc(names, item.Is) {
			joined.Items = append(joined.Items, item)
		}
	}
	return &joined
}

// dropStrayMembership removes the keys that put an entity in a layer or group that is not in the map.
func dropStrayMembership(m *level.Map) {
	layers := level.NewLayers(m)
	for _, e := range m.Entities {
		for _, key := range [...]string{level.InLayer, level.InGroup} {
			if layers[e.Value(key)] == nil {
				edit.Unset(m, e, key)
			}
		}
	}
}
