package mod

import (
	"fmt"
	"slices"

	"mappipe/internal/base/diag"
	"mappipe/internal/base/geom"
	"mappipe/internal/format/record"
	"mappipe/internal/script/quakec"
	"mappipe/internal/script/quakec/progs"
	"mappipe/internal/sim"
)

const (
	// weaponImpulses is the last of the impulses that pick a weapon, by the convention of all games.
	weaponImpulses = 8
	// aimHoldTime is for how many seconds a weapon that strikes late, such as an axe, still follows a shot's line.
	aimHoldTime = 0.5
	// lineLength is how far a shot's event looks for what is in its line.
	lineLength = 2048
)

// heldAim is the line of the latest shot, which the player's own thinks take for the view.
type heldAim struct {
	angles geom.Vec
	until  float64
	// isWaiting tells that the shot is tried again after each tick.
	isWaiting bool
}

func (a *heldAim) holdsAt(w *sim.World) bool { return w.Clock() < a.until && !w.Client.Cmd.Attack }

// Shoot taps the attack key, with the view along a line. It first changes to the weapon that an item of a class gives,
// and does nothing if the game refuses that change. The empty class stands for the weapon with which the player has
// entered, or for whatever the player holds once an impulse has been sent.
func (g *Game) Shoot(class string, yaw, pitch float64) error {
	if impulse := g.takeImpulse(); impulse != 0 {
		g.tap(progs.FieldImpulse, impulse)
	}
	isWanted := func(other *Game) bool { return g.hasSentImpulse || other.weapon() == g.firstWeapon }
	if class != "" {
		var err error
		isWanted, err = g.trial().learnWeapon(class)
		if err != nil {
			return err
		}
	}
	if !g.changeWeapon(isWanted) {
		return nil
	}
	g.heldAim = heldAim{angles: geom.Vec{pitch, yaw, 0}, until: g.w.Clock() + aimHoldTime}
	g.tryShot()
	return nil
}

// tryShot taps the attack key along the held aim. A game may ignore the key for a moment after the player has entered,
// so the level's first shot waits for that.
func (g *Game) tryShot() {
	w := g.w
	player := w.Player()
	direction, _, _ := geom.Axes(g.heldAim.angles[1], g.heldAim.angles[0])
	eye := player.Origin.Add(w.Client.ViewOffset)
	line := w.TraceLine(player, eye, eye.Add(direction.Mul(lineLength)), sim.TraceNormal)
	shot := g.addCause(record.EventShoot, nil, unproved)
	event := g.journal.eventAt(shot)
	event.Origin = sim.RoundVec(eye)
	event.To = sim.RoundVec(line.End)
	if line.Entity != nil {
		event.Hit = line.Entity.Who()
	}
	g.setViewAngle(g.heldAim.angles)
	g.tap(progs.FieldAttackButton, word(1))
	g.setViewAngle(*w.View())
	g.endCauses(0)
	if slices.ContainsFunc(g.journal.notes[shot+1:], isSignOfShot) {
		g.journal.prove(shot)
		g.hasAttacked = true
	}
	g.heldAim.isWaiting = !g.hasAttacked
}

// isSignOfShot reports whether something that has happened while the attack key was down shows that it has had an
// effect.
func isSignOfShot(n note) bool {
	return slices.Contains([]record.EventKind{record.EventSound, record.EventSpawn, record.EventDamage}, n.event.Event)
}

// tap lets the program see an input of the player's in a frame of no length.
func (g *Game) tap(field int, value quakec.Word) {
	player := g.w.Player()
	frameTime := g.m.Globals[progs.GlobalFrameTime]
	g.m.Globals[progs.GlobalFrameTime] = 0
	g.setOwn(player, progs.FieldAttackButton, 0)
	g.setOwn(player, field, value)
	g.PlayerPreThink(player)
	g.PlayerPostThink(player)
	g.setOwn(player, field, 0)
	g.m.Globals[progs.GlobalFrameTime] = frameTime
}

// trial returns a copy of the game in which something can be tried.
func (g *Game) trial() *Game {
	trial, _ := g.w.Clone().Mod().(*Game)
	return trial
}

// weapon returns the weapon that the player holds.
func (g *Game) weapon() quakec.Word { return g.own(g.w.Player(), progs.FieldWeapon) }

// changeWeapon has the player pick a weapon that passes a test, and reports whether the player then holds it. It
// learns from copies of the level which impulse picks it.
func (g *Game) changeWeapon(isWanted func(*Game) bool) bool {
	if isWanted(g) {
		return true
	}
	// An impulse may take turns between two weapons.
	const mostTaps = 2
	for impulse := 1.0; impulse <= weaponImpulses; impulse++ {
		trial := g.trial()
		for taps := 1; taps <= mostTaps; taps++ {
			trial.tap(progs.FieldImpulse, word(impulse))
			if !isWanted(trial) {
				continue
			}
			for range taps {
				g.tap(progs.FieldImpulse, word(impulse))
			}
			return true
		}
	}
	return false
}

// learnWeapon gives an empty-handed player an item, and returns the test for a player who holds what that has given.
func (g *Game) learnWeapon(class string) (isWanted func(*Game) bool, err error) {
	player := g.w.Player()
	player.Health = max(player.Health, 1)
	g.setOwn(player, progs.FieldItems, 0)
	g.setOwn(player, progs.FieldWeapon, 0)
	if g.Give(class) != nil {
		return nil, fmt.Errorf("cannot shoot %s, which is no item of the game%s", diag.Quote(class), g.suggestClass(class))
	}
	gained, picked := g.own(player, progs.FieldItems).Int(), g.weapon()
	return func(other *Game) bool {
		return other.weapon().Int()&gained != 0 || gained == 0 && other.weapon() == picked
	}, nil
}
