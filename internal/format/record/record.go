// Package record defines the records that pass between the tools, and converts them to and from JSON lines.
//
// An [Encoder] writes entities, events, findings and the other record types, one on each line. A [Decoder] reads one
// line back: an entity record becomes a [level.Entity], and any other record a generic [Value]. Each record stands
// alone, and fields that mappipe does not know are kept. Package stream groups the records into maps.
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
	Fields Value         // the content of a record that is not an entity
	Text   []byte        // the line as it was read; nil for an entity from a map file, or that lacked its file or id
}

// EntityRecord returns the record of an entity.
func EntityRecord(e *level.Entity) Record { return Record{Type: entityType, Entity: e} }

// Decode unmarshals a record that is not an entity into a struct, and reports whether its fields have the right types.
func (r Record) Decode(into any) bool {
	return json.Unmarshal(r.Text, into, jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true),
		json.WithUnmarshalers(json.UnmarshalFromFunc(readInteger[int]))) == nil
}

// Document is a map, or a part of a map, with the records that it came from.
type Document struct {
	Map     *level.Map
	Records []Record
	// Unexpanded is the map that the records belong to, if Map has had other maps put into it.
	Unexpanded *level.Map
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

// ID returns the id of the entity that a non-entity record is about. For a link, that entity is the sender.
func (r Record) ID() Value {
	if r.Type == "link" {
		return r.Fields.Get("from")
	}
	return r.Fields.Get("id")
}
