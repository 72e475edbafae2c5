package bot_test

import (
	"slices"
	"testing"

	"mappipe/internal/analysis/bot"
	"mappipe/internal/analysis/nav"
	"mappipe/internal/base/geom"
	"mappipe/internal/format/record"
	"mappipe/internal/sim"
	"mappipe/internal/testutil/fixture"
)

var floor = fixture.Ground(0, 1024, 0)

func TestTheBotCrossesEachObstacleAndItsCommandsReplay(t *testing.T) {
	type notes = []bot.NoteKind
	banks := fixture.Ground(0, 300, 0) + fixture.Ground(700, 1024, 0)
	lift := fixture.Entity("func_plat height=248", fixture.Slab(416, 512, 248, 256))
	teleporter := fixture.Entity("trigger_teleport target=d", fixture.Slab(480, 500, 0, 96)) +
		fixture.Entity("info_teleport_destination targetname=d origin=700,0,0")
	push := fixture.Entity("trigger_push angles=-40,0,0 speed=80", fixture.Slab(240, 290, 0, 16))
	for _, test := range []struct {
		name, brushes, entities string
		endFloor                float64
		notes                   notes
	}{
		{"a floor", floor, "", 0, nil},
		{"a pillar", floor + fixture.Box("rock", 400, -64, 0, 500, 16, 512), "", 0, nil},
		{"a step of 40", fixture.Ground(0, 512, 0) + fixture.Ground(512, 1024, 40), "", 40, nil},
		{"a drop", fixture.Ground(0, 512, 0) + fixture.Ground(512, 1024, -100) + fixture.Slab(600, 616, -20, 512),
			"", -100, nil},
		{"a gap", fixture.Ground(0, 400, 0) + fixture.Ground(600, 1024, 0), "", 0, notes{bot.NoteJump}},
		{"a dive", banks + fixture.Box("*water", 300, -64, -512, 700, 64, -16) + fixture.Slab(380, 620, -100, 512),
			"", 0, nil},
		{"a slow door", floor, fixture.HallDoor("speed=20"), 0, notes{bot.NoteWait}},
		{"a lift", fixture.Ground(0, 512, 0) + fixture.Ground(512, 1024, 256), lift, 256, notes{bot.NoteRide}},
		{"a teleporter", floor + fixture.Slab(500, 516, 0, 512), teleporter, 0, nil},
		{"a push", banks, push, 0, notes{bot.NotePush}},
	} {
		t.Run(test.name, func(t *testing.T) {
			h := newHall(t, test.brushes, test.entities)
			before := h.landed.World.Player().Origin
			run := h.follow(h.landed, h.taskToFarEnd(h.landed, test.endFloor))
			var got notes
			for _, note := range run.Notes() {
				got = append(got, note.Kind)
			}
			if !slices.Equal(got, test.notes) {
				t.Errorf("got the notes %v, want %v", got, test.notes)
			}
			if h.landed.World.Player().Origin != before {
				t.Error("the earlier run has changed")
			}
			h.checkReplay(run)
		})
	}
}

func TestTheBotPressesAButtonAndGoesThroughItsDoor(t *testing.T) {
	const doorID, buttonID, buttonGate = 2, 3, 1
	h := newHall(t, floor, fixture.HallDoor("targetname=t wait=-1"),
		fixture.Entity("func_button angle=90 target=t", fixture.Box("rock", 200, 56, 16, 232, 64, 48)))
	press := h.taskTo(h.landed, h.bot.Graph.BumpPoints(buttonGate, geom.Vec{}))
	press.Target = h.bot.Graph.Gates[buttonGate].Handle
	press.IsDone = func(_ *sim.World, events []record.Event) bool { return hasEvent(events, record.EventTouch, buttonID) }
	pressed := h.follow(h.landed, press)
	run := h.follow(pressed, h.taskToFarEnd(pressed, 0))
	if !run.HasTargeted(press.Target) || !hasEvent(run.EventsSince(h.landed), record.EventMove, doorID) {
		t.Errorf("the run has the events %+v", run.EventsSince(h.landed))
	}
	h.checkReplay(run)
}

func TestTheBotShootsAButtonOutOfReach(t *testing.T) {
	const buttonID, buttonGate = 3, 1
	h := newHall(t, floor, fixture.HallDoor("targetname=t wait=-1"),
		fixture.Entity("func_button angle=90 health=1 target=t", fixture.Box("rock", 300, 56, 200, 332, 64, 232)))
	graph := h.bot.Graph
	box := geom.Box{Min: geom.Vec{300, 56, 200}, Max: geom.Vec{332, 64, 232}}
	point, ok := graph.ShotPoint(graph.PlayerNode(h.landed.World), box, buttonGate, geom.Vec{})
	if !ok {
		t.Fatal("the button is out of sight")
	}
	shoot := h.taskTo(h.landed, []nav.UsePoint{point})
	shoot.Target = graph.Gates[buttonGate].Handle
	shoot.Shoots = true
	shoot.IsDone = func(_ *sim.World, events []record.Event) bool { return hasEvent(events, record.EventKill, buttonID) }
	shot := h.follow(h.landed, shoot)
	h.checkReplay(h.follow(shot, h.taskToFarEnd(shot, 0)))
}

// tunnel is so narrow and low that a monster at x=500 fills it.
var tunnel = floor + fixture.Slab(400, 600, 72, 512) +
	fixture.Box("rock", 400, -64, 0, 600, -24, 72) + fixture.Box("rock", 400, 24, 0, 600, 64, 72)

func TestTheBotShootsAMonsterInTheWay(t *testing.T) {
	h := newHall(t, tunnel, fixture.Entity("monster_army origin=500,0,24"))
	run := h.follow(h.landed, h.taskToFarEnd(h.landed, 0))
	if !hasEvent(run.EventsSince(nil), record.EventKill, 2) {
		t.Errorf("the run has the events %+v", run.EventsSince(nil))
	}
	h.checkReplay(run)
}

func TestTheBotGivesUpAtAMonsterThatItCannotKill(t *testing.T) {
	h := newHall(t, tunnel, fixture.Entity("monster_army origin=500,0,24"))
	for e := range h.landed.World.After(sim.Player) {
		e.TakeDamage = false
		// A monster that has yet to start would make itself mortal again.
		e.NextThink = 0
	}
	result := h.bot.Follow(h.landed, h.taskToFarEnd(h.landed, 0))
	if result.Run != nil || result.IsPermanent || result.Blocker == nil ||
		!result.Blocker.Box.Contains(geom.Vec{500, 0, 24}) {
		t.Errorf("got %+v", result)
	}
}

func TestTheBotGivesUpAtADoorThatStaysShut(t *testing.T) {
	h := newHall(t, floor, fixture.HallDoor("targetname=never"))
	task := h.taskToFarEnd(h.landed, 0)
	result := h.bot.Follow(h.landed, task)
	if result.Run != nil || !result.IsPermanent || result.Blocker != nil {
		t.Fatalf("got %+v", result)
	}
	if task.Steps[result.FailedStep].Preconditions == 0 {
		t.Errorf("step %d has failed, which does not need the door", result.FailedStep)
	}
	if x := result.Farthest.World.Player().Origin[0]; x < 450 || x > 500 {
		t.Errorf("the player gets as far as x=%v", x)
	}
}

func TestACancelledBotFails(t *testing.T) {
	h := newHall(t, floor)
	task := h.taskToFarEnd(h.landed, 0)
	h.bot.IsCancelled = func() bool { return true }
	if result := h.bot.Follow(h.landed, task); result.Run != nil || result.FailedStep != 0 {
		t.Errorf("got %+v", result)
	}
}
