// Package stream reads the tools' inputs, and writes maps as .map or VMF files. It detects an input's format and
// compression from its first bytes.
//
// Whatever the format, an [Input] gives [record.Document] values: the entities of one map, and the other records about
// that map. A JSON-lines stream has no header, so any subset of its lines is a stream too. Records with the same file
// are one map, until another worldspawn comes. Fields that mappipe does not know are kept.
//
// A compiled level is a map of entities that have models. Only the entities are ever written, so they name the level,
// and the next stage opens it again.
//
// An input that passes one of the bounds of package limit is refused.
package stream

import (
	"bufio"
	"cmp"
	"errors"
	"io"
	"io/fs"

	"mappipe/internal/base/diag"
	"mappipe/internal/format/bsp"
	"mappipe/internal/format/record"
	"mappipe/internal/format/vfs"
	"mappipe/internal/level"
)

// The formats, named as --to names them. BSP is never written. Ent is a map of a compiled level's entities, and is read
// as Map.
const (
	Map   = "map"
	VMF   = "vmf"
	JSONL = "jsonl"
	BSP   = "bsp"
	Ent   = "ent"
)

const bufferSize = 64 << 10

// Input is a file or a pipe whose format is known.
type Input struct {
	Name    string
	Format  string
	Gzipped bool
	// OnDocument, if set, is called with each document before the document is used.
	OnDocument func(*record.Document)
	// Warn, if set, is told of what is ignored in a compiled level or beside it.
	Warn func(error)

	path       string // the name that it was opened by
	reader     *bufio.Reader
	gzip       *gzipReader // nil unless the input is gzipped
	size       int64
	dividers   int                                // how many dividers between maps have been read
	findBeside func(name string) (vfs.File, bool) // nil until a compiled level is read
	named      namedLevels
}

// OpenFile is [Open] for a file that may be in an archive.
func OpenFile(file vfs.File) (*Input, error) {
	content, err := file.Open()
	if err != nil {
		return nil, file.WrapError(err)
	}
	return Open(file.Name, content, content.Size())
}

// Open decodes gzip and UTF-16, and detects the format from the first bytes. It reads no more than it needs, so that a
// live pipe is not held up. The size is only a hint, and may be 0.
func Open(name string, r io.Reader, size int64) (*Input, error) {
	in := &Input{Name: name, path: name, reader: bufio.NewReaderSize(r, bufferSize), size: size}
	in.Gzipped = in.hasPrefix("\x1f\x8b")
	if in.Gzipped {
		unzipped, err := newGzipReader(in.reader)
		if err != nil {
			return nil, in.readError(err)
		}
		in.gzip = unzipped
		in.reader = bufio.NewReaderSize(unzipped, bufferSize)
	}
	if start, _ := in.reader.Peek(bsp.MagicSize); bsp.Sniff(start) {
		in.Format = BSP
		return in, nil
	}
	// A UTF-8 byte order mark stays in the text, because a map is written back with it.
	if !in.hasPrefix(level.ByteOrderMark) {
		in.reader = bufio.NewReaderSize(level.NewTextReader(in.reader), bufferSize)
	}
	for want := 1; in.Format == ""; {
		_, err := in.reader.Peek(want)
		start, _ := in.reader.Peek(in.reader.Buffered())
		switch format, sure := sniff(start); {
		case err != nil && err != io.EOF && !errors.Is(err, bufio.ErrBufferFull):
			return nil, in.readError(err)
		case sure || err != nil:
			in.Format = format
		}
		want = len(start) + 1
	}
	return in, nil
}

func (in *Input) hasPrefix(magic string) bool {
	start, _ := in.reader.Peek(len(magic))
	return string(start) == magic
}

func (in *Input) warn(warning error) {
	if in.Warn != nil {
		in.Warn(warning)
	}
}

func (in *Input) readError(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	if errors.Is(err, io.ErrUnexpectedEOF) {
		err = errors.New("the gzip data is cut short")
	}
	return diag.Errorf(diag.Pos{File: in.Name}, "cannot be read: %v", err)
}

// Grouping says how much of an input goes into each document.
type Grouping int

// The groupings. Except with ByMap, memory is bounded by one map, and .map text is split before each further
// worldspawn. A VMF file or a compiled level is always one document.
const (
	// ByMap gives whole maps, wherever their records stand, once the input has ended.
	ByMap Grouping = iota
	// ByMapIncremental gives the same maps as ByMap, each as soon as it is known to be whole.
	ByMapIncremental
	// ByRecord gives each record as soon as it has been read.
	ByRecord
)

// Each reads the input, and calls use for each document until use returns an error.
func (in *Input) Each(grouping Grouping, use func(*record.Document) error) error {
	watched := func(doc *record.Document) error {
		if in.OnDocument != nil {
			in.OnDocument(doc)
		}
		return use(doc)
	}
	withModels := func(doc *record.Document) error {
		if err := in.openNamedLevel(doc.Map, grouping == ByRecord); err != nil {
			return err
		}
		return watched(doc)
	}
	switch in.Format {
	case JSONL:
		return in.readRecords(grouping, withModels)
	case BSP:
		m, err := in.readCompiled()
		if err != nil {
			return err
		}
		return watched(record.DocumentOf(m))
	}
	return in.readLevels(grouping != ByMap && in.Format == Map, withModels)
}

// EachMap calls use for each whole map. A stream that has records but no entity
// at all is an error, as it shows a pipeline that lacks --pass.
func (in *Input) EachMap(use func(*record.Document) error) error {
	var other *record.Record
	found := false
	err := in.Each(ByMap, func(doc *record.Document) error {
		if len(doc.Map.Entities) == 0 && len(doc.Records) > 0 {
			other = &doc.Records[0]
			return nil
		}
		found = true
		return use(doc)
	})
	if err == nil && !found && other != nil {
		const maxTypeLength = 100
		const message = `this stream has %s records but no entities, which have "props"; ` +
			"entgraph, mapsim and mapcat --diff hand those on with --pass"
		recordType := diag.Shorten(cmp.Or(other.Type, "untyped"), maxTypeLength)
		return diag.Errorf(diag.Pos{File: in.Name, Line: 1}, message, recordType)
	}
	return err
}

// RequireEntities returns an error for a map with no entities, which would pass any check.
func RequireEntities(m *level.Map) error {
	if len(m.Entities) > 0 {
		return nil
	}
	const message = "has no entity, so there is nothing to check; a save or an earlier stage may have failed"
	return diag.Errorf(diag.Pos{File: m.File}, message)
}

// OnlyMap reads an input that must not hold more than one map.
func (in *Input) OnlyMap() (*level.Map, error) {
	var maps []*level.Map
	err := in.EachMap(func(doc *record.Document) error {
		maps = append(maps, doc.Map)
		return nil
	})
	if len(maps) > 1 {
		const message = "holds %d maps, where one is needed; mapgrep @file=NAME picks one"
		return nil, diag.Errorf(diag.Pos{File: in.Name}, message, len(maps))
	}
	return append(maps, &level.Map{File: in.Name})[0], err
}
