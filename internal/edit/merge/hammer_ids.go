package merge

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"mappipe/internal/base/geom"
	"mappipe/internal/edit/match"
	"mappipe/internal/format/vmf"
	"mappipe/internal/level"
)

// This file renumbers the base and theirs, so that whatever Hammer has numbered has one number in all three versions,
// and no other thing has it. Ours keeps its numbers. References to the numbers can then be merged as plain text.

// numbering gives out the numbers of one kind.
type numbering struct {
	isTaken map[string]bool
	highest int
	// renamed holds the new numbers of the base and of theirs, by their old numbers.
	renamed [3]map[string]string
}

func newNumbering() *numbering {
	return &numbering{isTaken: map[string]bool{}, renamed: [3]map[string]string{{}, {}, {}}}
}

// note must be told of every number in every version, before any is given out.
func (n *numbering) note(s side, id string) {
	if s == ours {
		n.isTaken[id] = true
	}
	if number, err := strconv.ParseInt(id, 10, 32); err == nil {
		n.highest = max(n.highest, int(number))
	}
}

func (n *numbering) fresh() string {
	n.highest++
	return strconv.Itoa(n.highest)
}

// claim returns a number for something that we lack: its own if that is free.
func (n *numbering) claim(id string) string {
	if id == "" {
		return ""
	}
	if n.isTaken[id] {
		id = n.fresh()
	}
	n.isTaken[id] = true
	return id
}

// unite gives one number to a thing that has these numbers in the three versions. A version without it has "".
func (n *numbering) unite(ids [3]string) {
	id := ids[ours]
	if id == "" {
		id = n.claim(cmp.Or(ids[theirs], ids[base]))
	}
	for _, s := range [...]side{base, theirs} {
		if ids[s] != "" && ids[s] != id {
			n.renamed[s][ids[s]] = id
		}
	}
}

// translate returns a list of numbers from a version in the common numbering.
func (n *numbering) translate(s side, list string) string {
	if len(n.renamed[s]) == 0 {
		return list
	}
	ids := strings.Fields(list)
	for i, id := range ids {
		ids[i] = cmp.Or(n.renamed[s][id], id)
	}
	return strings.Join(ids, " ")
}

// hammerIDs holds a VMF's numberings. Entities, solids and groups share the numbering of objects.
type hammerIDs struct{ objects, sides, visgroups, aiNodes *numbering }

const aiNodeKey = "nodeid"

func (m *merger) unifyHammerIDs() *hammerIDs {
	ids := &hammerIDs{newNumbering(), newNumbering(), newNumbering(), newNumbering()}
	for _, s := range allSides {
		ids.noteAll(s, m.versions[s])
	}
	m.uniteGroups(ids.objects)
	m.uniteVisgroups(ids.visgroups)
	for _, p := range m.primitives.all {
		uniteSides(ids.sides, p.in)
	}
	for _, e := range m.entities.all {
		ids.aiNodes.unite(bySide(func(s side) string { return valueIn(e.in[s], aiNodeKey) }))
	}
	for _, s := range [...]side{base, theirs} {
		ids.translate(s, m.versions[s].Map)
	}
	for _, e := range m.entities.all {
		if id := valueIn(e.in[theirs], "id"); e.in[ours] == nil && id != "" {
			e.in[theirs].Set("id", ids.objects.claim(id))
		}
	}
	for _, p := range m.primitives.all {
		if p.in[ours] == nil && p.in[theirs] != nil && p.in[theirs].Brush != nil {
			if solid := p.in[theirs].Brush; solid.VMF.Last("id") != nil {
				solid.VMF = withPair(solid.VMF, "id", ids.objects.claim(solid.VMF.ValueOf("id")))
			}
		}
	}
	return ids
}

func valueIn(e *match.Entity, key string) string {
	if e == nil {
		return ""
	}
	return e.Value(key)
}

