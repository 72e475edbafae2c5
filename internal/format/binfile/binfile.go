// Package binfile reads the little-endian numbers, records and directories that id's binary formats are made of.
//
// Offsets and sizes come from files that may be broken, so [Read], [ReadDirectory], [Record] and [Cursor] check them
// against the data that is really there before they allocate or slice anything. The functions that decode one number
// do not check, and are for records whose size is known.
//
// An error's text completes a sentence that starts with the file's name, as in "a.wad: is cut short".
package binfile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"

	"mappipe/internal/base/geom"
	"mappipe/internal/level"
)

const (
	// MaxSize is the maximum number of bytes that are read into memory at once.
	MaxSize = 128 << 20
	// MaxEntries is the maximum number of files in a PAK or a WAD, or in a folder with its subfolders and archives.
	MaxEntries = 1 << 19
)

// The errors for a file that is shorter than it claims to be, or that exceeds a limit.
var (
	ErrTruncated      = errors.New("is cut short")
	ErrTooLarge       = fmt.Errorf("is larger than the limit of %d MiB", MaxSize>>20)
	ErrTooManyEntries = fmt.Errorf("has more than the limit of %d entries", MaxEntries)
)

// InBounds reports whether a range of bytes lies within a file's content.
func InBounds(content *io.SectionReader, offset, size int64) bool {
	return offset >= 0 && size >= 0 && offset+size <= content.Size()
}

// Read returns a range of bytes. It allocates nothing if the range is out of bounds or too large.
func Read(content *io.SectionReader, offset, size int64) ([]byte, error) {
	switch {
	case !InBounds(content, offset, size):
		return nil, ErrTruncated
	case size > MaxSize:
		return nil, ErrTooLarge
	}
	data := make([]byte, size)
	if n, err := content.ReadAt(data, offset); n < len(data) {
		return nil, err
	}
	return data, nil
}

// ReadDirectory returns the entries of a PAK's or a WAD's directory.
func ReadDirectory(content *io.SectionReader, offset, count int64, entrySize int) ([][]byte, error) {
	if !InBounds(content, offset, count*int64(entrySize)) {
		return nil, errors.New("is cut short: its directory lies beyond its end")
	}
	if count > MaxEntries {
		return nil, ErrTooManyEntries
	}
	data, err := Read(content, offset, count*int64(entrySize))
	return slices.Collect(slices.Chunk(data, entrySize)), err
}

// Record returns one of the fixed-size records in a lump, or nil if the index is out of range.
func Record(lump []byte, index, size int) []byte {
	if index < 0 || index >= len(lump)/size {
		return nil
	}
	return lump[index*size:][:size]
}

// Uint16 decodes the unsigned 16-bit integer at an offset.
func Uint16(data []byte, offset int) int { return int(binary.LittleEndian.Uint16(data[offset:])) }

// Uint32 decodes the unsigned 32-bit integer at an offset.
func Uint32(data []byte, offset int) int64 { return int64(binary.LittleEndian.Uint32(data[offset:])) }

// Int32 decodes the signed 32-bit integer at an offset.
func Int32(data []byte, offset int) int { return int(int32(Uint32(data, offset))) }

// Float32 decodes the 32-bit float at an offset.
func Float32(data []byte, offset int) float64 {
	return float64(math.Float32frombits(binary.LittleEndian.Uint32(data[offset:])))
}

// Vector decodes the three 32-bit floats at an offset.
func Vector(data []byte, offset int) geom.Vec {
	return geom.Vec{Float32(data, offset), Float32(data, offset+4), Float32(data, offset+8)}
}

// CString decodes a fixed-size field of text, which ends at its first zero byte. Garbage may follow that byte.
func CString(field []byte) string {
	name, _, _ := bytes.Cut(field, []byte{0})
	return DecodeText(string(name))
}

// DecodeText decodes text by the rule for maps: as UTF-8 if it is valid UTF-8, and otherwise as Latin-1.
func DecodeText(text string) string { return new(level.Map).Decode(text) }
