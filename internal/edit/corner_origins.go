package edit

import (
	"slices"

	"mappipe/internal/base/decimal"
	"mappipe/internal/base/diag"
	"mappipe/internal/base/geom"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
	"mappipe/internal/level/leak"
)

// This file handles origins that mark the mins corner of something. After a rotation or a mirroring, another corner is
// the mins corner. Quake's item boxes have such origins, and so do the path_corners at which a train stops.

// cornerOrigin is an entity whose origin is a mins corner: of the entity's own box, or of a train that stops there.
type cornerOrigin struct {
	*level.Entity
	// train is the train that stops at the entity, or nil if the entity is a box.
	train  *level.Entity
	centre geom.Vec
}

// cornerToCentre returns the offset from the origin to the centre of the box or train. The train is nil for a box.
func (tr *transformer) cornerToCentre(e, train *level.Entity) geom.Vec {
	if train == nil {
		return classes.CentreOffset(tr.m.Game, e.Class())
	}
	if train.Class() == classes.TeleportTrain {
		return geom.Vec{1, 1, 1}.Mul(classes.TeleportTrainHalfSize)
	}
	if _, known := tr.halfSizes[train]; !known {
		tr.halfSizes[train] = tr.builder.GameBounds(tr.m, train).Size().Mul(0.5)
	}
	return tr.halfSizes[train]
}

func (tr *transformer) findCornerOrigins(entities []*level.Entity) (all []cornerOrigin) {
	tr.halfSizes = map[*level.Entity]geom.Vec{}
	add := func(e, train *level.Entity) {
		if origin, ok := e.Vector("origin"); ok && decimal.AreFinite(new(tr.cornerToCentre(e, train))[:]...) {
			all = append(all, cornerOrigin{e, train, origin.Add(tr.cornerToCentre(e, train))})
		}
	}
	stops := map[string]*level.Entity{}
	for _, e := range slices.Backward(entities) {
		if name := e.Value("targetname"); name != "" && classes.IsPathCorner(e.Class()) {
			stops[name] = e
		}
	}
	trainAt := map[*level.Entity]*level.Entity{}
	for _, e := range entities {
		if tr.cornerToCentre(e, nil) != (geom.Vec{}) {
			add(e, nil)
		}
		if !tr.m.Profile().MovesByMins.Has(e.Class()) {
			continue
		}
		// If trains share a path, the path is fitted to the first train.
		stop := stops[e.Value("target")]
		for ; stop != nil && trainAt[stop] == nil; stop = stops[stop.Value("target")] {
			trainAt[stop] = e
			add(stop, e)
		}
		first := trainAt[stop]
		if first != nil && tr.cornerToCentre(stop, first).Sub(tr.cornerToCentre(stop, e)).Vec2().Len() > sizeEpsilon {
			tr.Warn(diag.Errorf(tr.m.Pos(e.Line),
				"%s shares its path with %s, which has another size, so it may now stop beside its place", e, first))
		}
	}
	return all
}

// sizeEpsilon is how far, in map units, the half sizes of two trains may differ while they count as equal.
const sizeEpsilon = 0.01

// refitCorners runs after the transform. It sets each origin so that the centre of its box or train is where the
// transform has taken that centre.
func (tr *transformer) refitCorners(all []cornerOrigin) {
	clear(tr.halfSizes)
	for _, c := range all {
		tr.vectorKey(editKeys(tr.m, c.Entity), "origin", func(geom.Vec) geom.Vec {
			return tr.Point(c.centre).Sub(tr.cornerToCentre(c.Entity, c.train))
		})
	}
}

// MayHaveCornerOrigin reports whether an entity is a box with its origin at a corner, or a point at which a train may
// stop.
func MayHaveCornerOrigin(game level.Game, e *level.Entity) bool {
	return classes.IsPathCorner(e.Class()) || classes.CentreOffset(game, e.Class()) != geom.Vec{}
}

// KeepSealed must follow the last transform of a map whose corner origins were refitted. Such an origin may lie in the
// void, where a compiler would take it for a leak. KeepSealed marks each such entity so that the compiler does not
// fill from it, and tells warn.
func KeepSealed(whole *level.Map, warn func(error)) {
	m := whole.Exported()
	tr := transformer{m: m, Transform: Transform{Warn: func(error) {}}}
	corners := tr.findCornerOrigins(m.Entities)
	if len(corners) == 0 {
		return
	}
	isCorner := map[*level.Entity]bool{}
	for _, c := range corners {
		isCorner[c.Entity] = true
	}
	others := slices.DeleteFunc(slices.Clone(m.Entities), func(e *level.Entity) bool { return isCorner[e] || e.Hidden })
	cells, err := leak.New(m, &tr.builder)
	if err != nil || !cells.SealsIn(others) {
		// A box is small, so its origin stays close by. But a train's new mins corner may be far from the old corner.
		if i := slices.IndexFunc(corners, func(c cornerOrigin) bool { return c.train != nil }); i >= 0 {
			warn(diag.Errorf(m.Pos(corners[i].Line),
				"the stops of %s have moved to another of its corners, and this is no sealed level "+
					"in which to tell if they are in the void; lint the level that they end up in",
				corners[i].train))
		}
		return
	}
	var outside []*level.Entity
	for _, c := range corners {
		if cells.Exposes(c.Entity) {
			Set(m, c.Entity, leak.NoFillKey, "1")
			outside = append(outside, c.Entity)
		}
	}
	if len(outside) > 0 {
		warn(diag.Errorf(m.Pos(outside[0].Line),
			"%s now in the void, as the corner of a box or a train; "+
				"each got %q, without which the level would leak, and which needs ericw-tools 2",
			diag.Count(len(outside), "origin is", "origins are"), leak.NoFillKey))
	}
}
