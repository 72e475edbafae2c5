package nav

import (
	"context"
	"math"

	"mappipe/internal/base/geom"
	"mappipe/internal/format/record"
	"mappipe/internal/sim"
)

const (
	// A forecast looks this far, in seconds, and for a long delay that is under way up to the farthest.
	minHorizon, maxHorizon = 120, 1200
	// Never is a time that does not come.
	Never = math.MaxFloat32
	// responseTime is about how long a gate takes to come for a player, and cycle how long one that runs for ever does.
	responseTime, cycleTime = 0.4, 4
)

// Forecast tells what a level's gates will do if the player sets nothing off. Times are in seconds from now.
type Forecast struct {
	// End is the level at the horizon, or once it has come to rest.
	End *sim.World
	// Events holds what happens until then.
	Events []record.Event

	graph     *Graph
	horizon   float32
	schedules []schedule
}

type schedule struct {
	changes []poseChange
	// loopPoses holds the poses through which it goes on running after the horizon.
	loopPoses PoseSet
	// triggerField holds the origins at which the player sets it going himself, if isAutomatic.
	triggerField geom.Box
	isAutomatic  bool
	awayOrigin   geom.Vec
}

// poseChange is a pose, and when a gate comes to it.
type poseChange struct {
	time float32
	pose uint8
}

// Forecast runs a copy of the level on.
func (g *Graph) Forecast(ctx context.Context, now *sim.World) *Forecast {
	const stride, maxEvents = 4, 100_000 // ticks between looks
	w := cloneWithoutPlayer(now)
	f := &Forecast{End: w, graph: g, horizon: minHorizon, schedules: make([]schedule, len(g.Gates))}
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
		f.Events = append(f.Events, events...)
		if now := float32(sim.Seconds(tick)); now >= f.horizon {
			f.horizon = min(max(f.horizon, now+pendingDelay(w)), maxHorizon)
			isOver = isOver || now >= f.horizon
		}
		isOver = isOver || ctx.Err() != nil || len(f.Events) > maxEvents ||
			w.IsAtRest() && (w.Logic == nil || !w.Logic.HasWork(w))
	}
	for i := range g.Gates {
		f.schedules[i].finish(w, &g.Gates[i], f.horizon)
	}
	return f
}

// pendingDelay returns how much longer to look, for what is still to be fired or to arrive. What is short is taken for part of a loop.
func pendingDelay(w *sim.World) (longest float32) {
	const short, effects = 5, 30 // seconds
	for e := range w.After(sim.Player) {
		if left := e.NextThink - float32(w.Now); e.Helper && (e.Target.Set || e.KillTarget.Set) && left > short {
			longest = max(longest, left+effects)
		} else if left := e.NextThink - e.LocalTime; e.Moving && left > effects {
			longest = max(longest, left+effects)
		}
	}
	return longest
}

func (s *schedule) finish(w *sim.World, g *Gate, horizon float32) {
	e := w.Resolve(g.Ident)
	last := s.changes[len(s.changes)-1]
	if e != nil && len(s.changes) > 1 && (e.NextThink > e.LocalTime || last.time > horizon-minHorizon/10) {
		for _, change := range s.changes {
			s.loopPoses |= 1 << change.pose
		}
	}
	// One that waits to be released counts as leaving, and one that stays open as away.
	if e != nil && e.TriggerField != sim.Worldspawn && !w.At(e.TriggerField).Gone &&
		(e.Phase == sim.Home || e.Phase == sim.Away && e.Wait >= 0) {
		s.isAutomatic = true
		s.triggerField = TouchZone(w.At(e.TriggerField))
		s.awayOrigin = e.Pos2
	}
}

// FinalPoses returns the poses that a gate is left in, or keeps running through.
func (f *Forecast) FinalPoses(gate int32) PoseSet {
	s := &f.schedules[gate]
	return s.loopPoses | 1<<s.changes[len(s.changes)-1].pose
}

// NumChanges returns how often a gate changes its pose before it is left so, or 0 if it never is.
func (f *Forecast) NumChanges(gate int32) int {
	if s := &f.schedules[gate]; s.loopPoses == 0 {
		return len(s.changes) - 1
	}
	return 0
}

// SettleTime returns when the last of the gates that come to rest has.
func (f *Forecast) SettleTime() (when float64) {
	for i := range f.schedules {
		if s := &f.schedules[i]; s.loopPoses == 0 {
			when = max(when, float64(s.changes[len(s.changes)-1].time))
		}
	}
	return when
}

// Moves reports whether a gate does at all.
func (f *Forecast) Moves(gate int32) bool { return len(f.schedules[gate].changes) > 1 }

// PoseDuration returns for how long a gate is in the pose that it has at some time.
func (f *Forecast) PoseDuration(gate int32, at float32) float32 {
	changes := f.schedules[gate].changes
	for i := 1; i < len(changes); i++ {
		if changes[i].time > at {
			return changes[i].time - changes[i-1].time
		}
	}
	return Never
}

// MetUntil returns until when a need that is met at some time stays so. What comes when he calls counts as staying.
func (f *Forecast) MetUntil(pre Precondition, at float32) float32 {
	s := &f.schedules[pre.Gate]
	for i := 1; i < len(s.changes) && !s.isAutomatic; i++ {
		change := s.changes[i]
		if change.time > at && pre.Poses&(1<<change.pose) == 0 && pre.Poses&(1<<s.changes[i-1].pose) != 0 {
			return change.time
		}
	}
	return Never
}

// Loops reports whether a gate runs for ever.
func (f *Forecast) Loops(gate int32) bool { return f.schedules[gate].loopPoses != 0 }

// FirstMet returns the first time, from now on, at which a need is met for a player at a spot.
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

// RideArrival returns when the gate under one spot has brought him to another.
func (f *Forecast) RideArrival(from, to *Node, now float32, isUnderWay bool) float32 {
	s := &f.schedules[from.Gate]
	g := &f.graph.Gates[from.Gate]
	leadsAway := g.Poses[to.Pose].Sub(s.awayOrigin).Len() < g.Poses[from.Pose].Sub(s.awayOrigin).Len()
	if s.isAutomatic && leadsAway {
		// He has to stand in the field to start it.
		if isUnderWay || s.triggerField.Inset(2).Contains(from.Origin) {
			return now + responseTime
		}
	}
	for i := 1; i < len(s.changes); i++ {
		pose := s.changes[i].pose
		isNext := g.Next[from.Pose]&(1<<pose) != 0
		// It may pass a pose between two looks.
		passes := pose == to.Pose || g.Next[to.Pose]&(1<<pose) != 0 && !isNext
		// Where tracks cross, it may pass one of another move.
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
