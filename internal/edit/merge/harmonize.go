package merge

import (
	"cmp"
	"slices"
	"strings"

	"mappipe/internal/base/diag"
	"mappipe/internal/format/dialect"
	"mappipe/internal/format/mapfile"
	"mappipe/internal/level"
)

// This file gives the three maps one encoding, one kind of line end and one dialect, so that their parts can be mixed.

func harmonize(maps [3]*level.Map) error {
	for _, s := range editedSides {
		if len(maps[s].Entities) == 0 {
			return diag.Errorf(maps[s].Pos(0), "has no entity, so a merge would remove everything; a save may have failed")
		}
	}
	for _, m := range maps {
		if len(m.Entities) > 0 && m.IsVMF() != maps[ours].IsVMF() {
			return diag.Errorf(m.Pos(0), "is %s, but ours is %s; convert it with mapcat --to first",
				formatOf(m), formatOf(maps[ours]))
		}
	}
	shareEncoding(maps)
	want := lineEndOf(maps[ours])
	for _, m := range maps {
		if want != "" && lineEndOf(m) != want {
			setLineEnds(m, want)
		}
	}
	return shareSyntax(maps)
}

func formatOf(m *level.Map) string {
	if m.IsVMF() {
		return "a VMF"
	}
	return "a .map file"
}

// shareEncoding reads all the maps as Latin-1 if any is, which keeps the bytes that the game shows.
func shareEncoding(maps [3]*level.Map) {
	if !slices.ContainsFunc(maps[:], func(m *level.Map) bool { return m.Latin1 }) {
		return
	}
	for _, m := range maps {
		if !m.Latin1 {
			eachNode(m.VMF, func(n *level.Node) {
				for _, text := range [...]*string{&n.Name, &n.Value, &n.Text.Open, &n.Text.Close} {
					*text = level.AsLatin1(*text)
				}
			})
		}
		mapfile.ReinterpretAsLatin1(m)
	}
}

// eachNode visits a block and all the nodes in it. The block may be nil.
func eachNode(n *level.Node, visit func(*level.Node)) {
	if n == nil {
		return
	}
	visit(n)
	for i := range n.Items {
		eachNode(&n.Items[i], visit)
	}
}

// lineEndOf returns the line end of a map's source text, or "".
func lineEndOf(m *level.Map) string {
	if len(m.Entities) == 0 {
		return ""
	}
	first := m.Entities[0]
	if first.VMF != nil {
		return cmp.Or(diag.LineEnd(first.VMF.Text.Open), diag.LineEnd(first.VMF.Text.Close))
	}
	return cmp.Or(diag.LineEnd(first.Text.Open), diag.LineEnd(first.Text.Close))
}

func setLineEnds(m *level.Map, lineEnd string) {
	replacer := strings.NewReplacer("\r\n", lineEnd, "\n", lineEnd, "\r", lineEnd)
	replace := func(text *string) {
		if strings.ContainsAny(*text, "\r\n") {
			*text = replacer.Replace(*text)
		}
	}
	mapfile.EachText(m, replace)
	for _, e := range m.Entities {
		e.EachString(replace)
	}
	eachNode(m.VMF, func(n *level.Node) {
		replace(&n.Text.Open)
		replace(&n.Text.Close)
	})
}

// shareSyntax converts the maps to our face syntax, or to theirs if they alone have converted the map.
func shareSyntax(maps [3]*level.Map) error {
	syntaxes := bySide(func(s side) int { return syntaxOf(maps[s]) })
	model := ours
	if syntaxes[ours] < 0 || settleValues(syntaxes) == takeTheirs {
		model = theirs
	}
	for s, m := range maps {
		if syntaxes[s] < 0 || syntaxes[model] < 0 || syntaxes[s] == syntaxes[model] {
			continue
		}
		target := dialect.Common(maps[model])
		if target == nil && side(s) == base {
			continue
		}
		if target == nil {
			return diag.Errorf(m.Pos(0), "its faces cannot be written as those of %s are; convert both with --dialect", model)
		}
		var losses dialect.Losses
		target.Convert(&losses, nil, m)
		if len(losses) > 0 && side(s) != base {
			return diag.Errorf(losses[0].First,
				"%s is in the dialect %s, which cannot hold this; give both one dialect with --dialect", model, target.Name)
		}
	}
	return nil
}

// syntaxOf returns the [level.Syntax] that all of a map's faces have, or -1.
func syntaxOf(m *level.Map) int {
	syntax := -1
	for _, e := range m.Entities {
		for i := range e.Brushes {
			for k := range e.Brushes[i].Faces {
				own := e.Brushes[i].Faces[k].Syntax
				if own == level.QuArK2 {
					own = level.QuArK1
				}
				if syntax >= 0 && syntax != int(own) {
					return -1
				}
				syntax = int(own)
			}
		}
	}
	return syntax
}
