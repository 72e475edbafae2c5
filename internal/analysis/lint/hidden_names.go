package lint

import (
	"fmt"

	"mappipe/internal/base/diag"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
)

// hiddenNames holds the names that the map may define although the wiring does not show them.
type hiddenNames struct {
	// omitted holds the first entity with each name in the layers that are omitted from export.
	omitted map[string]*level.Entity
	// onUnknownClasses holds the values of unknown keys on entities of unknown classes. Any such value may be a name.
	onUnknownClasses map[string]bool
}

func (p *pass) hiddenNames() *hiddenNames {
	if p.hidden != nil {
		return p.hidden
	}
	p.hidden = &hiddenNames{omitted: map[string]*level.Entity{}, onUnknownClasses: map[string]bool{}}
	ships := map[int]bool{}
	for _, node := range p.Nodes {
		ships[node.ID] = true
	}
	for _, e := range p.FullMap.Entities {
		if ships[e.ID] && p.Classes.Class(e.Class()) != nil {
			continue
		}
		for mention := range p.Classes.NameRefs(e) {
			switch {
			case ships[e.ID] && mention.Role == classes.MayRefer:
				p.hidden.onUnknownClasses[mention.Name] = true
			case !ships[e.ID] && mention.Role == classes.Defines && p.hidden.omitted[mention.Name] == nil:
				p.hidden.omitted[mention.Name] = e
			}
		}
	}
	return p.hidden
}

// explainMissing returns the end of a message about an undefined name: which omitted entity has the name, or else
// which name may have been meant.
func (p *pass) explainMissing(name string) string {
	if entity := p.hiddenNames().omitted[name]; entity != nil {
		return fmt.Sprintf("; %s is named %s, but its layer is omitted from export", entity, diag.Quote(name))
	}
	return p.suggestName(name)
}
