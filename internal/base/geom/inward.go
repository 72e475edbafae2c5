package geom

import "slices"

// This file finds the planes of a solid that face the wrong way.

const (
	// maxSearchedPlanes is the most planes whose readings are searched.
	maxSearchedPlanes = 96
	// maxGuessedPlanes is the most planes of which every two are tried.
	maxGuessedPlanes = 16
	// searchRadius is how far from its middle a solid that is searched for may extend.
	searchRadius = 1 << 20
	// onSolidEpsilon is how far outside a solid a point still counts as on it.
	onSolidEpsilon = 1e-3
)

// InwardPlanes returns which of some planes that enclose nothing must be turned round
// so that they do, or nil unless there is one sure answer. The points are those
// that the planes were drawn through, if there are any.
//
// The answer is the solid that all the points lie on, or else the one solid of which
// every plane is a face. If there is none, some plane is to spare, and the answer is
// a slip of all the planes, or the only one of one or two, that gives a solid.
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
	switch {
	case err == nil && (len(orientations) == 0 || slices.ContainsFunc(orientations, func(orientation []Plane) bool { return slices.Equal(orientation, all) })):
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

// InwardPlanesByPoints returns the planes that must be turned round so that all the points
// lie on the solid, or nil if they cannot. So it tells if the points are corners.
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

// HasOtherOrientation reports whether planes that enclose a solid, with some to spare, could
// be turned into another that has none to spare, and that the points speak for no less.
func (b *Builder) HasOtherOrientation(planes []Plane, points []Vec) bool {
	on := func(planes []Plane) int {
		return len(slices.DeleteFunc(slices.Clone(points), func(p Vec) bool { return !containsAll(planes, []Vec{p}) }))
	}
	return slices.ContainsFunc(b.fullOrientations(distinctPlanes(planes)), func(orientation []Plane) bool {
		return on(orientation) >= on(planes) && slices.ContainsFunc(orientation, func(plane Plane) bool { return !slices.ContainsFunc(planes, plane.Coincides) })
	})
}

func distinctPlanes(planes []Plane) (distinct []Plane) {
	for _, plane := range planes {
		if !plane.IsZero() && !slices.ContainsFunc(distinct, plane.Coincides) && !slices.ContainsFunc(distinct, plane.Flipped().Coincides) {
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

// fullOrientations returns the ways to face the planes so that each is a face of one solid.
// A plane that is no face now will be none after more cuts, so few ways stay open.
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

// allAreFaces reports whether each plane is a face of what they leave of space, closed or not.
func (b *Builder) allAreFaces(planes []Plane, centre Vec) bool {
	b.reset(searchRadius)
	for i, plane := range planes {
		if b.cut(i, Plane{plane.Normal, -plane.Distance(centre)}, tolerance) != nil {
			return false
		}
	}
	// The block's own faces come first, and then the others in order.
	return len(b.faces) >= len(planes) && b.faces[len(b.faces)-len(planes)].plane == 0
}

// nearOrientations returns the ways to get a solid by turning one plane, or failing that two.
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
