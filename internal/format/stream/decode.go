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
	"mappipe/internal/format/limit"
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
	isLimit bool // the record is past a limit, so reading it in another way cannot help
}

func isLimitError(err error) bool {
	recordErr, ok := errors.AsType[*recordError](err)
	return ok && recordErr.isLimit
}

func (f *recordError) Error() string { return f.message }

func errorAt(v record.Value, format string, args ...any) error {
	return &recordError{offset: int(v.Offset), message: fmt.Sprintf(format, args...)}
}

// decoder reads records, and refuses a record as soon as it passes a limit.
type decoder struct {
	options json.Options
	values  record.ValueReader
	counts  limit.Counter // of the text that is being unmarshalled
}

func newDecoder() *decoder {
	d := &decoder{}
	d.values.Check = func(dec *jsontext.Decoder) error { return d.count(dec, limit.Values) }
	d.options = json.WithUnmarshalers(json.UnmarshalFromFunc(d.readAny))
	return d
}

func (d *decoder) unmarshal(text []byte, into any) error {
	d.counts = limit.Counter{}
	return json.Unmarshal(text, into, d.options)
}

// readAny is called before each value is unmarshalled. It checks the limits, and leaves most types to the library.
func (d *decoder) readAny(dec *jsontext.Decoder, into any) error {
	var err error
	switch into := into.(type) {
	case *record.Value:
		return d.values.Read(dec, into)
	case *uint32:
		return record.ReadInteger(dec, into)
	case *int:
		return record.ReadInteger(dec, into)
	case **faceJSON:
		err = d.count(dec, limit.Faces)
	case *[2]string:
		err = d.count(dec, limit.Keys)
	default:
		err = checkItems(dec)
	}
	if err != nil {
		return err
	}
	return errors.ErrUnsupported
}

// count adds the next value as an object of a kind, and returns an error if that passes a limit.
func (d *decoder) count(dec *jsontext.Decoder, kind limit.Kind) error {
	if err := d.counts.Add(kind, 1); err != nil {
		return limitError(dec, "the record", err)
	}
	return checkItems(dec)
}

// checkItems returns an error if the array or object that is being read has no room for the next value.
func checkItems(dec *jsontext.Decoder) error {
	kind, length := dec.StackIndex(dec.StackDepth())
	if kind == jsontext.KindBeginObject {
		length /= 2 // names count as well as values
	}
	if length >= limit.MaxItems {
		return limitError(dec, "an array or object", limit.ErrItems)
	}
	return nil
}

func limitError(dec *jsontext.Decoder, subject string, err error) error {
	message := fmt.Sprintf("by here %s has %v", subject, err)
	return &recordError{offset: int(dec.InputOffset()), message: message, isLimit: true}
}

func (d *decoder) decode(text []byte) (decoded, error) {
	if trimBlanks(text)[0] != '{' {
		return decoded{}, &recordError{message: "expected a record: one JSON object on each line"}
	}
	if brushes, rest, ok := cutBrushes(text); ok {
		if read, err := d.decodeWhole(rest); err == nil && read.Entity != nil {
			read.Entity.Brushes = brushes
			for i := range read.Entity.Patches {
				read.Entity.Patches[i].After = len(brushes)
			}
			return read, nil
		}
	}
	return d.decodeWhole(text)
}

func (d *decoder) decodeWhole(text []byte) (decoded, error) {
	// A record that looks like an entity is tried as an entity first, which saves reading it twice.
	if bytes.Contains(text, []byte(`"props"`)) {
		if read, err := d.entity(text); err == nil || isLimitError(err) {
			return read, err
		}
	}
	var fields record.Value
	if err := d.unmarshal(text, &fields); err != nil {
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
