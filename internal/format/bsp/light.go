package bsp

import (
	"errors"
	"fmt"
	"io"
	"math"

	"mappipe/internal/base/diag"
	"mappipe/internal/format/binfile"
	"mappipe/internal/level"
)

// This file finds each face's lightmaps.

// The first bytes of a .lit file with three bytes to a sample, and of one with four in high range.
const litHeader, highRangeLitHeader = "QLIT\x01\x00\x00\x00", "QLIT\x01\x00\x01\x00"

// TakesLit reports whether the level's game reads .lit files.
func (f *File) TakesLit() bool { return !f.isHalfLife }

// MaxLitSize returns the most bytes that the level's .lit file can have.
func (f *File) MaxLitSize() int64 { return int64(len(litHeader)) + 4*int64(len(f.lumps[lumpLight])) }

// ErrStaleLit is the error for a .lit file of the wrong size.
var ErrStaleLit = errors.New("is of another compile, since its size does not fit the level's light")

// CheckLit returns an error unless a .lit file holds the colours of the level's light.
func (f *File) CheckLit(lit *io.SectionReader) error {
	header, _ := binfile.Read(lit, 0, int64(len(litHeader)))
	sampleSize := map[string]int64{litHeader: 3, highRangeLitHeader: 4}[string(header)]
	if sampleSize == 0 {
		return errors.New("is not a .lit file of a known version")
	}
	if want := int64(len(header)) + sampleSize*int64(len(f.lumps[lumpLight])); lit.Size() != want {
		return fmt.Errorf("%w: it has %d bytes for %d", ErrStaleLit, lit.Size(), want)
	}
	return nil
}

// lightData is the light of a whole level.
type lightData struct {
	samples []byte
	// channels is the size of a sample, and offsetUnit what a face's offset counts in, in bytes.
	channels, offsetUnit int

	// These lumps, which may be nil, have a record for each face. They replace the size and the offset of its lightmap.
	decoupled, shifts, offsets []byte
	// styles replaces the styles of each face with stylesPerFace numbers of styleSize bytes.
	styles                   []byte
	stylesPerFace, styleSize int
}

const decoupledSize = 40

// lightOf picks the best of the level's forms of light.
func (f *File) lightOf(lit []byte) *lightData {
	d := &lightData{channels: 3, offsetUnit: 3}
	grey := f.lumps[lumpLight]
	// fits tells whether a BSPX lump of colours is of the same compile as the grey light, if there is any.
	fits := func(colours []byte, size int) bool {
		return len(colours) > 0 && (len(grey) == 0 || len(colours) == size*len(grey))
	}
	colours, highRange := f.extras["RGBLIGHTING"], f.extras["LIGHTING_E5BGR9"]
	switch {
	case f.isHalfLife:
		d.samples = grey
		d.offsetUnit = 1
	case len(lit) > len(litHeader) && string(lit[:len(litHeader)]) == litHeader:
		d.samples = lit[len(litHeader):]
	case len(lit) > len(litHeader):
		d.samples = fromHighRange(lit[len(litHeader):])
	case fits(colours, 3):
		d.samples = colours
	case fits(highRange, 4):
		d.samples = fromHighRange(highRange)
	default:
		d.samples = grey
		d.channels = 1
		d.offsetUnit = 1
	}
	f.addFaceLumps(d)
	return d
}

// CheckLight returns an error if the lightmap of some face begins past the end of the light. Such faces are black.
func (f *File) CheckLight() error {
	count := 0
	for i := range f.count(lumpFaces) {
		if size := len(f.lumps[lumpLight]); size > 0 && f.face(i).lightOffset >= size {
			count++
		}
	}
	if count > 0 {
		return fmt.Errorf("the light of %s lies past the end of its lump, and counts as black",
			diag.Count(count, "face", "faces"))
	}
	return nil
}

// hasPlainLight reports whether some face has a lightmap without the help of a BSPX lump.
func (f *File) hasPlainLight() bool {
	for i := range f.count(lumpFaces) {
		if offset := f.face(i).lightOffset; offset >= 0 && offset < len(f.lumps[lumpLight]) {
			return true
		}
	}
	return false
}

