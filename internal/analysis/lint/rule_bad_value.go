package lint

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"mappipe/internal/analysis/finding"
	"mappipe/internal/analysis/wiring"
	"mappipe/internal/base/decimal"
	"mappipe/internal/base/diag"
	"mappipe/internal/base/geom"
	"mappipe/internal/format/record"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
	"mappipe/internal/sim"
)

var badValue = rule{
	Rule: finding.Rule{
		Name:        "bad-value",
		Summary:     "A value is empty, malformed or out of range, or one that is needed is missing",
		MaxSeverity: record.Error,
		Effect:      "The game reads another value than was meant, or gives up on the entity",
		Remedy:      "Write the value in the form and range that the message names",
	},
	check: func(p *pass) {
		for _, node := range p.Nodes {
			for _, prop := range level.Props(node.Pairs) {
				if isLeftByCompiler(p, node, prop) {
					continue
				}
				key := strings.TrimRight(prop.Key, " ")
				if what, fatal := checkValue(p, node, key, prop.Value); what != "" && key != "" {
					if prop.Value != "" {
						what = diag.Quote(prop.Value) + " " + what
					}
					message := "its " + key + " " + what
					p.report(node, node.Modes, fault{key: key, subject: "key " + key, fatal: fatal, message: message})
				}
			}
			if key, what := missingValue(node); what != "" {
				// Nothing can lead to a corner or a destination that has no name, so the level does not miss it.
				fatal := key != "targetname" || p.options.Engine == sim.Original
				message := what + ", so " + p.objerror("it") + " when the level loads"
				p.report(node, node.Modes, fault{key: key, subject: "needs " + key, fatal: fatal, message: message})
			}
		}
	},
}

// checkValue returns what is wrong with a key's value, or "".
func checkValue(p *pass, node *wiring.Node, key, value string) (what string, fatal bool) {
	class := p.class(node)
	switch kind := p.Classes.TypeOf(class, key); {
	case key == finding.IgnoreKey:
		return checkIgnoreList(p, node), false
	case value == "":
		return checkEmptyValue(p, node, key), false
	case key == level.ExternalScale && isMirrored(node.Entity):
		return "is a mirror image, which the compiler turns inside out, so that it has no faces", true
	case key == "light" && node.Original:
		// The light compiler accepts a colour before the brightness.
		if count := countNumbers(value); count != 1 && count != 3 && count != 4 {
			return "is not a number", false
		}
	case kind == classes.Vector:
		return checkVector(p, value), false
	case kind == classes.Number && countNumbers(value) == 3 && !p.hasCode() && mayBeVector(class, key):
	case kind == classes.Number && countNumbers(value) != 1:
		read, _ := decimal.ParsePrefix(value)
		return "is not a number, and is read as " + decimal.String(read), false
	case kind == classes.Number && node.Original:
		return checkNumber(p, node, key, node.Number(key))
	case node.Class() == "trigger_setskill" && key == "message" && node.Original && !isIntegerIn(value, 0, 3):
		return "is no skill from 0 to 3", false
	case class != nil && class.Definition != nil && !class.Original && !p.hasCode():
		defined, _ := p.Classes.DefinedKey(p.Classes.Game, class.Name, key)
		return checkChoice(defined.Type, defined.Choices, value), false
	}
	return "", false
}

// isMirrored reports whether an entity is an external map that is scaled into its mirror image.
func isMirrored(e *level.Entity) bool {
	_, scale, ok := e.ExternalTransform()
	return ok && e.Class() == level.ExternalClass && geom.Scaling(scale).Mirrors()
}

// mayBeVector reports whether only an FGD says that a key is a number. FGDs often give a vector that type.
func mayBeVector(class *classes.Class, key string) bool {
	if class == nil || class.Definition == nil || class.Original {
		return false
	}
	kind := class.Definition.Keys[key].Type
	return kind == "integer" || kind == "float"
}

// countNumbers counts the numbers between blanks, or returns 0 if there is anything else.
func countNumbers(value string) (count int) {
	for word := range strings.FieldsSeq(value) {
		if _, ok := decimal.Parse(word); !ok {
			return 0
		}
		count++
	}
	return count
}

func isIntegerIn(value string, low, high float64) bool {
	x, ok := decimal.Parse(strings.TrimSpace(value))
	return ok && x == math.Trunc(x) && x >= low && x <= high
}

func checkIgnoreList(p *pass, node *wiring.Node) string {
	for _, name := range finding.IgnoredRules(node.Entity) {
		if name != finding.AllRules && name != finding.SoftLock.Name && !slices.Contains(p.ruleNames, name) {
			return "lists " + diag.Quote(name) + ", which is no rule" + diag.Suggest(name, p.ruleNames)
		}
	}
	return ""
}

