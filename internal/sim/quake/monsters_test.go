package quake_test

import (
	"testing"

	"mappipe/internal/sim"
	"mappipe/internal/testutil/fixture"
	"mappipe/internal/testutil/playtest"
)

var noTarget = sim.Settings{NoTarget: true}

func TestMonstersStandAndDie(t *testing.T) {
	receiver := fixture.Entity("info_notnull targetname=a")
	//nolint:lll // a table
	playtest.RunCases(t, []playtest.Case{
		{Name: "a walker drops, and a flier sinks by one frame's fall", Entities: fixture.Entity("monster_knight origin=300,0,200") + fixture.Entity("monster_wizard origin=300,300,200"),
			Commands: "expect state #1 origin.z=24.031 health=75; also state #2 origin.z=192"},
		{Name: "a monster blocks until a moment after its death", Entities: fixture.Entity("monster_army origin=100,0,24"),
			Commands: "move 1 forward=400; expect state player origin.x=67.969; damage #1 30; move 0.15 forward=400; expect state player origin.x<68; move 1 forward=400; expect state player origin.x>200"},
		{Name: "its death is counted, and fires", Entities: fixture.Entity("monster_dog origin=300,0,24 target=a message=Woof health=999") + receiver,
			Commands: "damage #1 25; expect id=2 event=use by=1; also text=Woof; also none event=gib; also state player kills=1; also gone #1"},
		{Name: "with no target its killtarget is not fired", Entities: fixture.Entity("monster_dog origin=300,0,24 killtarget=a") + receiver, Commands: "damage #1 25; expect none event=remove"},
		{Name: "a monster gibs below its limit", Entities: fixture.Entity("monster_army origin=300,0,24") + fixture.Entity("monster_army origin=400,0,24"),
			Commands: "damage #1 65; expect none event=gib; damage #2 66; expect event=gib"},
		{Name: "only one hit of 60 kills a zombie", Entities: fixture.Entity("monster_zombie origin=100,0,24"),
			Commands: "damage #1 59; damage #1 59; expect state #1 health=60; damage #1 60; expect event=gib"},
		{Name: "a knocked-down zombie is not solid for a while", Entities: fixture.Entity("monster_zombie origin=100,0,24"),
			Commands: "damage #1 25; move 1 forward=400; expect state player origin.x>200; wait 5; move 2 yaw=180 forward=400; expect state player origin.x>130"},
		{Name: "a crucified zombie hangs, and cannot be hurt", Entities: fixture.Entity("monster_zombie origin=100,0,200 spawnflags=1"), Commands: "damage #1 99; expect none *; also state #1 origin.z=200"},
		{Name: "a spawn explodes", Entities: fixture.Entity("monster_tarbaby origin=100,0,24"), Commands: "wait 1; damage #1 80; wait 0.2; expect id=player by=1 amount=70"},
		{Name: "Shub's death takes the teleport train and ends the game",
			Entities: fixture.Entity("monster_oldone origin=500,0,24 target=a") + receiver + fixture.Entity("info_intermission") + fixture.Entity("misc_teleporttrain targetname=t target=p") + fixture.Entity("path_corner targetname=p target=p"),
			Commands: "damage #1 40000; expect id=2 event=use; also id=4 event=remove; also event=finale; damage player 5; expect state player kills=0 health=100"},
	})
}

