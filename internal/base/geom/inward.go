package geom

import "slices"

// This file finds the planes of a solid that face the wrong way.

const (
	// maxSearchedPlanes is the maximum number of planes for a full search of their orientations.
	maxSearchedPlanes = 96
	// maxGuessedPlanes is the maximum number of planes for which flipping every pair is tried.
	maxGuessedPlanes = 16
	// searchRadius is how far from its centre a solid may extend during the search.
	searchRadius = 1 << 20
	// onSolidEpsilon is how far outside a solid a point still counts as on it.
	onSolidEpsilon = 1e-3
)

// InwardPlanes takes planes that enclose nothing, and returns the indices of the planes that must be flipped to
// enclose a solid. It returns nil unless there is one sure answer. The points are the points that the planes
// were drawn through, if there are any.
//
// The answer is the solid that all the points lie on, or else the only solid of which every plane is a face. If
// there is no such solid, some plane is redundant. The answer is then to flip all the planes, if that gives a
// solid, or else the only flip of one or two planes that does.
func (b *Builder) InwardPlanes(planes []Plane, points []Vec) []int {
	if len(planes) > MaxPlanes {
		return nil
	}
	if inward := b.InwardPlanesByPoints(planes, points); inward != nil {
		return inward
	}
	distinct := distinctPlanes(planes)
	// A pyramid's stump without its base must not be taken for the tip, upside down.
	if len(points) > 0 && containsAll(planes, points) {
		return nil
	}
	orientations := b.fullOrientations(distinct)
	all := flipWhere(distinct, func(int) bool { return true })
	_, err := b.Enclose(all)
	isAllFlipped := func(orientation []Plane) bool { return slices.Equal(orientation, all) }
	switch {
	case err == nil && (len(orientations) == 0 || slices.ContainsFunc(orientations, isAllFlipped)):
		orientations = [][]Plane{all}
	case len(orientations) == 0:
		orientations = b.nearOrientations(distinct)
	}
	if len(orientations) != 1 {
		return nil
	}
	var inward []int
	for i, plane := range planes {
		if !plane.IsZero() && !slices.ContainsFunc(orientations[0], plane.Coincides) {
			inward = append(inward, i)
		}
	}
	return inward
}

// InwardPlanesByPoints returns the indices of the planes that must be flipped so that all the points lie on the
// solid, or nil if no flips achieve that. So it succeeds when the points are the solid's corners.
func (b *Builder) InwardPlanesByPoints(planes []Plane, points []Vec) (inward []int) {
	for i, plane := range planes {
		if containsAll(planes[i:i+1], points) {
			continue
		}
		inward = append(inward, i)
		if !containsAll([]Plane{plane.Flipped()}, points) {
			return nil
		}
	}
	if inward == nil {
		return nil
	}
	if _, err := b.Enclose(flipWhere(planes, func(i int) bool { return slices.Contains(inward, i) })); err != nil {
		return nil
	}
	return inward
}

// HasOtherOrientation takes planes that enclose a solid, of which some are redundant. It reports whether
// flipping some planes gives another solid that has no redundant plane, and contains at least as many of the
// points.
func (b *Builder) HasOtherOrientation(planes []Plane, points []Vec) bool {
	on := func(planes []Plane) int {
		return len(slices.DeleteFunc(slices.Clone(points), func(p Vec) bool { return !containsAll(planes, []Vec{p}) }))
	}
	isFlipped := func(plane Plane) bool { return !slices.ContainsFunc(planes, plane.Coincides) }
	return slices.ContainsFunc(b.fullOrientations(distinctPlanes(planes)), func(orientation []Plane) bool {
		return on(orientation) >= on(planes) && slices.ContainsFunc(orientation, isFlipped)
	})
}

func distinctPlanes(planes []Plane) (distinct []Plane) {
	for _, plane := range planes {
		if !plane.IsZero() && !slices.ContainsFunc(distinct, plane.Coincides) &&
			!slices.ContainsFunc(distinct, plane.Flipped().Coincides) {
			distinct = append(distinct, plane)
		}
	}
	return distinct
}

func containsAll(planes []Plane, points []Vec) bool {
	return !slices.ContainsFunc(planes, func(plane Plane) bool {
		return slices.ContainsFunc(points, func(p Vec) bool { return plane.Distance(p) > onSolidEpsilon })
	})
}

func flipWhere(planes []Plane, which func(i int) bool) []Plane {
	planes = slices.Clone(planes)
	for i := range planes {
		if which(i) {
			planes[i] = planes[i].Flipped()
		}
	}
	return planes
}

// fullOrientations returns the ways to orient the planes so that every plane is a face of one solid. A plane
// that is not a face cannot become a face after more cuts, so the search keeps few candidates.
func (b *Builder) fullOrientations(planes []Plane) [][]Plane {
	if len(planes) > maxSearchedPlanes {
		return nil
	}
	centre, _ := estimateExtent(planes)
	orientations := [][]Plane{nil}
	for _, plane := range planes {
		var longer [][]Plane
		for _, orientation := range orientations {
			for _, side := range [...]Plane{plane, plane.Flipped()} {
				if next := append(slices.Clip(orientation), side); b.allAreFaces(next, centre) {
					longer = append(longer, next)
				}
			}
		}
		orientations = longer
	}
	return slices.DeleteFunc(orientations, func(orientation []Plane) bool {
		_, err := b.Enclose(orientation)
		return err != nil
	})
}

// allAreFaces reports whether each plane is a face of the region inside all the planes, which may be unbounded.
func (b *Builder) allAreFaces(planes []Plane, centre Vec) bool {
	b.reset(searchRadius)
	for i, plane := range planes {
		if b.cut(i, Plane{plane.Normal, -plane.Distance(centre)}, tolerance) != nil {
			return false
		}
	}
	// The faces of the initial cube come first, and then the planes' faces in order.
	return len(b.faces) >= len(planes) && b.faces[len(b.faces)-len(planes)].plane == 0
}

// nearOrientations returns the ways to get a solid by flipping one plane, or failing that two planes.
func (b *Builder) nearOrientations(planes []Plane) [][]Plane {
	if len(planes) > maxGuessedPlanes {
		return nil
	}
	var byOne, byTwo [][]Plane
	for first := range planes {
		for second := range first + 1 {
			orientation := flipWhere(planes, func(i int) bool { return i == first || i == second })
			if _, err := b.Enclose(orientation); err == nil && first == second {
				byOne = append(byOne, orientation)
			} else if err == nil {
				byTwo = append(byTwo, orientation)
			}
		}
	}
	if len(byOne) > 0 {
		return byOne
	}
	return byTwo
}
