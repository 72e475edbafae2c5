package stream

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"

	"github.com/go-json-experiment/json/jsontext"

	"mappipe/internal/base/diag"
	"mappipe/internal/format/limit"
	"mappipe/internal/format/record"
	"mappipe/internal/level"
)

// The bounds on what is kept in memory of a stream's earlier maps, unless the whole stream is to be read first.
const (
	// maxWaiting is the most bytes of records for maps that may yet get further records. Beyond that, the records
	// wait in a spill file.
	maxWaiting = 4 << 20
	// maxKnown is the most bytes for the names and id counters of maps that have been emitted.
	maxKnown = 2 << 20
	// mapStateSize is about how many bytes a mapState takes, apart from its file name.
	mapStateSize = 512
)

// grouper groups the records of a JSON-lines stream into maps.
type grouper struct {
	name     string
	gzip     *gzipReader // nil unless the stream is gzipped
	grouping Grouping
	use      func(*record.Document) error
	decoder  *record.Decoder

	current  map[string]*mapState // the latest map of each file
	previous *mapState            // the map of the last record
	// waiting holds the maps with records that have not been emitted, and known the maps that are remembered. Both are in
	// the order in which the maps began.
	waiting, known []*mapState
	knownSize      int

	spill  spillFile
	loaded []*mapState // the maps that have got records since the last spill
	// loadedSize and loadedCounts measure all the records that are in memory.
	loadedSize   int64
	loadedCounts limit.Counter
}

// mapState is the grouper's state for one map.
type mapState struct {
	file      string
	doc       *record.Document // the map's records that are in memory, or nil
	size      int64            // the bytes of doc's records
	counts    limit.Counter    // the objects in doc
	raw       []rawRecord
	spilled   []spillBatch
	nextID    int
	hasWorld  bool
	isWaiting bool
}

func (s *mapState) ownSize() int { return mapStateSize + len(s.file) }

func (in *Input) readRecords(grouping Grouping, use func(*record.Document) error) error {
	lines := lineReader{in: in}
	g := grouper{
		name:     in.Name,
		gzip:     in.gzip,
		grouping: grouping,
		use:      use,
		decoder:  record.NewDecoder(),
		current:  map[string]*mapState{},
	}
	defer g.spill.close()
	for {
		text, line, err := lines.next()
		if errors.Is(err, io.EOF) {
			return g.emitWhile(func(*mapState) bool { return true })
		} else if err != nil {
			return err
		}
		if err := g.add(rawRecord{text, line}); err != nil {
			return err
		}
	}
}

func (g *grouper) add(raw rawRecord) error {
	read, err := g.decoder.Decode(g.name, raw.line, raw.text)
	if err != nil {
		return err
	}
	if g.gzip != nil && read.Type != "" && read.File != "" {
		// The tools write such records, and a run may repeat one so often that it unzips as a bomb does.
		g.gzip.exempt += int64(len(raw.text) + len("\n"))
	}
	file := g.fileOf(read)
	state := g.current[file]
	isWorld := read.Entity != nil && read.Entity.IsWorld()
	if state == nil || isWorld && state.hasWorld {
		state = g.begin(file)
	}
	if g.grouping == ByMapIncremental && state != g.previous {
		if err := g.emitOrSpill(); err != nil {
			return err
		}
	}
	if !state.isWaiting {
		state.isWaiting = true
		g.waiting = append(g.waiting, state)
	}
	if err := g.buffer(state, read, raw); err != nil {
		return err
	}
	g.previous = state
	state.hasWorld = state.hasWorld || isWorld
	return g.emitWhile(func(*mapState) bool { return g.grouping == ByRecord })
}

// fileOf returns the file of the map that a record belongs to.
func (g *grouper) fileOf(read record.Decoded) string {
	// What was removed has its position in the old map, but goes with the new map if the stream has that. A record that
	// is passed on by itself keeps its own file.
	if read.Type == "change" && g.grouping != ByRecord {
		if state := g.current[read.Fields.Get("new_file").Text]; state != nil && state.nextID > 0 {
			return state.file
		}
	}
	switch {
	case read.File != "":
		return read.File
	case g.previous != nil:
		// A record that names no file joins the map before it.
		return g.previous.file
	}
	return g.name
}

func (g *grouper) begin(file string) *mapState {
	state := &mapState{file: file}
	g.current[file] = state
	g.known = append(g.known, state)
	g.knownSize += state.ownSize()
	for g.knownSize > maxKnown && g.known[0] != state && !g.known[0].isWaiting {
		old := g.known[0]
		g.known = g.known[1:]
		g.knownSize -= old.ownSize()
		if g.current[old.file] == old {
			delete(g.current, old.file)
		}
	}
	return state
}

