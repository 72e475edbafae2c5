package bsp

import (
	"bytes"
	"errors"
	"fmt"

	"mappipe/internal/format/binfile"
	"mappipe/internal/level"
)

// This file tells a file's version, and finds its lumps.

// The lumps, in the order of the header.
const (
	lumpEntities = iota
	lumpPlanes
	lumpTextures
	lumpVertices
	lumpVisibility
	lumpNodes
	lumpTexInfos
	lumpFaces
	lumpLight
	lumpClipnodes
	lumpLeaves
	lumpMarks
	lumpEdges
	lumpSurfEdges
	lumpModels
	lumpCount
)

var lumpNames = [lumpCount]string{
	"entities", "planes", "textures", "vertices", "visibility", "nodes", "texinfo", "faces", "light", "clipnodes",
	"leaves", "marksurfaces", "edges", "surfedges", "models",
}

// MagicSize is how many of a file's first bytes tell its version.
const MagicSize = 4

const headerSize = MagicSize + 8*lumpCount

// layout is what differs between the versions.
type layout struct {
	version string
	game    level.Game
	// sizes has the size of a record in each lump, and indexSize that of an index in a record, in bytes.
	sizes      [lumpCount]int
	indexSize  int
	isHalfLife bool
}

// The sizes of the records in version 29, in 2PSB and in BSP2.
var (
	narrowSizes = [lumpCount]int{1, 20, 1, 12, 1, 24, 40, 20, 1, 8, 28, 2, 4, 4, 64}
	wideSizes   = [lumpCount]int{1, 20, 1, 12, 1, 32, 40, 28, 1, 12, 32, 4, 8, 4, 64}
	floatSizes  = [lumpCount]int{1, 20, 1, 12, 1, 44, 40, 28, 1, 12, 44, 4, 8, 4, 64}
)

// layouts holds the versions that are read, by their first bytes.
var layouts = map[string]layout{
	"\x1d\x00\x00\x00": {version: "29", sizes: narrowSizes, indexSize: 2},
	"\x1e\x00\x00\x00": {version: "30", sizes: narrowSizes, indexSize: 2, game: level.HalfLife, isHalfLife: true},
	"2PSB":             {version: "2PSB", sizes: wideSizes, indexSize: 4},
	"BSP2":             {version: "BSP2", sizes: floatSizes, indexSize: 4},
}

// otherVersions names the compiled levels that are not read, by their first bytes. The first that fits counts.
var otherVersions = []struct{ magic, name string }{
	{"IBSP\x26", "Quake 2 (IBSP 38)"},
	{"IBSP\x29", "Daikatana (IBSP 41)"},
	{"IBSP\x2e", "Quake 3 (IBSP 46)"},
	{"IBSP\x2f", "Quake Live or Wolfenstein (IBSP 47)"},
	{"IBSP", "a game after Quake (IBSP)"},
	{"QBSP", "Quake 2, widened (QBSP)"},
	{"VBSP", "Source (VBSP)"},
	{"RBSP", "Raven's games or SiN (RBSP)"},
	{"FBSP", "Qfusion (FBSP)"},
	{"rBSP", "Titanfall (rBSP)"},
	{" 46Q", "Quake 64"},
	{"\x17\x00\x00\x00", "Quake before its release (BSP 23)"},
	{"\x1b\x00\x00\x00", "Quake before its release (BSP 27)"},
	{"\x1c\x00\x00\x00", "Quake before its release (BSP 28)"},
	{"\x1f\x00\x00\x00", "Xash3D (BSP 31)"},
}

// Sniff reports whether a file's first bytes are those of a compiled level, be its version one that is read or not.
func Sniff(start []byte) bool {
	_, isRead := layouts[string(start[:min(len(start), MagicSize)])]
	return isRead || otherVersion(start) != ""
}

func otherVersion(start []byte) string {
	for _, other := range otherVersions {
		if bytes.HasPrefix(start, []byte(other.magic)) {
			return other.name
		}
	}
	return ""
}

// CheckVersion returns an error unless a file's first bytes are those of a version that is read.
func CheckVersion(start []byte) error {
	if _, isRead := layouts[string(start[:min(len(start), MagicSize)])]; isRead {
		return nil
	}
	if name := otherVersion(start); name != "" {
		const format = "is a compiled level of %s; only BSP 29, BSP2, 2PSB and Half-Life's 30 are read, so give its source"
		return fmt.Errorf(format, name)
	}
	return errors.New("is not one of Quake's compiled levels")
}

// broken returns the error for a flaw in a level.
func broken(format string, args ...any) error { return fmt.Errorf("is broken: "+format, args...) }

