package record

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/go-json-experiment/json/jsontext"

	"mappipe/internal/base/diag"
	"mappipe/internal/base/geom"
	"mappipe/internal/format/limit"
	"mappipe/internal/format/mapfile"
	"mappipe/internal/level"
)

// These structs are the JSON form of an entity record, for decoding. encode_entity.go writes the same fields. Long
// lists hold pointers, because the library copies a list many times as it grows.

type entityJSON struct {
	Type       Value      `json:"type"`
	Version    Value      `json:"version"`
	File       string     `json:"file"`
	ID         *uint32    `json:"id"`
	Line       uint32     `json:"line"`
	Game       level.Game `json:"game"`
	MapVersion float64    `json:"map_version"`
	Encoding   Value      `json:"encoding"`
	Comments   []string   `json:"comments"`

	BSPChecksum string `json:"bsp_checksum"`
	BSPFile     string `json:"bsp_file"`

	InnerComments   []mapfile.InnerComment `json:"inner_comments"`
	ClosingComments []string               `json:"closing_comments"`

	Props    Value    `json:"props"`
	Shadowed Value    `json:"shadowed"`
	KeyOrder []string `json:"key_order"`

	Brushes []*brushJSON   `json:"brushes"`
	Patches []*patchJSON   `json:"patches"`
	Unknown jsontext.Value `json:",embed"`
}

type brushJSON struct {
	Line    uint32         `json:"line"`
	Faces   []*faceJSON    `json:"faces"`
	Notes   [][2]string    `json:"notes"`
	Unknown jsontext.Value `json:",embed"`
}

type faceJSON struct {
	Points   *[3]geom.Vec   `json:"points"`
	Plane    *[4]float64    `json:"plane"`
	Texture  string         `json:"texture"`
	U        *geom.Vec      `json:"u"`
	V        *geom.Vec      `json:"v"`
	Matrix   *[2]geom.Vec   `json:"matrix"`
	Offset   [2]float64     `json:"offset"`
	Rotation float64        `json:"rotation"`
	Scale    *[2]float64    `json:"scale"`
	Extras   []float64      `json:"extras"`
	QuArK    int            `json:"quark"`
	Unknown  jsontext.Value `json:",embed"`
}

type patchJSON struct {
	Line    uint32         `json:"line"`
	Texture string         `json:"texture"`
	Steps   *[2]float64    `json:"steps"`
	Extras  [3]float64     `json:"extras"`
	Points  [][][5]float64 `json:"points"`
	Notes   [][2]string    `json:"notes"`
	Unknown jsontext.Value `json:",embed"`
}

func (d *Decoder) entity(text []byte) (read Decoded, err error) {
	var in entityJSON
	if err := cmp.Or(d.unmarshal(text, &in), checkVersion(in.Version)); err != nil {
		return read, err
	}
	if !isEntity(in.Type.Text, in.Props) {
		return read, errors.New("this record is no entity")
	}
	e := &level.Entity{Line: int(in.Line), Comments: in.Comments, Unknown: unknownFields(in.Unknown)}
	read = Decoded{
		Record:     EntityRecord(e),
		File:       in.File,
		Game:       in.Game,
		MapVersion: in.MapVersion,
		Latin1:     in.Encoding.Text == latin1Encoding,
	}
	if in.BSPChecksum != "" {
		read.Compiled = &level.Compiled{File: cmp.Or(in.BSPFile, in.File), Checksum: in.BSPChecksum}
	}
	read.Closing = mapfile.CommentLines(in.ClosingComments)
	read.innerComments = in.InnerComments
	read.HasID = in.ID != nil
	if read.HasID {
		e.ID = int(*in.ID)
	}
	pairs, err := in.pairs()
	if err != nil {
		return read, err
	}
	e.SetPairs(pairs)
	if err := in.addGeometry(e); err != nil || !in.Game.Profile().UsesVMF {
		return read, err
	}
	read.VMF, err = d.sourceEntity(e)
	e.SetPairs(pairs) // indexes the keys again, since a Source entity ignores their case
	return read, err
}

func (in *entityJSON) addGeometry(e *level.Entity) error {
	for i, b := range in.Brushes {
		b = orZero(b)
		brush := level.Brush{Line: int(b.Line), Notes: notes(b.Notes), Unknown: unknownFields(b.Unknown)}
		brush.Faces = slices.Grow(brush.Faces, len(b.Faces))
		for k := range b.Faces {
			face, err := orZero(b.Faces[k]).face()
			if err != nil {
				return fmt.Errorf("brushes/%d/faces/%d %w", i, k, err)
			}
			brush.Faces = append(brush.Faces, face)
		}
		e.Brushes = append(e.Brushes, brush)
	}
	for i, p := range in.Patches {
		patch, err := orZero(p).patch()
		if err != nil {
			return fmt.Errorf("patches/%d %w", i, err)
		}
		patch.After = len(e.Brushes)
		e.Patches = append(e.Patches, patch)
	}
	return nil
}