// addFaceLumps adds the BSPX lumps that say where each face's light is.
func (f *File) addFaceLumps(d *lightData) {
	faces := f.count(lumpFaces)
	perFace := func(name string, size int) []byte {
		if lump := f.extras[name]; len(lump) == size*faces {
			return lump
		}
		return nil
	}
	d.decoupled = perFace("DECOUPLED_LM", decoupledSize)
	d.shifts = perFace("LMSHIFT", 1)
	if d.shifts != nil {
		d.offsets = perFace("LMOFFSET", 4)
	}
	for i, name := range []string{"LMSTYLE", "LMSTYLE16"} {
		lump, size := f.extras[name], i+1
		if faces > 0 && len(lump) > 0 && len(lump)%(size*faces) == 0 {
			d.styles = lump
			d.styleSize = size
			d.stylesPerFace = len(lump) / (size * faces)
		}
	}
}

// fromHighRange turns samples with nine bits to a channel and a shared exponent into bytes. A value of 1 leaves a
// texture as it is, as a byte of 128 does.
func fromHighRange(packed []byte) []byte {
	const bits, exponentBias, neutral = 9, 15, 128
	samples := make([]byte, 0, len(packed)/4*3)
	for i := range len(packed) / 4 {
		word := binfile.Uint32(packed, 4*i)
		scale := math.Ldexp(neutral, int(word>>(3*bits))-exponentBias-bits)
		for channel := range 3 {
			samples = append(samples, byte(min(float64(word>>(bits*channel)&(1<<bits-1))*scale+0.5, math.MaxUint8)))
		}
	}
	return samples
}

// lightmapOf returns a face's lightmap. The face is black if its maps are not all in the level's light.
func (d *lightData) lightmapOf(face *level.ModelFace, record *faceRecord, isSpecial bool) level.Lightmap {
	// maxSide bounds the samples along a side, far above what engines take.
	const maxSide = 1 << 12
	if isSpecial || len(d.samples) == 0 {
		return level.Lightmap{IsFullbright: true}
	}
	light, offset := d.gridOf(face, record)
	light.Styles = d.stylesOf(face.Index, record)
	light.Channels = d.channels
	size := int64(len(light.Styles)) * int64(light.Width) * int64(light.Height) * int64(d.channels)
	start := int64(offset) * int64(d.offsetUnit)
	if offset < 0 || size == 0 || max(light.Width, light.Height) > maxSide || start+size > int64(len(d.samples)) {
		return level.Lightmap{}
	}
	light.Samples = d.samples[start : start+size : start+size]
	return light
}

// gridOf returns the size and the projection of a face's lightmap, and the offset of its samples.
func (d *lightData) gridOf(face *level.ModelFace, record *faceRecord) (grid level.Lightmap, offset int) {
	const usualSpacing, maxShift = 16, 15
	if d.decoupled != nil {
		entry := binfile.Record(d.decoupled, face.Index, decoupledSize)
		grid.Width = binfile.Uint16(entry, 0)
		grid.Height = binfile.Uint16(entry, 2)
		grid.Projection = readProjection(entry[8:])
		return grid, binfile.Int32(entry, 4)
	}
	spacing := float64(usualSpacing)
	offset = record.lightOffset
	if d.shifts != nil {
		spacing = math.Ldexp(1, int(min(d.shifts[face.Index], maxShift)))
	}
	if d.offsets != nil {
		offset = binfile.Int32(d.offsets, 4*face.Index)
	}
	var sides [2]int
	for k, axis := range face.Axes {
		first, last := face.LuxelRange(k, spacing)
		sides[k] = int(min(last-first+1, math.MaxUint16))
		grid.Projection.Axes[k] = axis.Mul(1 / spacing)
		grid.Projection.Offset[k] = face.Offset[k]/spacing - first
	}
	grid.Width = sides[0]
	grid.Height = sides[1]
	return grid, offset
}

// stylesOf returns the styles of a face's maps. Their list ends at a number whose bits are all set.
func (d *lightData) stylesOf(index int, record *faceRecord) (styles []int) {
	const maxStyles = 64
	list, size := record.styles, 1
	if d.styles != nil {
		list = binfile.Record(d.styles, index, d.stylesPerFace*d.styleSize)
		size = d.styleSize
	}
	for i := range min(len(list)/size, maxStyles) {
		style := int(list[i])
		if size == 2 {
			style = binfile.Uint16(list, 2*i)
		}
		if style == 1<<(8*size)-1 {
			break
		}
		styles = append(styles, style)
	}
	return styles
}
