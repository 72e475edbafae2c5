package lint

import (
	"fmt"
	"slices"

	"mappipe/internal/analysis/finding"
	"mappipe/internal/analysis/trial"
	"mappipe/internal/analysis/wiring"
	"mappipe/internal/base/diag"
	"mappipe/internal/format/record"
	"mappipe/internal/level/classes"
	"mappipe/internal/sim"
)

var badLink = rule{
	Rule: finding.Rule{
		Name:        "bad-link",
		Summary:     "A link is never sent, or what it names cannot answer that kind of link",
		MaxSeverity: record.Error,
		Effect:      "The link does nothing, or the game gives up on the train or teleporter that needs it",
		Remedy:      "Point the link at a class that answers it, or send it from one that fires its targets",
	},
	check: func(p *pass) {
		for _, n := range p.Names {
			ends := targetCapsOf(p, n)
			for _, w := range n.Wires {
				checkWire(p, w, &ends)
			}
		}
		for _, node := range p.Nodes {
			checkNeededLinks(p, node)
		}
	},
}

// targetCaps says what the entities with a name are capable of, in each mode.
type targetCaps struct {
	usableIn   classes.Modes   // the modes in which some entity reacts to a use
	persistsIn classes.Modes   // the modes in which some entity still exists after loading
	lostName   [4]*wiring.Node // in each mode, a master door that has lost the name
}

func targetCapsOf(p *pass, n *wiring.Name) (caps targetCaps) {
	for _, node := range n.Entities {
		if node.AnswersUse {
			caps.usableIn |= node.Modes &^ node.NameLostIn
		}
		if len(n.Wires) > 0 {
			caps.persistsIn |= p.persistsIn(node)
		}
		for mode := range node.NameLostIn.Each() {
			caps.lostName[mode.Index()] = node
		}
	}
	return caps
}

func checkWire(p *pass, w *wiring.Wire, caps *targetCaps) {
	from, n := w.From, w.Name
	report := func(modes classes.Modes, fatal bool, format string, args ...any) {
		message := fmt.Sprintf("its %s %s ", w.Key, diag.Quote(n.Text)) + fmt.Sprintf(format, args...)
		p.report(from, modes, fault{
			key:     w.Key,
			subject: w.Key + " " + n.Text,
			fatal:   fatal && (from.Original || p.hasCode()),
			message: message,
		})
	}
	switch {
	case len(n.Entities) == 0, w.Dead == wiring.BlockedByKilltarget:
		return
	case w.Dead == wiring.ClassNeverFires:
		report(from.Modes, false, "is never sent, as the class %s does not fire", from.Class())
		return
	case w.Dead == wiring.MonsterHasNoTarget:
		report(from.Modes, false, "is never sent, as a monster fires at its death only if it has a target")
		return
	case !w.IsKeyLink(), w.Kind == classes.Control:
		return
	case w.Kind == classes.Aim:
		if _, placed := n.Entities[0].Lookup("origin"); !placed && from.Original {
			report(from.Modes, false, "names %s, which has no origin, so it shines at 0 0 0", n.Entities[0])
		}
		return
	}
	for mode := range (from.Modes & n.Modes).Each() {
		to := n.First(mode)
		switch {
		case w.Kind == classes.Kill && caps.persistsIn&mode == 0:
			report(mode, false, "names %s, which cannot be killed: it is no entity once the level has loaded", to)
		case w.Kind == classes.Kill:
		case w.Kind == classes.Fire && caps.lostName[mode.Index()] != nil:
			report(mode, false,
				"no longer reaches %s, which takes the name of a door that it touches; give it the flag 4 (don't link)",
				caps.lostName[mode.Index()])
		case w.Kind == classes.Fire && caps.usableIn == 0 && len(to.Aliases) == 0 && !p.maySteer(w, to):
			// An entity with an alias is exempt, as a script that refers to it may be listening for the use.
			report(mode, false, "names %s, which does nothing when it is fired%s", to, whyNotUsable(p, to))
		case w.Kind == classes.Fire:
		default:
			if message, fatal := checkDestination(p, w, mode, caps.persistsIn&mode != 0); message != "" {
				report(mode, fatal, "%s", message)
			}
		}
	}
}

// maySteer reports whether a mod's code may have another use for a link than to fire it. Between two classes of the
// mod's own, any of its code may follow the link, as a camera's does.
func (p *pass) maySteer(w *wiring.Wire, to *wiring.Node) bool {
	isOwn := w.From.Role == classes.Unknown && to.Role == classes.Unknown
	return p.hasCode() && (isOwn || p.Classes.Code.KeyUse(w.From.Class(), w.Key).Steers)
}

func whyNotUsable(p *pass, node *wiring.Node) string {
	switch {
	case p.hasCode():
	case node.Role == classes.Light:
		return ": a light with a style below 32 cannot be switched"
	case classes.IsLight(node.Class()):
		return ": only light and light_fluoro can be switched"
	case node.Role == classes.Destination:
		return ": only a trigger_teleport sends anything there"
	}
	return ""
}

