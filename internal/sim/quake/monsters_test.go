package quake_test

import (
	"testing"

	"mappipe/internal/sim"
)

var unseen = sim.Settings{NoTarget: true}

func TestMonstersStandAndDie(t *testing.T) {
	receiver := point("info_notnull targetname=a")
	try(t, []trial{
		{name: "a walker drops, and a flier sinks by one frame's fall", entities: point("monster_knight origin=300,0,200") + point("monster_wizard origin=300,300,200"),
			commands: "expect state #1 origin.z=24.031 health=75; also state #2 origin.z=192"},
		{name: "it blocks until a moment after its death", entities: point("monster_army origin=100,0,24"),
			commands: "move 1 forward=400; expect state player origin.x=67.969; damage #1 30; move 0.15 forward=400; expect state player origin.x<68; move 1 forward=400; expect state player origin.x>200"},
		{name: "its death is counted, and fires", entities: point("monster_dog origin=300,0,24 target=a message=Woof health=999") + receiver,
			commands: "damage #1 25; expect id=2 event=use by=1; also text=Woof; also none event=gib; also state player kills=1; also gone #1"},
		{name: "with no target its killtarget is not fired", entities: point("monster_dog origin=300,0,24 killtarget=a") + receiver, commands: "damage #1 25; expect none event=remove"},
		{name: "it gibs below its limit", entities: point("monster_army origin=300,0,24") + point("monster_army origin=400,0,24"),
			commands: "damage #1 65; expect none event=gib; damage #2 66; expect event=gib"},
		{name: "only one hit of 60 kills a zombie", entities: point("monster_zombie origin=100,0,24"),
			commands: "damage #1 59; damage #1 59; expect state #1 health=60; damage #1 60; expect event=gib"},
		{name: "a floored zombie is not solid for a while", entities: point("monster_zombie origin=100,0,24"),
			commands: "damage #1 25; move 1 forward=400; expect state player origin.x>200; wait 5; move 2 yaw=180 forward=400; expect state player origin.x>130"},
		{name: "a crucified one hangs, and cannot be hurt", entities: point("monster_zombie origin=100,0,200 spawnflags=1"), commands: "damage #1 99; expect none *; also state #1 origin.z=200"},
		{name: "a spawn explodes", entities: point("monster_tarbaby origin=100,0,24"), commands: "wait 1; damage #1 80; wait 0.2; expect id=player by=1 amount=70"},
		{name: "Shub's death takes the teleport train and ends the game",
			entities: point("monster_oldone origin=500,0,24 target=a") + receiver + point("info_intermission") + point("misc_teleporttrain targetname=t target=p") + point("path_corner targetname=p target=p"),
			commands: "damage #1 40000; expect id=2 event=use; also id=4 event=remove; also event=finale; damage player 5; expect state player kills=0 health=100"},
	})
}

func TestPatrols(t *testing.T) {
	path := point("path_corner targetname=p target=q origin=500,300,8") + point("path_corner targetname=q target=p origin=200,-200,8")
	dog := point("monster_dog origin=500,0,24 target=p")
	try(t, []trial{
		{name: "it walks its corners in order", settings: unseen, entities: dog + path, commands: "wait 4; expect corner=2; also none corner=3; wait 9; expect corner=3"},
		{name: "unless told not to", settings: sim.Settings{NoTarget: true, NoPatrol: true}, entities: dog + path, commands: "wait 9; expect state #1 origin.y=0"},
		{name: "hurt, it stays where it is", settings: unseen, entities: dog + path, commands: "damage #1 1; wait 30; expect none event=arrive"},
		{name: "a dangling corner stops it", settings: unseen, entities: dog + point("path_corner targetname=p target=x origin=500,300,8"), commands: "wait 30; expect state #1 origin.y>200"},
		{name: "a corner with no target sends it to the player", settings: unseen, entities: dog + point("path_corner targetname=p origin=500,300,8"), commands: "wait 30; expect state #1 near(0 0 24, 150)"},
		{name: "it takes steps, but never leaves a ledge", settings: unseen, brushes: box("w", 400, -100, 0, 600, 100, 64), entities: point("monster_dog origin=500,0,88 target=p") + path,
			commands: "wait 60; expect state #1 origin.z=88.031"},
		{name: "a monster jump throws it off", settings: unseen, brushes: box("w", 400, -100, 0, 600, 100, 64),
			entities: point("monster_dog origin=500,-60,88 target=p") + path + brushed("trigger_monsterjump angle=90", 400, 80, 64, 600, 100, 128), commands: "wait 5; expect id=1 corner=2"},
		{name: "a fish stays in the water", settings: unseen, brushes: box("*water", 400, -100, 0, 600, 100, 200), entities: point("monster_fish origin=500,0,48 target=p") + path,
			commands: "wait 30; expect state #1 within(400 -100 0, 600 100 200) origin.y>0"},
	})
}

func TestWaking(t *testing.T) {
	const wakes, sleeps = "wait 1; expect id=1 event=wake", "wait 1; expect none id=1 event=wake"
	try(t, []trial{
		{name: "it sees ahead", entities: point("monster_army origin=900,0,24 angle=180"), commands: wakes},
		{name: "but not beyond 1000", entities: point("monster_army origin=1001,0,24 angle=180"), commands: sleeps},
		{name: "nor through a wall", brushes: ledge(128), entities: point("monster_army origin=950,0,24 angle=180"), commands: sleeps},
		{name: "nor through water", brushes: box("*water", 100, -99, 0, 116, 99, 99), entities: point("monster_army origin=300,0,24 angle=180"), commands: sleeps},
		{name: "but it sees under water", brushes: box("*water", -99, -99, 0, 116, 99, 99) + box("*water", 116, -99, 0, 400, 99, 99), entities: point("monster_army origin=300,0,24 angle=180"), commands: wakes},
		{name: "nor a player with the ring", entities: point("monster_army origin=300,0,24 angle=180"), commands: "give item_artifact_invisibility;" + sleeps},
		{name: "nor with --notarget, even if used", settings: unseen, entities: point("monster_army origin=100,0,24 angle=180 targetname=a"), commands: "fire a;" + sleeps},
		{name: "behind it, a shot gives the player away", entities: point("monster_army origin=300,0,24"), commands: sleeps + "; shoot 180 0;" + wakes},
		{name: "a use wakes it", entities: point("monster_army origin=1500,0,24 targetname=a"), commands: "fire a;" + wakes},
		{name: "so does another's waking", entities: point("monster_army origin=1500,0,24") + point("monster_army origin=1600,0,24"), commands: "damage #2 1;" + wakes},
		{name: "unless it lies in ambush", entities: point("monster_army origin=1500,0,24 spawnflags=1") + point("monster_army origin=1600,0,24"), commands: "damage #2 1;" + sleeps},
	})
}
