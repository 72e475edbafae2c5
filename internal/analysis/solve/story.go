package solve

import (
	"cmp"
	"math"
	"slices"

	"mappipe/internal/analysis/bot"
	"mappipe/internal/analysis/nav"
	"mappipe/internal/analysis/wiring"
	"mappipe/internal/base/diag"
	"mappipe/internal/format/record"
	"mappipe/internal/level/classes"
	"mappipe/internal/sim"
)

// routeStep is something that the player does on a route, and the tick at which he has.
type routeStep struct {
	tick int
	text string
	// isPress marks one that is told each time.
	isPress bool
}

// routeSteps tells a route in words, from its events.
func (l *problem) routeSteps(g *goal, events []record.Event) (story []routeStep) {
	var last *wiring.Node
	isTold := false
	for i := range events {
		event := &events[i]
		tick := int(math.Round(event.T * sim.TicksPerSecond))
		part, words := l.describeEvent(g, events, i)
		// A trigger that he stands in fires again and again, and a monster takes many shots.
		if words != "" && (part != last || part.Role == classes.Button) {
			if event.Event != record.EventKill && event.Event != record.EventDamage {
				// The tick in which it happens has yet to end.
				tick++
			}
			story = append(story, routeStep{tick, words, part.Role == classes.Button})
			last = part
			isTold = isTold || part == g.entity
		}
	}
	for _, note := range g.run.Notes() {
		words := "jump across"
		part := l.entityOf(note.Ref)
		switch {
		case note.Kind == bot.NoteJump:
		case note.Ref == sim.Worldspawn || part == nil:
			continue
		case note.Kind == bot.NoteRide:
			words = "ride " + the(part)
		case note.Kind == bot.NoteWait:
			words = "wait for " + the(part)
		case note.Kind == bot.NotePush:
			words = "be thrown by " + the(part)
		}
		story = append(story, routeStep{tick: note.Tick, text: words})
	}
	slices.SortStableFunc(story, func(a, b routeStep) int { return cmp.Compare(a.tick, b.tick) })
	if !isTold {
		words := "wait for "
		if g.action != nil {
			words = "go to "
		}
		story = append(story, routeStep{tick: g.run.World.Ticks(), text: words + the(g.entity)})
	}
	return slices.CompactFunc(story, func(a, b routeStep) bool { return a.text == b.text && !a.isPress })
}

// describeEvent returns what he does to bring an event about, and to what, or "" if that is not worth telling.
func (l *problem) describeEvent(g *goal, events []record.Event, i int) (*wiring.Node, string) {
	event := &events[i]
	if event.Event == record.EventTeleport && event.ID == record.Player && l.byID[*event.By] != nil {
		return l.byID[*event.By], "go through " + the(l.byID[*event.By])
	}
	part := l.byID[event.ID]
	d := l.actionOf[part]
	if d == nil || !d.isDoneBy(event.Event) || event.By == nil || *event.By != record.Player || part.Role == classes.Teleporter {
		return nil, ""
	}
	verb := "go through "
	effects := l.effects(events, i)
	if d.kind == actionApproach || d.kind == actionBump && part.Role == classes.Door {
		effects = slices.DeleteFunc(effects, func(e effect) bool { return e.entity.Group(l.mode) == part.Group(l.mode) })
	}
	isEffective := i+1 < len(events) && events[i+1].Depth > event.Depth && events[i+1].Event != record.EventMessage
	isNeeded := part == g.entity || len(effects) > 0
	switch {
	case d.kind == actionShoot && slices.ContainsFunc(events[max(i-2, 0):i], func(e record.Event) bool { return e.Event == record.EventTelefrag }):
		verb = "telefrag "
	case d.kind == actionShoot:
		verb = "shoot "
		if part.Role == classes.Monster && !isNeeded {
			return part, verb + the(part) + ", which is in the way"
		}
		isNeeded = true
	case d.isItem():
		verb, isNeeded = "take ", isNeeded || d.hasEffects() || d.itemKind == itemProtection || d.itemKind == itemHealth && g.run.HasTargeted(d.ident) || d.itemKind == itemWeapon && (classes.FamilyOf(part.Entity) == classes.PowerUps ||
			slices.ContainsFunc(g.run.Commands(), func(o bot.Command) bool { return o.Weapon == part.Class() }))
	case part.Role == classes.Button:
		verb = "press "
		isNeeded = true
	case d.kind == actionBump:
		verb, isNeeded = "unlock ", isEffective || part == g.entity || slices.ContainsFunc(events[i:min(i+3, len(events))], func(e record.Event) bool { return e.Event == record.EventMove && e.Depth > 0 })
	case d.kind == actionApproach:
		verb = "walk up to "
	case isExit(part):
		return part, "leave by " + the(part)
	}
	if !isNeeded {
		return nil, ""
	}
	return part, verb + the(part) + describeEffects(effects)
}