func checkEmptyValue(p *pass, node *wiring.Node, key string) string {
	switch {
	case key == "classname", strings.HasPrefix(key, "_tb_"), !p.Classes.Profile.HasQuakeClasses:
		// The editors of later games write every key, set or not.
		return ""
	case !node.Original:
	case key == "killtarget" && node.Fires:
		return "is empty, which matches every entity with no name: when it fires, it removes them and the player"
	case key == "target" && node.Fires:
		return "is empty, which matches every entity with no name: when it fires, it uses them all"
	case key == "targetname" && node.WaitsForUse:
		return "is empty, but counts as a name, so it waits to be fired"
	}
	return "is empty"
}

func checkVector(p *pass, value string) string {
	switch {
	case countNumbers(value) != 3:
		return "is not three numbers"
	case p.Classes.Profile.HasQuakeClasses && strings.TrimRight(value, " ") != strings.Join(strings.Fields(value), " "):
		return "has a blank too many: the game splits it at single spaces, and reads a 0 there"
	}
	return ""
}

// maxLightStyle is the highest light style.
const maxLightStyle = 63

func checkNumber(p *pass, node *wiring.Node, key string, x float64) (what string, fatal bool) {
	upTo := func(most float64) bool { return x == math.Trunc(x) && x >= 0 && x <= most }
	moves := slices.Contains([]classes.Role{classes.Door, classes.Button, classes.Plat, classes.Train}, node.Role)
	switch last, hasSounds := classes.MaxSounds(node.Class()); {
	case key == "spawnflags" && !upTo(math.MaxUint32):
		return "is no sum of flags", false
	case key == "spawnflags" && node.Modes == 0:
		return "keeps it out of every mode", false
	case key == "count" && node.Role == classes.Counter && !upTo(math.MaxFloat64):
		fatal = slices.ContainsFunc(slices.Collect(node.Modes.Each()), func(mode classes.Modes) bool {
			return leavesBlockerIdle(p, node, mode)
		})
		return "is never counted down to 0, so it never fires", fatal
	case key == "speed" && moves && x < 0:
		return "is negative, so it jumps instead of moving", false
	case key == "sounds" && hasSounds && !upTo(last):
		return "picks no sound: they go up to " + decimal.String(last), false
	case key == "worldtype" && node.IsWorld() && !upTo(2):
		return "is not 0 (medieval), 1 (metal) or 2 (base)", false
	case key == "style" && classes.IsLight(node.Class()) && !upTo(maxLightStyle):
		return fmt.Sprintf("is no light style from 0 to %d", maxLightStyle), false
	}
	return "", false
}

// checkChoice returns what is wrong with the value of an FGD's choices key, or "". It accepts unlisted numbers, since
// definitions often list only the special values, such as a wait of -1.
func checkChoice(kind string, choices []string, value string) string {
	if kind != "choices" || len(choices) == 0 || slices.Contains(choices, value) {
		return ""
	}
	numeric := !slices.ContainsFunc(choices, func(choice string) bool { return countNumbers(choice) != 1 })
	x, isNumber := decimal.Parse(strings.TrimSpace(value))
	if numeric && isNumber && (!isRange(choices) || slices.Contains(choices, decimal.String(x)) || x == 0) {
		return ""
	}
	return "is none of its choices: " + diag.Shorten(strings.Join(choices, ", "), 60)
}

// isRange reports whether numeric choices are a complete list: two or more that count up from 0 or 1.
func isRange(choices []string) bool {
	first, _ := decimal.Parse(choices[0])
	for i, choice := range choices {
		if x, _ := decimal.Parse(choice); x != first+float64(i) {
			return false
		}
	}
	return len(choices) > 1 && (first == 0 || first == 1)
}

// missingValue returns the key that an entity lacks although the game insists on it, and a description of the fault.
func missingValue(node *wiring.Node) (key, what string) {
	_, named := node.Lookup("targetname")
	switch _, hasMap := node.Lookup("map"); {
	case !node.Original:
	case !named && (node.Role == classes.PathCorner || node.Role == classes.Destination):
		return "targetname", "it has no targetname"
	case !hasMap && node.Class() == "trigger_changelevel":
		return "map", `it has no "map" to go to`
	case node.SpawnFlags() == 0 && node.Class() == "item_sigil":
		return "spawnflags", "it has no spawnflags to say which rune it is"
	case node.Role == classes.Trigger && node.Number("health") != 0 && node.SpawnFlags()&classes.TriggerNoTouch != 0:
		return "health", "it has both health and the flag 1 (no touch)"
	}
	return "", ""
}
