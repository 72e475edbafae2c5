package scene

import (
	"image"
	"image/color"

	"mappipe/internal/base/geom"
	"mappipe/internal/level"
	"mappipe/internal/surface/material"
	"mappipe/internal/view/mip"
)

// This file makes faces for the brushes that the game does not draw: triggers, clips and hints.

// The colours of tool brushes.
var (
	triggerTint = color.NRGBA{240, 140, 20, 255}
	clipTint    = color.NRGBA{205, 50, 150, 255}
	hintTint    = color.NRGBA{150, 190, 60, 255}
)

// toolSkin returns the skin of a tool brush: translucent stripes of one colour.
func (s *Scene) toolSkin(tint color.NRGBA) *Skin {
	const side, faint, strong = 32, 50, 110
	key := skinKey{tint: tint}
	if s.skins[key] == nil {
		stripes := image.NewNRGBA(image.Rect(0, 0, side, side))
		for i := range side * side {
			c := tint
			c.A = faint
			if (i%side+i/side)%(side/2) < side/8 {
				c.A = strong
			}
			stripes.SetNRGBA(i%side, i/side, c)
		}
		skin := staticSkin(Texture{Colour: mip.New(stripes)}, material.Translucent)
		skin.Surface = level.Tool
		skin.Size = [2]float64{side, side}
		skin.Tint = tint
		s.skins[key] = skin
	}
	return s.skins[key]
}

// addToolFaces adds the faces of a brush that the game does not draw.
func (b *Body) addToolFaces(brush level.Solid, shift geom.Vec, skin *Skin) {
	for _, polygon := range brush.Faces {
		b.addToolFace(brush.Winding(polygon.Plane), brush.Planes[polygon.Plane].Normal, shift, skin)
	}
}

// addToolFace adds a face that the game does not draw. It shifts the winding in place, and keeps it.
func (b *Body) addToolFace(winding geom.Winding, normal, shift geom.Vec, skin *Skin) {
	for i := range winding {
		winding[i] = winding[i].Add(shift)
	}
	f := Face{Normal: normal, Windings: []geom.Winding{winding}, Skin: skin}
	first, second, _ := f.Axes()
	f.UV.Axes[0][first] = 1 / skin.Size[0]
	f.UV.Axes[1][second] = 1 / skin.Size[1]
	b.Faces = append(b.Faces, f)
}

// BoxSides returns the six sides of a box.
func BoxSides(box geom.Box) (sides []geom.Winding) {
	corners := Corners(box)
	for _, side := range [...][4]int{{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4}, {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}} {
		sides = append(sides, geom.Winding{corners[side[0]], corners[side[1]], corners[side[2]], corners[side[3]]})
	}
	return sides
}

// AppendBoxFaces appends the six sides of a box, as translucent faces.
func (s *Scene) AppendBoxFaces(faces []Face, box geom.Box) []Face {
	for _, winding := range BoxSides(box) {
		faces = append(faces, Face{Normal: winding.Normal(), Windings: []geom.Winding{winding}, Skin: s.toolSkin(hintTint)})
	}
	return faces
}
