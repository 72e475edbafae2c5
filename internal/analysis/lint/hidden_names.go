package lint

import (
	"fmt"

	"mappipe/internal/base/diag"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
)

// hiddenNames holds the places, outside the wiring, where a name that nothing bears may be found.
type hiddenNames struct {
	// omitted holds the first bearer of each name among the layers that are omitted from export.
	omitted map[string]*level.Entity
	// onUnknownClasses holds the values that unknown classes have in keys of which nothing is known. Any may be a name.
	onUnknownClasses map[string]bool
}

func (p *pass) hiddenNames() *hiddenNames {
	if p.hidden != nil {
		return p.hidden
	}
	p.hidden = &hiddenNames{omitted: map[string]*level.Entity{}, onUnknownClasses: map[string]bool{}}
	ships := map[*level.Entity]bool{}
	for _, node := range p.Nodes {
		ships[node.Entity] = true
	}
	for _, e := range p.FullMap.Entities {
		if ships[e] && p.Classes.Class(e.Class()) != nil {
			continue
		}
		for mention := range p.Classes.NameRefs(e) {
			switch {
			case ships[e] && mention.Role == classes.MayRefer:
				p.hidden.onUnknownClasses[mention.Name] = true
			case !ships[e] && mention.Role == classes.Defines && p.hidden.omitted[mention.Name] == nil:
				p.hidden.omitted[mention.Name] = e
			}
		}
	}
	return p.hidden
}

// explainMissing returns the end of a message about a name that nothing bears: where it is, or else what may have been meant.
func (p *pass) explainMissing(name string) string {
	if entity := p.hiddenNames().omitted[name]; entity != nil {
		return fmt.Sprintf("; %s is named %s, but its layer is omitted from export", entity, diag.Quote(name))
	}
	return p.suggestName(name)
}
