package stream

import (
	"errors"
	"fmt"
	"io"
	"reflect"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"mappipe/internal/diag"
	"mappipe/internal/level"
)

// Version is the newest version of the records that can be read. A record
// without a "version" field is version 1.
const Version = 1

const entityType = "entity"

// decoded is a record, with what it says about its map.
type decoded struct {
	Record
	File       string
	HasID      bool
	Game       level.Game
	MapVersion float64
	Latin1     bool
	VMF        *level.Node
}

// fault is something wrong at an offset in a record.
type fault struct {
	offset  int
	message string
}

func (f *fault) Error() string { return f.message }

func faultAt(v Value, format string, args ...any) error {
	return &fault{v.offset, fmt.Sprintf(format, args...)}
}

func decodeRecord(text []byte) (decoded, error) {
	if trimBlanks(text)[0] != '{' {
		return decoded{}, &fault{0, "expected a record: one JSON object on each line"}
	}
	var head struct {
		Type    Value          `json:"type"`
		File    string         `json:"file"`
		Version Value          `json:"version"`
		Props   jsontext.Value `json:"props"`
	}
	if err := json.Unmarshal(text, &head); err != nil {
		return decoded{}, err
	}
	if version := head.Version; version.Kind == Number && version.Number() > Version {
		return decoded{}, faultAt(version, "this record is version %s, which needs a newer mappipe", version.Text)
	}
	read := decoded{Record: Record{Type: head.Type.Text}, File: head.File}
	if read.Type == entityType || read.Type == "" && head.Props != nil {
		read.Type = entityType
		return read, read.decodeEntity(text)
	}
	return read, json.Unmarshal(text, &read.Fields)
}

// describeFault puts an error from decodeRecord into words for people.
func describeFault(err error) (offset int, message string) {
	if f, ok := errors.AsType[*fault](err); ok {
		return f.offset, f.message
	}
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		switch {
		case errors.Is(err, io.ErrUnexpectedEOF):
			message = "this record stops short"
		case errors.Is(err, jsontext.ErrDuplicateName):
			message = "the name " + diag.Quote(syntax.JSONPointer.LastToken()) + " stands twice in one object"
		default:
			message = fmt.Sprintf("this is not valid JSON: %v", syntax.Err)
		}
		return int(syntax.ByteOffset), message
	}
	if meaning, ok := errors.AsType[*json.SemanticError](err); ok {
		field := strings.TrimPrefix(string(meaning.JSONPointer), "/")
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
	case reflect.Int, reflect.Uint32:
		return "a whole number, 0 or more"
	case reflect.Array:
		return fmt.Sprintf("an array of %d items", t.Len())
	case reflect.Slice:
		return "an array"
	default:
		return "an object"
	}
}
