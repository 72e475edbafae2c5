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
	nearHorizon, farthestHorizon = 120, 1200
	// Never is a time that does not come.
	Never = math.MaxFloat32
	// answer is about how long a gate takes to come for a player, and cycle how long one that runs for ever does.
	answer, cycle = 0.4, 4
)

// Forecast tells what a level's gates will do if the player sets nothing off. Times are in seconds from now.
type Forecast struct {
	// End is the level at the horizon, or once it has come to rest.
	End *sim.World
	// Events holds what happens until then.
	Events []record.Event

	t         *Terrain
	horizon   float32
	schedules []schedule
}

type schedule struct {
	stops []stop
	// cycles holds the poses through which it goes on running after the horizon.
	cycles Poses
	// field holds the origins at which the player sets it going himself, if isServed.
	field    geom.Box
	isServed bool
	away     geom.Vec
}

// stop is a pose, and when a gate comes to it.
type stop struct {
	from float32
	pose uint8
}

// Forecast runs a copy of the level on.
func (t *Terrain) Forecast(ctx context.Context, now *sim.World) *Forecast {
	const stride, mostEvents = 4, 100_000 // ticks between looks
	w := deserted(now)
	f := &Forecast{End: w, t: t, horizon: nearHorizon, schedules: make([]schedule, len(t.Gates))}
	for tick, isOver := 0, false; ; tick += stride {
		for i := range t.Gates {
			s := &f.schedules[i]
			if pose := t.Gates[i].PoseIn(w, 0); tick == 0 || pose != s.stops[len(s.stops)-1].pose {
				s.stops = append(s.stops, stop{float32(float64(tick) * sim.TickLength), pose})
			}
		}
		if isOver {
			break
		}
		for range stride {
			isOver = w.Tick() != nil
		}
		events, _ := w.Take()
		f.Events = append(f.Events, events...)
		if now := float32(sim.Seconds(tick)); now >= f.horizon {
			f.horizon = min(max(f.horizon, now+longestDelay(w)), farthestHorizon)
			isOver = isOver || now >= f.horizon
		}
		isOver = isOver || ctx.Err() != nil || len(f.Events) > mostEvents || w.IsAtRest() && (w.Logic == nil || !w.Logic.HasWork(w))
	}
	for i := range t.Gates {
		f.schedules[i].conclude(w, &t.Gates[i], f.horizon)
	}
	return f
}

// longestDelay returns how much longer to look, for what is still to be fired or to arrive. What is short is taken for part of a loop.
func longestDelay(w *sim.World) (longest float32) {
	const short, effects = 5, 30 // seconds
	for e := range w.After(sim.Player) {
		if left := e.NextThink - float32(w.Now); e.Helper && (e.Target.Set || e.KillTarget.Set) && left > short {
			longest = max(longest, left+effects)
		} else if left = e.NextThink - e.Clock; e.Moving && left > effects {
			longest = max(longest, left+effects)
		}
	}
	return longest
}

func (s *schedule) conclude(w *sim.World, g *Gate, horizon float32) {
	e := w.Find(g.Who)
	last := s.stops[len(s.stops)-1]
	if e != nil && len(s.stops) > 1 && (e.NextThink > e.Clock || last.from > horizon-nearHorizon/10) {
		for _, stop := range s.stops {
			s.cycles |= 1 << stop.pose
		}
	}
	// One that waits to be released counts as leaving, and one that stays open as away.
	if e != nil && e.Field != sim.Worldspawn && !w.At(e.Field).Gone && (e.Phase == sim.Home || e.Phase == sim.Away && e.Wait >= 0) {
		s.isServed, s.field, s.away = true, Zone(w.At(e.Field)), e.AwayAt
	}
}

// Last returns the poses that a gate is left in, or keeps running through.
func (f *Forecast) Last(gate int32) Poses {
	s := &f.schedules[gate]
	return s.cycles | 1<<s.stops[len(s.stops)-1].pose
}

