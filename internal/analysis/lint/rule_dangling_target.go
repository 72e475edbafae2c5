package lint

import (
	"fmt"
	"slices"

	"mappipe/internal/analysis/finding"
	"mappipe/internal/analysis/wiring"
	"mappipe/internal/base/diag"
	"mappipe/internal/format/record"
	"mappipe/internal/level/classes"
)

var danglingTarget = rule{
	Rule: finding.Rule{
		Name:        "dangling-target",
		Summary:     "A link names nothing",
		MaxSeverity: record.Error,
		Effect:      "What the link is meant to open, move or remove is left alone, and the player may be stuck",
		Remedy:      "Correct the name, give it to the entity that is meant, or remove the link",
	},
	check: func(p *pass) {
		for _, n := range p.Names {
			if n.IsAlias {
				for _, w := range n.Wires {
					checkAliasWire(p, w)
				}
			}
			if n.IsAlias || n.IsLateBound {
				continue
			}
			hint := ""
			if len(n.Entities) == 0 {
				hint = p.explainMissing(n.Text)
			}
			optional := !slices.ContainsFunc(n.Entities, isMachinery)
			for _, w := range n.Wires {
				if w.IsKeyLink() {
					checkDangling(p, w, optional, hint)
				}
			}
		}
	},
}

// suggestName suggests what a misspelt name meant.
func (p *pass) suggestName(name string) string { return diag.DidYouMean(p.guessName(name)) }

// guessName returns the name that a misspelt name may mean, or "". It allows more typos than pass.suggest, as names
// are often very short.
func (p *pass) guessName(name string) string {
	guess, isKnown := p.guessedNames[name]
	if isKnown || p.guesses >= maxGuesses {
		return guess
	}
	p.guesses++
	if p.likelyNames == nil {
		p.likelyNames = likelyNames(p)
	}
	guess = diag.Nearest(name, p.likelyNames, min((len(name)+1)/2, len(name)-1))
	p.guessedNames[name] = guess
	return guess
}

// likelyNames lists the defined names. Names that nothing targets come first, since a misspelt link leaves its name
// untargeted.
func likelyNames(p *pass) []string {
	names := make([]string, 0, len(p.Names))
	for _, unused := range []bool{true, false} {
		for _, n := range p.Names {
			if len(n.Entities) > 0 && !n.IsAlias && (len(n.Wires) == 0) == unused {
				names = append(names, n.Text)
			}
		}
	}
	return names
}

// isMachinery reports whether a node is expected on every skill. Monsters, items and traps are not, nor are the
// teleporters that bring those monsters.
func isMachinery(node *wiring.Node) bool {
	switch node.Role {
	case classes.Teleporter, classes.Shooter, classes.Boss:
		return false
	}
	return !classes.IsMonster(node.Class()) && !classes.IsItem(node.Class())
}

func checkDangling(p *pass, w *wiring.Wire, optional bool, hint string) {
	from, n := w.From, w.Name
	key := w.Key
	if _, isManaged := p.Classes.ManagedName(from.Class(), key); isManaged {
		key = "key"
	}
	what := fmt.Sprintf("its %s %s names no entity", key, diag.Quote(n.Text))
	nowhere := len(n.Entities) == 0
	switch {
	case nowhere && from.Modes == 0:
		p.report(from, 0, fault{key: w.Key, subject: w.Key + " " + n.Text, message: what + hint})
	case nowhere:
	case w.Kind == classes.Aim:
		return
	default:
		what = fmt.Sprintf("its %s %s names only %s, which is not there", key, diag.Quote(n.Text), n.Entities[0])
		if len(n.Entities) > 1 {
			what = fmt.Sprintf("its %s %s names only %s and others that are not there", key, diag.Quote(n.Text), n.Entities[0])
		}
	}
	// A link that works in some mode is often meant to do nothing in the others.
	sometimes := from.Modes&n.Modes != 0
	for mode := range (from.Modes &^ n.Modes).Each() {
		if w.Kind != classes.Teleport && w.Kind != classes.Path && p.isLeftOut(n, mode) {
			continue
		}
		effect, fatal, matters := danglingEffect(p, w, mode)
		if sometimes && w.Kind == classes.Fire {
			matters = matters && !optional && w.Uses() && p.activity(mode).Fires(from)
			fatal = false
		}
		if matters || !sometimes {
			p.report(from, mode, fault{
				key:     w.Key,
				subject: w.Key + " " + n.Text,
				fatal:   fatal && isSurelyDead(p, w),
				message: what + effect + hint,
			})
		}
	}
}

