package lint

import (
	"fmt"

	"mappipe/internal/base/diag"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
)

// elsewhere holds the places, outside the wiring, where a name that nothing bears may be found.
type elsewhere struct {
	// omitted holds the first bearer of each name among the layers that are omitted from export.
	omitted map[string]*level.Entity
	// onStrangers holds the values that unknown classes have in keys of which nothing is known. Any may be a name.
	onStrangers map[string]bool
}

func (p *pass) namesElsewhere() *elsewhere {
	if p.elsewhere != nil {
		return p.elsewhere
	}
	p.elsewhere = &elsewhere{omitted: map[string]*level.Entity{}, onStrangers: map[string]bool{}}
	ships := map[*level.Entity]bool{}
	for _, part := range p.Nodes {
		ships[part.Entity] = true
	}
	for _, e := range p.FullMap.Entities {
		if ships[e] && p.Classes.Class(e.Class()) != nil {
			continue
		}
		for mention := range p.Classes.NameRefs(e) {
			switch {
			case ships[e] && mention.Role == classes.MayRefer:
				p.elsewhere.onStrangers[mention.Name] = true
			case !ships[e] && mention.Role == classes.Defines && p.elsewhere.omitted[mention.Name] == nil:
				p.elsewhere.omitted[mention.Name] = e
			}
		}
	}
	return p.elsewhere
}

// explainMissing returns the end of a message about a name that nothing bears: where it is, or else what may have been meant.
func (p *pass) explainMissing(name string) string {
	if bearer := p.namesElsewhere().omitted[name]; bearer != nil {
		return fmt.Sprintf("; %s is named %s, but its layer is omitted from export", bearer, diag.Quote(name))
	}
	return p.suggestName(name)
}
