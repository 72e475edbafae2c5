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
	"mappipe/internal/level"
)

// These structs hold the extra fields of a Source map's records. In any other game's records they stay unknown fields,
// so that a stream whose owner has used these names for something else still opens.

type sourceEntityJSON struct {
	Connections []connectionJSON `json:"connections"`
	File        Value            `json:"vmf_file"`
	sourcePartJSON
}

type sourcePartJSON struct {
	Hidden  bool           `json:"hidden"`
	VMF     Value          `json:"vmf"`
	Unknown jsontext.Value `json:",embed"`
}

type sourceFaceJSON struct {
	Displacement *displacementJSON `json:"displacement"`
	VMF          Value             `json:"vmf"`
	Unknown      jsontext.Value    `json:",embed"`
}

type connectionJSON struct {
	Output    string `json:"output"`
	Target    string `json:"target"`
	Input     string `json:"input"`
	Parameter Value  `json:"parameter"`
	Delay     Value  `json:"delay"`
	Times     Value  `json:"times"`
	Escaped   bool   `json:"esc"`
	Line      uint32 `json:"line"`
}

type displacementJSON struct {
	Power     float64  `json:"power"`
	Start     geom.Vec `json:"start"`
	Elevation float64  `json:"elevation"`
	Grids     Value    `json:"grids"`
	VMF       Value    `json:"vmf"`
}

// decodeUnknown decodes fields that were first kept as unknown fields.
func (d *Decoder) decodeUnknown(fields level.UnknownFields, into any) error {
	if err := d.unmarshal([]byte("{"+fields+"}"), into); err != nil {
		_, message := describeError(err)
		return errors.New(message)
	}
	return nil
}

// sourceEntity decodes an entity's Source fields. It returns the file's top-level blocks, if the record has them.
func (d *Decoder) sourceEntity(e *level.Entity) (file *level.Node, err error) {
	var in sourceEntityJSON
	if err := d.decodeUnknown(e.Unknown, &in); err != nil {
		return nil, err
	}
	for _, c := range in.Connections {
		e.Connections = append(e.Connections, c.connection())
	}
	e.Hidden = in.Hidden
	e.Unknown = unknownFields(in.Unknown)
	e.VMF, err = decodeVMFBlock(in.VMF)
	if err != nil {
		return nil, err
	}
	e.VMF = cmp.Or(e.VMF, &level.Node{IsBlock: true})
	for i := range e.Brushes {
		if err := d.sourceBrush(&e.Brushes[i]); err != nil {
			return nil, fmt.Errorf("brushes/%d: %w", i, err)
		}
	}
	return decodeVMFBlock(in.File)
}

func (in *connectionJSON) connection() level.Connection {
	text := func(v Value, absent string) string {
		if text, ok := v.Flat(); ok && v.Kind != Null {
			return text
		}
		return absent
	}
	return level.Connection{
		Output: in.Output, Target: in.Target, Input: in.Input, Parameter: text(in.Parameter, ""),
		Delay: text(in.Delay, "0"), Times: text(in.Times, "-1"), Escaped: in.Escaped, Line: int(in.Line),
	}
}

func (d *Decoder) sourceBrush(b *level.Brush) (err error) {
	var in sourcePartJSON
	if err := d.decodeUnknown(b.Unknown, &in); err != nil {
		return err
	}
	b.Hidden = in.Hidden
	b.Unknown = unknownFields(in.Unknown)
	b.VMF, err = decodeVMFBlock(in.VMF)
	for k := 0; k < len(b.Faces) && err == nil; k++ {
		err = d.sourceFace(&b.Faces[k])
	}
	return err
}

func (d *Decoder) sourceFace(f *level.Face) (err error) {
	var in sourceFaceJSON
	if err := d.decodeUnknown(f.Unknown, &in); err != nil {
		return err
	}
	f.Unknown = unknownFields(in.Unknown)
	f.VMF, err = decodeVMFBlock(in.VMF)
	if err == nil && in.Displacement != nil {
		f.Displacement, err = in.Displacement.displacement()
	}
	return err
}

func (in *displacementJSON) displacement() (d *level.Displacement, err error) {
	if !level.IsDisplacementPower(in.Power) {
		return nil, errors.New(`a displacement needs a "power" of 2, 3 or 4`)
	}
	if len(in.Grids.Items) > limit.MaxGrids {
		return nil, fmt.Errorf("a displacement has more than the limit of %d grids", limit.MaxGrids)
	}
	d = &level.Displacement{Power: int(in.Power), Start: in.Start, Elevation: in.Elevation}
	for _, rows := range in.Grids.Items {
		g := level.Grid{Name: rows.Name, Rows: make([][]float64, len(rows.Items))}
		numeric := in.Grids.Kind == Object
		for i, row := range rows.Items {
			isNotNumber := func(v Value) bool { return v.Kind != Number }
			numeric = numeric && len(row.Items) > 0 && !slices.ContainsFunc(row.Items, isNotNumber)
			for _, number := range row.Items {
				g.Rows[i] = append(g.Rows[i], number.Number())
			}
		}
		if !numeric || !d.Fits(g) {
			const message = "the grid %s of a displacement should be rows of numbers, as many as its power calls for"
			return nil, fmt.Errorf(message, diag.Quote(g.Name))
		}
		d.Grids = append(d.Grids, g)
	}
	d.VMF, err = decodeVMFBlock(in.VMF)
	return d, err
}

// decodeVMFBlock returns an unnamed block for a JSON list of pairs and blocks, or nil if there is no list.
func decodeVMFBlock(list Value) (*level.Node, error) {
	if list.Kind == Absent || list.Kind == Null {
		return nil, nil
	}
	errShape := errors.New(`"vmf" should be an array of [name, value] and [name, array]`)
	if list.Kind != Array {
		return nil, errShape
	}
	block := &level.Node{IsBlock: true}
	for _, item := range list.Items {
		if item.Kind != Array || len(item.Items) != 2 || item.Items[0].Kind != String {
			return nil, errShape
		}
		n := &level.Node{Value: item.Items[1].Text}
		if content := item.Items[1]; content.Kind != String && content.Kind != Number {
			var err error
			n, err = decodeVMFBlock(content)
			if n == nil {
				return nil, cmp.Or(err, errShape)
			}
		}
		n.Name = item.Items[0].Text
		block.Items = append(block.Items, *n)
	}
	return block, nil
}
