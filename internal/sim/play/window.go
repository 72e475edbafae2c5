package play

import (
	"fmt"
	"iter"

	"mappipe/internal/format/record"
)

// maxWindowEvents is how many events an expectation can look back on.
const maxWindowEvents = 1_000_000

// eventWindow holds the events between two expects.
type eventWindow struct {
	// chunks holds the events in pieces, so that adding an event never copies them all.
	chunks [][]record.Event
	count  int
	since  int  // the line of the first of the two expects, or 0 for the start
	open   bool // a later expectation may ask about new events, so they are kept
}

const chunkLength = 1024

func (w *eventWindow) isFull() bool { return w.count > maxWindowEvents }

// add appends events if the window is open. A window that overflows drops all its events.
func (w *eventWindow) add(events []record.Event) {
	for i := 0; i < len(events) && w.open && !w.isFull(); i++ {
		if w.count%chunkLength == 0 {
			// Most windows have only a few events.
			w.chunks = append(w.chunks, make([]record.Event, 0, min(w.count, chunkLength)))
		}
		last := &w.chunks[len(w.chunks)-1]
		*last = append(*last, events[i])
		w.count++
	}
	if w.isFull() {
		w.chunks = nil
	}
}

// trim keeps only the latest events of a window that has been evaluated. They help to say why the next expect fails.
func (w *eventWindow) trim() {
	const kept = 64 // chunks
	clear(w.chunks[:max(len(w.chunks)-kept, 0)])
}

func (w *eventWindow) all() iter.Seq[*record.Event] {
	return func(yield func(*record.Event) bool) {
		for _, chunk := range w.chunks {
			for i := range chunk {
				if !yield(&chunk[i]) {
					return
				}
			}
		}
	}
}

func (w *eventWindow) String() string {
	if w.since == 0 {
		return "since the start"
	}
	return fmt.Sprintf("since the expect on line %d", w.since)
}
