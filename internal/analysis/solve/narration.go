package solve

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"mappipe/internal/analysis/bot"
	"mappipe/internal/analysis/learn"
	"mappipe/internal/analysis/wiring"
	"mappipe/internal/base/diag"
	"mappipe/internal/format/record"
	"mappipe/internal/level/classes"
	"mappipe/internal/sim"
)

// routeStep is a comment in a route: something that the player does, and the tick by which it is done.
type routeStep struct {
	tick int
	text string
	// isPress marks the press of a button, which is told each time even if it repeats.
	isPress bool
}

// routeSteps describes a goal's route in words, from its events and the bot's notes.
func (p *problem) routeSteps(g *goal, events []record.Event) (steps []routeStep) {
	var last *wiring.Node
	isTold := false
	for i := range events {
		event := &events[i]
		tick := int(math.Round(event.T * sim.TicksPerSecond))
		entity, text := p.describeEvent(g, events, i)
		// A trigger that the player stands in fires again and again, and a monster takes many shots.
		if text != "" && (entity != last || entity.Role == classes.Button && event.Event != record.EventMove) {
			if event.Event != record.EventKill && event.Event != record.EventDamage {
				// The event's tick has yet to end.
				tick++
			}
			steps = append(steps, routeStep{tick, text, entity.Role == classes.Button})
			last = entity
			isTold = isTold || entity == g.entity
		}
	}
	for _, note := range g.run.Notes() {
		text := "jump across"
		entity := p.entityOf(note.Ref)
		switch {
		case note.Kind == bot.NoteJump:
		case note.Kind == bot.NoteCutscene:
			text = "watch the cutscene"
		case note.Ref == sim.Worldspawn || entity == nil:
			continue
		case note.Kind == bot.NoteRide:
			text = "ride " + the(entity)
		case note.Kind == bot.NoteWait:
			text = "wait for " + the(entity)
		case note.Kind == bot.NoteClimb:
			text = "climb " + the(entity)
		case note.Kind == bot.NoteShot:
			text = "shoot " + the(entity)
			if slices.ContainsFunc(steps, func(told routeStep) bool { return strings.HasPrefix(told.text+",", text+",") }) {
				continue
			}
		case note.Kind == bot.NoteKnockDown:
			text = "knock down " + the(entity) + ", which is in the way"
		case note.Kind == bot.NotePush:
			text = "be thrown by " + the(entity)
		}
		steps = append(steps, routeStep{tick: note.Tick, text: text})
	}
	slices.SortStableFunc(steps, func(a, b routeStep) int { return cmp.Compare(a.tick, b.tick) })
	if !isTold {
		text := "wait for "
		if g.action != nil {
			text = "go to "
		}
		steps = append(steps, routeStep{tick: g.run.World.Ticks(), text: text + the(g.entity)})
	}
	return slices.CompactFunc(steps, func(a, b routeStep) bool { return a.text == b.text && !a.isPress })
}

// describeEvent returns the entity of events[i], and what the player does to cause that
// event. The text is "" if the event is not worth telling.
func (p *problem) describeEvent(g *goal, events []record.Event, i int) (*wiring.Node, string) {
	event := &events[i]
	if event.Event == record.EventTeleport && event.ID == record.Player && p.byID[*event.By] != nil {
		return p.byID[*event.By], "go through " + the(p.byID[*event.By])
	}
	entity := p.byID[event.ID]
	act := p.actionOf[entity]
	isByPlayer := event.By != nil && *event.By == record.Player || event.By == nil && p.lessons != nil
	// In a mod, a pickup is the effect of a touch.
	isRepeat := p.lessons != nil && i+1 < len(events) &&
		events[i+1].ID == event.ID && events[i+1].Event == record.EventPickup
	if event.Event == record.EventMove {
		isByPlayer = slices.ContainsFunc(g.run.Notes(), func(note bot.Note) bool {
			return note.Kind == bot.NoteShot && p.entityOf(note.Ref) == entity && math.Abs(sim.Seconds(note.Tick)-event.T) < 1
		})
	}
	if act == nil || !act.isDoneBy(event.Event) || !isByPlayer || isRepeat || entity.Role == classes.Teleporter {
		return nil, ""
	}
	verb := "go through "
	effects := p.effects(events, i)
	if act.kind == actionApproach || act.kind == actionBump && entity.Role == classes.Door {
		effects = slices.DeleteFunc(effects, func(e effect) bool { return e.entity.Group(p.mode) == entity.Group(p.mode) })
	}
	isEffective := i+1 < len(events) && events[i+1].Depth > event.Depth && events[i+1].Event != record.EventMessage
	isNeeded := entity == g.entity || len(effects) > 0
	isTelefrag := func(e record.Event) bool { return e.Event == record.EventTelefrag }
	switch {
	case act.kind == actionShoot && slices.ContainsFunc(events[max(i-2, 0):i], isTelefrag):
		verb = "telefrag "
	case act.kind == actionShoot:
		verb = "shoot "
		if entity.Role == classes.Monster && !isNeeded && !act.hasEffects() {
			return entity, verb + the(entity) + ", which is in the way"
		}
		isNeeded = true
	case act.isItem(), event.Event == record.EventPickup:
		verb = "take "
		isNeeded = isNeeded || isItemNeeded(g.run, act)
	case entity.Role == classes.Button:
		verb = "press "
		isNeeded = true
	case act.kind == actionBump:
		verb = "touch "
		if entity.Role == classes.Door || p.isLock(act) {
			verb = "unlock "
		}
		isCausedMove := func(e record.Event) bool { return e.Event == record.EventMove && e.Depth > 0 }
		isNeeded = isEffective || entity == g.entity || slices.ContainsFunc(events[i:min(i+3, len(events))], isCausedMove)
	case act.kind == actionApproach:
		verb = "walk up to "
	case isExit(entity), learn.EndsLevel(event.Event):
		return entity, "leave by " + the(entity)
	}
	if !isNeeded {
		return nil, ""
	}
	return entity, verb + the(entity) + describeEffects(effects)
}

