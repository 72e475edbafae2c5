package geom

import "slices"

// This file finds the planes of a solid that face the wrong way.

const (
	// maxSearched is the most planes whose readings are searched.
	maxSearched = 96
	// maxGuessed is the most planes of which every two are tried.
	maxGuessed = 16
	// searchReach is how far from its middle a solid that is searched for may extend.
	searchReach = 1 << 20
	// onSolid is how far outside a solid a point still counts as on it.
	onSolid = 1e-3
)

// Inward returns which of some planes that enclose nothing must be turned round
// so that they do, or nil unless there is one sure answer. The points are those
// that the planes were drawn through, if there are any.
//
// The answer is the solid that all the points lie on, or else the one solid of which
// every plane is a face. If there is none, some plane is to spare, and the answer is
// a slip of all the planes, or the only one of one or two, that gives a solid.
func (b *Builder) Inward(planes []Plane, points []Vec) []int {
	if len(planes) > MaxPlanes {
		return nil
	}
	if inward := b.InwardByPoints(planes, points); inward != nil {
		return inward
	}
	distinct := distinctPlanes(planes)
	// A pyramid's stump without its base must not be taken for the tip, upside down.
	if len(points) > 0 && holdsAll(planes, points) {
		return nil
	}
	readings := b.fullReadings(distinct)
	all := turned(distinct, func(int) bool { return true })
	_, err := b.Enclose(all)
	switch {
	case err == nil && (len(readings) == 0 || slices.ContainsFunc(readings, func(reading []Plane) bool { return slices.Equal(reading, all) })):
		readings = [][]Plane{all}
	case len(readings) == 0:
		readings = b.nearReadings(distinct)
	}
	if len(readings) != 1 {
		return nil
	}
	var inward []int
	for i, plane := range planes {
		if !plane.IsZero() && !slices.ContainsFunc(readings[0], plane.Coincides) {
			inward = append(inward, i)
		}
	}
	return inward
}

// InwardByPoints returns the planes that must be turned round so that all the points
// lie on the solid, or nil if they cannot. So it tells if the points are corners.
func (b *Builder) InwardByPoints(planes []Plane, points []Vec) (inward []int) {
	for i, plane := range planes {
		if holdsAll(planes[i:i+1], points) {
			continue
		}
		inward = append(inward, i)
		if !holdsAll([]Plane{plane.Flipped()}, points) {
			return nil
		}
	}
	if inward == nil {
		return nil
	}
	if _, err := b.Enclose(turned(planes, func(i int) bool { return slices.Contains(inward, i) })); err != nil {
		return nil
	}
	return inward
}

// HasOtherReading reports whether planes that enclose a solid, with some to spare, could
// be turned into another that has none to spare, and that the points speak for no less.
func (b *Builder) HasOtherReading(planes []Plane, points []Vec) bool {
	on := func(planes []Plane) int {
		return len(slices.DeleteFunc(slices.Clone(points), func(p Vec) bool { return !holdsAll(planes, []Vec{p}) }))
	}
	return slices.ContainsFunc(b.fullReadings(distinctPlanes(planes)), func(reading []Plane) bool {
		return on(reading) >= on(planes) && slices.ContainsFunc(reading, func(plane Plane) bool { return !slices.ContainsFunc(planes, plane.Coincides) })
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

func holdsAll(planes []Plane, points []Vec) bool {
	return !slices.ContainsFunc(planes, func(plane Plane) bool {
		return slices.ContainsFunc(points, func(p Vec) bool { return plane.Distance(p) > onSolid })
	})
}

func turned(planes []Plane, which func(i int) bool) []Plane {
	planes = slices.Clone(planes)
	for i := range planes {
		if which(i) {
			planes[i] = planes[i].Flipped()
		}
	}
	return planes
}

// fullReadings returns the ways to face the planes so that each is a face of one solid.
// A plane that is no face now will be none after more cuts, so few ways stay open.
func (b *Builder) fullReadings(planes []Plane) [][]Plane {
	if len(planes) > maxSearched {
		return nil
	}
	centre, _ := locate(planes)
	readings := [][]Plane{nil}
	for _, plane := range planes {
		var longer [][]Plane
		for _, reading := range readings {
			for _, side := range [...]Plane{plane, plane.Flipped()} {
				if next := append(slices.Clip(reading), side); b.allBound(next, centre) {
					longer = append(longer, next)
				}
			}
		}
		readings = longer
	}
	return slices.DeleteFunc(readings, func(reading []Plane) bool {
		_, err := b.Enclose(reading)
		return err != nil
	})
}

// allBound reports whether each plane is a face of what they leave of space, closed or not.
func (b *Builder) allBound(planes []Plane, centre Vec) bool {
	b.reset(searchReach)
	for i, plane := range planes {
		if b.cut(i, Plane{plane.Normal, -plane.Distance(centre)}, tolerance) != nil {
			return false
		}
	}
	// The block's own faces come first, and then the others in order.
	return len(b.faces) >= len(planes) && b.faces[len(b.faces)-len(planes)].plane == 0
}

// nearReadings returns the ways to get a solid by turning one plane, or failing that two.
func (b *Builder) nearReadings(planes []Plane) [][]Plane {
	if len(planes) > maxGuessed {
		return nil
	}
	var byOne, byTwo [][]Plane
	for first := range planes {
		for second := range first + 1 {
			reading := turned(planes, func(i int) bool { return i == first || i == second })
			if _, err := b.Enclose(reading); err == nil && first == second {
				byOne = append(byOne, reading)
			} else if err == nil {
				byTwo = append(byTwo, reading)
			}
		}
	}
	if len(byOne) > 0 {
		return byOne
	}
	return byTwo
}