// isSurelyDead reports whether a dangling link is certainly a fault, and cannot be explained by an unknown class.
func isSurelyDead(p *pass, w *wiring.Wire) bool {
	if !p.Classes.IsUnknownGame {
		return true
	}
	return p.Classes.Profile.HasQuakeClasses && p.Classes.IsBuiltIn(w.From.Class()) &&
		!p.hiddenNames().onUnknownClasses[w.Name.Text]
}

// danglingEffect describes the effect of a dangling link, as the end of a sentence. The link is fatal if the game
// gives up on a sender that is used, or if something that affects play is left waiting.
func danglingEffect(p *pass, w *wiring.Wire, mode classes.Modes) (effect string, fatal, matters bool) {
	from := w.From
	routes := p.routesIn(mode)
	train := routes.train[w]
	nowhere := len(w.Name.Entities) == 0
	switch {
	case w.Kind == classes.Teleport && p.hasCode():
		fatal = p.isEntered(from, mode) && !p.teleportsInMod(from, mode)
		return ", so it leads nowhere", fatal, fatal || !from.WaitsForUse
	case w.Kind == classes.Teleport:
		works := p.isEntered(from, mode)
		return ", so " + p.objerror("it") + " when something enters it", works || nowhere, works || !from.WaitsForUse
	case w.Kind == classes.Path && !classes.IsPathCorner(from.Class()) && !classes.IsMonster(from.Class()):
		return ", so " + p.objerror("it") + " when it sets off", train != nil || nowhere, train != nil
	case train != nil && (!p.hasCode() || p.Classes.HasQuirk(train.Behaviour, classes.TrainNeedsNextCorner)):
		return fmt.Sprintf(", so %s when %s leaves it", p.objerror("the train"), train), true, true
	case w.Kind == classes.Path:
		return ", so the path ends here", train != nil && p.meantName(w) != nil,
			(train != nil || routes.walked[w]) && classes.IsPathCorner(from.Class())
	case w.Kind == classes.Aim:
		return ", so it is not aimed", false, true
	case w.Kind == classes.Kill:
		return ", so it removes nothing", p.leavesWall(w), false
	case w.Kind == classes.Control:
		return "", false, false
	case firesOthers(p, w, mode):
		return "", p.strandsOrphan(w), !classes.IsMonster(from.Class())
	}
	switch from.Class() {
	case "func_button", "trigger_once", "trigger_multiple", "trigger_relay", "trigger_counter":
		return ", so it sets nothing off", (w.Key == "target" || !from.Original) && p.spoilsPlay(w, mode), true
	}
	return ", so it sets nothing off", p.strandsOrphan(w), !classes.IsMonster(from.Class())
}

// firesOthers reports whether the sender of a dangling link has another link that works in a mode. The original game
// reads only "target".
func firesOthers(p *pass, w *wiring.Wire, mode classes.Modes) bool {
	return p.cached(cacheKey{what: "fires others", node: w.From, mode: mode}, func() bool {
		return slices.ContainsFunc(w.From.Wires, func(other *wiring.Wire) bool {
			return other.IsKeyLink() && other.Uses() && other.Name.Modes&mode != 0 && (other.Key == "target" || !w.From.Original)
		})
	})
}