// effect is what becomes of a part.
type effect struct {
	verb   string
	entity *wiring.Node
}

var effectVerbs = map[classes.Role]string{
	classes.Door: "opens", classes.SecretDoor: "opens", classes.Plat: "lowers", classes.Train: "starts", classes.Button: "presses",
	classes.Boss: "raises", classes.Lightning: "sets off", classes.Teleporter: "works",
}

// effects lists what follows from an event that bears on the way, at once or through delays.
func (l *problem) effects(events []record.Event, start int) (effects []effect) {
	const longest = 30 // seconds
	senders := map[record.EntityRef]bool{events[start].ID: true}
	isListed := map[effect]bool{}
	add := func(verb string, part *wiring.Node) {
		if e := (effect{verb, part}); verb != "" && !isListed[e] {
			effects = append(effects, e)
			isListed[e] = true
		}
	}
	// causes holds, for each depth, the latest event there.
	causes := make([]record.EntityRef, events[start].Depth, events[start].Depth+1)
	causes = append(causes, events[start].ID)
	for i := start + 1; i < len(events) && events[i].T < events[start].T+longest; i++ {
		event, part := &events[i], l.byID[events[i].ID]
		if event.ID == events[start].ID && event.Event == events[start].Event {
			break
		}
		causes = append(causes[:min(event.Depth, len(causes))], event.ID)
		if part == nil || len(causes) < 2 || !senders[causes[len(causes)-2]] {
			if event.Event == record.EventUse {
				// What it does next is another's doing.
				delete(senders, event.ID)
			}
			continue
		}
		switch {
		case event.Event == record.EventUse && part.Role == classes.Counter:
			// It passes on only its last use, and then in the same breath.
			rest := events[i+1 : min(i+4, len(events))]
			senders[event.ID] = slices.ContainsFunc(rest, func(e record.Event) bool { return e.Depth > event.Depth && e.Event != record.EventMessage }) ||
				slices.ContainsFunc(rest, func(e record.Event) bool { return e.ID == event.ID && e.Event == record.EventRemove })
			if !senders[event.ID] {
				add("counts toward", part)
			}
		case event.Event == record.EventUse:
			senders[event.ID] = part.Relays && part.Role != classes.Boss || part.Role == classes.Lightning
			if l.affectsRoute(part) {
				add(l.verbFor(part), part)
			}
		case event.Event == record.EventRemove && l.isGate(part):
			add("removes", part)
		case event.Event == record.EventDamage && part.Role == classes.Boss:
			add("hurts", part)
		}
	}
	return effects
}

// verbFor says what a use does to a part. Not every door is one to go through.
func (l *problem) verbFor(part *wiring.Node) string {
	e, _ := l.start.EntityOf(part.Entity)
	if part.Role == classes.Door && e != nil && (e.Pos1 != e.MapOrigin || e.Box.Size()[2] < l.start.Player().Box.Size()[2]) {
		return "moves"
	}
	return effectVerbs[part.Role]
}

func (l *problem) isGate(part *wiring.Node) bool {
	e, _ := l.start.EntityOf(part.Entity)
	if e == nil {
		return false
	}
	_, found := slices.BinarySearchFunc(l.gates, e.Ref, func(g nav.Gate, ref sim.Ref) int { return cmp.Compare(g.Ref, ref) })
	return found
}

// affectsRoute reports whether it may matter to the way that a part is used. A teleporter that brings in monsters does not.
func (l *problem) affectsRoute(part *wiring.Node) bool {
	e, _ := l.start.EntityOf(part.Entity)
	return part.Role != classes.Teleporter || e != nil && !slices.ContainsFunc(l.start.EntitiesInBox(e.AbsBox()), func(ref sim.Ref) bool { return l.start.At(ref).Monster })
}

func describeEffects(effects []effect) string {
	var phrases []string
	for len(effects) > 0 {
		var parts []*wiring.Node
		verb := effects[0].verb
		effects = slices.DeleteFunc(effects, func(e effect) bool {
			if e.verb == verb {
				parts = append(parts, e.entity)
			}
			return e.verb == verb
		})
		phrases = append(phrases, verb+" "+the(parts...))
	}
	if phrases == nil {
		return ""
	}
	return ", which " + diag.List(phrases)
}
