package quake

import (
	"mappipe/internal/base/diag"
	"mappipe/internal/base/geom"
	"mappipe/internal/format/record"
	"mappipe/internal/level/classes"
	"mappipe/internal/sim"
)

var teleporters = family{
	"trigger_teleport":          spawnTeleporter,
	"info_teleport_destination": spawnDestination,
}

const teleportPlayersOnly = 1 // spawnflag

const (
	teleporterOpenTime = 0.2 // how long a named teleporter works after a use
	teleportExitSpeed  = 300
	teleportLockTime   = 0.7 // in which the player cannot walk backwards
	telefragTime       = 0.2
)

// TelefragDamage kills anything.
const TelefragDamage = 50000

func spawnDestination(w *World, e *Entity) {
	if !e.TargetName.Set && objerror(w, e, "has no targetname") {
		return
	}
	// A destination raises itself each time that the map is loaded, so that is no change to the map.
	e.Origin[2] += classes.DestinationLift
	e.MoveDir = e.Angles
	e.MapOrigin = e.Origin
}

func spawnTeleporter(w *World, e *Entity) {
	if !e.Target.Set {
		objerror(w, e, "has no target")
		return
	}
	e.Solid = sim.SolidTrigger
	e.Touch = touchTeleporter
	e.Use = useTeleporter
}

// useTeleporter opens a named teleporter for a moment. The forced re-touch is how a monster that stands in it comes to
// be taken.
func useTeleporter(w *World, e, _ *Entity) {
	w.SetThink(e, teleporterOpenTime, nil)
	w.ForceRetouch()
}

func touchTeleporter(w *World, e, traveller *Entity) {
	allowed := traveller.IsPlayer() || traveller.IsMonster() && !e.HasSpawnFlag(teleportPlayersOnly)
	if !allowed || traveller.Health <= 0 || traveller.Solid != sim.SolidBBox || e.TargetName.Set && e.NextThink <= 0 {
		return
	}
	// Everything that shares the destination's name is used.
	UseTargets(w, e)
	destination := w.FirstByName(e.Target.Text)
	if destination == nil {
		if !objerror(w, e, "sends "+traveller.String()+" to "+diag.Quote(e.Target.Text)+", and nothing has that name") {
			e.Touch = nil
			return
		}
		// The game's code runs on with the world for a destination, which is at 0 0 0.
		destination = &Entity{Entity: &sim.Entity{}}
	}
	event := w.Emit(traveller, record.EventTeleport)
	event.By = e.Who()
	event.Origin = sim.RoundVec(destination.Origin)
	velocity := traveller.Velocity
	angles := destination.MoveDir
	if traveller.IsPlayer() {
		forward, _, _ := geom.Axes(angles[1], angles[0])
		velocity = forward.Mul(teleportExitSpeed)
		w.Client.TeleportTime = w.Now + teleportLockTime
	}
	if traveller.GoalEntity == e.Ref && traveller.Awake {
		traveller.GoalEntity = sim.Worldspawn
	}
	traveller.Angles = angles
	w.Link(traveller, destination.Origin)
	w.Launch(traveller, velocity)
	telefrag(w, traveller)
}

// telefrag leaves a trigger where a body has appeared, which kills whatever else is there.
func telefrag(w *World, traveller *Entity) {
	frag := w.SpawnHelper(traveller)
	frag.Box = traveller.Box.Grown(geom.Vec{1, 1, 1})
	frag.Solid = sim.SolidTrigger
	frag.Touch = touchTelefrag
	w.Link(frag, traveller.Origin)
	w.SetThink(frag, telefragTime, (*World).Remove)
	w.ForceRetouch()
}

func touchTelefrag(w *World, frag, victim *Entity) {
	if victim.Ref == frag.Owner {
		return
	}
	if victim.IsPlayer() {
		// A monster that teleports into the player is the one to die.
		victim = w.At(frag.Owner)
	}
	w.BeginLazyCause(victim, record.EventTelefrag, frag)
	DamageBy(w, victim, frag, TelefragDamage)
	w.EndCause()
}
