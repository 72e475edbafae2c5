package overlay

import (
	"math"
	"slices"

	"mappipe/internal/base/geom"
	"mappipe/internal/format/record"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
	"mappipe/internal/view/replay"
	"mappipe/internal/view/scene"
)

// This file reads a finding's region, and finds the floors that it covers.

// MaxRegions is the most findings whose regions are marked.
const MaxRegions = 32

// maxRegionFloors is the most polygons that mark one region.
const maxRegionFloors = 10_000

// The player's box about his origin, in map units.
var playerHalfWidth, playerOriginHeight = classes.PlayerBox.Max[0], -classes.PlayerBox.Min[2]

// ParseRegion returns the boxes of a finding's region, and reports whether it has left none out. It leaves out what is
// not two points that can be drawn, and all that comes after [record.MaxRegionBoxes].
func ParseRegion(v record.Value) (boxes []geom.Box, isWhole bool) {
	if v.Kind != record.Array {
		return nil, v.Kind == record.Absent || v.Kind == record.Null
	}
	for _, item := range v.Items[:min(len(v.Items), record.MaxRegionBoxes)] {
		if item.Kind != record.Array || len(item.Items) != 2 {
			continue
		}
		first, hasFirst := replay.ParsePoint(item.Items[0])
		second, hasSecond := replay.ParsePoint(item.Items[1])
		if hasFirst && hasSecond {
			boxes = append(boxes, geom.BoxAround(first, second))
		}
	}
	return boxes, len(boxes) == len(v.Items)
}

// RegionFloors returns the parts of a scene's floors on which the player stands while his origin is in some boxes.
// The parts may overlap. A box with no such floor above or below it, as on a lift that has moved, gives its own bottom.
func RegionFloors(s *scene.Scene, boxes []geom.Box) (floors []geom.Winding) {
	if len(boxes) == 0 {
		return nil
	}
	faces := floorFaces(s)
	var columns, floorless []geom.Box
	for _, box := range boxes {
		before := len(floors)
		floors = appendFloorsIn(floors, faces, underfoot(box))
		if len(floors) > before {
			columns = append(columns, box.Grown(geom.Vec{2: math.Inf(1)}))
		} else {
			floorless = append(floorless, box)
		}
	}
	for _, box := range floorless {
		if !slices.ContainsFunc(columns, func(column geom.Box) bool { return column.Contains(box.Centre()) }) {
			corners := scene.Corners(box.Grown(geom.Vec{playerHalfWidth, playerHalfWidth, playerOriginHeight}))
			floors = append(floors, geom.Winding{corners[0], corners[1], corners[3], corners[2]})
		}
	}
	return floors
}

// floorFaces returns the faces that are level enough to stand on.
func floorFaces(s *scene.Scene) (faces []*scene.Face) {
	for _, b := range s.Bodies {
		for i := range b.Faces {
			if f := &b.Faces[i]; f.Normal[2] >= scene.FloorNormalZ && f.Skin.Surface != level.Tool {
				faces = append(faces, f)
			}
		}
	}
	return faces
}

// underfoot returns the space that holds the floors of a box of origins.
func underfoot(origins geom.Box) geom.Box {
	// On a slope or a stair, the player's box rests on one edge, and the floor under the rest of it is lower.
	const slackBelow, slackAbove = 24, 4
	space := origins.Grown(geom.Vec{playerHalfWidth, playerHalfWidth}).Moved(geom.Vec{2: -playerOriginHeight})
	space.Min[2] -= slackBelow
	space.Max[2] += slackAbove
	return space
}

// appendFloorsIn appends the parts of some faces that are in a box, up to maxRegionFloors in all.
func appendFloorsIn(floors []geom.Winding, faces []*scene.Face, box geom.Box) []geom.Winding {
	const minArea = 1
	sides := box.Planes()
	for _, f := range faces {
		if !f.Bounds.Touches(box) {
			continue
		}
		for _, part := range f.Windings {
			if len(floors) >= maxRegionFloors {
				return floors
			}
			for i := 0; i < len(sides) && len(part) >= 3; i++ {
				part = part.AppendClipped(nil, sides[i])
			}
			if len(part) < 3 {
				continue
			}
			if area, _, _ := part.Measure(); area >= minArea {
				floors = append(floors, part)
			}
		}
	}
	return floors
}
