package merge

import (
	"cmp"

	"mappipe/internal/edit/match"
	"mappipe/internal/level"
)

// This file finds Hammer's groups and visgroups in the three versions. A group has no name, so it is known by its
// members.

// kinship pairs the numbers of one kind of thing between the versions. Each row holds one thing's numbers.
type kinship struct {
	rows  []*[3]string
	rowOf [3]map[string]*[3]string
}

func newKinship(ids [3][]string) *kinship {
	k := &kinship{}
	for s, list := range ids {
		k.rowOf[s] = map[string]*[3]string{}
		for _, id := range list {
			if id != "" && k.rowOf[s][id] == nil {
				row := new([3]string)
				row[s] = id
				k.rowOf[s][id] = row
				k.rows = append(k.rows, row)
			}
		}
	}
	return k
}

// join takes the things with these numbers on two sides for one, unless either has its partner already.
func (k *kinship) join(a, b side, ids [3]string) {
	kept, joined := k.rowOf[a][ids[a]], k.rowOf[b][ids[b]]
	if kept == nil || joined == nil || kept[b] != "" || joined[base] != "" || a != base && kept[base] != "" {
		return
	}
	kept[b] = ids[b]
	*joined = [3]string{}
	k.rowOf[b][ids[b]] = kept
}

// joinAll joins the things that some evidence shows to be one: each side's with the base's, and then ours with theirs.
// Evidence on which the numbers agree comes first. What is left of the base goes by its number.
func (k *kinship) joinAll(evidence [][3]string) {
	for _, sides := range [...][2]side{{base, ours}, {base, theirs}, {ours, theirs}} {
		a, b := sides[0], sides[1]
		for _, mustAgree := range [...]bool{true, false} {
			for _, ids := range evidence {
				if ids[a] == ids[b] || !mustAgree {
					k.join(a, b, ids)
				}
			}
		}
		for _, row := range k.rows {
			if a == base {
				k.join(a, b, [3]string{row[base], row[base], row[base]})
			}
		}
	}
}

func (k *kinship) unite(n *numbering) {
	for _, row := range k.rows {
		n.unite(*row)
	}
}

func groupsOf(m *level.Map) (groups []*level.Node) {
	for _, e := range m.Entities {
		groups = append(groups, e.VMF.Blocks("group")...)
	}
	return groups
}

// groupOf returns the number of the group that the block of an entity, a solid or a group is in, or "".
func groupOf(block *level.Node) string {
	return cmp.Or(block.EditorValues("groupid")...)
}

func (m *merger) uniteGroups(objects *numbering) {
	var evidence [][3]string
	note := func(blockOf func(side) *level.Node) {
		if ids := bySide(func(s side) string { return groupOf(blockOf(s)) }); ids != [3]string{} {
			evidence = append(evidence, ids)
		}
	}
	for _, e := range m.entities.all {
		note(func(s side) *level.Node {
			if e.in[s] == nil {
				return nil
			}
			return e.in[s].VMF
		})
	}
	for _, p := range m.primitives.all {
		note(func(s side) *level.Node {
			if p.in[s] == nil || p.in[s].Brush == nil {
				return nil
			}
			return p.in[s].Brush.VMF
		})
	}
	parents := bySide(func(s side) map[string]string { return groupParents(m.versions[s]) })
	// A group of groups is known by the groups in it. Each step up is taken once, so a cycle of groups ends.
	isSeen := map[[3]string]bool{{}: true}
	for i := 0; i < len(evidence); i++ {
		ids := bySide(func(s side) string { return parents[s][evidence[i][s]] })
		if !isSeen[ids] && len(isSeen) <= len(parents[base])+len(parents[ours])+len(parents[theirs]) {
			isSeen[ids] = true
			evidence = append(evidence, ids)
		}
	}
	groups := newKinship(bySide(func(s side) (ids []string) {
		for _, group := range groupsOf(m.versions[s].Map) {
			ids = append(ids, group.ValueOf("id"))
		}
		return ids
	}))
	groups.joinAll(evidence)
	groups.unite(objects)
}

// groupParents returns the number of the group that each group is in.
func groupParents(v *match.Version) map[string]string {
	parents := map[string]string{}
	for _, group := range groupsOf(v.Map) {
		parents[group.ValueOf("id")] = groupOf(group)
	}
	return parents
}

// visgroupsOf returns a VMF's visgroups, at any depth.
func visgroupsOf(m *level.Map) (visgroups []*level.Node) {
	for _, list := range m.VMF.Blocks("visgroups") {
		eachNode(list, func(n *level.Node) {
			if n.IsBlock && n.Is("visgroup") {
				visgroups = append(visgroups, n)
			}
		})
	}
	return visgroups
}

// uniteVisgroups takes visgroups with one name, in parents with one name, for one.
func (m *merger) uniteVisgroups(numbers *numbering) {
	var ids [3][]string
	var evidence [][3]string
	type repeat struct {
		name  string
		count int
	}
	rowOf := map[repeat]int{}
	for _, s := range allSides {
		counts := map[string]int{}
		parents := map[*level.Node]string{}
		for _, visgroup := range visgroupsOf(m.versions[s].Map) {
			for _, child := range visgroup.Blocks("visgroup") {
				parents[child] = visgroup.ValueOf("name")
			}
			path := parents[visgroup] + "\n" + visgroup.ValueOf("name")
			name := repeat{path, counts[path]}
			counts[name.name]++
			if _, has := rowOf[name]; !has {
				rowOf[name] = len(evidence)
				evidence = append(evidence, [3]string{})
			}
			ids[s] = append(ids[s], visgroup.ValueOf("visgroupid"))
			evidence[rowOf[name]][s] = visgroup.ValueOf("visgroupid")
		}
	}
	visgroups := newKinship(ids)
	visgroups.joinAll(evidence)
	visgroups.unite(numbers)
}
