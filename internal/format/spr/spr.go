// Package spr reads Quake's sprites. The bytes of an SPR file go in, and its box comes out. A broken file gives an
// error, whose text completes a sentence that starts with the file's name.
package spr

import (
	"errors"

	"mappipe/internal/base/geom"
	"mappipe/internal/format/binfile"
	"mappipe/internal/format/model"
)

const headerSize = 36

// Box returns the box that the engine gives a sprite: that of its largest frame, turned every way about the vertical.
func Box(data []byte) (geom.Box, error) {
	if len(data) < headerSize || string(data[:4]) != "IDSP" {
		return geom.Box{}, errors.New("is not one of Quake's sprites")
	}
	halfWidth, halfHeight := float64(binfile.Uint32(data, 16)/2), float64(binfile.Uint32(data, 20)/2)
	corner := geom.Vec{halfWidth, halfWidth, halfHeight}
	if !model.InRange(corner) {
		return geom.Box{}, model.ErrOutOfRange
	}
	return geom.Box{Min: corner.Mul(-1), Max: corner}, nil
}
