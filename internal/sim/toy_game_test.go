package sim_test

import (
	"errors"
	"slices"

	"mappipe/internal/base/geom"
	"mappipe/internal/format/record"
	"mappipe/internal/level"
	"mappipe/internal/sim"
)

// toyGame is a second game, which shares no code with the built-in one. It has a lift that rises when it is used or
// stood on, coins, statues, and an exit that opens once a coin has been taken. The player thinks after five seconds.
type toyGame struct {
	w      *sim.World
	rises  []float64 // by slot: how far a lift has yet to go
	coins  int
	frames int
}

const toyLiftSpeed = 64

func (g *toyGame) Clone(w *sim.World) sim.Game {
	c := *g
	c.w = w
	c.rises = slices.Clone(g.rises)
	return &c
}

func (g *toyGame) Spawn(e *sim.Entity) {
	for len(g.rises) <= int(e.Ref) {
		g.rises = append(g.rises, 0)
	}
	switch e.ClassName {
	case "toy_lift":
		e.MoveType = sim.MovePush
		e.Solid = sim.SolidBSP
		for key, value := range g.w.Keys(e) {
			if key == "rise" {
				g.rises[e.Ref] = sim.ParseFloat(value)
			}
		}
	case "toy_statue":
		e.Solid = sim.SolidSlideBox
		e.Box = geom.Box{}.Grown(geom.Vec{16, 16, 16})
	case "toy_coin":
		e.Solid = sim.SolidTrigger
		e.Box = geom.Box{}.Grown(geom.Vec{8, 8, 8})
	case "trigger_changelevel":
		e.Solid = sim.SolidTrigger
	}
}

func (g *toyGame) Connect(player *sim.Entity) {
	player.Box = geom.Box{Min: geom.Vec{-16, -16, -24}, Max: geom.Vec{16, 16, 32}}
	player.Solid = sim.SolidSlideBox
	player.Health = 1
	g.w.PlacePlayer(geom.Vec{2: 25}, 0)
	g.w.ScheduleThink(player, 5)
}

func (g *toyGame) StartFrame() { g.frames++ }

func (g *toyGame) Use(e *sim.Entity) {
	if e.ClassName == "toy_lift" && g.rises[e.Ref] > 0 {
		e.Velocity[2] = toyLiftSpeed
		g.w.ScheduleThink(e, g.rises[e.Ref]/toyLiftSpeed)
		g.rises[e.Ref] = 0
	}
}

func (g *toyGame) Think(e *sim.Entity) {
	if e.IsPlayer() {
		g.w.Emit(e, record.EventWake)
		return
	}
	e.Velocity = geom.Vec{}
	g.w.Emit(e, record.EventStop).Origin = sim.RoundVec(e.Origin)
}

func (g *toyGame) Touch(e, other *sim.Entity) {
	switch {
	case !other.IsPlayer():
	case e.ClassName == "toy_coin":
		g.coins++
		g.w.Emit(e, record.EventPickup)
		g.w.Remove(e)
	case e.ClassName == "trigger_changelevel" && g.coins > 0:
		g.w.Emit(e, record.EventExit)
		g.w.Remove(e)
	default:
		g.Use(e)
	}
}

func (g *toyGame) Fire(name string) {
	for e := range g.w.FindByName(name) {
		g.Use(e)
	}
}

func (g *toyGame) TouchByPlayer(e *sim.Entity) { g.Touch(e, g.w.Player()) }

func (g *toyGame) State(e *sim.Entity, event *record.Event) {
	if e.IsPlayer() {
		event.Value = float32(g.coins)
		event.Amount = float64(g.frames)
	}
}

func (*toyGame) Reactions(e *sim.Entity) sim.Reactions {
	return sim.Reactions{ToTouch: e.Solid != sim.SolidNot}
}

// The toy game has no use for the remaining methods.

func (*toyGame) Load()                                           {}
func (*toyGame) PlayerPreThink(*sim.Entity)                      {}
func (*toyGame) PlayerPostThink(*sim.Entity)                     {}
func (*toyGame) Blocked(_, _ *sim.Entity)                        {}
func (*toyGame) RunQueued(bool)                                  {}
func (*toyGame) Backtrace() string                               { return "" }
func (*toyGame) Damage(*sim.Entity, float64)                     {}
func (*toyGame) Shoot(string, float64, float64) error            { return errors.ErrUnsupported }
func (*toyGame) Give(string) error                               { return errors.ErrUnsupported }
func (*toyGame) PlayerPlaced()                                   {}
func (*toyGame) PlayerInfo() sim.PlayerInfo                      { return sim.PlayerInfo{} }
func (*toyGame) Weapons() []sim.Weapon                           { return nil }
func (*toyGame) LiquidDamage(level.Contents, int) (_, _ float64) { return 0, 0 }
func (*toyGame) Mover(*sim.Entity) sim.MoverInfo                 { return sim.MoverInfo{} }
func (*toyGame) Targets(*sim.Entity) (_, _ sim.Name)             { return sim.Name{}, sim.Name{} }
func (*toyGame) Changes(*sim.Entity) sim.Changes                 { return sim.Changes{} }
func (*toyGame) Isolate(*sim.Entity, sim.Isolation)              {}
func (*toyGame) DropScripts()                                    {}