func (f *File) readHeader(data []byte) error {
	if err := CheckVersion(data); err != nil {
		return err
	}
	if len(data) < headerSize {
		return fmt.Errorf("%w: it ends within its header", binfile.ErrTruncated)
	}
	f.layout = new(layouts[string(data[:MagicSize])])
	end := 0
	for i, name := range lumpNames {
		offset, size := binfile.Int32(data, MagicSize+8*i), binfile.Int32(data, MagicSize+8*i+4)
		switch {
		case size == 0:
			continue
		case offset < 0 || size < 0:
			return broken("its %s lump has a negative offset or length", name)
		case size > len(data)-offset:
			return fmt.Errorf("%w: its %s lump ends at byte %d, and the file at %d",
				binfile.ErrTruncated, name, int64(offset)+int64(size), len(data))
		}
		f.lumps[i] = data[offset : offset+size : offset+size]
		end = max(end, offset+size)
	}
	f.noteVariants()
	for i, name := range lumpNames {
		if len(f.lumps[i])%f.sizes[i] != 0 {
			return broken("its %s lump has %d bytes, which are no whole records of %d", name, len(f.lumps[i]), f.sizes[i])
		}
	}
	f.extras = readExtras(data, end)
	return nil
}

// noteVariants adapts the layout to the two games that have changed the format and kept its number.
func (f *File) noteVariants() {
	const hexen2ModelSize = 80
	// Blue Shift has its planes first.
	isText := func(lump int) bool { return bytes.Contains(f.lumps[lump], []byte(`"worldspawn"`)) }
	if f.isHalfLife && !isText(lumpEntities) && isText(lumpPlanes) {
		f.lumps[lumpEntities], f.lumps[lumpPlanes] = f.lumps[lumpPlanes], f.lumps[lumpEntities]
	}
	// Hexen 2's models have eight roots.
	if !f.isHalfLife && !f.modelsFit(f.sizes[lumpModels]) && f.modelsFit(hexen2ModelSize) {
		f.sizes[lumpModels] = hexen2ModelSize
		f.game = level.Hexen2
	}
}

// modelsFit reports whether the lump of models makes sense as records of a size. The world then begins at face 0, and
// has faces.
func (f *File) modelsFit(size int) bool {
	lump := f.lumps[lumpModels]
	if len(lump) == 0 || len(lump)%size != 0 {
		return false
	}
	for i := range len(lump) / size {
		first, count := faceRange(binfile.Record(lump, i, size))
		if !isRange(first, count, f.count(lumpFaces)) || i == 0 && (first != 0 || count == 0) {
			return false
		}
	}
	return true
}

// readExtras returns the BSPX lumps that follow the end of the ordinary ones. It leaves out any that is broken.
func readExtras(data []byte, end int) map[string][]byte {
	const nameSize, entrySize = 24, 32
	c := binfile.Cursor{Data: data}
	c.Take((end+3)/4, 4)
	if string(c.Take(1, 4)) != "BSPX" {
		return nil
	}
	entries := c.Take(c.Int32(), entrySize)
	extras := map[string][]byte{}
	for i := range min(len(entries)/entrySize, binfile.MaxEntries) {
		entry := binfile.Record(entries, i, entrySize)
		offset, size := binfile.Int32(entry, nameSize), binfile.Int32(entry, nameSize+4)
		if isRange(offset, size, len(data)) {
			extras[binfile.CString(entry[:nameSize])] = data[offset : offset+size]
		}
	}
	return extras
}

// isRange reports whether count items from first lie among a total.
func isRange(first, count, total int) bool { return first >= 0 && count >= 0 && count <= total-first }

func (f *File) count(lump int) int { return len(f.lumps[lump]) / f.sizes[lump] }

// record returns one of a lump's records, or nil if there is no such record.
func (f *File) record(lump, index int) []byte {
	return binfile.Record(f.lumps[lump], index, f.sizes[lump])
}

// index decodes one of the indices that lie side by side at the start of some data. A narrow index has no sign.
func (f *File) index(data []byte, position int) int {
	if f.indexSize == 2 {
		return binfile.Uint16(data, 2*position)
	}
	return binfile.Int32(data, 4*position)
}

// checkIndex returns an error unless one of a lump's records refers to a record that another lump has.
func (f *File) checkIndex(owner string, number int, what string, index, lump int) error {
	if isRange(index, 1, f.count(lump)) {
		return nil
	}
	return broken("%s %d refers to %s %d, and there are %d", owner, number, what, index, f.count(lump))
}