// Changes returns how often a gate changes its pose before it is left so, or 0 if it never is.
func (f *Forecast) Changes(gate int32) int {
	if s := &f.schedules[gate]; s.cycles == 0 {
		return len(s.stops) - 1
	}
	return 0
}

// Settles returns when the last of the gates that come to rest has.
func (f *Forecast) Settles() (when float64) {
	for i := range f.schedules {
		if s := &f.schedules[i]; s.cycles == 0 {
			when = max(when, float64(s.stops[len(s.stops)-1].from))
		}
	}
	return when
}

// Moves reports whether a gate does at all.
func (f *Forecast) Moves(gate int32) bool { return len(f.schedules[gate].stops) > 1 }

// Stays returns for how long a gate is in the pose that it has at some time.
func (f *Forecast) Stays(gate int32, at float32) float32 {
	stops := f.schedules[gate].stops
	for i := 1; i < len(stops); i++ {
		if stops[i].from > at {
			return stops[i].from - stops[i-1].from
		}
	}
	return Never
}

// Keeps returns until when a need that is met at some time stays so. What comes when he calls counts as staying.
func (f *Forecast) Keeps(need Need, at float32) float32 {
	s := &f.schedules[need.Gate]
	for i := 1; i < len(s.stops) && !s.isServed; i++ {
		stop := s.stops[i]
		if stop.from > at && need.Poses&(1<<stop.pose) == 0 && need.Poses&(1<<s.stops[i-1].pose) != 0 {
			return stop.from
		}
	}
	return Never
}

// Recurs reports whether a gate runs for ever.
func (f *Forecast) Recurs(gate int32) bool { return f.schedules[gate].cycles != 0 }

// Meets returns the first time, from now on, at which a need is met for a player at a spot.
func (f *Forecast) Meets(need Need, at *Spot, now float32) float32 {
	s := &f.schedules[need.Gate]
	first := float32(Never)
	for i, stop := range s.stops {
		if need.Poses&(1<<stop.pose) != 0 && (i == len(s.stops)-1 && s.cycles == 0 || i < len(s.stops)-1 && s.stops[i+1].from > now) {
			first = max(now, stop.from)
			break
		}
	}
	switch {
	case first == now:
	case s.isServed && at.Gate == need.Gate && need.Poses&(1<<at.Pose) != 0:
		return now
	case s.isServed && s.field.Contains(at.At) && need.Poses&(1<<f.t.Gates[need.Gate].nearest(s.away)) != 0:
		return min(first, now+answer)
	case first == Never && s.cycles&need.Poses != 0:
		return max(now, f.horizon) + cycle
	}
	return first
}

// Rides returns when the gate under one spot has brought him to another.
func (f *Forecast) Rides(from, to *Spot, now float32, isUnderWay bool) float32 {
	s := &f.schedules[from.Gate]
	g := &f.t.Gates[from.Gate]
	if leads := g.Poses[to.Pose].Sub(s.away).Len() < g.Poses[from.Pose].Sub(s.away).Len(); s.isServed && leads {
		// He has to stand in the field to start it.
		if isUnderWay || s.field.Inset(2).Contains(from.At) {
			return now + answer
		}
	}
	for i := 1; i < len(s.stops); i++ {
		// It may pass a pose between two looks.
		passes := s.stops[i].pose == to.Pose || g.Next[to.Pose]&(1<<s.stops[i].pose) != 0 && g.Next[from.Pose]&(1<<s.stops[i].pose) == 0
		// Where tracks cross, it may pass one of another move.
		passes = passes || g.Next[from.Pose]&(1<<s.stops[i].pose) == 0 && i+1 < len(s.stops) && s.stops[i+1].pose == to.Pose
		if s.stops[i-1].pose == from.Pose && passes && s.stops[i].from+answer/2 >= now {
			return max(now, s.stops[i].from)
		}
	}
	if s.cycles&(1<<to.Pose) != 0 {
		return max(now, f.horizon) + answer
	}
	return Never
}
