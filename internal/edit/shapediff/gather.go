package shapediff

import (
	"cmp"
	"slices"

	"mappipe/internal/base/geom"
)

// This file turns flaws, of which one edit makes many, into a difference for each brush or place.

// gathering is the differences of two shapes so far.
type gathering struct {
	shapes  [2]*Shape
	byBrush map[*brush]*Difference
	loose   []Difference
}

func gather(flaws []flaw, shapes [2]*Shape) (differences []Difference) {
	if len(flaws) == 0 {
		return nil
	}
	g := gathering{shapes: shapes, byBrush: map[*brush]*Difference{}}
	var strays, repaints []flaw
	for _, f := range flaws {
		switch {
		case f.overpaint != nil && f.overpaint.brush != nil:
			g.of(f.overpaint.brush, Repainted).addPaint(f)
		case f.isBare:
			g.of(f.face.brush, Repainted).addPaint(f)
		case f.overpaint != nil:
			repaints = append(repaints, f)
		case f.face != nil && f.face.brush != nil:
			g.addAbsent(f)
		default:
			strays = append(strays, f)
		}
	}
	for _, cluster := range clustersOf(strays) {
		g.addStrays(cluster)
	}
	for _, cluster := range clustersOf(repaints) {
		g.addLoose(cluster, Repainted)
	}
	for _, b := range slices.Concat(shapes[0].brushes, shapes[1].brushes) {
		if d := g.byBrush[b]; d != nil {
			differences = append(differences, *d)
		}
	}
	return append(differences, g.loose...)
}

// of returns a brush's difference, which is of a kind unless it is known to be of a graver one.
func (g *gathering) of(b *brush, kind Kind) *Difference {
	d := g.byBrush[b]
	if d == nil {
		d = &Difference{Kind: kind, Entity: b.entity, Brush: b.index, Box: b.box}
		for i := range b.faces {
			d.Polygons = append(d.Polygons, b.faces[i].winding)
		}
		g.byBrush[b] = d
	}
	d.Kind = min(d.Kind, kind)
	return d
}

func (d *Difference) addPaint(f flaw) {
	var paint [2]string
	paint[f.side] = f.face.Texture
	switch {
	case f.isBare:
	case hasTextureOf(f.face, f.overpaint):
		paint = [2]string{}
	default:
		paint[1-f.side] = f.overpaint.Texture
	}
	if !slices.Contains(d.Paints, paint) {
		d.Paints = append(d.Paints, paint)
	}
}

// addAbsent adds a part of a brush that the model lacks.
func (g *gathering) addAbsent(f flaw) {
	kind := Kind(f.side)
	if f.face.brush.isMet {
		kind = Reshaped
	}
	g.of(f.face.brush, kind)
}

// addStrays adds some touching parts of models that the other shape lacks. They are put down to a brush if one fits.
func (g *gathering) addStrays(cluster []flaw) {
	side := cluster[0].side
	if slices.ContainsFunc(cluster, func(f flaw) bool { return f.side != side }) {
		g.addLoose(cluster, Reshaped)
		return
	}
	b := g.swallower(cluster, g.shapes[1-side])
	if b == nil {
		b = g.formerOwner(cluster, g.shapes[1-side])
	}
	if d := g.byBrush[b]; d != nil && d.Kind != Repainted {
		d.Kind = Reshaped
		return
	}
	// A brush that has been cut back looks the same as one whose neighbour has been removed.
	if d := g.addLoose(cluster, Kind(side)); b != nil {
		d.Entity = b.entity
		d.Brush = b.index
		d.IsBeside = true
	}
}

func (g *gathering) addLoose(cluster []flaw, kind Kind) *Difference {
	d := Difference{Kind: kind, Box: geom.EmptyBox()}
	walls := geom.EmptyBox()
	for _, f := range cluster {
		if f.face == nil {
			walls = walls.Union(f.box)
			continue
		}
		d.Box = d.Box.Union(f.box)
		d.Polygons = append(d.Polygons, f.piece)
		if f.overpaint != nil {
			d.addPaint(f)
		}
	}
	if d.Box.IsEmpty() {
		d.Box = walls
	}
	g.loose = append(g.loose, d)
	return &g.loose[len(g.loose)-1]
}

// clustersOf groups the flaws that touch, in their order.
func clustersOf(flaws []flaw) (clusters [][]flaw) {
	boxes := make([]geom.Box, len(flaws))
	for i, f := range flaws {
		boxes[i] = grown(f.box, 1)
	}
	index := geom.NewBVH(boxes)
	isTaken := make([]bool, len(flaws))
	for first := range flaws {
		if isTaken[first] {
			continue
		}
		isTaken[first] = true
		members := []int{first}
		for next := 0; next < len(members); next++ {
			// Flaws that are heaped in one place would otherwise take quadratic time.
			const maxNeighbours = 256
			seen := 0
			index.AnyTouching(boxes[members[next]], func(i int) bool {
				if !isTaken[i] {
					isTaken[i] = true
					members = append(members, i)
				} else {
					seen++
				}
				return seen == maxNeighbours
			})
		}
		slices.SortFunc(members, cmp.Compare)
		cluster := make([]flaw, len(members))
		for i, member := range members {
			cluster[i] = flaws[member]
		}
		clusters = append(clusters, cluster)
	}
	return clusters
}
