package quake_test

import (
	"fmt"
	"strings"
	"testing"

	"mappipe/internal/sim"
)

// ledge is a step of some height, 100 to the east.
func ledge(height float64) string { return box("wall", 100, -512, 0, 900, 512, height) }

// ramp rises by some height from x 100 to x 200.
func ramp(height int) string {
	return fmt.Sprintf(`{
( 100 0 0 ) ( 100 1 0 ) ( 200 0 %d ) w 0 0 0 1 1
( 200 0 0 ) ( 200 0 1 ) ( 200 1 0 ) w 0 0 0 1 1
( 0 -99 0 ) ( 0 -99 1 ) ( 1 -99 0 ) w 0 0 0 1 1
( 0 99 0 ) ( 1 99 0 ) ( 0 99 1 ) w 0 0 0 1 1
( 0 0 0 ) ( 1 0 0 ) ( 0 1 0 ) w 0 0 0 1 1
}
`, height)
}

func TestWalking(t *testing.T) {
	const charge = "move 1 forward=400; expect state player "
	const leap = "move 1 forward=400; move 1 forward=400 jump; expect state player "
	try(t, []trial{
		{name: "he stands 1/32 above the floor", commands: `wait 1; expect state player origin="0 0 24.031" velocity="0 0 0"`},
		{name: "he runs no faster than 320", commands: charge + "velocity.x=320"},
		{name: "side is to his right", commands: "move 1 side=200; expect state player velocity.y=-200"},
		{name: "looking down shortens his stride", commands: "move 1 pitch=90 forward=200; expect state player velocity.x=173.205 pitch=90"},
		{name: "friction stops him", commands: "move 1 forward=400; wait 0.6; expect state player velocity.x=0"},
		{name: "he climbs a step of 18", brushes: ledge(18), commands: charge + "origin.z=42.031"},
		{name: "but not of 19", brushes: ledge(19), commands: charge + "origin.x=83.969"},
		{name: "he jumps on to 43", brushes: ledge(43), commands: leap + "origin.z=67.031"},
		{name: "but not on to 44", brushes: ledge(44), commands: leap + "origin.z=24.031"},
		{name: "a held key jumps once", commands: "wait 0.5; move 1 jump; expect state player origin.z=24.031; wait 0.1; move 0.3 jump; expect state player origin.z>60"},
		{name: "he slides along a wall", brushes: ledge(128), commands: "move 1 yaw=70 forward=400; move 0.5 forward=400; expect state player origin.x>83.9 origin.x<84 origin.y>350"},
		{name: "a clip brush stops him, and no shot", brushes: box("clip", 100, -64, 0, 116, 64, 128), commands: charge + "origin.x=83.969; shoot 0 0; expect to.x>2000"},
		{name: "so does the sky", brushes: box("sky1", 100, -64, 0, 116, 64, 128), commands: charge + "origin.x=83.969; shoot 0 0; expect to.x>2000"},
		{name: "a hint brush does not", brushes: box("hint", 100, -64, 0, 116, 64, 128), commands: charge + "origin.x>200"},
		{name: "he fits an opening of just his size", brushes: box("w", 100, 16, 0, 116, 99, 99) + box("w", 100, -99, 0, 116, -16, 99), commands: charge + "origin.x>200"},
		{name: "he walks up 45°", brushes: ramp(100), commands: "move 2.5 forward=400; expect state player origin.x>200"},
		{name: "but not up 70°", brushes: ramp(275), commands: "move 5 forward=400; expect state player origin.x<150"},
		{name: "a fall of 250 is free", commands: "place 0 0 274; wait 2; expect none event=damage"},
		{name: "a longer one costs 5", commands: "place 0 0 2000; wait 3; expect event=damage amount=5 by=0; also event=fall"},
		{name: "but not into water", brushes: box("*water", -99, -99, 0, 99, 99, 24), commands: "place 0 0 2000; wait 3; expect none event=damage"},
		{name: "gravity can be changed", settings: sim.Settings{Gravity: 100}, commands: "place 0 0 999; wait 1; expect state player velocity.z=-100"},
		{name: "put a little into the floor, he gets out", commands: "place 0 0 10; wait 1; expect state player origin.z>=24"},
	})
}

