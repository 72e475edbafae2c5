// Package server serves a level's page with the simulator behind it.
//
// A function that loads the level goes in. A [Server] keeps the latest [Revision] of the level that loaded without
// error, reloads the level when one of its files changes, and sends each revision to every open page over a WebSocket.
// Each page has a game of its own. Every action in a game becomes a line of a play file and is run as such a line, so
// the saved file replays the game exactly. No request can name a file: the server reads only the files that the
// loading function reads.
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
	// Eye is the camera's position when the page opens.
	Eye geom.Vec
}

// Options say what is served.
type Options struct {
	// Load loads the level. It calls watch with each file's path before it looks for the file.
	Load func(watch func(path string)) (*Revision, error)
	// Settings apply to every game, except that the page chooses the game mode.
	Settings sim.Settings
	// Arguments returns the arguments that mapsim needs to replay a game of a map with some settings.
	Arguments func(*level.Map, sim.Settings) []string
	// Report is called with the error when reloading the level fails.
	Report func(error)
}

// Server serves one level.
type Server struct {
	options Options
	files   watchList

	mutex   sync.Mutex
	current state
}

// state is what every page must be sent. A copy is safe to read, since nothing that it refers to is changed in place.
type state struct {
	revision *Revision
	// packs holds the revision's pack, followed by the packs of light that have been baked so far.
	packs [][]byte
	loadStatus
	// changed is closed when the server has a later state.
	changed chan struct{}
}

// loadStatus tells a page whether the revision is up to date with the level's files.
type loadStatus struct {
	IsLoading bool `json:"isLoading"`
	// Error is why the files cannot be loaded, or "".
	Error string `json:"fault"`
}

// New loads the level for the first time, and returns a server for it.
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
		s.updateState(func(now *state) {
			now.revision = revision
			now.packs = [][]byte{pack}
			now.loadStatus = loadStatus{}
		})
	}
	return err
}

// reloadLoop reloads the level whenever its files change, and bakes the light between changes.
func (s *Server) reloadLoop(ctx context.Context) {
	near := []geom.Vec{s.state().revision.Eye}
	isLit := false
	for {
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
		// If a file has changed again, it may have been read half written, so the error is not reported.
		if err != nil && !s.files.hasChanged() {
			s.options.Report(err)
			s.updateState(func(now *state) { now.loadStatus = loadStatus{Error: formatError(err)} })
		}
	}
}

// formatError formats an error as a terminal would show it, with its excerpt and notes.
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
