package export

import (
	"math"
	"slices"
	"strconv"

	"github.com/go-gl/mathgl/mgl64"

	"mappipe/internal/base/geom"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
	"mappipe/internal/level/lightdef"
	"mappipe/internal/surface/mesh"
)

// addNodes adds a node for each of a mesh's objects, with child nodes for colliders and for the sun.
func (b *gltfBuilder) addNodes(m *mesh.Mesh) {
	indices := map[*mesh.Object]int{}
	isParent := map[*mesh.Object]bool{}
	b.reserve(m)
	for _, o := range m.Objects {
		indices[o] = push(&b.doc.Nodes, node{})
		isParent[o.Parent] = true
	}
	for _, o := range m.Objects {
		e := o.Entity
		n := node{
			Name:     objectName(e),
			Extras:   extrasOf(e),
			Mesh:     b.addSurfaces(m, o),
			Children: b.doc.Nodes[indices[o]].Children,
		}
		siblings := &b.doc.Scenes[0].Nodes
		place := o.Pivot.Add(o.Shift)
		if o.Parent != nil {
			siblings = &b.doc.Nodes[indices[o.Parent]].Children
			place = place.Sub(o.Parent.Pivot.Add(o.Parent.Shift))
		}
		*siblings = append(*siblings, indices[o])
		n.Translation = b.point(place)
		// Only a point entity gets a rotation, since a rotation would also turn a node's mesh and children.
		isPoint := !e.HasGeometry() && !isParent[o] && !classes.IsWorldGeometry(e.Class())
		if isPoint {
			n.Rotation = b.facing(classes.Orientation(m.Map.Game, e))
		}
		for i := range o.Lights {
			switch l := &o.Lights[i]; {
			case l.Intensity <= 0:
			case isPoint:
				b.addLight(&n, l)
			default:
				child := node{Name: n.Name + "_light"}
				if i > 0 {
					child.Name += strconv.Itoa(i + 1)
				}
				b.addLight(&child, l)
				n.Children = append(n.Children, push(&b.doc.Nodes, child))
			}
		}
		for i := range o.Colliders {
			if shape := b.addCollider(m, o, i); shape != nil {
				n.Children = append(n.Children, push(&b.doc.Nodes, node{Name: colliderName(o, i), Mesh: shape}))
			}
		}
		b.doc.Nodes[indices[o]] = n
		if b.Consume {
			o.Surfaces = nil
			o.Colliders = nil
		}
	}
	if b.Consume {
		*m = mesh.Mesh{}
	}
}

// reserve grows the document's lists at once by the minimum that a mesh needs. Growing them step by step would
// leave several times as much garbage.
func (b *gltfBuilder) reserve(m *mesh.Mesh) {
	const viewsPerPrimitive, viewsPerCollider = 4, 2
	drawn, colliders := 0, 0
	for _, o := range m.Objects {
		drawn += min(len(o.Surfaces), 1)
		colliders += len(o.Colliders)
	}
	views := viewsPerPrimitive*drawn + viewsPerCollider*colliders
	doc := &b.doc
	doc.Nodes = slices.Grow(doc.Nodes, len(m.Objects)+colliders)
	doc.Meshes = slices.Grow(doc.Meshes, drawn+colliders)
	doc.Accessors = slices.Grow(doc.Accessors, views)
	doc.BufferViews = slices.Grow(doc.BufferViews, views)
	b.data.pieces = slices.Grow(b.data.pieces, views)
}

// extrasOf returns an entity's keys, and its outputs if it has any.
func extrasOf(e *level.Entity) map[string]any {
	extras := make(map[string]any, len(e.Pairs))
	var outputs []map[string]string
	for _, c := range e.Connections {
		outputs = append(outputs, map[string]string{
			"output":    c.Output,
			"target":    c.Target,
			"input":     c.Input,
			"parameter": c.Parameter,
			"delay":     c.Delay,
			"times":     c.Times,
		})
		extras["connections"] = outputs
	}
	for _, pair := range e.Pairs {
		extras[pair.Key] = pair.Value
	}
	return extras
}

// facing returns the rotation of a point entity. A model faces +z in glTF, and +x in a map.
func (c CoordinateSystem) facing(orientation geom.Affine) [4]float64 {
	forward, left, up := orientation.Linear.Cols()
	if c.YUp {
		return c.rotation(left, up, forward)
	}
	return c.rotation(forward, left, up)
}

// rotation returns the quaternion that takes a node's axes to three directions of the map. For no rotation it
// returns zeros, which the JSON omits.
func (c CoordinateSystem) rotation(x, y, z geom.Vec) [4]float64 {
	q := mgl64.Mat4ToQuat(mgl64.Mat3FromCols(c.direction(x), c.direction(y), c.direction(z)).Mat4()).Normalize()
	if !(q.V.Len() > 1e-12) {
		return [4]float64{}
	}
	unit := func(x float64) float64 { return min(max(x, -1), 1) + 0 }
	return [4]float64{unit(q.V[0]), unit(q.V[1]), unit(q.V[2]), unit(q.W)}
}

// addLight attaches a light to a node. In glTF light falls off with the square of the distance, so the light is
// made as bright as in the game at one distance: half its range, if its falloff is linear.
func (b *gltfBuilder) addLight(n *node, l *lightdef.Light) {
	// A white surface shows white under an illuminance of π.
	out := light{Name: n.Name, Type: "directional", Intensity: math.Pi * l.Intensity / lightdef.FullIntensity}
	for k, x := range l.Colour {
		const gamma = 2.2
		out.Colour[k] = math.Pow(x, gamma)
	}
	if distance := float64(lightdef.ReferenceDistance); !l.IsSun {
		if l.Falloff == lightdef.Linear {
			distance = l.Range() / 2
			out.Range = l.Range() / b.Units
		}
		metres := distance / b.Units
		out.Type = "point"
		out.Intensity = math.Pi * l.At(distance) / lightdef.FullIntensity * metres * metres
	}
	out.Intensity *= b.Brightness
	if l.StartsOff {
		out.Extras = map[string]float64{"intensity_when_on": out.Intensity}
		out.Intensity = 0
	}
	if l.IsSpot() {
		// glTF requires the inner angle to be less than the outer angle.
		outer := mgl64.DegToRad(min(max(l.Cone, 0.1), 179.9) / 2)
		out.Type = "spot"
		out.Spot = &spot{min(mgl64.DegToRad(l.InnerCone/2), 0.95*outer), outer}
	}
	if l.Direction != (geom.Vec{}) {
		// Lights shine along -z.
		pitch, yaw, _ := geom.Angles(l.Direction, geom.Vec{2: 1})
		forward, right, up := geom.Axes(yaw, pitch)
		n.Rotation = b.rotation(right, up, forward.Mul(-1))
	}
	if b.doc.Extensions == nil {
		b.doc.Extensions = &lightList{}
		appendUnique(&b.doc.ExtensionsUsed, lightsExtension)
	}
	n.Extensions = &lightUse{}
	n.Extensions.Punctual.Light = push(&b.doc.Extensions.Punctual.Lights, out)
}
