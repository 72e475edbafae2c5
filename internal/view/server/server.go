// Package server serves a level's page with the simulator behind it.
//
// A way to load the level goes in. A [Server] then keeps the latest good edition of it, which it
// loads again when one of its files changes, and sends to each open page over a WebSocket. Each page
// has a game of its own. Whatever is done in it becomes a line of a play file and is run as one, so that
// file is the game. No request can name a file: the server reads only what its loader does.
package server

import (
	"context"
	"errors"
	"sync"

	"mappipe/internal/base/diag"
	"mappipe/internal/base/geom"
	"mappipe/internal/level"
	"mappipe/internal/sim"
	"mappipe/internal/view/page"
	"mappipe/internal/view/scene"
)

// Revision is the level as its files were at one time.
type Revision struct {
	Map   *level.Map
	Game  sim.Game
	Scene *scene.Scene
	Level *page.Level
	// Eye is where the page opens.
	Eye geom.Vec
}

// Options say what is served.
type Options struct {
	// Load tells watch of each file before it looks for it.
	Load func(watch func(path string)) (*Revision, error)
	// Settings are those of each game, but for its mode. Arguments returns what mapsim needs to play one again.
	Settings  sim.Settings
	Arguments func(sim.Settings) []string
	// Report is told why the level could not be loaded again.
	Report func(error)
}

// Server serves one level.
type Server struct {
	options Options
	files   watchList

	mutex   sync.Mutex
	current state
}

// state is what every page is to have. Nothing in it is changed in place.
type state struct {
	revision *Revision
	// packs are the edition's own, and then those of its light as that is baked.
	packs [][]byte
	loadStatus
	// changed is closed when there is a later state.
	changed chan struct{}
}

// loadStatus is how the files stand to the edition.
type loadStatus struct {
	IsLoading bool `json:"isLoading"`
	// Error is why they cannot be loaded.
	Error string `json:"fault"`
}

// New loads the level for the first time.
func New(options Options) (*Server, error) {
	s := &Server{options: options, current: state{changed: make(chan struct{})}}
	revision, err := s.load()
	if err == nil {
		err = s.publish(revision)
	}
	return s, err
}

func (s *Server) load() (*Revision, error) {
	s.files = watchList{}
	return s.options.Load(s.files.add)
}

func (s *Server) state() state {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.current
}

func (s *Server) updateState(do func(*state)) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	do(&s.current)
	close(s.current.changed)
	s.current.changed = make(chan struct{})
}

func (s *Server) publish(revision *Revision) error {
	pack, err := revision.Level.Pack()
	if err == nil {
		s.updateState(func(now *state) { now.revision, now.packs, now.loadStatus = revision, [][]byte{pack}, loadStatus{} })
	}
	return err
}

// reloadLoop keeps the state up with the files, and bakes the light in between.
func (s *Server) reloadLoop(ctx context.Context) {
	near := []geom.Vec{s.state().revision.Eye}
	for isLit := false; ; {
		old := s.state().revision
		baking, stop := context.WithCancel(ctx)
		var baker sync.WaitGroup
		if !isLit {
			baker.Go(func() {
				old.Level.Light.Rebake(baking, near, func(pack []byte) {
					s.updateState(func(now *state) { now.packs = append(now.packs, pack) })
				})
				isLit = baking.Err() == nil
			})
		}
		s.files.waitForChange(ctx, func() {
			stop()
			s.updateState(func(now *state) { now.IsLoading = true })
		})
		stop()
		baker.Wait()
		if ctx.Err() != nil {
			return
		}
		revision, err := s.load()
		if err == nil {
			near = revision.Level.Light.Inherit(old.Level.Light)
			isLit = false
			err = s.publish(revision)
		}
		// A file that has changed again was perhaps caught half written.
		if err != nil && !s.files.hasChanged() {
			s.options.Report(err)
			s.updateState(func(now *state) { now.loadStatus = loadStatus{Error: formatError(err)} })
		}
	}
}

// formatError words an error as a terminal would show it.
func formatError(err error) string {
	text := err.Error()
	if fault, placed := errors.AsType[*diag.Error](err); placed {
		if line, marker := fault.Excerpt(); marker != "" {
			text += "\n  " + line + "\n  " + marker
		}
		for _, note := range fault.Notes {
			text += "\n  " + note
		}
	}
	return text
}
