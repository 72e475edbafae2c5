// Package record holds the records that pass between the tools, and writes them as JSON lines.
package record

import (
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"mappipe/internal/level"
)

// Record is one line of a stream, or one entity of a .map file.
type Record struct {
	Type   string
	Entity *level.Entity // nil in records of other types
	Fields Value         // of records of other types
	Text   []byte        // the line as it was read; nil if it came from a .map, or lacked its place
}

// EntityRecord returns the record of an entity.
func EntityRecord(e *level.Entity) Record { return Record{Type: entityType, Entity: e} }

// Decode fills in the struct of a record that is no entity, and reports whether its fields have the right types.
func (r Record) Decode(into any) bool {
	return json.Unmarshal(r.Text, into, jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true),
		json.WithUnmarshalers(json.UnmarshalFromFunc(readInteger[int]))) == nil
}

// Document is a map, or a stretch of one, with the records that it came from.
type Document struct {
	Map     *level.Map
	Records []Record
}

// DocumentOf returns a map with a record for each of its entities.
func DocumentOf(m *level.Map) *Document {
	doc := &Document{Map: m, Records: make([]Record, len(m.Entities))}
	for i, e := range m.Entities {
		doc.Records[i] = EntityRecord(e)
	}
	return doc
}

// entityType is the type of an entity record.
const entityType = "entity"

// ID returns the id of the entity that a record of another type is about. For
// a link that is the sender.
func (r Record) ID() Value {
	if r.Type == "link" {
		return r.Fields.Get("from")
	}
	return r.Fields.Get("id")
}
