package nav

import (
	"context"
	"math"
	"slices"

	"mappipe/internal/base/geom"
	"mappipe/internal/format/record"
	"mappipe/internal/sim"
)

const (
	// A forecast looks minHorizon seconds ahead, or up to maxHorizon seconds if a long delay is pending.
	minHorizon, maxHorizon = 120, 1200
	// Never is the time of something that does not happen.
	Never = math.MaxFloat32
	// responseTime is roughly how many seconds an automatic gate takes to respond to the player,
	// and cycleTime how many a looping gate takes to come round.
	responseTime, cycleTime = 0.4, 4
)

// Forecast predicts what a level's gates will do if the player triggers nothing. Times are
// in seconds from the state that the forecast starts in.
type Forecast struct {
	// End is the level at the horizon, or once it has come to rest.
	End *sim.World
	// Events holds the first event of each kind for each entity, up to End. Mere sounds and debris are left out.
	Events []record.Event

	graph     *Graph
	began     float64 // on the clock of the events
	horizon   float32
	schedules []schedule
}

// schedule is the forecast for one gate.
type schedule struct {
	changes []poseChange
	// loopPoses holds the poses that the gate keeps looping through after the horizon.
	loopPoses PoseSet
	// isAutomatic marks a door or plat that moves to awayOrigin when the player's origin is in triggerField.
	triggerField geom.Box
	isAutomatic  bool
	awayOrigin   geom.Vec
}

// poseChange is a pose, and the time at which a gate enters it.
type poseChange struct {
	time float32
	pose uint8
}

// Forecast simulates a copy of the level without the player, and records the gates' poses.
func (g *Graph) Forecast(ctx context.Context, now *sim.World) *Forecast {
	const stride, maxEvents = 4, 100_000 // stride is the ticks between samples
	w := cloneWithoutPlayer(now)
	f := &Forecast{End: w, graph: g, horizon: minHorizon, schedules: make([]schedule, len(g.Gates))}
	f.began = sim.Seconds(now.Ticks())
	isKnown, numEvents := map[eventKey]bool{}, 0
	for tick, isOver := 0, false; ; tick += stride {
		for i := range g.Gates {
			s := &f.schedules[i]
			if pose := g.Gates[i].PoseIn(w, 0); tick == 0 || pose != s.changes[len(s.changes)-1].pose {
				s.changes = append(s.changes, poseChange{float32(float64(tick) * sim.TickLength), pose})
			}
		}
		if isOver {
			break
		}
		for range stride {
			isOver = w.Tick() != nil
		}
		events, _ := w.TakeEvents()
		f.keepNews(events, isKnown)
		numEvents += len(events)
		if now := float32(sim.Seconds(tick)); now >= f.horizon {
			f.horizon = min(max(f.horizon, now+pendingDelay(w)), maxHorizon)
			isOver = isOver || now >= f.horizon
		}
		isOver = isOver || ctx.Err() != nil || numEvents > maxEvents ||
			w.IsAtRest() && !w.Script().ScriptHasWork()
	}
	for i := range g.Gates {
		f.schedules[i].finish(w, &g.Gates[i], f.horizon)
	}
	return f
}

// eventKey is a kind of event of one entity.
type eventKey struct {
	kind record.EventKind
	id   record.EntityRef
}

// keepNews adds to the forecast's events those of some events that are not yet known.
func (f *Forecast) keepNews(events []record.Event, isKnown map[eventKey]bool) {
	noise := [...]record.EventKind{record.EventSound, record.EventSpawn, record.EventDespawn, record.EventBlast}
	for i := range events {
		if key := (eventKey{events[i].Event, events[i].ID}); !isKnown[key] && !slices.Contains(noise[:], key.kind) {
			isKnown[key] = true
			f.Events = append(f.Events, events[i])
		}
	}
}

// pendingDelay returns how many more seconds a forecast has to run to see delayed targets
// fire and movers arrive. A short delay is taken to be part of a loop, and is ignored.
func pendingDelay(w *sim.World) (longest float32) {
	const short, effects = 5, 30 // seconds
	for e := range w.After(sim.Player) {
		target, killTarget := w.Inspect().Targets(e)
		if left := e.NextThink - float32(w.Now); e.Helper && (target.Set || killTarget.Set) && left > short {
			longest = max(longest, left+effects)
		} else if left := e.NextThink - e.LocalTime; left > effects && w.Inspect().Mover(e).Moving {
			longest = max(longest, left+effects)
		}
	}
	return longest
}

