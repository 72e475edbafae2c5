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

// Edition is the level as its files were at one time.
type Edition struct {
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
	Load func(watch func(path string)) (*Edition, error)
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

	mutex sync.Mutex
	now   state
}

// state is what every page is to have. Nothing in it is changed in place.
type state struct {
	edition *Edition
	// packs are the edition's own, and then those of its light as that is baked.
	packs [][]byte
	status
	// changed is closed when there is a later state.
	changed chan struct{}
}

// status is how the files stand to the edition.
type status struct {
	IsLoading bool `json:"isLoading"`
	// Fault is why they cannot be loaded.
	Fault string `json:"fault"`
}

// New loads the level for the first time.
func New(options Options) (*Server, error) {
	s := &Server{options: options, now: state{changed: make(chan struct{})}}
	edition, err := s.load()
	if err == nil {
		err = s.publish(edition)
	}
	return s, err
}

func (s *Server) load() (*Edition, error) {
	s.files = watchList{}
	return s.options.Load(s.files.add)
}

func (s *Server) state() state {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.now
}

func (s *Server) change(do func(*state)) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	do(&s.now)
	close(s.now.changed)
	s.now.changed = make(chan struct{})
}

func (s *Server) publish(edition *Edition) error {
	pack, err := edition.Level.Pack()
	if err == nil {
		s.change(func(now *state) { now.edition, now.packs, now.status = edition, [][]byte{pack}, status{} })
	}
	return err
}

// follow keeps the state up with the files, and bakes the light in between.
func (s *Server) follow(ctx context.Context) {
	near := []geom.Vec{s.state().edition.Eye}
	for isLit := false; ; {
		old := s.state().edition
		baking, stop := context.WithCancel(ctx)
		var baker sync.WaitGroup
		if !isLit {
			baker.Go(func() {
				old.Level.Light.Rebake(baking, near, func(pack []byte) {
					s.change(func(now *state) { now.packs = append(now.packs, pack) })
				})
				isLit = baking.Err() == nil
			})
		}
		s.files.await(ctx, func() {
			stop()
			s.change(func(now *state) { now.IsLoading = true })
		})
		stop()
		baker.Wait()
		if ctx.Err() != nil {
			return
		}
		edition, err := s.load()
		if err == nil {
			near = edition.Level.Light.Inherit(old.Level.Light)
			isLit = false
			err = s.publish(edition)
		}
		// A file that has changed again was perhaps caught half written.
		if err != nil && !s.files.hasChanged() {
			s.options.Report(err)
			s.change(func(now *state) { now.status = status{Fault: explain(err)} })
		}
	}
}

// explain words an error as a terminal would show it.
func explain(err error) string {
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
