package asset

import (
	"encoding/binary"
	"math"

	"mappipe/internal/base/geom"
)

// This file reads little-endian numbers and records.

// cursor reads through a file. Past its end it gives zeros, and remembers that.
type cursor struct {
	data    []byte
	isShort bool
}

// take returns so many records of some size, or nil.
func (c *cursor) take(count, size int) []byte {
	if count < 0 || size < 0 || size > 0 && count > len(c.data)/size {
		c.data = nil
		c.isShort = true
		return nil
	}
	taken := c.data[:count*size]
	c.data = c.data[count*size:]
	return taken
}

func (c *cursor) whole() int {
	if data := c.take(1, 4); data != nil {
		return int32At(data, 0)
	}
	return 0
}

func int32At(data []byte, at int) int { return int(int32(uint32At(data, at))) }

func floatAt(data []byte, at int) float64 {
	return float64(math.Float32frombits(binary.LittleEndian.Uint32(data[at:])))
}

func vectorAt(data []byte, at int) geom.Vec {
	return geom.Vec{floatAt(data, at), floatAt(data, at+4), floatAt(data, at+8)}
}

// record returns one of a lump's, or nil.
func record(lump []byte, index, size int) []byte {
	if index < 0 || index >= len(lump)/size {
		return nil
	}
	return lump[index*size:][:size]
}

func uint16At(data []byte, at int) int { return int(binary.LittleEndian.Uint16(data[at:])) }

func uint32At(data []byte, at int) int64 { return int64(binary.LittleEndian.Uint32(data[at:])) }
