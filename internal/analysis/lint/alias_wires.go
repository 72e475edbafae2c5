package lint

import (
	"fmt"
	"maps"
	"slices"

	"mappipe/internal/analysis/wiring"
	"mappipe/internal/base/diag"
	"mappipe/internal/level/classes"
	"mappipe/internal/script/doomscript/code"
)

// This file holds the dangling-target checks for aliases: Source's connections, and references to and from a script.

// reportWire reports a fault of a wire, which may be a connection or a line of the script.
func (p *pass) reportWire(w *wiring.Wire, modes classes.Modes, fatal bool, message string) {
	f := fault{key: w.Key, wire: w, subject: w.Key + " " + w.Name.Text, fatal: fatal, message: message}
	if w.Connection != nil {
		f.subject += " " + w.Connection.Input
	}
	p.report(w.From, modes, f)
}

func checkAliasWire(p *pass, w *wiring.Wire) {
	switch n := w.Name; {
	case w.Kind == classes.Call:
		checkCall(p, w)
	case n.IsLateBound, w.From.Modes&^n.Modes == 0:
	case w.Connection != nil:
		checkConnectionTarget(p, w)
	case w.Reference == nil:
		p.reportWire(w, w.From.Modes&^n.Modes, false, fmt.Sprintf("its %s %s names no entity", w.Key, diag.Quote(n.Text)))
	default:
		checkScriptName(p, w)
	}
}

func checkConnectionTarget(p *pass, w *wiring.Wire) {
	n := w.Name
	missing := w.From.Modes &^ n.Modes
	what := fmt.Sprintf("its %s sends %s to %s, which names ", w.Key, w.Connection.Input, diag.Quote(n.Text))
	if w.IsAdded {
		what = fmt.Sprintf("it adds a connection from %s to %s, which names ", w.Key, diag.Quote(n.Text))
	}
	switch {
	case len(n.Entities) == 0:
		fatal := !p.HasInstances && !classes.MayBeSpawnedClass(n.Text)
		p.reportWire(w, missing, fatal, what+"no entity"+p.explainMissing(n.Text))
	case n.Modes == 0:
		p.reportWire(w, missing, false, what+"only "+n.Entities[0].String()+", which is not compiled")
	}
}

func checkScriptName(p *pass, w *wiring.Wire) {
	n, r := w.Name, w.Reference
	// If the function tests whether the entity exists, only that test is reported.
	isTestInFunction := func(other *wiring.Wire) bool { return other.From == w.From && other.Reference.IsTest }
	if !r.IsTest && slices.ContainsFunc(n.Wires[:min(len(n.Wires), maxPerEntity)], isTestInFunction) {
		return
	}
	what := "$" + diag.Escape(diag.Shorten(n.Text, 48))
	if r.Kind == code.ToEntityLookup {
		what = diag.Quote(n.Text)
	}
	effect := "it is always null"
	if r.Event != nil {
		effect = r.Event.Name + " does nothing"
	}
	ends := r.Argument > 0 && !r.Event.AcceptsNull()
	if ends {
		effect = r.Event.Name + " ends the thread"
	}
	for mode := range (classes.AllModes &^ n.Modes).Each() {
		// A library has functions for other levels, which never run in this level.
		runs := p.activity(mode).IsActive(w.From)
		switch {
		case len(n.Entities) == 0:
			hint := p.suggest(n.Text, func() []string { return scriptNames(p) })
			fatal := runs && r.Event != nil && p.world != nil
			p.reportWire(w, mode, fatal, fmt.Sprintf("%s names no entity, so %s%s", what, effect, hint))
		case ends && runs:
			p.reportWire(w, mode, false, fmt.Sprintf("%s names only %s, which is not there, so %s", what, n.Entities[0], effect))
		}
	}
}

func scriptNames(p *pass) (names []string) {
	for _, node := range p.Nodes {
		names = append(names, classes.ScriptName(node.Entity))
	}
	return names
}

func checkCall(p *pass, w *wiring.Wire) {
	n := w.Name
	fault := ""
	switch isObject := w.Key == classes.ObjectKey || w.Reference != nil && w.Reference.Key == classes.ObjectKey; {
	case p.Script == nil:
		p.reportWire(w, w.From.Modes, false,
			fmt.Sprintf("its %s %s needs a script, and the level has none; --script names one", w.Key, diag.Quote(n.Text)))
	case n.IsLateBound, w.Reference != nil && len(n.Entities) > 0:
	case isObject && len(n.Entities) == 0:
		hint := p.suggest(n.Text, func() []string { return slices.Sorted(maps.Keys(p.Script.ObjectNamed)) })
		fault = "the script has no object type " + diag.Quote(n.Text) + hint
	case w.Key == "callFunction":
		fault = "no object has a method " + diag.Quote(n.Text)
	case !isObject:
		p.guesses++
		fault = p.Script.WhyNotCallable(n.Text, p.guesses <= maxGuesses)
	}
	switch {
	case fault == "":
	case w.Reference == nil:
		p.reportWire(w, w.From.Modes, true, fmt.Sprintf("its %s runs nothing, as %s", w.Key, fault))
	default:
		runs := p.activity(classes.Normal).IsActive(w.From)
		p.reportWire(w, w.From.Modes, runs, fmt.Sprintf("%s fails, as %s", w.Key, fault))
	}
}