// destinationClasses are the classes that a teleporter can properly lead to.
var destinationClasses = []string{"info_teleport_destination", "misc_teleporttrain", "info_notnull"}

// checkDestination returns what is wrong with the destination of a path or teleport link, or "".
func checkDestination(p *pass, w *wiring.Wire, mode classes.Modes, persists bool) (message string, fatal bool) {
	to := w.Name.First(mode)
	routes := p.routesIn(mode)
	if !to.Original && (!p.hasCode() || p.isRefused(to, mode)) {
		return "", false
	}
	train := routes.train[w]
	_, leadsOn := to.Lookup("target")
	taken := train != nil || w.Kind == classes.Teleport && p.isEntered(w.From, mode)
	quirk := classes.TrainNeedsNextTarget
	if to.Number("wait") < 0 {
		quirk = classes.TrainNeedsLastTarget
	}
	needsTarget := train != nil && !leadsOn && p.Classes.HasQuirk(train.Behaviour, quirk)
	user := "the teleporter"
	if train != nil {
		user = "the train"
	}
	switch {
	case !persists && w.Kind == classes.Teleport && p.teleportsInMod(w.From, mode):
	case !persists && taken:
		return fmt.Sprintf("names %s, which is gone once the level has loaded, so %s when it is needed",
			to, p.objerror(user)), true
	case !persists:
		return fmt.Sprintf("names %s, which is gone once the level has loaded", to), false
	case p.persistsIn(to)&mode == 0:
		// A later entity with the same name takes its place.
	case needsTarget && p.hasCode():
		return fmt.Sprintf("names %s, which has no target, so the game gives up on %s there", to, train), true
	case needsTarget && routes.start[w]:
		return fmt.Sprintf("names %s, which has no target, so %s when it sets off", to, p.objerror("the train")), true
	case needsTarget:
		return fmt.Sprintf(
			"names %s, which has no target, so %s when %s leaves for it; end a path with a wait of -1 and any target",
			to, p.objerror("the train"), train), true
	case p.hasCode():
		// A mod may have further classes for these ends.
	case w.Kind == classes.Path && to.Role != classes.PathCorner && to.Class() != "info_notnull":
		return fmt.Sprintf("leads to %s, which is no path_corner", to), false
	case w.Kind == classes.Teleport && !slices.Contains(destinationClasses, to.Class()):
		return fmt.Sprintf("sends travellers to %s, which is no info_teleport_destination", to), false
	}
	return "", false
}

// teleportsInMod reports whether a mod's teleporter works although its link seems not to.
func (p *pass) teleportsInMod(teleporter *wiring.Node, mode classes.Modes) (works bool) {
	p.try(mode, func(w *sim.World) { works = trial.Teleports(w, teleporter.Entity) })
	return works
}

// checkNeededLinks reports a node that lacks a link, or a key, without which it cannot work.
func checkNeededLinks(p *pass, node *wiring.Node) {
	switch _, has := node.Lookup("target"); {
	case p.hasCode():
		// The mod says what it lacks as the level loads.
	case !has && (node.Role == classes.Train || node.Role == classes.Teleporter):
		message := "it has no target, so " + p.objerror("it") + " when the level loads"
		p.report(node, node.Modes, fault{fatal: node.Original, message: message})
	case p.Classes.Profile.HasConnections && classes.IsUntouchable(node.Entity) &&
		len(node.Wires) > 0 && len(node.Aliases) == 0:
		message := "its outputs never fire, as no spawnflag says who can touch it; 1 is for players"
		p.report(node, node.Modes, fault{key: "spawnflags", message: message})
	case node.Class() == "func_sound" && node.Original && node.Value("noise") == "" && node.Number("sounds") == 0:
		p.report(node, node.Modes, fault{message: `it has no "noise" to play`})
	case node.Class() == "func_message" && node.Original && node.Value("message") == "":
		p.report(node, node.Modes, fault{message: `it has no "message" to show`})
	case node.Role == classes.Boss && p.world != nil && node.Original:
		bolts := func(mode classes.Modes) bool {
			return p.cached(cacheKey{what: "lightning", mode: mode}, func() bool {
				return modesOf(p.ofClass("event_lightning"))&mode != 0
			})
		}
		for mode := range node.Modes.Each() {
			if !bolts(mode) {
				p.report(node, mode, fault{message: "he can never die, as that takes an event_lightning"})
			}
		}
	case node.Role == classes.Lightning && p.world != nil && node.Original:
		for mode := range node.Modes.Each() {
			if len(p.Electrodes(mode)) < 2 {
				p.report(node, mode, fault{message: `it never strikes, as that takes two doors with "target" "lightning"`})
			}
		}
	}
}