// orZero returns p, or for a JSON null, a pointer to the zero value.
func orZero[T any](p *T) *T {
	if p == nil {
		return new(T)
	}
	return p
}

func unknownFields(object jsontext.Value) level.UnknownFields {
	if len(object) == 0 || object.Compact() != nil {
		return ""
	}
	return level.UnknownFields(object[1 : len(object)-1])
}

func notes(list [][2]string) (pairs []level.Pair) {
	for _, note := range list {
		pairs = append(pairs, level.Pair{Key: note[0], Value: note[1]})
	}
	return pairs
}

// pairs returns the entity's pairs in file order, with each shadowed value before the effective value of its key.
func (in *entityJSON) pairs() ([]level.Pair, error) {
	if in.Props.Kind != Object {
		return nil, errorAt(in.Props, `an entity needs "props": an object of its keys`)
	}
	earlier := map[string][]Value{}
	for _, key := range in.Shadowed.Items {
		earlier[key.Name] = key.Items
	}
	pairs := slices.Grow([]level.Pair(nil), len(in.Props.Items))
	for _, prop := range in.Props.Items {
		for _, value := range append(earlier[prop.Name], prop) {
			text, ok := value.Flat()
			if !ok || value.Kind == Null || value.Kind == Bool {
				return nil, errorAt(value, "the value of %s should be a string", diag.Quote(prop.Name))
			}
			if max(len(prop.Name), len(text)) > limit.MaxToken {
				return nil, errorAt(value, "%v", limit.ErrToken)
			}
			pairs = append(pairs, level.Pair{Key: prop.Name, Value: text})
		}
	}
	return reorder(pairs, in.KeyOrder), nil
}

// reorder puts pairs in the order of the listed keys, unless an edit has left that list out of date.
func reorder(pairs []level.Pair, keys []string) []level.Pair {
	if len(keys) != len(pairs) || len(keys) == 0 {
		return pairs
	}
	byKey := map[string][]level.Pair{}
	for _, pair := range pairs {
		byKey[pair.Key] = append(byKey[pair.Key], pair)
	}
	ordered := make([]level.Pair, len(keys))
	for i, key := range keys {
		if len(byKey[key]) == 0 {
			return pairs
		}
		ordered[i] = byKey[key][0]
		byKey[key] = byKey[key][1:]
	}
	return ordered
}

func (in *faceJSON) face() (level.Face, error) {
	f := level.Face{Texture: in.Texture, Extras: in.Extras, Unknown: unknownFields(in.Unknown)}
	if in.Points != nil {
		f.Points = *in.Points
	}
	switch {
	case len(in.Texture) > limit.MaxToken:
		return f, fmt.Errorf("has a bad texture: %w", limit.ErrToken)
	case in.Points == nil && (in.Plane == nil || in.Matrix == nil):
		return f, errors.New(`needs "points", or "plane" and "matrix"`)
	case in.Points == nil:
		f.Syntax = level.BrushDef3
		f.Equation = *in.Plane
		f.Axes = *in.Matrix
		return f, nil
	case in.Matrix != nil:
		f.Syntax = level.BrushDef
		f.Axes = *in.Matrix
		return f, nil
	case (in.U == nil) != (in.V == nil):
		return f, errors.New(`needs both "u" and "v", or neither`)
	case in.U != nil:
		f.Syntax = level.Valve
		f.Axes = [2]geom.Vec{*in.U, *in.V}
	case in.QuArK == 1:
		f.Syntax = level.QuArK1
	case in.QuArK == 2:
		f.Syntax = level.QuArK2
	}
	f.Offset = in.Offset
	f.Rotation = in.Rotation
	f.Scale = [2]float64{1, 1}
	if in.Scale != nil {
		f.Scale = *in.Scale
	}
	return f, nil
}

func (in *patchJSON) patch() (level.Patch, error) {
	p := level.Patch{
		Line: int(in.Line), Texture: in.Texture, Width: len(in.Points), Steps: in.Steps, Extras: in.Extras,
		Notes: notes(in.Notes), Unknown: unknownFields(in.Unknown),
	}
	for _, row := range in.Points {
		p.Height = len(in.Points[0])
		if len(row) != p.Height {
			return p, errors.New("has rows of points of different lengths")
		}
		p.Points = append(p.Points, row...)
	}
	if len(in.Texture) > limit.MaxToken {
		return p, fmt.Errorf("has a bad texture: %w", limit.ErrToken)
	}
	if max(p.Width, p.Height) > limit.MaxPatchSide {
		return p, fmt.Errorf("has more than the limit of %d points on a side", limit.MaxPatchSide)
	}
	if !level.IsPatchSize(p.Width) || !level.IsPatchSize(p.Height) {
		return p, errors.New(`needs "points": an odd number on each side, 3 or more`)
	}
	return p, nil
}
