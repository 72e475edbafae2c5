package solve

import (
	"fmt"

	"mappipe/internal/analysis/nav"
	"mappipe/internal/analysis/wiring"
	"mappipe/internal/base/diag"
	"mappipe/internal/format/record"
	"mappipe/internal/level/classes"
)

// This file words a soft-lock.

// sentence names a trap's step of no return, and what has been left behind.
func (x *explorer) sentence(t *trap) string {
	var steps []string
	if act := t.how.action; act != nil {
		steps = append(steps, "he "+presentVerb(act)+" "+the(act.entity))
	}
	isObstacleGone := t.obstacle != nil && t.lacks(t.obstacle)
	isCulpritTold := t.culprit != nil && !t.lacks(t.culprit)
	if t.how.place != nil && (!isCulpritTold || t.how.place.entrance.Kind > nav.Swim) {
		steps = append(steps, x.entrancePhrase(t.how.place))
	}
	if isCulpritTold {
		steps = append(steps, the(t.culprit)+" "+x.motionOf(t.culprit))
	}
	if steps == nil {
		steps = append(steps, "he waits")
	}
	outcome := "no way leads on from " + formatPoint(t.run.World.Player().Origin)
	switch {
	case t.isDeadly && len(t.lost) > 0:
		outcome = fmt.Sprintf("%s %s, and the way on would kill him", the(t.lost...), t.loss)
	case t.isDeadly:
		outcome = "every way on from " + formatPoint(t.run.World.Player().Origin) + " would kill him"
	case isObstacleGone && x.goalOf[record.EntityRef(t.obstacle.ID)] != nil:
		outcome = the(t.obstacle) + " is gone"
	case isObstacleGone:
		outcome = the(t.obstacle) + " is gone, and " + outcome
	case len(t.lost) > 0 && t.culprit == t.obstacle:
		outcome = fmt.Sprintf("%s %s, and he cannot get past", the(t.lost...), t.loss)
	case len(t.lost) > 0:
		outcome = fmt.Sprintf("%s %s, and he cannot get %s", the(t.lost...), t.loss, x.pastOrTo(t.obstacle))
	case t.obstacle != nil:
		outcome = fmt.Sprintf("he cannot get %s from %s", x.pastOrTo(t.obstacle), formatPoint(t.run.World.Player().Origin))
	}
	return fmt.Sprintf("%s, after %s, %s", x.mode, diag.List(steps), outcome)
}

func (x *explorer) pastOrTo(obstacle *wiring.Node) string {
	if x.goalOf[record.EntityRef(obstacle.ID)] != nil {
		return "to " + the(obstacle)
	}
	return "past " + the(obstacle)
}

// presentVerb says what the player does in an action.
func presentVerb(act *action) string {
	switch {
	case act.kind == actionShoot:
		return "shoots"
	case act.isItem():
		return "takes"
	case act.entity.Role == classes.Button:
		return "presses"
	case act.kind == actionBump && act.entity.Role == classes.Door:
		return "unlocks"
	case act.kind == actionBump:
		return "touches"
	case act.kind == actionApproach:
		return "walks up to"
	}
	return "goes through"
}

// entrancePhrase says how the player gets into a place.
func (x *explorer) entrancePhrase(p *place) string {
	at := formatPoint(p.entranceAt)
	switch p.entrance.Kind {
	case nav.Teleport:
		return "he goes through " + the(x.entityOf(x.gates[p.entrance.Transport].Ref))
	case nav.Fly:
		return "he is thrown by " + the(x.entityOf(x.gates[p.entrance.Transport].Ref))
	case nav.Jump, nav.Hop:
		return "he jumps from " + at
	case nav.Drop, nav.Fall, nav.RunOff:
		return "he drops from " + at
	}
	return "he goes on from " + at
}

// motionOf says what a gate that cuts the player off does: one that stands upright shuts.
func (x *explorer) motionOf(gate *wiring.Node) string {
	e, _ := x.start.EntityOf(gate.Entity)
	size := e.Box.Size()
	if (gate.Role == classes.Door || gate.Role == classes.SecretDoor) && min(size[0], size[1]) < size[2]/2 {
		return "shuts"
	}
	return "moves"
}
