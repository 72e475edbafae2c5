package stream

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"reflect"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"mappipe/internal/base/diag"
	"mappipe/internal/format/mapfile"
	"mappipe/internal/format/record"
	"mappipe/internal/level"
)

// newestVersion is that of the records that can be read. A record
// without a "version" field is version 1.
const newestVersion = 1

// decoded is a record, with what it says about its map.
type decoded struct {
	record.Record
	File       string
	HasID      bool
	Game       level.Game
	MapVersion float64
	Latin1     bool
	VMF        *level.Node
	Closing    string // the text after the map's last entity

	innerComments []mapfile.InnerComment // until the entity has its brushes
}

// recordError is something wrong at an offset in a record.
type recordError struct {
	offset  int
	message string
}

func (f *recordError) Error() string { return f.message }

func errorAt(v record.Value, format string, args ...any) error {
	return &recordError{int(v.Offset), fmt.Sprintf(format, args...)}
}

// decoder reads records, and counts what they take against a budget.
type decoder struct {
	budget  *level.Budget
	options json.Options
	values  record.ValueReader
}

func newDecoder(budget *level.Budget) *decoder {
	d := &decoder{budget: budget}
	d.values.Spend = d.spend
	d.options = json.WithUnmarshalers(json.UnmarshalFromFunc(d.readAny))
	return d
}

// readAny is told of each thing before it is read, and leaves most of them to the library.
func (d *decoder) readAny(dec *jsontext.Decoder, into any) error {
	// A part is held twice, as it is read and as it is in the model.
	cost := level.NumberCost
	switch into := into.(type) {
	case *record.Value:
		return d.values.Read(dec, into)
	case *uint32:
		return record.ReadInteger(dec, into)
	case *int:
		return record.ReadInteger(dec, into)
	case *faceJSON:
		cost = 3 * level.FaceCost
	case *brushJSON, *patchJSON, *connectionJSON, *mapfile.InnerComment:
		cost = 2 * level.PatchCost
	case *string, *[2]string, *[5]float64, *[][5]float64:
		cost = record.ValueCost
	}
	if err := d.spend(int(dec.InputOffset()), cost); err != nil {
		return err
	}
	return errors.ErrUnsupported
}

func (d *decoder) spend(offset, cost int) error {
	if !d.budget.Spend(cost) {
		return &recordError{offset, "by here the stream " + d.budget.Refusal()}
	}
	return nil
}

func (d *decoder) decode(text []byte) (decoded, error) {
	if trimBlanks(text)[0] != '{' {
		return decoded{}, &recordError{0, "expected a record: one JSON object on each line"}
	}
	if err := d.spend(0, level.EntityCost+level.TextCost*len(text)); err != nil {
		return decoded{}, err
	}
	before := *d.budget
	if brushes, rest, ok := cutBrushes(text, d.budget); ok {
		if read, err := d.decodeWhole(rest); err == nil && read.Entity != nil {
			read.Entity.Brushes = brushes
			for i := range read.Entity.Patches {
				read.Entity.Patches[i].After = len(brushes)
			}
			return read, nil
		}
	} else if err := d.spend(0, 0); err != nil {
		return decoded{}, err
	}
	*d.budget = before
	return d.decodeWhole(text)
}

func (d *decoder) decodeWhole(text []byte) (decoded, error) {
	// The library makes copies of its own.
	if err := d.spend(0, level.TextCost*len(text)); err != nil {
		return decoded{}, err
	}
	defer d.budget.Spend(-level.TextCost * len(text))
	before := *d.budget
	// What looks like an entity need not be read a first time to find out.
	if bytes.Contains(text, []byte(`"props"`)) {
		if read, err := d.entity(text); err == nil {
			return read, nil
		}
		*d.budget = before
	}
	var fields record.Value
	if err := json.Unmarshal(text, &fields, d.options); err != nil {
		return decoded{}, err
	}
	kind, file := fields.Get("type").Text, fields.Get("file")
	if file.Kind != record.String && file.Kind != record.Null && file.Kind != record.Absent {
		return decoded{}, errorAt(file, "file should be a string")
	}
	if err := checkVersion(fields.Get("version")); err != nil {
		return decoded{}, err
	}
	if isEntity(kind, fields.Get("props")) {
		*d.budget = before
		return d.entity(text)
	}
	read := decoded{Record: record.Record{Type: kind, Fields: fields}}
	if file.Kind == record.String {
		read.File = file.Text
	}
	return read, nil
}

func isEntity(kind string, props record.Value) bool {
	return kind == record.EntityType || kind == "" && props.Kind != record.Absent
}

func checkVersion(version record.Value) error {
	if version.Kind == record.Number && version.Number() > newestVersion {
		return errorAt(version, "this record is version %s, which needs a newer mappipe", diag.Shorten(version.Text, maxQuotedLength))
	}
	return nil
}

// maxDepth is how deep the library lets arrays and objects nest. Only its words tell that error from others.
const maxDepth = 10000

// describeError puts an error from decoding a record into words for people.
func describeError(err error) (offset int, message string) {
	if f, ok := errors.AsType[*recordError](err); ok {
		return f.offset, f.message
	}
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		switch {
		case errors.Is(err, io.ErrUnexpectedEOF):
			message = "this record stops short"
		case errors.Is(err, jsontext.ErrDuplicateName):
			message = "the name " + diag.Quote(syntax.JSONPointer.LastToken()) + " stands twice in one object"
		case strings.Contains(syntax.Err.Error(), "max depth"):
			message = fmt.Sprintf("this record is nested more than the limit of %d deep", maxDepth)
		default:
			message = "this is not valid JSON: " + diag.Shorten(syntax.Err.Error(), maxQuotedLength)
		}
		return int(syntax.ByteOffset), message
	}
	if meaning, ok := errors.AsType[*json.SemanticError](err); ok {
		field := diag.Shorten(strings.TrimPrefix(string(meaning.JSONPointer), "/"), maxQuotedLength)
		if errors.Is(err, record.ErrNotInteger) {
			return int(meaning.ByteOffset), fmt.Sprintf("%s %v", field, record.ErrNotInteger)
		}
		return int(meaning.ByteOffset), fmt.Sprintf("%s should be %s", field, describeType(meaning.GoType))
	}
	return 0, err.Error()
}

func describeType(t reflect.Type) string {
	if t == nil {
		return "another kind of value"
	}
	switch t.Kind() {
	case reflect.String:
		return "a string"
	case reflect.Float64:
		return "a finite number"
	case reflect.Array:
		return fmt.Sprintf("an array of %d items", t.Len())
	case reflect.Slice:
		return "an array"
	default:
		return "an object"
	}
}