// buffer adds a record to a map's records in memory.
func (g *grouper) buffer(state *mapState, read record.Decoded, raw rawRecord) error {
	if bytes.IndexByte(raw.text, '\n') >= 0 {
		// The record has been decoded, so it is valid JSON.
		_ = (*jsontext.Value)(&raw.text).Compact()
	}
	if g.grouping == ByMapIncremental {
		state.raw = append(state.raw, raw)
		if state.doc == nil {
			g.loaded = append(g.loaded, state)
		}
	}
	if state.doc == nil {
		state.doc = &record.Document{Map: &level.Map{File: state.file}}
		if state.file != g.name {
			state.doc.Map.Stream = g.name
		}
	}
	if err := g.count(state, read, len(raw.text)); err != nil {
		return diag.Errorf(diag.Pos{File: g.name, Line: raw.line}, "by here %v", err)
	}
	if e := read.Entity; e != nil && e.Line == 0 && read.File == "" && state.file == g.name {
		e.Line = raw.line
	}
	state.add(read, raw.text)
	return nil
}

// count adds a record of size bytes to the totals of its map and of the stream, and checks their limits.
func (g *grouper) count(state *mapState, read record.Decoded, size int) error {
	state.size += int64(size)
	g.loadedSize += int64(size)
	if g.loadedSize > limit.MaxStreamText {
		return fmt.Errorf("the stream is %w", limit.ErrStreamText)
	}
	err := g.loadedCounts.Add(limit.Records, 1)
	if read.Type == "" {
		state.counts[limit.UntypedRecords]++
		err = cmp.Or(err, g.loadedCounts.Add(limit.UntypedRecords, 1))
	}
	if err != nil {
		return fmt.Errorf("the stream has %w", err)
	}
	if read.Entity == nil {
		return nil
	}
	if err := state.counts.AddEntities(read.Entity); err != nil {
		return fmt.Errorf("the map has %w", err)
	}
	return nil
}

// release drops a map's records from memory.
func (g *grouper) release(state *mapState) {
	if state.doc == nil {
		return
	}
	g.loadedSize -= state.size
	g.loadedCounts[limit.Records] -= len(state.doc.Records)
	g.loadedCounts[limit.UntypedRecords] -= state.counts[limit.UntypedRecords]
	state.doc = nil
	state.raw = nil
	state.size = 0
	state.counts = limit.Counter{}
}

// emitOrSpill emits the maps that are known to be whole. The other maps go to the spill file if they are too large,
// since only the end of the stream shows that a file has no more records.
func (g *grouper) emitOrSpill() error {
	if err := g.emitWhile(func(s *mapState) bool { return g.current[s.file] != s }); err != nil {
		return err
	}
	if g.loadedSize > 0 && g.loadedSize <= maxWaiting {
		return nil
	}
	for _, state := range g.loaded {
		if state.doc == nil {
			continue
		}
		batch, err := g.spill.write(state.raw)
		if err != nil {
			return g.spillError(err)
		}
		state.spilled = append(state.spilled, batch)
		g.release(state)
	}
	g.loaded = nil
	return nil
}

// reload decodes a map again from its first record, if some of its records are in the spill file.
func (g *grouper) reload(state *mapState) error {
	if len(state.spilled) == 0 {
		return nil
	}
	var all []rawRecord
	for _, batch := range state.spilled {
		records, err := g.spill.read(batch)
		if err != nil {
			return g.spillError(err)
		}
		all = append(all, records...)
	}
	all = append(all, state.raw...)
	state.spilled = nil
	state.nextID = 0
	g.release(state)
	for _, raw := range all {
		read, err := g.decoder.Decode(g.name, raw.line, raw.text)
		if err != nil {
			return err
		}
		if err := g.buffer(state, read, raw); err != nil {
			return err
		}
	}
	return nil
}

func (g *grouper) spillError(err error) error {
	return diag.Errorf(diag.Pos{File: g.name}, "its maps cannot wait in a temporary file: %v", err)
}

// emitWhile passes the waiting maps to use, oldest first, as long as they are due.
func (g *grouper) emitWhile(isDue func(*mapState) bool) error {
	for len(g.waiting) > 0 && isDue(g.waiting[0]) {
		state := g.waiting[0]
		if err := g.reload(state); err != nil {
			return err
		}
		doc := state.doc
		g.release(state)
		g.waiting = g.waiting[1:]
		state.isWaiting = false
		if err := g.use(doc); err != nil {
			return err
		}
	}
	return nil
}

func (s *mapState) add(read record.Decoded, text []byte) {
	// An entity that lacks its file or id keeps no text, so that it is encoded afresh with its file, id and line.
	if read.Entity == nil || read.HasID && read.File != "" {
		read.Text = text
	}
	s.doc.Records = limit.Append(s.doc.Records, read.Record)
	e := read.Entity
	m := s.doc.Map
	if e == nil {
		return
	}
	if !read.HasID {
		e.ID = s.nextID
	}
	s.nextID = max(s.nextID, e.ID+1)
	m.Entities = append(m.Entities, e)
	m.Text.Close = cmp.Or(read.Closing, m.Text.Close)
	m.Latin1 = m.Latin1 || read.Latin1
	m.Game = cmp.Or(m.Game, read.Game)
	m.Version = cmp.Or(m.Version, read.MapVersion)
	m.VMF = cmp.Or(m.VMF, read.VMF)
	m.Compiled = cmp.Or(m.Compiled, read.Compiled)
}
