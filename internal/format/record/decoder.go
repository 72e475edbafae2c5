package record

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"mappipe/internal/base/diag"
	"mappipe/internal/format/limit"
	"mappipe/internal/format/mapfile"
	"mappipe/internal/level"
)

// newestVersion is the highest version of record that can be read. A record without a "version" field is version 1.
const newestVersion = 1

// maxQuotedLength is the most bytes of a record's text that a message quotes.
const maxQuotedLength = 100

// Decoded is a record, with what it says about its map.
type Decoded struct {
	Record
	File       string
	HasID      bool
	Game       level.Game
	MapVersion float64
	Latin1     bool
	VMF        *level.Node
	Closing    string // the text after the map's last entity
	// Compiled has the file and the checksum of the compiled level that the entity is from, or is nil.
	Compiled *level.Compiled

	innerComments []mapfile.InnerComment // kept here until the entity has its brushes
}

// recordError is an error at an offset in a record.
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

func errorAt(v Value, format string, args ...any) error {
	return &recordError{offset: int(v.Offset), message: fmt.Sprintf(format, args...)}
}

// Decoder reads records, and refuses a record as soon as it passes a limit.
type Decoder struct {
	options json.Options
	values  valueReader
	counts  limit.Counter // the objects in the text that is being unmarshalled
}

// NewDecoder returns a Decoder, which can read any number of records.
func NewDecoder() *Decoder {
	d := &Decoder{}
	d.values.check = func(dec *jsontext.Decoder) error { return d.count(dec, limit.Values) }
	d.options = json.WithUnmarshalers(json.UnmarshalFromFunc(d.readAny))
	return d
}

func (d *Decoder) unmarshal(text []byte, into any) error {
	d.counts = limit.Counter{}
	return json.Unmarshal(text, into, d.options)
}

// readAny is called before each value is unmarshalled. It checks the limits, and leaves most types to the library.
func (d *Decoder) readAny(dec *jsontext.Decoder, into any) error {
	var err error
	switch into := into.(type) {
	case *Value:
		return d.values.read(dec, into)
	case *uint32:
		return readInteger(dec, into)
	case *int:
		return readInteger(dec, into)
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
func (d *Decoder) count(dec *jsontext.Decoder, kind limit.Kind) error {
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

// Decode reads one record, whose text begins on the given line of a file. An error is a [*diag.Error].
func (d *Decoder) Decode(file string, line int, text []byte) (Decoded, error) {
	read, err := d.decode(text)
	if err != nil {
		return Decoded{}, locateError(err, file, line, text)
	}
	if read.Entity != nil {
		mapfile.SetInnerComments(read.Entity, read.innerComments)
	}
	return read, nil
}

func (d *Decoder) decode(text []byte) (Decoded, error) {
	first := slices.IndexFunc(text, func(c byte) bool { return c > ' ' })
	if first < 0 || text[first] != '{' {
		return Decoded{}, &recordError{message: "expected a record: one JSON object on each line"}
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

func (d *Decoder) decodeWhole(text []byte) (Decoded, error) {
	// A record that looks like an entity is tried as an entity first, which saves reading it twice.
	if bytes.Contains(text, []byte(`"props"`)) {
		if read, err := d.entity(text); err == nil || isLimitError(err) {
			return read, err
		}
	}
	var fields Value
	if err := d.unmarshal(text, &fields); err != nil {
		return Decoded{}, err
	}
	kind, file := fields.Get("type").Text, fields.Get("file")
	if file.Kind != String && file.Kind != Null && file.Kind != Absent {
		return Decoded{}, errorAt(file, "file should be a string")
	}
	if err := checkVersion(fields.Get("version")); err != nil {
		return Decoded{}, err
	}
	if isEntity(kind, fields.Get("props")) {
		return d.entity(text)
	}
	read := Decoded{Record: Record{Type: kind, Fields: fields}}
	if file.Kind == String {
		read.File = file.Text
	}
	return read, nil
}

func isEntity(kind string, props Value) bool {
	return kind == entityType || kind == "" && props.Kind != Absent
}

func checkVersion(version Value) error {
	if version.Kind == Number && version.Number() > newestVersion {
		const message = "this record is version %s, which needs a newer mappipe"
		return errorAt(version, message, diag.Shorten(version.Text, maxQuotedLength))
	}
	return nil
}

// maxDepth is how deep the library lets arrays and objects nest. Its error for that can be told only by its text.
const maxDepth = 10000

// describeError returns the offset of a decoding error in its record, and a message for the user.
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
	if semantic, ok := errors.AsType[*json.SemanticError](err); ok {
		field := diag.Shorten(strings.TrimPrefix(string(semantic.JSONPointer), "/"), maxQuotedLength)
		if errors.Is(err, errNotInteger) {
			return int(semantic.ByteOffset), fmt.Sprintf("%s %v", field, errNotInteger)
		}
		return int(semantic.ByteOffset), fmt.Sprintf("%s should be %s", field, describeType(semantic.GoType))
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

// locateError adds the file position to an error in a record, whose text begins on the given line.
func locateError(err error, file string, line int, text []byte) error {
	offset, message := describeError(err)
	// The record may be huge, and a message quotes only the text near the offset.
	const maxContext = 4096
	text = text[:min(len(text), offset+maxContext)]
	located := diag.At(file, string(text), offset, "%s", message)
	located.Line += line - 1
	return located
}
