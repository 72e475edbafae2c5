package dialect

import (
	"slices"
	"strings"

	"mappipe/internal/base/diag"
	"mappipe/internal/base/geom"
	"mappipe/internal/format/mapfile"
	"mappipe/internal/level"
)

// converter converts one map to a dialect.
type converter struct {
	*Dialect
	m      *level.Map
	losses *Losses
	sizes  ImageSizeFunc
	// keepsMatrices is set if all faces have texture matrices, and the dialect can keep them.
	keepsMatrices bool
	builder       level.BrushBuilder
}

// ImageSizeFunc returns the size of the image for one of a map's textures, and whether the image was found.
type ImageSizeFunc func(m *level.Map, texture string) (size [2]float64, found bool)

// Convert converts maps that are to share a file to the dialect. Sizes is nil if no images are available.
func (d *Dialect) Convert(losses *Losses, sizes ImageSizeFunc, maps ...*level.Map) {
	matrices := d.hasPatches && !d.HasAxes && featuresOf(maps...).hasOnlyMatrices()
	for _, m := range maps {
		c := converter{Dialect: d, m: m, losses: losses, sizes: sizes, keepsMatrices: matrices}
		if d != VMF {
			StripVMF(m, losses)
		}
		for _, e := range m.Entities {
			if d == VMF {
				moveCommentsToVMF(m, e)
			}
			c.entity(e)
		}
		c.updateHeader()
	}
}

func (c *converter) lose(kind *LossKind, at diag.Pos) { c.losses.Add(kind, c.Name, at) }

// updateHeader makes the map's header and its "mapversion" key state the new dialect.
func (c *converter) updateHeader() {
	m := c.m
	mapfile.RemoveVersion(m)
	if c.Dialect == VMF {
		return
	}
	mapfile.SetFormat(m, c.Format)
	if c.keepsMatrices {
		mapfile.SetFormat(m, matrixFormat)
	}
	const key, valveVersion = "mapversion", "220"
	for _, e := range m.Entities {
		if !e.IsWorld() {
			continue
		}
		if c.HasAxes {
			e.Set(key, valveVersion)
		} else {
			mapfile.RemovePairs(e, func(pair level.Pair) bool { return pair.Key == key && pair.Value == valveVersion })
		}
	}
}

func (c *converter) entity(e *level.Entity) {
	origin := e.PlaneOrigin()
	for i := range e.Brushes {
		b := &e.Brushes[i]
		at := c.m.BrushPos(e, i)
		corners := c.builder.LazyWindings(e, i, origin)
		for k := range b.Faces {
			c.face(&b.Faces[k], origin, at, func() []geom.Vec { return corners(k) })
		}
		if !c.keepsMatrices {
			b.Notes = nil
		}
	}
	for i := range e.Patches {
		p := &e.Patches[i]
		switch at := c.m.Pos(p.Line); {
		case !c.hasPatches:
			c.lose(lostPatch, at)
		case p.Steps != nil:
			c.lose(lostSteps, at)
		}
		if c.m.Version != 0 {
			// A Doom 3 patch's source text has its texture name in quotes, so the text cannot be reused.
			p.Text = ""
			p.Notes = nil
		}
		p.Steps = nil
		p.Texture = c.texture(p.Texture)
	}
	if !c.hasPatches {
		e.Patches = nil
	}
}

// texture removes "textures/" from a Doom 3 texture name, if the target game adds that folder by itself.
func (c *converter) texture(name string) string {
	if c.m.Version != 0 && c.maxExtras >= flagExtras {
		return strings.TrimPrefix(name, "textures/")
	}
	return name
}

func (c *converter) face(f *level.Face, origin geom.Vec, at diag.Pos, corners func() []geom.Vec) {
	texture := f.Texture
	f.Texture = c.texture(texture)
	if lost := c.fitExtras(f); lost != nil {
		c.lose(lost, at)
	}
	if f.Syntax == level.BrushDef3 {
		plane := f.Plane(origin)
		f.Points = pointsOn(plane, geom.BoxAround(corners()...))
		f.Syntax = level.BrushDef
		f.Equation = [4]float64{}
	}
	if c.keepsMatrices || f.Syntax == level.Standard && !c.HasAxes {
		return
	}
	if f.Syntax.HasMatrix() {
		c.scaleMatrix(f, texture, at)
	}
	f.ToValve()
	if !c.HasAxes && !f.ToStandard(corners) {
		c.lose(LostSkew, at)
	}
}

// scaleMatrix makes a face's texture matrix count in its image's texels. If the image size is unknown, that is a loss,
// unless the face is never drawn.
func (c *converter) scaleMatrix(f *level.Face, texture string, at diag.Pos) {
	if c.sizes != nil {
		if size, found := c.sizes(c.m, texture); found {
			*f = f.ForImage(size)
			return
		}
	}
	if f.Surface(c.m.Game) != level.Tool {
		c.lose(lostMatrix, at)
	}
}

// fitExtras gives a face as many extra numbers as the dialect has, and returns the kind of loss, or nil.
func (c *converter) fitExtras(f *level.Face) (lost *LossKind) {
	had := f.Extras
	isSet := func(x float64) bool { return x != 0 }
	switch {
	case len(had) == lightExtras && c.maxExtras != lightExtras:
		// Editors write either 0 or -1 for a brush that has no light level of its own.
		f.Extras = nil
		if had[0] != 0 && had[0] != -1 {
			lost = lostLight
		}
	case len(had) > c.maxExtras:
		kept := 0
		if c.maxExtras >= flagExtras {
			kept = c.maxExtras
		}
		f.Extras = slices.Clip(had[:kept])
		if slices.ContainsFunc(had[kept:max(kept, min(len(had), flagExtras))], isSet) {
			lost = lostFlags
		} else if slices.ContainsFunc(had[kept:], isSet) {
			lost = lostNumbers
		}
	}
	// In Quake 2, a face with no extras takes them from its texture's file, which is not the same as zeros.
	if len(f.Extras) == 0 && c.padsExtras {
		f.Extras = make([]float64, c.maxExtras)
	}
	return lost
}

// pointsOn returns three points on a plane, near a box and on the grid as far as possible.
func pointsOn(plane geom.Plane, near geom.Box) (points [3]geom.Vec) {
	if plane.IsZero() {
		return points
	}
	n := plane.Normal
	along := 0
	for k := range n {
		if n[k]*n[k] > n[along]*n[along] {
			along = k
		}
	}
	const span = 128
	u, v := (along+1)%3, (along+2)%3
	for i, step := range [3][2]float64{{span, 0}, {0, 0}, {0, span}} {
		p := &points[i]
		p[u] = step[0]
		p[v] = step[1]
		if !near.IsEmpty() {
			p[u] += float64(int64(near.Min[u]))
			p[v] += float64(int64(near.Min[v]))
		}
		p[along] = (plane.Dist - n[u]*p[u] - n[v]*p[v]) / n[along]
		*p = level.Snap(*p)
	}
	if n[along] < 0 {
		points[0], points[2] = points[2], points[0]
	}
	return points
}

// moveCommentsToVMF puts an entity's comments into a new VMF block for it. The last entity also takes the comments that
// end the map.
func moveCommentsToVMF(m *level.Map, e *level.Entity) {
	if e.VMF != nil {
		return
	}
	var comments []level.Node
	for _, comment := range mapfile.AllComments(m, e) {
		comments = append(comments, level.CommentNode(strings.TrimPrefix(comment, "//")))
	}
	if comments != nil {
		e.VMF = &level.Node{IsBlock: true, Items: comments}
	}
}
