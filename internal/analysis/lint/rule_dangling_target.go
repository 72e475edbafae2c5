package lint

import (
	"fmt"
	"slices"
	"strings"

	"mappipe/internal/analysis/finding"
	"mappipe/internal/analysis/wiring"
	"mappipe/internal/base/diag"
	"mappipe/internal/format/record"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
)

var danglingTarget = rule{
	Rule: finding.Rule{
		Name:        "dangling-target",
		Summary:     "A link names nothing",
		MaxSeverity: record.Error,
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

// isOrphan reports whether a node affects play, and waits for a name that nothing targets.
func (p *pass) isOrphan(node *wiring.Node) bool {
	if len(node.Names) == 0 || len(node.Names[0].Wires)+len(node.Aliases) > 0 || node.Names[0].MentionedIn != 0 {
		return false
	}
	return (node.WaitsForUse || node.Role == classes.Unknown) && p.affectsPlay(node)
}

// meantName returns the name that a link to nothing is plainly a typo for, or nil. A name that differs only in its
// number is likelier to be another of a series, unless nothing points at it.
func (p *pass) meantName(w *wiring.Wire) *wiring.Name {
	written := w.Name.Text
	meant := p.FindName(p.guessName(written))
	if meant == nil || len(w.Name.Entities) > 0 || diag.Suggest(written, []string{meant.Text}) == "" {
		return nil
	}
	const digits = "0123456789"
	if len(meant.Wires) > 0 && strings.TrimRight(written, digits) == strings.TrimRight(meant.Text, digits) {
		return nil
	}
	return meant
}

// spoilsPlay reports whether play suffers from a link to a name that is not there, if its sender has no other.
func (p *pass) spoilsPlay(w *wiring.Wire, mode classes.Modes) bool {
	switch omitted, meant := p.hiddenNames().omitted[w.Name.Text], p.meantName(w); {
	case len(w.Name.Entities) > 0:
		// The receiver is only in modes that the sender is not in.
		return p.nameAffectsPlay(w.Name)
	case omitted != nil:
		return len(omitted.Brushes) > 0
	case meant != nil:
		return p.nameAffectsPlay(meant)
	case w.From.Role == classes.Button && w.From.Value("message")+w.From.Value(classes.CallKey) == "":
		// The player presses it, and looks in vain for what it has done.
		return true
	}
	return p.cached(cacheKey{what: "orphan", mode: mode}, func() bool {
		return slices.ContainsFunc(wiring.InMode(p.Nodes, mode), func(node *wiring.Node) bool {
			return node.WaitsForUse && p.isOrphan(node)
		})
	})
}

func checkDangling(p *pass, w *wiring.Wire, optional bool, hint string) {
	from, n := w.From, w.Name
	what := fmt.Sprintf("its %s %s names no entity", w.Key, diag.Quote(n.Text))
	nowhere := len(n.Entities) == 0
	switch {
	case nowhere && from.Modes == 0:
		p.report(from, 0, fault{key: w.Key, subject: w.Key + " " + n.Text, message: what + hint})
	case nowhere:
	case w.Kind == classes.Aim:
		return
	default:
		what = fmt.Sprintf("its %s %s names only %s, which is not there", w.Key, diag.Quote(n.Text), n.Entities[0])
		if len(n.Entities) > 1 {
			what = fmt.Sprintf("its %s %s names only %s and others that are not there", w.Key, diag.Quote(n.Text), n.Entities[0])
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
	return p.Classes.Game == level.Quake && p.Classes.IsBuiltIn(w.From.Class()) &&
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

// strandsOrphan reports whether a dangling link is a typo for a name that an orphan waits for.
func (p *pass) strandsOrphan(w *wiring.Wire) bool {
	meant := p.meantName(w)
	if meant == nil || !w.Uses() || w.From.Original && w.Key != "target" {
		return false
	}
	return p.cached(cacheKey{what: "orphan", name: meant}, func() bool {
		return slices.ContainsFunc(meant.Entities, p.isOrphan)
	})
}

// leavesWall reports whether a dangling kill link is a typo for the name of a wall or a door that nothing else moves.
func (p *pass) leavesWall(w *wiring.Wire) bool {
	meant := p.meantName(w)
	return meant != nil && len(meant.Wires) == 0 && w.Dead == wiring.Live &&
		slices.ContainsFunc(meant.Entities, func(node *wiring.Node) bool {
			return node.Role == classes.Wall || node.Role == classes.Door
		})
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