func TestPatrols(t *testing.T) {
	path := fixture.Entity("path_corner targetname=p target=q origin=500,300,8") +
		fixture.Entity("path_corner targetname=q target=p origin=200,-200,8")
	dog := fixture.Entity("monster_dog origin=500,0,24 target=p")
	//nolint:lll // a table
	playtest.RunCases(t, []playtest.Case{
		{Name: "a monster walks its corners in order", Settings: noTarget, Entities: dog + path, Commands: "wait 4; expect corner=2; also none corner=3; wait 9; expect corner=3"},
		{Name: "unless told not to", Settings: sim.Settings{NoTarget: true, NoPatrol: true}, Entities: dog + path, Commands: "wait 9; expect state #1 origin.y=0"},
		{Name: "hurt, it stays where it is", Settings: noTarget, Entities: dog + path, Commands: "damage #1 1; wait 30; expect none event=arrive"},
		{Name: "a dangling corner stops it", Settings: noTarget, Entities: dog + fixture.Entity("path_corner targetname=p target=x origin=500,300,8"), Commands: "wait 30; expect state #1 origin.y>200"},
		{Name: "a corner with no target sends it to the player", Settings: noTarget, Entities: dog + fixture.Entity("path_corner targetname=p origin=500,300,8"), Commands: "wait 30; expect state #1 near(0 0 24, 150)"},
		{Name: "it takes steps, but never leaves a ledge", Settings: noTarget, Brushes: fixture.Box("w", 400, -100, 0, 600, 100, 64), Entities: fixture.Entity("monster_dog origin=500,0,88 target=p") + path,
			Commands: "wait 60; expect state #1 origin.z=88.031"},
		{Name: "a monster jump throws it off", Settings: noTarget, Brushes: fixture.Box("w", 400, -100, 0, 600, 100, 64),
			Entities: fixture.Entity("monster_dog origin=500,-60,88 target=p") + path + playtest.BoxEntity("trigger_monsterjump angle=90", 400, 80, 64, 600, 100, 128), Commands: "wait 5; expect id=1 corner=2"},
		{Name: "a fish stays in the water", Settings: noTarget, Brushes: fixture.Box("*water", 400, -100, 0, 600, 100, 200), Entities: fixture.Entity("monster_fish origin=500,0,48 target=p") + path,
			Commands: "wait 30; expect state #1 within(400 -100 0, 600 100 200) origin.y>0"},
	})
}

func TestWaking(t *testing.T) {
	const wakes, sleeps = "wait 1; expect id=1 event=wake", "wait 1; expect none id=1 event=wake"
	//nolint:lll // a table
	playtest.RunCases(t, []playtest.Case{
		{Name: "a monster sees ahead", Entities: fixture.Entity("monster_army origin=900,0,24 angle=180"), Commands: wakes},
		{Name: "but not beyond 1000", Entities: fixture.Entity("monster_army origin=1001,0,24 angle=180"), Commands: sleeps},
		{Name: "nor through a wall", Brushes: ledge(128), Entities: fixture.Entity("monster_army origin=950,0,24 angle=180"), Commands: sleeps},
		{Name: "nor through water", Brushes: fixture.Box("*water", 100, -99, 0, 116, 99, 99), Entities: fixture.Entity("monster_army origin=300,0,24 angle=180"), Commands: sleeps},
		{Name: "but it sees under water", Brushes: fixture.Box("*water", -99, -99, 0, 116, 99, 99) + fixture.Box("*water", 116, -99, 0, 400, 99, 99), Entities: fixture.Entity("monster_army origin=300,0,24 angle=180"), Commands: wakes},
		{Name: "nor a player with the ring", Entities: fixture.Entity("monster_army origin=300,0,24 angle=180"), Commands: "give item_artifact_invisibility;" + sleeps},
		{Name: "nor with --notarget, even if used", Settings: noTarget, Entities: fixture.Entity("monster_army origin=100,0,24 angle=180 targetname=a"), Commands: "fire a;" + sleeps},
		{Name: "behind it, a shot gives the player away", Entities: fixture.Entity("monster_army origin=300,0,24"), Commands: sleeps + "; shoot 180 0;" + wakes},
		{Name: "a use wakes it", Entities: fixture.Entity("monster_army origin=1500,0,24 targetname=a"), Commands: "fire a;" + wakes},
		{Name: "so does another's waking", Entities: fixture.Entity("monster_army origin=1500,0,24") + fixture.Entity("monster_army origin=1600,0,24"), Commands: "damage #2 1;" + wakes},
		{Name: "unless it lies in ambush", Entities: fixture.Entity("monster_army origin=1500,0,24 spawnflags=1") + fixture.Entity("monster_army origin=1600,0,24"), Commands: "damage #2 1;" + sleeps},
	})
}
