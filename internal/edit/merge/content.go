package merge

import (
	"fmt"
	"slices"
	"strings"

	"mappipe/internal/base/diag"
	"mappipe/internal/base/geom"
	"mappipe/internal/edit/diff"
	"mappipe/internal/edit/match"
	"mappipe/internal/format/mapfile"
	"mappipe/internal/level"
)

// This file merges the versions of a brush or a patch as wholes.

// content is a brush or a patch that is ready to be put into an entity. It may share its memory with a version.
type content struct {
	brush *level.Brush
	patch *level.Patch
	// origin is the point from which the brush's plane equations are measured.
	origin geom.Vec
}

func contentOf(p *match.Primitive) content { return content{p.Brush, p.Patch, p.Owner.PlaneOrigin()} }

// sameContent reports whether two versions of a primitive mean the same.
func sameContent(a, b *match.Primitive) bool {
	if a.Kind() != b.Kind() || !sameNotes(notesOf(a), notesOf(b)) ||
		a.Brush != nil && editorData(a.Brush) != editorData(b.Brush) {
		return false
	}
	by, hasSameShape := a.OffsetTo(b)
	return hasSameShape && by == (geom.Vec{}) && len(diff.Differences(a, b)) == 0
}

func notesOf(p *match.Primitive) []level.Pair {
	if p.Patch != nil {
		return p.Patch.Notes
	}
	return p.Brush.Notes
}

func sameNotes(a, b []level.Pair) bool {
	return slices.EqualFunc(a, b, func(a, b level.Pair) bool { return a.Key == b.Key && a.Value == b.Value })
}

// editorData returns a hash of what a VMF's solid holds outside the model.
func editorData(b *level.Brush) uint64 {
	sum := fingerprint(b.VMF)
	for i := 0; b.VMF != nil && i < len(b.Faces); i++ {
		sum += fingerprint(b.Faces[i].VMF) + displacementData(b.Faces[i].Displacement)
	}
	return sum
}

func displacementData(d *level.Displacement) uint64 {
	if d == nil {
		return 0
	}
	return fingerprint(d.VMF)
}

// mergeContent merges the three versions of a primitive, given how they settle as wholes. The reason is "" unless they
// clash.
func (m *merger) mergeContent(in [3]*match.Primitive, result outcome) (merged content, reason string) {
	switch {
	case result == unchanged, result == takeOurs:
		merged = contentOf(in[ours])
	case in[ours].Kind() != in[base].Kind() || in[theirs].Kind() != in[base].Kind():
		reason = bothReshaped
	case in[ours].Patch != nil:
		merged, reason = mergePatch(in)
	default:
		merged, reason = mergeBrush(in)
	}
	if reason != "" && result == takeTheirs {
		return m.theirsInOurPlace(in), ""
	}
	if reason != "" {
		return merged, reason
	}
	return m.withTheirSpelling(withTheirComments(merged, in), in), ""
}

// theirsInOurPlace returns their version of a primitive whose parts cannot be paired with ours.
func (m *merger) theirsInOurPlace(in [3]*match.Primitive) content {
	c := contentOf(in[theirs])
	if m.hammer != nil && c.brush != nil && in[ours].Brush != nil {
		c.brush = new(*c.brush)
		c.brush.VMF = adopted(withPair(c.brush.VMF, "id", in[ours].Brush.VMF.ValueOf("id")))
	}
	return c
}

// withTheirComments returns merged content with the comments that they have added to the primitive.
func withTheirComments(c content, in [3]*match.Primitive) content {
	if c.patch != nil && in[base].Patch != nil && in[theirs].Patch != nil {
		c.patch = new(*c.patch)
		c.patch.Text = mapfile.MergeComments(in[base].Patch.Text, c.patch.Text, in[theirs].Patch.Text)
	}
	was, is := in[base].Brush, in[theirs].Brush
	if c.brush == nil || was == nil || is == nil {
		return c
	}
	merged := *c.brush
	merged.Text.Open = mapfile.MergeComments(was.Text.Open, merged.Text.Open, is.Text.Open)
	merged.Text.Close = mapfile.MergeComments(was.Text.Close, merged.Text.Close, is.Text.Close)
	isChanged := merged.Text != c.brush.Text
	for i := range min(len(was.Faces), len(is.Faces), len(merged.Faces)) {
		text := mapfile.MergeComments(was.Faces[i].Text, merged.Faces[i].Text, is.Faces[i].Text)
		if text != merged.Faces[i].Text {
			if &merged.Faces[0] == &c.brush.Faces[0] {
				merged.Faces = slices.Clone(merged.Faces)
			}
			merged.Faces[i].Text = text
			isChanged = true
		}
	}
	if isChanged {
		c.brush = new(merged)
	}
	return c
}

// withTheirSpelling returns merged content in which the textures have the case that they have changed them to. Case
// plays no part in a WAD or in Source, but a texture that is a file may be found only by its exact name.
func (m *merger) withTheirSpelling(c content, in [3]*match.Primitive) content {
	if !m.hasTextureFiles || in[base].IsWrittenAs(in[theirs]) {
		return c
	}
	old := texturesOf(contentOf(in[base]))
	respelt := map[string]string{}
	spelling := func(name *string) string { return *name }
	for _, name := range match.Surplus(texturesOf(contentOf(in[theirs])), old, spelling) {
		respelt[strings.ToLower(*name)] = *name
	}
	isOld := map[string]bool{}
	for _, name := range old {
		isOld[*name] = true
	}
	if c.patch != nil {
		c.patch = new(*c.patch)
	} else {
		c.brush = new(*c.brush)
		c.brush.Faces = slices.Clone(c.brush.Faces)
	}
	for _, name := range texturesOf(c) {
		if their := respelt[strings.ToLower(*name)]; isOld[*name] && their != "" && !isOld[their] {
			*name = their
		}
	}
	return c
}

func texturesOf(c content) (names []*string) {
	if c.patch != nil {
		return []*string{&c.patch.Texture}
	}
	for i := range c.brush.Faces {
		names = append(names, &c.brush.Faces[i].Texture)
	}
	return names
}

const bothReshaped = "both changed its shape, but not alike"

func movedApart(ourMove, theirMove geom.Vec) string {
	return fmt.Sprintf("ours moved it by %s, and theirs by %s", level.FormatPlace(ourMove), level.FormatPlace(theirMove))
}

func texturesClash(names [3]string) string {
	return fmt.Sprintf("its texture %s is %s in ours, and %s in theirs",
		diag.Quote(names[base]), diag.Quote(names[ours]), diag.Quote(names[theirs]))
}

// choices merges the parts of a face or a patch one after another, and keeps the reason of the first clash.
type choices struct{ reason string }

// isTheirs reports whether a part is to be taken from them.
func (c *choices) isTheirs(result outcome, reason string) bool {
	if result == clashes && c.reason == "" {
		c.reason = reason
	}
	return result == takeTheirs
}
