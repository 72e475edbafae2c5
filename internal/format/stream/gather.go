package stream

import (
	"bytes"
	"cmp"
	"errors"
	"io"

	"github.com/go-json-experiment/json/jsontext"

	"mappipe/internal/base/diag"
	"mappipe/internal/format/mapfile"
	"mappipe/internal/format/record"
	"mappipe/internal/level"
)

// What is kept in memory, in bytes, of the maps that a stream has left, unless all of it is to be read first.
const (
	// maxWaiting is for maps that may yet get further records. Beyond it they wait on a shelf.
	maxWaiting = 16 << 20
	// maxKnown is for the names and counts of those that have been handed on.
	maxKnown = 2 << 20
)

// grouper puts the records of a JSON-lines stream together into maps.
type grouper struct {
	name     string
	grouping Grouping
	use      func(*record.Document) error
	budget   *level.Budget
	forMap   level.Budget // unspent
	decoder  *decoder

	current  map[string]*mapState // by file
	previous *mapState            // of the last record
	// These are in the order in which they began.
	waiting, known []*mapState
	knownCost      int

	spill      spillFile
	loaded     []*mapState // those that have got records since the last were shelved
	loadedCost int
}

// mapState is what is known of the map that a file's records belong to.
type mapState struct {
	file      string
	doc       *record.Document // of the records that are in memory, or nil
	cost      int              // of doc
	entities  level.Budget     // likewise
	raw       []rawRecord
	spilled   []spillBatch
	nextID    int
	hasWorld  bool
	isWaiting bool
}

func (s *mapState) ownCost() int { return level.EntityCost + len(s.file) }