func (ids *hammerIDs) noteAll(s side, v *match.Version) {
	for _, e := range v.Entities {
		ids.objects.note(s, e.Value("id"))
		ids.aiNodes.note(s, e.Value(aiNodeKey))
		for _, pair := range e.Pairs {
			if vmf.ListsSides(pair.Key) {
				// A list may still name a side that is gone, whose number must not come to mean another.
				for id := range strings.FieldsSeq(pair.Value) {
					ids.sides.note(s, id)
				}
			}
		}
		for i := range e.Brushes {
			ids.objects.note(s, e.Brushes[i].VMF.ValueOf("id"))
			for k := range e.Brushes[i].Faces {
				ids.sides.note(s, e.Brushes[i].Faces[k].VMF.ValueOf("id"))
			}
		}
	}
	for _, group := range groupsOf(v.Map) {
		ids.objects.note(s, group.ValueOf("id"))
	}
	for _, visgroup := range visgroupsOf(v.Map) {
		ids.visgroups.note(s, visgroup.ValueOf("visgroupid"))
	}
}

// translate rewrites the numbers of a version's sides, groups, visgroups and AI nodes, and all references to them.
func (ids *hammerIDs) translate(s side, m *level.Map) {
	for _, e := range m.Entities {
		for i, pair := range e.Pairs {
			switch key := strings.ToLower(pair.Key); {
			case vmf.ListsSides(key):
				e.Pairs[i].Value = ids.sides.translate(s, pair.Value)
			case key == aiNodeKey, key == "startnode", key == "endnode":
				e.Pairs[i].Value = ids.aiNodes.translate(s, pair.Value)
			}
		}
		for i := range e.Brushes {
			for k := range e.Brushes[i].Faces {
				f := &e.Brushes[i].Faces[k]
				if id := ids.sides.renamed[s][f.VMF.ValueOf("id")]; id != "" {
					f.VMF = withPair(f.VMF, "id", id)
				}
			}
		}
	}
	if len(ids.objects.renamed[s])+len(ids.visgroups.renamed[s]) == 0 {
		return
	}
	vmf.EachBlock(m, func(block **level.Node) {
		*block = (*block).Rewrite(func(n *level.Node) {
			switch {
			case n.Is("groupid"):
				n.Value = ids.objects.translate(s, n.Value)
			case n.Is("visgroupid"):
				n.Value = ids.visgroups.translate(s, n.Value)
			case n.Is("group") && n.Last("id") != nil:
				n.Last("id").Value = ids.objects.translate(s, n.ValueOf("id"))
			}
		})
	})
}

// uniteSides gives one number to the sides of a brush's versions that face the same way, or else have one number. Those
// of a brush that has been turned go by their numbers alone.
func uniteSides(sides *numbering, in [3]*match.Primitive) {
	type row struct {
		ids    [3]string
		normal geom.Vec
	}
	goesByNumber := slices.ContainsFunc(editedSides[:], func(s side) bool {
		isChanged := in[base] != nil && in[s] != nil && in[base].Brush != nil && !in[base].IsWrittenAs(in[s])
		return isChanged && hasTurnedSides(new(solidOf(in[base])), new(solidOf(in[s]))) && !sameContent(in[base], in[s])
	})
	var rows []row
	for _, s := range [...]side{ours, base, theirs} {
		for k := 0; in[s] != nil && in[s].Brush != nil && k < len(in[s].Brush.Faces); k++ {
			id := in[s].Brush.Faces[k].VMF.ValueOf("id")
			normal := in[s].Plane(k).Normal
			searched := rows[:min(len(rows), geom.MaxPlanes)]
			facesAlike := func(r row) bool { return r.ids[s] == "" && match.IsNear(r.normal, normal) }
			// The sides are nearly always in the same order.
			at := k
			if k >= len(rows) || !facesAlike(rows[k]) {
				at = slices.IndexFunc(searched, facesAlike)
			}
			if at < 0 || goesByNumber {
				at = slices.IndexFunc(searched, func(r row) bool { return r.ids[s] == "" && slices.Contains(r.ids[:], id) })
			}
			if at < 0 {
				at = len(rows)
				rows = append(rows, row{normal: normal})
			}
			rows[at].ids[s] = id
		}
	}
	for _, r := range rows {
		sides.unite(r.ids)
	}
}
