package page

import (
	"encoding/binary"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// A pack is a row of sections. Each has its length in four bytes before it, and is
// padded to a multiple of four, so that the page can lay typed arrays over it.

// maxSectionOverhead is the bytes of a section's length, and of its longest padding.
const maxSectionOverhead = 4 + 3

func appendSection(pack, section []byte) []byte {
	pack = append(binary.LittleEndian.AppendUint32(pack, uint32(len(section))), section...)
	return append(pack, make([]byte, -len(section)&3)...)
}

func bytesOf[T float32 | uint32 | uint16](numbers []T) []byte {
	// Slices of these types always have a size.
	bytes, _ := binary.Append(nil, binary.LittleEndian, numbers)
	return bytes
}

// Marshal writes a value as the page reads it. A map's text need not be valid UTF-8.
func Marshal(value any) ([]byte, error) {
	return json.Marshal(value, jsontext.AllowInvalidUTF8(true), json.Deterministic(true))
}

// Pack returns the level with the light that it has so far: its header, vertices, polygons, patches, light and images.
func (l *Level) Pack() (pack []byte, err error) {
	text, err := Marshal(&l.header)
	sections := [][]byte{text, bytesOf(l.geometry.vertices), bytesOf(l.geometry.polygons), bytesOf(l.Light.encodeRects()), l.Light.encodeLight(l.Light.litRects())}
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
