package lint

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"mappipe/internal/analysis/finding"
	"mappipe/internal/analysis/wiring"
	"mappipe/internal/base/diag"
	"mappipe/internal/format/record"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
)

var duplicateID = rule{
	Rule: finding.Rule{
		Name:        "duplicate-id",
		Summary:     "Two of TrenchBroom's groups, or two of its layers, have one id",
		MaxSeverity: record.Warning,
		Effect:      "TrenchBroom drops the later one as it loads, and moves what it held elsewhere",
		Remedy:      "Give one a free _tb_id in a text editor, and its members the same _tb_group or _tb_layer",
	},
	reads: sourceOnly,
	check: func(p *pass) {
		nodes := map[*level.Entity]*wiring.Node{}
		for _, node := range p.ofClass("func_group") {
			nodes[node.Entity] = node
		}
		firsts := map[containerID]*level.Entity{}
		// The editor loads the layers that are omitted from export too.
		for _, e := range p.FullMap.Entities {
			id, isContainer := containerIDOf(e)
			switch first := firsts[id]; {
			case !isContainer:
			case first == nil:
				firsts[id] = e
			case !p.ignores(e, p.rule):
				// A container that does not ship has no node, so the nearest entity that has one stands in.
				if node := cmp.Or(nodes[e], nodes[first], p.world); node != nil {
					p.report(node, classes.AllModes, duplicateIDFault(id, first, e))
				}
			}
		}
	},
}

// containerID identifies a group or layer to TrenchBroom, which numbers the two kinds apart.
type containerID struct {
	kind   string // "group" or "layer"
	number uint64
}

// containerIDOf returns an entity's id, and whether TrenchBroom loads the entity as a group or layer.
func containerIDOf(e *level.Entity) (id containerID, isContainer bool) {
	kind := e.Value("_tb_type")
	if e.Class() != "func_group" || kind != level.KeyGroup && kind != level.KeyLayer {
		return id, false
	}
	number, err := strconv.ParseUint(strings.TrimSpace(e.Value(level.KeyContainerID)), 10, 64)
	hasName := strings.TrimSpace(e.Value(level.KeyContainerName)) != ""
	return containerID{strings.TrimPrefix(kind, "_tb_"), number}, err == nil && number > 0 && hasName
}

func duplicateIDFault(id containerID, first, second *level.Entity) fault {
	const format = "the %[1]s %[2]s has the id %[3]d of the %[1]s %[4]s, #%[5]d, so TrenchBroom drops it: " +
		"its own brushes go to the default layer, and its entities and groups to %[4]s"
	name := second.Value(level.KeyContainerName)
	firstName := first.Value(level.KeyContainerName)
	return fault{
		key:     level.KeyContainerID,
		subject: id.kind + " " + name,
		message: fmt.Sprintf(format, id.kind, diag.Quote(name), id.number, diag.Quote(firstName), first.ID),
	}
}