func (in *Input) readRecords(grouping Grouping, use func(*record.Document) error) error {
	budget := new(level.NewStreamBudget())
	lines := lineReader{in: in, budget: budget}
	g := grouper{name: in.Name, grouping: grouping, use: use, budget: budget, forMap: level.NewBudget(), decoder: newDecoder(budget), current: map[string]*mapState{}}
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

func (g *grouper) decode(raw rawRecord) (read decoded, cost int, err error) {
	before := g.budget.BeginRecord()
	read, err = g.decoder.decode(raw.text)
	if err != nil {
		return read, 0, locateError(err, g.name, raw.line, raw.text)
	}
	return read, g.budget.Spent() - before, nil
}

func (g *grouper) add(raw rawRecord) error {
	read, cost, err := g.decode(raw)
	if err != nil {
		return err
	}
	file := read.File
	if file == "" {
		// A hand-made record joins the map before it.
		file = g.name
		if g.previous != nil {
			file = g.previous.file
		}
	}
	state, isWorld := g.current[file], read.Entity != nil && read.Entity.IsWorld()
	if state == nil || isWorld && state.hasWorld {
		state = g.begin(file)
	}
	if g.grouping == ByMapIncremental && state != g.previous {
		if err := g.emitOrSpill(); err != nil {
			return err
		}
	}
	if !state.isWaiting {
		state.isWaiting, g.waiting = true, append(g.waiting, state)
		g.budget.Spend(state.ownCost())
	}
	if err := g.buffer(state, read, raw, cost); err != nil {
		return err
	}
	g.previous = state
	state.hasWorld = state.hasWorld || isWorld
	return g.emitWhile(func(*mapState) bool { return g.grouping == ByRecord })
}

func (g *grouper) begin(file string) *mapState {
	state := &mapState{file: file}
	g.current[file], g.known, g.knownCost = state, append(g.known, state), g.knownCost+state.ownCost()
	for g.knownCost > maxKnown && g.known[0] != state && !g.known[0].isWaiting {
		old := g.known[0]
		g.known, g.knownCost = g.known[1:], g.knownCost-old.ownCost()
		if g.current[old.file] == old {
			delete(g.current, old.file)
		}
	}
	return state
}

// buffer adds a record to those of a map that are in memory.
func (g *grouper) buffer(state *mapState, read decoded, raw rawRecord, cost int) error {
	if bytes.IndexByte(raw.text, '\n') >= 0 {
		// It has been read once, so it is valid.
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
		state.entities = g.forMap
		if state.file != g.name {
			state.doc.Map.Stream = g.name
		}
	}
	if read.Entity != nil && !state.entities.Spend(cost) {
		return diag.Errorf(diag.Pos{File: g.name, Line: raw.line}, "by here the map %s", state.entities.Refusal())
	}
	if e := read.Entity; e != nil && e.Line == 0 && read.File == "" && state.file == g.name {
		e.Line = raw.line
	}
	state.add(read, raw.text)
	state.cost, g.loadedCost = state.cost+cost, g.loadedCost+cost
	return nil
}

// release forgets those records.
func (g *grouper) release(state *mapState) {
	g.budget.Spend(-state.cost)
	g.loadedCost -= state.cost
	state.doc = nil
	state.raw = nil
	state.cost = 0
}

// emitOrSpill hands on the maps that are known to be whole. The rest go to the shelf if they are too much,
// since nothing but the end of the stream tells that a file has no more records.
func (g *grouper) emitOrSpill() error {
	if err := g.emitWhile(func(s *mapState) bool { return g.current[s.file] != s }); err != nil {
		return err
	}
	if g.loadedCost > 0 && g.loadedCost <= maxWaiting {
		return nil
	}
	for _, state := range g.loaded {
		if state.doc == nil {
			continue
		}
		place, err := g.spill.write(state.raw)
		if err != nil {
			return g.spillError(err)
		}
		state.spilled = append(state.spilled, place)
		g.release(state)
	}
	g.loaded = nil
	return nil
}

// reload reads a map again from its first record, if some are on the shelf.
func (g *grouper) reload(state *mapState) error {
	if len(state.spilled) == 0 {
		return nil
	}
	var all []rawRecord
	for _, place := range state.spilled {
		records, err := g.spill.read(place)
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
		read, cost, err := g.decode(raw)
		if err != nil {
			return err
		}
		if err := g.buffer(state, read, raw, cost); err != nil {
			return err
		}
	}
	return nil
}

func (g *grouper) spillError(err error) error {
	return diag.Errorf(diag.Pos{File: g.name}, "its maps cannot wait in a temporary file: %v", err)
}

// emitWhile gives up the maps that have waited longest, as long as they are due.
func (g *grouper) emitWhile(isDue func(*mapState) bool) error {
	for len(g.waiting) > 0 && isDue(g.waiting[0]) {
		state := g.waiting[0]
		if err := g.reload(state); err != nil {
			return err
		}
		doc := state.doc
		g.release(state)
		g.budget.Spend(-state.ownCost())
		g.waiting = g.waiting[1:]
		state.isWaiting = false
		if err := g.use(doc); err != nil {
			return err
		}
	}
	return nil
}

func (s *mapState) add(read decoded, text []byte) {
	// A hand-made entity is written afresh, so that it gains its file, id and line.
	if read.Entity == nil || read.HasID && read.File != "" {
		read.Text = text
	}
	s.doc.Records = append(s.doc.Records, read.Record)
	e, m := read.Entity, s.doc.Map
	if e == nil {
		return
	}
	if !read.HasID {
		e.ID = s.nextID
	}
	s.nextID = max(s.nextID, e.ID+1)
	mapfile.SetInnerComments(e, read.innerComments)
	m.Entities, m.Text.Close = append(m.Entities, e), cmp.Or(read.Closing, m.Text.Close)
	m.Latin1 = m.Latin1 || read.Latin1
	if m.Game == level.Quake {
		m.Game = read.Game
	}
	m.Version, m.VMF = cmp.Or(m.Version, read.MapVersion), cmp.Or(m.VMF, read.VMF)
}

// locateError gives a fault in a record, which begins on the given line, its place.
func locateError(err error, file string, line int, text []byte) error {
	offset, message := describeError(err)
	placed := diag.At(file, string(text), offset, "%s", message)
	placed.Line += line - 1
	return placed
}
