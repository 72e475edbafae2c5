package shot

import (
	"iter"
	"slices"

	"mappipe/internal/analysis/wiring"
	"mappipe/internal/format/record"
	"mappipe/internal/level/classes"
	"mappipe/internal/view/overlay"
)

// addLinks gives the overlay the level's links, if they are asked for or a run is replayed.
// Link records in the input take the place of the map's own wiring.
func (s *Shot) addLinks() {
	if !s.options.Links && (s.run == nil || s.times == nil) {
		return
	}
	links := overlay.LinksIn(s.doc.Records)
	if !slices.ContainsFunc(s.doc.Records, func(r record.Record) bool { return r.Type == "link" }) {
		links = s.mapLinks()
	}
	if !s.overlay.AddLinks(links) {
		s.warnf("drew only the first %d links, which is the limit; entgraph --around picks one machine", overlay.MaxLinks)
	}
}

// mapLinks yields the links of the map's wiring. A run may have been played in any game mode, so with a run it yields
// the links of all modes.
func (s *Shot) mapLinks() iter.Seq[record.Link] {
	m := s.doc.Map
	modes := s.options.GameModes
	if s.run != nil && s.run.HasPlayer() {
		modes = classes.AllModes
	}
	return func(yield func(record.Link) bool) {
		catalog, _ := s.options.Rules(m, s.options.Warn)
		for link := range wiring.New(m, catalog).Links(modes) {
			isShown := link.To != nil || link.Modes&s.options.GameModes != 0
			if isShown && !yield(link.Record(m.File)) {
				return
			}
		}
	}
}
