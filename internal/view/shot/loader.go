package shot

import (
	"slices"

	"mappipe/internal/base/diag"
	"mappipe/internal/format/record"
	"mappipe/internal/script/doomscript/code"
	"mappipe/internal/view/page"
	"mappipe/internal/view/server"
)

// ReadFunc reads a map and compiles its script, as the files are at the time of the call. The script may be nil.
// It tells watch of each file before it looks for the file.
type ReadFunc func(watch func(path string), warn func(error)) (*record.Document, *code.Program, error)

// Loader loads a level for the server, and loads it again whenever its files change.
type Loader struct {
	options Options
	read    ReadFunc
	// latest is the level that was loaded last, or nil before the first load.
	latest *page.Level
	// view is the first revision's view. Later revisions keep it, since an edit may take away the entities that the
	// camera options name.
	view   page.View
	warned map[string]bool
}

// NewLoader returns a loader that has read nothing yet.
func NewLoader(read ReadFunc, options Options) *Loader {
	return &Loader{options: options, read: read, warned: map[string]bool{}}
}

// Load returns the next revision of the level. It serves as [server.Options.Load].
func (l *Loader) Load(watch func(path string)) (*server.Revision, error) {
	doc, script, err := l.read(watch, l.warnOnce)
	if err != nil {
		return nil, err
	}
	isEvent := func(r record.Record) bool { return r.Type == "event" }
	// A run that is the way into a finding is not lost, since the page can play it.
	hasWay := func(r record.Record) bool { return r.Type == "finding" && len(r.Fields.Get("play").Items) > 0 }
	if slices.ContainsFunc(doc.Records, isEvent) && !slices.ContainsFunc(doc.Records, hasWay) {
		l.warnOnce(diag.Errorf(doc.Map.Pos(0),
			"--serve plays the level afresh; -o run.html shows the run that is in the input"))
	}
	l.options.Textures.Refresh()
	s := newShot(doc, l.options)
	s.run = nil
	s.options.Warn = l.warnOnce
	source, err := s.pageSource(script)
	if err != nil {
		return nil, err
	}
	if l.latest == nil {
		l.view, err = s.firstView()
		if err != nil {
			return nil, err
		}
	}
	source.View = l.view
	source.Previous = l.latest
	l.latest = page.New(source)
	return &server.Revision{
		Map:   s.doc.Map,
		Game:  l.options.NewGame(script),
		Scene: s.scene,
		Level: l.latest,
		Eye:   l.view.Eye,
	}, nil
}

// warnOnce gives each warning once, even if an edit has moved its cause to another line.
func (l *Loader) warnOnce(err error) {
	text := diag.WithoutPos(err)
	if !l.warned[text] {
		l.warned[text] = true
		l.options.Warn(err)
	}
}
