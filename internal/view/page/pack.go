package page

import (
	"encoding/binary"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// A pack is a sequence of sections. Each section has its length in four bytes before it, and is padded to a multiple
// of four bytes, so that the page can lay typed arrays over the section.

// maxSectionOverhead is the most bytes that a section's length and padding take.
const maxSectionOverhead = 4 + 3

func appendSection(pack, section []byte) []byte {
	pack = append(binary.LittleEndian.AppendUint32(pack, uint32(len(section))), section...)
	return append(pack, make([]byte, -len(section)&3)...)
}

func bytesOf[T float32 | uint32 | uint16](numbers []T) []byte {
	// Append cannot fail, since these types have a fixed size.
	bytes, _ := binary.Append(nil, binary.LittleEndian, numbers)
	return bytes
}

// Marshal encodes a value as JSON for the page. It accepts invalid UTF-8, which a map's text may contain.
func Marshal(value any) ([]byte, error) {
	return json.Marshal(value, jsontext.AllowInvalidUTF8(true), json.Deterministic(true))
}

// Pack encodes the level, with as much light as has been baked. The sections are the header, the vertices, the
// polygons, the lightmap rects, the light, and then one for each image.
func (l *Level) Pack() (pack []byte, err error) {
	text, err := Marshal(&l.header)
	sections := [][]byte{
		text,
		bytesOf(l.geometry.vertices),
		bytesOf(l.geometry.polygons),
		bytesOf(l.Light.encodeRects()),
		l.Light.encodeLight(l.Light.litRects()),
	}
	sections = append(sections, l.textures.files...)
	size := 0
	for _, section := range sections {
		size += len(section) + maxSectionOverhead
	}
	pack = make([]byte, 0, size)
	for _, section := range sections {
		pack = appendSection(pack, section)
	}
	return pack, err
}
