package learn

import (
	"slices"

	"mappipe/internal/base/geom"
	"mappipe/internal/base/mix"
	"mappipe/internal/format/record"
	"mappipe/internal/sim"
)

// This file finds out whether an entity accepts the player's touch.

const (
	// debounceTime is after how many seconds an entity is taken to have forgotten a touch. It has a fraction, so that the
	// times which a game then notes are no part of any fingerprint.
	debounceTime = 10.37
	// teleportDistance is the least that a teleport moves the player, in map units.
	teleportDistance = 48
)

// compass lists the yaws along which a touch is tried.
var compass = [...]float64{0, 90, 180, 270}

// driftVelocity is the player's in a trial. It is too slow to matter, and shows whether the game has set another.
var driftVelocity = geom.Vec{2: -0.125}

// standAt puts the player in a trigger, or on top of something solid, facing along a yaw. It returns the origin.
func standAt(w *sim.World, e *sim.Entity, yaw float64) geom.Vec {
	player := w.Player()
	at := e.Bounds().Centre()
	ground := sim.Worldspawn
	if e.Solid != sim.SolidTrigger {
		at[2] = e.Bounds().Max[2] - player.Box.Min[2] + geom.StopDistance
		ground = e.Ref
	}
	w.PlacePlayer(at, yaw)
	player.Flags |= sim.FlagOnGround
	player.GroundEntity = ground
	player.Velocity = driftVelocity
	return at
}

// response is what a touch has done at once.
type response struct {
	// works tells that it has done more than speak to the player.
	works  bool
	events []record.Event
}

// isWork reports whether an event is more than a game's way of saying no.
func isWork(event record.Event) bool {
	switch event.Event {
	case record.EventUse, record.EventMove, record.EventRemove, record.EventPickup, record.EventTeleport,
		record.EventDamage, record.EventKill, record.EventSecret, record.EventExit, record.EventIntermission:
		return true
	}
	return false
}

// touch has the player touch an entity.
func touch(w *sim.World, e *sim.Entity) response {
	game, player := w.Testbed(), w.Player()
	before, belongings, fingerprint, think := *player, game.Belongings(), game.Fingerprint(e), e.NextThink
	isTrigger := e.Solid == sim.SolidTrigger
	gravity := w.PlayerGravity()
	_ = w.Touch(e.Ref) // an error stays in the world
	events, _ := w.TakeEvents()
	actsOnPlayer := player.Velocity != before.Velocity || w.PlayerGravity() != gravity ||
		player.MoveType != before.MoveType || player.Flags != before.Flags || player.Health != before.Health ||
		game.Belongings() != belongings
	works := slices.ContainsFunc(events, isWork) || game.Fingerprint(e) != fingerprint || e.NextThink != think ||
		isTrigger && actsOnPlayer
	return response{works, events}
}

// respond returns the [response.hash] of a touch in a copy of a level, once the player has been given the
// belongings of the players of some other copies.
func respond(w *sim.World, ref sim.Ref, givers ...*sim.World) uint64 {
	w = w.Clone()
	w.BringPlayerBack()
	for _, giver := range givers {
		w.Testbed().AddBelongings(giver)
	}
	standAt(w, w.At(ref), 0)
	return touch(w, w.At(ref)).hash()
}

// hash returns a hash of what a touch has done to other entities than the player. It is 0 if the touch is refused.
func (r response) hash() (sum uint64) {
	if !r.works {
		return 0
	}
	for _, event := range r.events {
		if isWork(event) && event.ID != record.Player {
			sum = mix.Add(sum, uint64(event.ID)<<8|uint64(len(event.Event)))
		}
	}
	return sum | 1
}

// touchKey is all that the result of a touch is taken to depend on.
type touchKey struct {
	entity             sim.Handle
	fingerprint, owner uint64
	hasThink           bool
	// belongings is 0 unless the entity has refused a touch in this state.
	belongings uint64
}

// touchResult tells whether a touch works, now or after a while, and where it teleports the player to, if anywhere.
type touchResult struct {
	works       bool
	destination geom.Vec
}

// touchResult tries a touch in some state of the level, unless it has been tried in one like it.
func (l *Lessons) touchResult(w *sim.World, e *sim.Entity) touchResult {
	game := w.Testbed()
	key := touchKey{entity: e.Handle(), fingerprint: game.Fingerprint(e), hasThink: hasThink(e)}
	if e.Owner > sim.Player && int(e.Owner) < w.Slots() {
		key.owner = game.Fingerprint(w.At(e.Owner))
	}
	if result, known := l.touches[key]; known {
		return result
	}
	anyPlayers := key
	if l.refusers[key] || len(l.Of(e.Ref).Keys) > 0 {
		key.belongings = game.Belongings()
		if result, known := l.touches[key]; known {
			return result
		}
	}
	result := l.tryTouch(w, e)
	if !result.works {
		l.refusers[anyPlayers] = true
		key.belongings = game.Belongings()
	}
	l.touches[key] = result
	return result
}

// tryTouch touches an entity in a copy of a level: at once, and then with time between the tries.
func (l *Lessons) tryTouch(w *sim.World, e *sim.Entity) touchResult {
	w = w.Clone()
	w.KeepGoing = true
	w.BringPlayerBack()
	e = w.At(e.Ref)
	for _, yaw := range append([]float64{0}, compass[:]...) {
		at := standAt(w, e, yaw)
		if sum := touch(w, e).hash(); sum != 0 && sum != l.Of(e.Ref).lockedResponse {
			result := touchResult{works: true}
			if to := w.Player().Origin; to.Sub(at).Len() > teleportDistance {
				result.destination = to
			}
			return result
		}
		w.SkipTime(debounceTime)
	}
	return touchResult{}
}

// facing is the direction in which a trigger needs the player to face, or zero.
type facing = geom.Vec

// facingOf tries a trigger that works along each yaw of the compass, once.
func (l *Lessons) facingOf(w *sim.World, e *sim.Entity) facing {
	sum, known := l.facings[e.Handle()]
	if known {
		return sum
	}
	// The yaws are a little off the axes, where a test of the direction could go either way.
	for _, off := range [...]float64{-1, 1} {
		for _, yaw := range compass {
			tried := w.Clone()
			tried.KeepGoing = true
			tried.BringPlayerBack()
			standAt(tried, tried.At(e.Ref), yaw+off)
			if touch(tried, tried.At(e.Ref)).works {
				forward, _, _ := geom.Axes(yaw, 0)
				sum = sum.Add(forward)
			}
		}
		if sum.Len() < 0.5 {
			sum = facing{}
			break
		}
	}
	l.facings[e.Handle()] = sum
	return sum
}
