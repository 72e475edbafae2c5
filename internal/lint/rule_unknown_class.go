package lint

import (
	"cmp"
	"fmt"
	"strings"

	"mappipe/internal/classes"
	"mappipe/internal/diag"
	"mappipe/internal/level"
	"mappipe/internal/stream"
)

var unknownClass = Rule{
	Name: "unknown-class", Summary: "An entity has no class, or one that the game lacks", Worst: stream.Warning,
	check: func(p *pass) {
		for _, part := range p.Parts {
			switch class := part.Class(); {
			case class == "":
				p.report(part, part.Modes, fault{message: "it has no classname, so the game leaves it out"})
			case p.class(part) == nil && !p.Rules.Foreign:
				hint := cmp.Or(p.suggest(class, p.Rules.ClassNames), "; if it is a mod's, give its FGD or DEF with --defs")
				p.report(part, part.Modes, fault{key: "classname", message: "the game has no class " + diag.Quote(class) + ", and leaves it out" + hint})
			}
		}
		if p.Rules.Foreign && len(p.Parts) > 0 {
			p.report(cmp.Or(p.world, p.Parts[0]), classes.AllModes, fault{general: true, subject: "another game", message: foreignHint(p)})
		}
	},
}

func foreignHint(p *pass) string {
	const advice = "; give its FGD or DEF with --defs to have its classes, keys and links checked"
	if p.Map.Game != level.Quake && !p.Rules.HasDefinitions() {
		return fmt.Sprintf("this map is for %s%s", p.Map.Game, advice)
	}
	var examples []string
	for _, class := range p.Rules.Strangers[:min(len(p.Rules.Strangers), 3)] {
		examples = append(examples, diag.Quote(class))
	}
	return fmt.Sprintf("this map seems to be for a mod or another game, with %s such as %s%s",
		diag.Count(len(p.Rules.Strangers), "unknown class", "unknown classes"), strings.Join(examples, ", "), advice)
}
