package solve

import (
	"cmp"
	"fmt"
	"math"
	"strings"

	"mappipe/internal/analysis/wiring"
	"mappipe/internal/base/diag"
	"mappipe/internal/base/geom"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
)

var nouns = map[classes.Role]string{
	classes.Door:       "door",
	classes.SecretDoor: "secret door",
	classes.Button:     "button",
	classes.Plat:       "lift",
	classes.Train:      "train",
	classes.Wall:       "wall",
	classes.Trigger:    "trigger",
	classes.Tripwire:   "trigger",
	classes.Relay:      "relay",
	classes.Counter:    "counter",
	classes.Teleporter: "teleporter",
	classes.Lightning:  "lightning",
	classes.Light:      "light",
}

// noun returns what a level designer would call an entity.
func noun(entity *wiring.Node) string {
	const maxLength = 40
	kind := kindOfClass(entity)
	class := entity.Class()
	switch {
	case kind == "exit", kind == "secret":
		return kind
	case class == classes.SilverKey, class == classes.GoldKey:
		return classes.KeyName(class)
	case nouns[entity.Role] != "":
		return nouns[entity.Role]
	default:
		return diag.Escape(diag.Shorten(cmp.Or(class, "entity"), maxLength))
	}
}

// the names some entities in a sentence: "the doors #4 and #5".
func the(entities ...*wiring.Node) string {
	const maxListed = 6
	var groups []string
	for len(entities) > 0 && len(groups) < maxListed {
		var ids []string
		var others []*wiring.Node
		for _, entity := range entities {
			if noun(entity) == noun(entities[0]) {
				ids = append(ids, fmt.Sprint("#", entity.ID))
			} else {
				others = append(others, entity)
			}
		}
		name := noun(entities[0])
		if len(ids) > 1 && !strings.Contains(name, "_") {
			name += "s"
		}
		groups = append(groups, "the "+name+" "+diag.ListAtMost(ids, maxListed))
		entities = others
	}
	return diag.List(groups)
}

// agree returns the singular or the plural of a verb, to go with some entities.
func agree(entities []*wiring.Node, one, many string) string {
	if len(entities) == 1 {
		return one
	}
	return many
}

func roundVec(p geom.Vec) geom.Vec {
	return geom.Vec{math.Round(p[0]) + 0, math.Round(p[1]) + 0, math.Round(p[2]) + 0} // adding 0 turns -0 into 0
}

func formatPoint(p geom.Vec) string { return level.FormatVector(roundVec(p)) }
