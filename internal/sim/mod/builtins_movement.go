package mod

import (
	"mappipe/internal/base/geom"
	"mappipe/internal/script/quakec"
	"mappipe/internal/script/quakec/progs"
	"mappipe/internal/sim"
)

// This file has the builtins that trace lines and move monsters.

// stepsToTrace is about what a trace costs, in statements.
const stepsToTrace = 200

// chargeTraces counts some traces toward the limits on a tick's work.
func (g *Game) chargeTraces(count int) {
	g.m.Charge(count * stepsToTrace)
	// That stops the level if the earlier traces have passed over too many entities.
	g.w.CountChecks(g.self(), count)
}

// traceTypes has the trace for each of traceline's modes.
var traceTypes = map[int32]sim.TraceType{1: sim.TraceNoMonsters, 2: sim.TraceMissile}

func (g *Game) builtinTraceLine(int) {
	from, to := finiteVec(g.vectorParameter(0)), finiteVec(g.vectorParameter(1))
	t := g.traceLine(g.entityParameter(3), from, to, traceTypes[g.parameter(2).Int()])
	if t.Entity != nil && t.Entity.TakeDamage && g.self().IsPlayer() {
		g.muzzle = from
	}
	// A trace that hits an entity tells only of the way through that entity's own space, which has no liquid.
	inOpen, inWater := true, false
	var hit quakec.Word
	if t.Entity != nil && t.Entity.Ref != sim.Worldspawn {
		hit = handleOf(t.Entity)
	} else {
		inOpen, inWater = g.w.ContentsAlong(from, t.End)
	}
	globals := g.m.Globals
	globals[progs.GlobalTraceAllSolid] = quakec.Truth(t.AllSolid)
	globals[progs.GlobalTraceStartSolid] = quakec.Truth(t.StartSolid)
	globals[progs.GlobalTraceFraction] = word(t.Fraction)
	globals[progs.GlobalTracePlaneDist] = word(t.Normal.Dot(t.End) - t.Normal.Len()*geom.StopDistance)
	globals[progs.GlobalTraceEntity] = hit
	globals[progs.GlobalTraceInOpen] = quakec.Truth(inOpen && !t.AllSolid)
	globals[progs.GlobalTraceInWater] = quakec.Truth(inWater)
	g.m.SetVector(progs.GlobalTraceEndPos, vector(t.End))
	g.m.SetVector(progs.GlobalTracePlaneNormal, vector(t.Normal))
}

func (g *Game) traceLine(e *sim.Entity, from, to geom.Vec, traceType sim.TraceType) sim.Trace {
	g.chargeTraces(1)
	return g.w.TraceLine(e, from, to, traceType)
}

// builtinDropToFloor puts self on the floor. An item that is being given stays where it is, and counts as landed.
func (g *Game) builtinDropToFloor(int) {
	g.chargeTraces(1)
	e := g.self()
	hasLanded := g.isGiving || e.Ref != sim.Worldspawn && g.w.DropToFloor(e)
	if !g.log.isClosed {
		g.log.HasNoFloor[e.Source] = !hasLanded
	}
	g.log.noteTrace()
	g.returnWord(quakec.Truth(hasLanded))
}

func (g *Game) builtinCheckBottom(int) {
	g.chargeTraces(1)
	g.returnWord(quakec.Truth(g.w.CheckBottom(g.entityParameter(0))))
}

// enemyOf returns an entity's enemy, or nil.
func (g *Game) enemyOf(e *sim.Entity) *sim.Entity {
	if enemy := g.own(e, progs.FieldEnemy); enemy != 0 {
		return g.entity(enemy)
	}
	return nil
}

func (g *Game) builtinWalkMove(int) {
	g.chargeTraces(2)
	e := g.self()
	sin, cos := geom.SinCos(finite(g.parameter(0)))
	step := geom.Vec{cos, sin, 0}.Mul(finite(g.parameter(1)))
	g.returnWord(quakec.Truth(g.w.WalkMove(e, step, g.enemyOf(e))))
}

// builtinMoveToGoal takes a step toward self's goalentity, unless self hunts and is within that step of it already.
func (g *Game) builtinMoveToGoal(int) {
	g.chargeTraces(8)
	e, distance := g.self(), finite(g.parameter(0))
	goal, enemy := g.entity(quakec.Word(e.GoalEntity)), g.enemyOf(e)
	switch reach := (geom.Vec{distance, distance, distance}); {
	case enemy == nil && g.w.NoPatrol:
	case enemy != nil && e.LinkedBox().Grown(reach).Touches(goal.LinkedBox()):
	default:
		g.w.MoveToGoal(e, goal.Origin, distance, enemy)
	}
}

func (g *Game) builtinChangeYaw(int) {
	e := g.self()
	g.w.ChangeYaw(e)
	g.w.MarkDirty(e)
}

// builtinAim bends a shot along v_forward up or down, toward the visible victim that is nearest to that line.
func (g *Game) builtinAim(int) {
	const muzzleHeight, reach = 20, 2048
	shooter := g.entityParameter(0)
	forward := finiteVec(g.m.Vector(progs.GlobalForward))
	from := shooter.Origin.Add(geom.Vec{2: muzzleHeight})
	g.returnVector(forward)
	if hit := g.traceLine(shooter, from, from.Add(forward.Mul(reach)), sim.TraceNormal).Entity; g.drawsAim(hit) {
		return
	}
	g.m.Charge(g.m.Entities())
	bestCosine := float64(g.cvar("sv_aim"))
	for e := range g.w.After(sim.Worldspawn) {
		if e == shooter || !g.drawsAim(e) {
			continue
		}
		centre := e.Bounds().Centre()
		cosine := normalized(centre.Sub(from)).Dot(forward)
		if cosine < bestCosine || g.traceLine(shooter, from, centre, sim.TraceNormal).Entity != e {
			continue
		}
		bestCosine = cosine
		toward := e.Origin.Sub(shooter.Origin)
		bent := forward.Mul(toward.Dot(forward))
		bent[2] = toward[2]
		g.returnVector(normalized(bent))
	}
}

// drawsAim reports whether an entity, which may be nil, has the takedamage that aim looks for.
func (g *Game) drawsAim(e *sim.Entity) bool {
	const damageAim = 2
	return e != nil && g.own(e, progs.FieldTakeDamage).Float() == damageAim
}
