package lightmap

import (
	"math"
	"slices"
	"strings"

	"mappipe/internal/base/geom"
	"mappipe/internal/level/lightdef"
	"mappipe/internal/view/scene"
)

// surfaceLights turns each light that has a _surface key into point lights over the faces with that texture.
type surfaceLights struct {
	scene *scene.Scene
	faces map[string][]*scene.Face // by the texture's name in lower case
	count int                      // of the copies made so far
}

// copiesOf returns a copy of a surface light for each square of about 128 units that has the light's texture.
func (s *surfaceLights) copiesOf(l lightdef.Light) (copies []lightdef.Light) {
	const spacing, maxCopies = 128, 20_000
	if s.faces == nil {
		s.faces = map[string][]*scene.Face{}
		for _, body := range s.scene.Bodies {
			for i := range body.Faces {
				name := strings.ToLower(body.Faces[i].Skin.Name)
				s.faces[name] = append(s.faces[name], &body.Faces[i])
			}
		}
	}
	for _, f := range s.faces[strings.ToLower(l.Surface)] {
		if s.count == maxCopies {
			break
		}
		if l.Entity.Number("_surface_spotlight") != 0 {
			l.Direction = f.Normal
		}
		for _, part := range subdivide(f.Windings, spacing, maxCopies-s.count) {
			_, _, centre := part.Measure()
			l.Origin = centre.Add(f.Normal.Mul(positiveKey(l.Entity, "surface_offset", 2)))
			copies = append(copies, l)
			s.count++
		}
	}
	return copies
}

// subdivide splits windings until each is less than 1.5 × size along every axis, and returns at most limit parts.
func subdivide(windings []geom.Winding, size float64, limit int) (parts []geom.Winding) {
	for left := slices.Clone(windings); len(left) > 0 && len(parts) < limit; {
		winding := left[len(left)-1]
		left = left[:len(left)-1]
		box := geom.BoxAround(winding...)
		sides := box.Size()
		var cut geom.Plane
		if axis := slices.Index(sides[:], max(sides[0], sides[1], sides[2])); sides[axis] >= 1.5*size {
			count := math.Round(sides[axis] / size)
			cut.Normal[axis] = 1
			cut.Dist = box.Min[axis] + sides[axis]*math.Floor(count/2)/count
			left = append(left, winding.AppendClipped(nil, cut), winding.AppendClipped(nil, cut.Flipped()))
		} else if area, _, _ := winding.Measure(); area >= 1 {
			parts = append(parts, winding)
		}
	}
	return parts
}
