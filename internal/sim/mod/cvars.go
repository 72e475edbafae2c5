package mod

import (
	"maps"

	"mappipe/internal/script/quakec"
	"mappipe/internal/sim"
)

// engineCvars has the cvars of the engine's server, but for those of the physics, with the values that they start
// with. Any other name reads as 0 and cannot be set, unless the user has set it.
var engineCvars = map[string]float32{
	"registered": 1, "sv_aim": 0.93, "cl_upspeed": 200, "viewsize": 100,
	"skill": 0, "deathmatch": 0, "coop": 0, "teamplay": 0, "fraglimit": 0, "timelimit": 0, "samelevel": 0, "noexit": 0,
	"nomonsters": 0, "developer": 0, "gamecfg": 0, "savedgamecfg": 0, "temp1": 0,
	"scratch1": 0, "scratch2": 0, "scratch3": 0, "scratch4": 0, "saved1": 0, "saved2": 0, "saved3": 0, "saved4": 0,
	"campaign": 0, "horde": 0, "sv_cheats": 0,
}

// initCvars sets the cvars from the level's settings, and then as the user has asked. The skill and the mode that
// follow from them decide which entities spawn.
func (g *Game) initCvars() {
	const hardestSkill = 3
	w := g.w
	g.cvars = maps.Clone(engineCvars)
	g.cvars["skill"] = float32(w.Skill)
	g.cvars["deathmatch"] = quakec.Truth(w.Deathmatch).Float()
	for name := range g.options.Cvars {
		g.cvars[name] = 0
	}
	for name, value := range g.options.Cvars {
		g.setCvar(name, value)
	}
	w.Skill = min(max(int(g.cvar("skill")+0.5), 0), hardestSkill)
	g.setCvar("skill", float32(w.Skill))
	if g.cvar("coop") != 0 {
		g.setCvar("deathmatch", 0)
	}
	w.Deathmatch = g.cvar("deathmatch") != 0
}

// physicsCvar returns where the engine keeps a cvar of the physics, or nil.
func (g *Game) physicsCvar(name string) *float64 {
	switch p := &g.w.Physics; name {
	case "sv_gravity":
		return &g.w.Gravity
	case "sv_maxvelocity":
		return &p.MaxVelocity
	case "sv_maxspeed":
		return &p.MaxSpeed
	case "sv_accelerate":
		return &p.Accelerate
	case "sv_friction":
		return &p.Friction
	case "sv_stopspeed":
		return &p.StopSpeed
	case "edgefriction":
		return &p.EdgeFriction
	case "sv_nostep":
		return &p.NoStep
	}
	return nil
}

func (g *Game) cvar(name string) float32 {
	if value := g.physicsCvar(name); value != nil {
		return float32(*value)
	}
	return g.cvars[name]
}

// setCvar sets a cvar that exists. Gravity stays as it is if the user has chosen it.
func (g *Game) setCvar(name string, value float32) {
	old, exists := g.cvars[name]
	switch physics := g.physicsCvar(name); {
	case physics == &g.w.Gravity && g.w.KeepsGravity:
	case physics != nil:
		*physics = float64(value)
	case exists && value != old:
		// Clones share the map.
		g.cvars = maps.Clone(g.cvars)
		g.cvars[name] = value
		g.m.Charge(len(g.cvars))
	}
}

func (g *Game) builtinCvar(int) { g.returnWord(quakec.FloatWord(g.cvar(g.textParameter(0)))) }

func (g *Game) builtinSetCvar(int) {
	g.setCvar(g.textParameter(0), float32(sim.ParseFloat(g.textParameter(1))))
}