// finish works out, from the level at the end of a forecast, whether the gate loops and whether it is automatic.
func (s *schedule) finish(w *sim.World, g *Gate, horizon float32) {
	e := w.Resolve(g.Handle)
	if e == nil {
		return
	}
	last := s.changes[len(s.changes)-1]
	mover := w.Inspect().Mover(e)
	// Mappers stop a train with a very long wait.
	isParked := e.MoveType == sim.MovePush && !mover.Moving && e.NextThink-e.LocalTime > minHorizon
	if len(s.changes) > 1 && (e.NextThink > e.LocalTime && !isParked || last.time > horizon-minHorizon/10) {
		for _, change := range s.changes {
			s.loopPoses |= 1 << change.pose
		}
	}
	// Neither a plat that waits to be released (its phase is leaving) nor a mover that stays
	// open (its wait is negative) is automatic.
	if mover.TriggerField != sim.Worldspawn && !w.At(mover.TriggerField).Gone &&
		(mover.Phase == sim.Home || mover.Phase == sim.Away && !mover.StaysAway) {
		s.isAutomatic = true
		s.triggerField = TouchZone(w.At(mover.TriggerField))
		s.awayOrigin = mover.Pos2
	}
}

// FinalPoses returns the pose that a gate ends in, or the poses that it keeps looping through.
func (f *Forecast) FinalPoses(gate int32) PoseSet {
	s := &f.schedules[gate]
	return s.loopPoses | 1<<s.changes[len(s.changes)-1].pose
}

// NumChanges returns how often a gate changes its pose before it comes to rest, or 0 if the gate loops.
func (f *Forecast) NumChanges(gate int32) int {
	if s := &f.schedules[gate]; s.loopPoses == 0 {
		return len(s.changes) - 1
	}
	return 0
}

// SettleTime returns the time by which all gates that do not loop have come to rest, all monsters have been brought
// in, all that is doomed has been removed, and a mod has done all that it is about to.
func (f *Forecast) SettleTime() (when float64) {
	if f.End.Mod() != nil {
		when = f.LastNews()
	}
	for i := range f.Events {
		if event := &f.Events[i]; event.Event == record.EventTeleport || event.Event == record.EventRemove {
			when = max(when, event.T-f.began)
		}
	}
	for i := range f.schedules {
		if s := &f.schedules[i]; s.loopPoses == 0 {
			when = max(when, float64(s.changes[len(s.changes)-1].time))
		}
	}
	return when
}

// LastNews returns a time soon after the last entity has been used or shown for the first time, or 0 if none is.
func (f *Forecast) LastNews() (when float64) {
	// afterwards is the seconds that the effects of a use may take to show.
	const afterwards = 2
	for i := range f.Events {
		if event := &f.Events[i]; event.Event == record.EventUse || event.Event == record.EventShow {
			when = event.T - f.began + afterwards
		}
	}
	return when
}

// Moves reports whether a gate changes its pose at all.
func (f *Forecast) Moves(gate int32) bool { return len(f.schedules[gate].changes) > 1 }

// PoseDuration returns how long a gate holds the pose that it has at some time, or Never if that pose is its last.
func (f *Forecast) PoseDuration(gate int32, at float32) float32 {
	changes := f.schedules[gate].changes
	for i := 1; i < len(changes); i++ {
		if changes[i].time > at {
			return changes[i].time - changes[i-1].time
		}
	}
	return Never
}

// MetUntil returns the first time after at when a precondition stops being met, or Never. An
// automatic gate comes back for the player, so its preconditions never stop being met.
func (f *Forecast) MetUntil(pre Precondition, at float32) float32 {
	if s := &f.schedules[pre.Gate]; !s.isAutomatic {
		return s.metUntil(pre, at)
	}
	return Never
}

