package stream

import (
	"bytes"
	"cmp"
	"errors"
	"io"

	"github.com/go-json-experiment/json/jsontext"

	"mappipe/internal/diag"
	"mappipe/internal/level"
)

// What is kept, in bytes, of the maps that a stream has left, unless all of it is to be read first.
const (
	// maxWaiting is for maps that may yet get further records.
	maxWaiting = 16 << 20
	// maxKnown is for the names and counts of those that have been handed on.
	maxKnown = 2 << 20
)

// gatherer puts the records of a JSON-lines stream together into maps.
type gatherer struct {
	name     string
	grouping Grouping
	use      func(*Document) error
	budget   *level.Budget

	current  map[string]*mapState // by file
	previous *mapState            // of the last record
	// These are in the order in which they began.
	waiting, known []*mapState
	knownCost      int
}

// mapState is what is known of the map that a file's records belong to.
type mapState struct {
	file     string
	doc      *Document // nil once handed on
	cost     int       // of doc
	nextID   int
	hasWorld bool
	handedOn bool
}

func (s *mapState) ownCost() int { return level.EntityCost + len(s.file) }

func (in *Input) readRecords(grouping Grouping, use func(*Document) error) error {
	budget := new(level.NewBudget())
	lines, records := lineReader{in: in, budget: budget}, newDecoder(budget)
	g := gatherer{name: in.Name, grouping: grouping, use: use, budget: budget, current: map[string]*mapState{}}
	for {
		text, line, err := lines.next()
		if errors.Is(err, io.EOF) {
			return g.handOnWhile(func(*mapState) bool { return true })
		} else if err != nil {
			return err
		}
		before := budget.Spent()
		read, err := records.decode(text)
		if err != nil {
			return placeFault(err, in.Name, line, text)
		}
		if err := g.add(read, text, line, budget.Spent()-before); err != nil {
			return err
		}
	}
}

func (g *gatherer) add(read decoded, text []byte, line, cost int) error {
	file := read.File
	if file == "" {
		// A hand-made record joins the map before it.
		if file = g.name; g.previous != nil {
			file = g.previous.file
		}
	}
	state, isWorld := g.current[file], read.Entity != nil && read.Entity.IsWorld()
	if state == nil || isWorld && state.hasWorld {
		state = g.begin(file)
		// The new record is no reason to let go of others.
		if err := g.handOnWhile(func(s *mapState) bool {
			return g.grouping == InTurn && (g.current[s.file] != s || g.budget.Spent()-cost > maxWaiting)
		}); err != nil {
			return err
		}
	}
	if state.doc == nil {
		state.doc, g.waiting = &Document{Map: &level.Map{File: file}, Resumed: state.handedOn}, append(g.waiting, state)
		cost += state.ownCost()
		g.budget.Spend(state.ownCost())
	}
	if e := read.Entity; e != nil && e.Line == 0 && read.File == "" && file == g.name {
		e.Line = line
	}
	state.add(read, text)
	g.previous, state.cost, state.hasWorld = state, state.cost+cost, state.hasWorld || isWorld
	return g.handOnWhile(func(*mapState) bool { return g.grouping == ByRecord })
}

func (g *gatherer) begin(file string) *mapState {
	state := &mapState{file: file}
	g.current[file], g.known, g.knownCost = state, append(g.known, state), g.knownCost+state.ownCost()
	for g.knownCost > maxKnown && g.known[0].handedOn && g.known[0].doc == nil {
		old := g.known[0]
		if g.known, g.knownCost = g.known[1:], g.knownCost-old.ownCost(); g.current[old.file] == old {
			delete(g.current, old.file)
		}
	}
	return state
}

// handOnWhile gives up the maps that have waited longest, as long as they are due.
func (g *gatherer) handOnWhile(isDue func(*mapState) bool) error {
	for len(g.waiting) > 0 && isDue(g.waiting[0]) {
		state, doc := g.waiting[0], g.waiting[0].doc
		g.budget.Spend(-state.cost)
		g.waiting, state.doc, state.cost, state.handedOn = g.waiting[1:], nil, 0, true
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
	if bytes.IndexByte(read.Text, '\n') >= 0 {
		// It has been read once, so it is valid.
		_ = (*jsontext.Value)(&read.Text).Compact()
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
	m.Entities = append(m.Entities, e)
	m.Latin1 = m.Latin1 || read.Latin1
	if m.Game == level.Quake {
		m.Game = read.Game
	}
	m.Version, m.VMF = cmp.Or(m.Version, read.MapVersion), cmp.Or(m.VMF, read.VMF)
}

// placeFault gives a fault in a record, which begins on the given line, its place.
func placeFault(err error, file string, line int, text []byte) error {
	offset, message := describeFault(err)
	placed := diag.At(file, string(text), offset, "%s", message)
	placed.Line += line - 1
	return placed
}
