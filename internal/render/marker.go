package render

import (
	"math"
	"strings"

	"mappipe/internal/classes"
	"mappipe/internal/geom"
	"mappipe/internal/level"
	"mappipe/internal/material"
)

// gemSize is the reach of an item's marker from its middle.
var gemSize = geom.Vec{9, 9, 14}

// marker returns a shape that stands for a point entity: a red obelisk for a
// monster, a gem for an item, and its box for a prop. Other classes have no faces.
func marker(e *level.Entity) (shape solid, faces []face, box geom.Box) {
	class := e.Class()
	box, hasBody := classes.Box(class)
	origin, _ := e.Vector("origin")
	if !hasBody || len(e.Brushes) > 0 || origin.Len() > greatest {
		return solid{}, nil, box
	}
	box = box.Moved(origin)
	switch size := box.Size(); {
	case classes.IsMonster(class):
		top := geom.Vec{box.Centre()[0], box.Centre()[1], box.Max[2]}
		shape.planes = append(box.Planes(), slopes(top, 6, 1, 1)...)
		shape.planes = append(shape.planes, slopes(top.Add(geom.Vec{2: size[2]}), 6, size[0]/4/size[2], 1)...)
	case classes.IsItem(class):
		box = geom.BoxAround(box.Centre()).Grown(gemSize)
		for _, up := range []float64{1, -1} {
			shape.planes = append(shape.planes, slopes(box.Centre().Add(geom.Vec{2: up * gemSize[2]}), 4, gemSize[0]/gemSize[2]/math.Sqrt2, up)...)
		}
	default:
		shape.planes = box.Planes()
	}
	for _, plane := range shape.planes {
		faces = append(faces, face{normal: plane.Normal, material: material.StandIn{Colour: markerColour(class), Glows: true}})
	}
	return shape, faces, box
}

// slopes returns the sides of a pyramid that points up (1) or down (-1), and
// widens by spread for each unit away from its tip.
func slopes(tip geom.Vec, sides int, spread, up float64) []geom.Plane {
	planes := make([]geom.Plane, sides)
	for i := range planes {
		sin, cos := geom.SinCos((float64(i) + 0.5) * 360 / float64(sides))
		normal := geom.Vec{cos, sin, spread * up}
		planes[i] = geom.NewPlane(normal, normal.Dot(tip))
	}
	return planes
}

func markerColour(class string) geom.Vec {
	switch {
	case classes.IsMonster(class):
		return geom.Vec{0.78, 0.16, 0.14}
	case class == "item_key1":
		return geom.Vec{0.72, 0.86, 1}
	case class == "item_key2":
		return geom.Vec{1, 0.82, 0.2}
	case class == "item_health", strings.HasPrefix(class, "item_armor"):
		return geom.Vec{0.25, 0.78, 0.38}
	case class == "item_sigil", strings.HasPrefix(class, "item_artifact_"):
		return geom.Vec{0.66, 0.38, 0.95}
	}
	return geom.Vec{0.9, 0.52, 0.16}
}