// isItemNeeded reports whether an item that a run picks up may matter to the route.
func isItemNeeded(run *bot.Run, act *action) bool {
	switch {
	case act.hasEffects(), act.itemKind == itemProtection:
		return true
	case act.itemKind == itemHealth:
		return run.HasTargeted(act.handle)
	case act.itemKind == itemWeapon:
		firesIt := func(command bot.Command) bool { return command.Weapon == act.entity.Class() || command.Impulse != 0 }
		return classes.FamilyOf(act.entity.Entity) == classes.PowerUps || slices.ContainsFunc(run.Commands(), firesIt)
	}
	return false
}

// effect is what an action does to an entity, as a verb for the route's comments.
type effect struct {
	verb   string
	entity *wiring.Node
}

var effectVerbs = map[classes.Role]string{
	classes.Door:       "opens",
	classes.SecretDoor: "opens",
	classes.Plat:       "lowers",
	classes.Train:      "starts",
	classes.Button:     "presses",
	classes.Boss:       "raises",
	classes.Lightning:  "sets off",
	classes.Teleporter: "works",
}

// effects lists the consequences of events[start] that matter to the route, whether immediate or delayed.
func (p *problem) effects(events []record.Event, start int) (effects []effect) {
	const maxDelay = 30 // seconds
	senders := map[record.EntityRef]bool{events[start].ID: true}
	isListed := map[effect]bool{}
	// completed lists the counters that have had their last use. They are told only where nothing else is.
	var completed []effect
	add := func(verb string, entity *wiring.Node) {
		isOwn := p.lessons != nil && entity == p.byID[events[start].ID]
		if e := (effect{verb, entity}); verb != "" && !isListed[e] && !isOwn {
			effects = append(effects, e)
			isListed[e] = true
		}
	}
	// causes holds the entity of the latest event at each depth.
	causes := make([]record.EntityRef, events[start].Depth, events[start].Depth+1)
	causes = append(causes, events[start].ID)
	for i := start + 1; i < len(events) && events[i].T < events[start].T+maxDelay; i++ {
		event, entity := &events[i], p.byID[events[i].ID]
		if event.ID == events[start].ID && event.Event == events[start].Event {
			break
		}
		causes = append(causes[:min(event.Depth, len(causes))], event.ID)
		if entity == nil || len(causes) < 2 || !senders[causes[len(causes)-2]] {
			if event.Event == record.EventUse || event.Event == record.EventTouch && event.ID != events[start].ID {
				// Something else has set the entity off, so what it does next is no effect of this event.
				delete(senders, event.ID)
			}
			continue
		}
		switch {
		case event.Event == record.EventUse && entity.Role == classes.Counter:
			// A counter passes on only its last use, and does so at once.
			rest := events[i+1 : min(i+4, len(events))]
			senders[event.ID] = slices.ContainsFunc(rest, func(e record.Event) bool {
				return e.Depth > event.Depth && e.Event != record.EventMessage || e.ID == event.ID && e.Event == record.EventRemove
			})
			if !senders[event.ID] {
				add("counts toward", entity)
			} else {
				completed = append(completed, effect{"completes", entity})
			}
		case event.Event == record.EventUse:
			senders[event.ID] = entity.Relays && entity.Role != classes.Boss || entity.Role == classes.Lightning
			if p.affectsRoute(entity) {
				add(p.verbFor(entity), entity)
			}
		case event.Event == record.EventRemove && p.isGate(entity):
			add("removes", entity)
		case event.Event == record.EventDamage && entity.Role == classes.Boss:
			add("hurts", entity)
		}
	}
	if effects == nil {
		return completed
	}
	return effects
}

// verbFor says what a use does to an entity. A door that starts open or is lower than the
// player is not there to go through, so it "moves".
func (p *problem) verbFor(entity *wiring.Node) string {
	e, _ := p.start.EntityOf(entity.Entity)
	if entity.Role == classes.Door && e != nil &&
		(p.start.Inspect().Mover(e).Pos1 != e.MapOrigin || e.Box.Size()[2] < p.start.Player().Box.Size()[2]) {
		return "moves"
	}
	return effectVerbs[entity.Role]
}

func (p *problem) isGate(entity *wiring.Node) bool {
	e, _ := p.start.EntityOf(entity.Entity)
	return e != nil && p.gateAt(e.Ref) != nil
}

// affectsRoute reports whether the use of an entity may matter to the route. A teleporter
// that brings in monsters does not.
func (p *problem) affectsRoute(entity *wiring.Node) bool {
	e, _ := p.start.EntityOf(entity.Entity)
	isMonster := func(ref sim.Ref) bool { return p.start.At(ref).IsMonster() }
	return entity.Role != classes.Teleporter ||
		e != nil && !slices.ContainsFunc(p.start.EntitiesInBox(e.AbsBox()), isMonster)
}

// describeEffects returns a clause such as ", which opens the door #2", or "" if there are no effects.
func describeEffects(effects []effect) string {
	var phrases []string
	for len(effects) > 0 {
		var entities []*wiring.Node
		verb := effects[0].verb
		effects = slices.DeleteFunc(effects, func(e effect) bool {
			if e.verb == verb {
				entities = append(entities, e.entity)
			}
			return e.verb == verb
		})
		phrases = append(phrases, verb+" "+the(entities...))
	}
	if phrases == nil {
		return ""
	}
	return ", which " + diag.List(phrases)
}
