package lint

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"hash/fnv"
	"math"
	"slices"
	"strings"

	"mappipe/internal/analysis/finding"
	"mappipe/internal/analysis/wiring"
	"mappipe/internal/base/geom"
	"mappipe/internal/format/record"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
)

var duplicateEntity = rule{
	Rule: finding.Rule{
		Name:        "duplicate-entity",
		Summary:     "An entity is a copy of another, in the same place",
		MaxSeverity: record.Warning,
		Effect:      "The player gets two items, monsters or firings where the editor shows one",
		Remedy:      "Delete the copy, move it, or flag the two for different modes",
	},
	check: func(p *pass) {
		firsts := map[duplicateSignature]*[4]*wiring.Node{}
		for _, node := range p.Nodes {
			key, placed := signatureOf(p, node)
			if !placed {
				continue
			}
			if firsts[key] == nil {
				firsts[key] = &[4]*wiring.Node{}
			}
			for mode := range node.Modes.Each() {
				if first := &firsts[key][mode.Index()]; *first == nil {
					*first = node
				} else {
					p.report(node, mode, fault{key: "origin", message: fmt.Sprintf("it is a copy of %s, in the same place", *first)})
				}
			}
		}
	},
}

// duplicateSignature holds what duplicate entities have in common.
type duplicateSignature struct {
	origin  geom.Vec
	keys    string
	brushes uint64
}

// signatureOf returns a node's signature, and whether the node can be compared. The signature leaves out the editor's
// keys, the mode flags, and the angle of a monster or item.
func signatureOf(p *pass, node *wiring.Node) (key duplicateSignature, placed bool) {
	key.origin, placed = node.Vector("origin")
	// The compiler merges the brushes that it adds to the world, and an unknown class may be meant to be stacked.
	if node.Role == classes.Compiled || p.Classes.IsUnknownGame && !hasBody(node) || !placed && !node.HasBrushModel() {
		return key, false
	}
	isBody := hasBody(node)
	props := slices.DeleteFunc(slices.Clone(level.Props(node.Pairs)), func(prop level.Pair) bool {
		return prop.Key == "origin" || prop.Key == "spawnflags" || prop.Key == finding.IgnoreKey ||
			strings.HasPrefix(prop.Key, "_tb_") || isBody && prop.Key == "angle" || node.Model != nil && prop.Key == "model"
	})
	slices.SortFunc(props, func(a, b level.Pair) int { return cmp.Compare(a.Key, b.Key) })
	text := binary.LittleEndian.AppendUint32(nil, node.SpawnFlags()&^classes.AllModes.Flags())
	for _, prop := range props {
		text = append(append(append(append(text, prop.Key...), 0), prop.Value...), 0)
	}
	key.keys = string(text)
	// A sum of hashes is the same in whatever order the brushes and faces are.
	hash := fnv.New64a()
	for _, plane := range planesOf(p, node) {
		text := text[:0]
		for _, x := range [...]float64{plane.Normal[0], plane.Normal[1], plane.Normal[2], plane.Dist} {
			text = binary.LittleEndian.AppendUint64(text, math.Float64bits(math.Round(x*4096)+0))
		}
		hash.Reset()
		_, _ = hash.Write(text) // a hash never fails to write
		sum := hash.Sum64()
		key.brushes += sum ^ sum>>29
	}
	return key, len(node.Patches) == 0 && (placed || key.brushes != 0)
}

// planesOf returns the planes of a node's faces. A compiled model may have no faces, so those of its box are added.
func planesOf(p *pass, node *wiring.Node) (planes []geom.Plane) {
	if model := node.Model; model != nil && !model.Box.IsEmpty() {
		planes = model.Box.Planes()
		for _, face := range model.Faces() {
			planes = append(planes, face.Plane)
		}
	}
	for solid := range p.Builder.Solids(p.Map, node.Entity) {
		for _, face := range solid.Faces {
			planes = append(planes, solid.Planes[face.Plane])
		}
	}
	return planes
}
