package quake

import (
	"mappipe/internal/format/record"
	"mappipe/internal/level/classes"
	"mappipe/internal/sim"
)

// State adds the fields of the player, of monsters and of named lights, and the extensions' fields.
func (g *Game) State(engineEntity *sim.Entity, event *record.Event) {
	w := &g.w
	e := w.Wrap(engineEntity)
	event.Hidden = e.Hidden
	for _, extension := range w.extensions {
		extension.State(w, e, event)
	}
	switch {
	case e.IsPlayer():
		event.Health = new(e.Health)
		event.Velocity = sim.RoundVec(e.Velocity)
		event.Yaw = new(sim.Round(e.Angles[1]))
		event.Pitch = new(sim.Round(e.Angles[0]))
		event.PlayerState = &record.PlayerState{
			Armor:      w.Client.Armor,
			Secrets:    w.Secrets,
			Kills:      w.Kills,
			Skill:      w.NextSkill,
			Items:      heldItems(w),
			WaterLevel: w.Client.WaterLevel,
		}
	case e.IsMonster():
		event.Health = new(e.Health)
		event.Yaw = new(sim.Round(e.Angles[1]))
	case classes.IsLight(e.ClassName) && e.TargetName.Set:
		event.On = new(!e.LightOff)
		event.Lit = new(w.isLit(e.LightStyle))
	}
}