func TestLiquids(t *testing.T) {
	pool := func(liquid string, depth float64) string { return box(liquid, -512, -512, 0, 512, 512, depth) }
	try(t, []trial{
		{name: "he wades", brushes: pool("*water", 20), commands: "wait 1; expect state player waterlevel=1"},
		{name: "he sinks slowly, and swims where he looks", brushes: pool("*water", 999),
			commands: "place 0 0 500; wait 1; expect state player waterlevel=3 velocity.z>-43 velocity.z<-39; move 1 pitch=-90 forward=400; expect state player velocity.z>200"},
		{name: "the jump key takes him up", brushes: pool("*water", 999), commands: "move 1 jump; expect state player velocity.z=100"},
		{name: "he drowns after 12 s", brushes: pool("*water", 99),
			commands: "wait 11.9; expect none event=damage; wait 7; expect state player health=36; also event=drown"},
		{name: "but not in the suit", brushes: pool("*water", 99), commands: "give item_artifact_envirosuit; wait 41; expect none event=damage; wait 2; expect event=damage"},
		{name: "lava hurts twice at once, and then five times a second", brushes: pool("*LAVA1", 20), commands: "wait 0.1; expect state player health=80; wait 1; expect state player health=30"},
		{name: "slime hurts by the depth", brushes: pool("*slime", 40), commands: "wait 1.5; expect state player health=76"},
		{name: "the suit keeps slime off", brushes: pool("*slime", 40), commands: "give item_artifact_envirosuit; wait 5; expect none event=damage"},
		{name: "he vaults out on to a bank", brushes: pool("*water", 120) + ledge(128),
			commands: "place 60 0 108; move 1.5 forward=200; expect state player origin.z=152.031 waterlevel=0"},
	})
}

func TestShooting(t *testing.T) {
	ogre := point("monster_ogre origin=300,0,24")
	try(t, []trial{
		{name: "a shot does 24, and the next needs half a second", entities: ogre,
			commands: "shoot 0 0; wait 0.48; shoot 0 0; expect state #1 health=176; wait 0.02; shoot 0 0; expect state #1 health=152"},
		{name: "it has no spread and no aim, and does not turn him", entities: ogre, commands: "shoot 8 0; expect none event=damage; also state player yaw=0"},
		{name: "a wall stops it, even along a seam", brushes: box("w", 100, 0, 0, 116, 64, 99) + box("w", 100, -64, 0, 116, 0, 99), entities: ogre,
			commands: "shoot 0 0; expect event=shoot hit=0 to.x<100"},
		{name: "it reaches 2048", entities: point("monster_ogre origin=1200,0,24"),
			commands: "place -900 0 24; shoot 0 0; expect none event=damage; place -880 0 24; wait 1; shoot 0 0; expect event=damage"},
		{name: "it opens a secret door", entities: brushed("func_door_secret", 100, -64, 0, 116, 64, 128), commands: "shoot 0 0; expect id=1 event=move"},
		{name: "the quad makes it four times as much", entities: ogre, commands: "give item_artifact_super_damage; shoot 0 0; expect amount=96"},
		{name: "a weapon that he lacks does nothing", entities: ogre, commands: "shoot 0 0 weapon_supershotgun; shoot 0 0 weapon_rocketlauncher; wait 1; expect none event=damage"},
		{name: "the double-barrelled one does 56, every 0.7 s", entities: ogre, commands: "give weapon_supershotgun; shoot 0 0 weapon_supershotgun; wait 0.68;" +
			"shoot 0 0; expect state #1 health=144; wait 0.03; shoot 0 0; expect state #1 health=120"},
		{name: "a rocket hurts what it strikes once, and what is near by its blast", entities: ogre + point("monster_ogre origin=300,100,24"),
			commands: "give weapon_rocketlauncher; shoot 0 0 weapon_rocketlauncher; wait 0.2; expect none event=damage; wait 0.1;" +
				"expect state #1 health>=80 health<=100; also state #2 health>130 health<145; also none id=player event=damage"},
		{name: "his own blast does half, and throws him", commands: "give weapon_rocketlauncher; wait 0.2; shoot 0 90 weapon_rocketlauncher; wait 0.3; expect state player health=47 origin.z>60"},
		{name: "rockets run out", commands: "give weapon_rocketlauncher;" + strings.Repeat("shoot 0 0 weapon_rocketlauncher; wait 0.9;", 4) +
			"expect event=launch; shoot 0 0 weapon_rocketlauncher; wait 1; expect event=launch; shoot 0 0 weapon_rocketlauncher; expect none event=launch"},
		{name: "a grenade bursts on a zombie, and kills it", entities: point("monster_zombie origin=300,0,24"),
			commands: "give weapon_grenadelauncher; shoot 0 0 weapon_grenadelauncher; wait 0.6; expect id=1 event=kill by=player"},
		{name: "it bounces off a wall, and bursts after 2.5 s", brushes: box("w", 300, -64, 0, 316, 64, 128),
			commands: "give weapon_grenadelauncher; shoot 0 0 weapon_grenadelauncher; wait 2.45; expect none event=impact; wait 0.1; expect event=impact origin.x<200 origin.z<1"},
		{name: "the dead do not shoot", commands: "damage player 100; shoot 0 0; expect none event=shoot"},
	})
}