// RunsInto reports whether the gate of a node's precondition comes into the node while the player waits there between
// two times. An automatic gate gives way only to a player who calls it.
func (f *Forecast) RunsInto(pre Precondition, at *Node, from, until float32) bool {
	s := &f.schedules[pre.Gate]
	isHeld := s.isAutomatic && until <= from+responseTime && s.triggerField.Contains(at.Origin)
	return !isHeld && s.metUntil(pre, from) <= until
}

// metUntil returns the first time after at when the gate, left to itself, stops meeting a precondition, or Never.
func (s *schedule) metUntil(pre Precondition, at float32) float32 {
	for i := 1; i < len(s.changes); i++ {
		change := s.changes[i]
		if change.time > at && pre.Poses&(1<<change.pose) == 0 && pre.Poses&(1<<s.changes[i-1].pose) != 0 {
			return change.time
		}
	}
	return Never
}

// Loops reports whether a gate runs for ever.
func (f *Forecast) Loops(gate int32) bool { return f.schedules[gate].loopPoses != 0 }

// IsAutomatic reports whether a gate moves for a player who comes into its trigger field.
func (f *Forecast) IsAutomatic(gate int32) bool { return f.schedules[gate].isAutomatic }

// IsSpoiltAt reports whether a player at a node calls an automatic gate out of the poses that a precondition needs.
func (f *Forecast) IsSpoiltAt(pre Precondition, at *Node) bool {
	s := &f.schedules[pre.Gate]
	return s.isAutomatic && at.Gate != pre.Gate && s.triggerField.Contains(at.Origin) &&
		pre.Poses&(1<<f.graph.Gates[pre.Gate].nearestPose(s.awayOrigin)) == 0
}

// FirstMet returns the first time, from now on, at which a precondition is met for a player at a node, or Never.
func (f *Forecast) FirstMet(pre Precondition, at *Node, now float32) float32 {
	s := &f.schedules[pre.Gate]
	first := float32(Never)
	for i, change := range s.changes {
		isLast := i == len(s.changes)-1
		if pre.Poses&(1<<change.pose) != 0 && (isLast && s.loopPoses == 0 || !isLast && s.changes[i+1].time > now) {
			first = max(now, change.time)
			break
		}
	}
	switch {
	case first == now:
	case s.isAutomatic && at.Gate == pre.Gate && pre.Poses&(1<<at.Pose) != 0:
		return now
	case s.isAutomatic && s.triggerField.Contains(at.Origin) &&
		pre.Poses&(1<<f.graph.Gates[pre.Gate].nearestPose(s.awayOrigin)) != 0:
		return min(first, now+responseTime)
	case first == Never && s.loopPoses&pre.Poses != 0:
		return max(now, f.horizon) + cycleTime
	}
	return first
}

// RideArrival returns when the gate under node from has carried the player to node to, or
// Never. isUnderWay says that the player has reached from by riding.
func (f *Forecast) RideArrival(from, to *Node, now float32, isUnderWay bool) float32 {
	s := &f.schedules[from.Gate]
	g := &f.graph.Gates[from.Gate]
	leadsAway := g.Poses[to.Pose].Sub(s.awayOrigin).Len() < g.Poses[from.Pose].Sub(s.awayOrigin).Len()
	if s.isAutomatic && leadsAway {
		// The player has to stand in the trigger field to start the gate.
		if isUnderWay || s.triggerField.Inset(2).Contains(from.Origin) {
			return now + responseTime
		}
	}
	for i := 1; i < len(s.changes); i++ {
		pose := s.changes[i].pose
		isNext := g.Next[from.Pose]&(1<<pose) != 0
		// The gate may skip a pose between two samples.
		passes := pose == to.Pose || g.Next[to.Pose]&(1<<pose) != 0 && !isNext
		// Where its tracks cross, the gate may pass through a pose that belongs to another move.
		passes = passes || !isNext && i+1 < len(s.changes) && s.changes[i+1].pose == to.Pose
		if s.changes[i-1].pose == from.Pose && passes && s.changes[i].time+responseTime/2 >= now {
			return max(now, s.changes[i].time)
		}
	}
	if s.loopPoses&(1<<to.Pose) != 0 {
		return max(now, f.horizon) + responseTime
	}
	return Never
}
