package quake_test

import (
	"fmt"
	"strings"
	"testing"

	"mappipe/internal/sim"
	"mappipe/internal/testutil/fixture"
	"mappipe/internal/testutil/playtest"
)

// ledge is a step of some height, 100 to the east.
func ledge(height float64) string { return fixture.Box("wall", 100, -512, 0, 900, 512, height) }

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
	const runEast = "move 1 forward=400; expect state player "
	const jumpEast = "move 1 forward=400; move 1 forward=400 jump; expect state player "
	//nolint:lll // a table
	playtest.RunCases(t, []playtest.Case{
		{Name: "the player stands 1/32 above the floor", Commands: `wait 1; expect state player origin="0 0 24.031" velocity="0 0 0"`},
		{Name: "the player runs no faster than 320", Commands: runEast + "velocity.x=320"},
		{Name: "side is to the right", Commands: "move 1 side=200; expect state player velocity.y=-200"},
		{Name: "looking down shortens the stride", Commands: "move 1 pitch=90 forward=200; expect state player velocity.x=173.205 pitch=90"},
		{Name: "friction stops the player", Commands: "move 1 forward=400; wait 0.6; expect state player velocity.x=0"},
		{Name: "the player climbs a step of 18", Brushes: ledge(18), Commands: runEast + "origin.z=42.031"},
		{Name: "but not of 19", Brushes: ledge(19), Commands: runEast + "origin.x=83.969"},
		{Name: "the player jumps on to 43", Brushes: ledge(43), Commands: jumpEast + "origin.z=67.031"},
		{Name: "but not on to 44", Brushes: ledge(44), Commands: jumpEast + "origin.z=24.031"},
		{Name: "a held key jumps once", Commands: "wait 0.5; move 1 jump; expect state player origin.z=24.031; wait 0.1; move 0.3 jump; expect state player origin.z>60"},
		{Name: "the player slides along a wall", Brushes: ledge(128), Commands: "move 1 yaw=70 forward=400; move 0.5 forward=400; expect state player origin.x>83.9 origin.x<84 origin.y>350"},
		{Name: "a clip brush stops the player, and no shot", Brushes: fixture.Box("clip", 100, -64, 0, 116, 64, 128), Commands: runEast + "origin.x=83.969; shoot 0 0; expect to.x>2000"},
		{Name: "so does the sky", Brushes: fixture.Box("sky1", 100, -64, 0, 116, 64, 128), Commands: runEast + "origin.x=83.969; shoot 0 0; expect to.x>2000"},
		{Name: "a hint brush does not", Brushes: fixture.Box("hint", 100, -64, 0, 116, 64, 128), Commands: runEast + "origin.x>200"},
		{Name: "the player fits an opening of just the box's size", Brushes: fixture.Box("w", 100, 16, 0, 116, 99, 99) + fixture.Box("w", 100, -99, 0, 116, -16, 99), Commands: runEast + "origin.x>200"},
		{Name: "the player walks up 45°", Brushes: ramp(100), Commands: "move 2.5 forward=400; expect state player origin.x>200"},
		{Name: "but not up 70°", Brushes: ramp(275), Commands: "move 5 forward=400; expect state player origin.x<150"},
		{Name: "a fall of 250 is free", Commands: "place 0 0 274; wait 2; expect none event=damage"},
		{Name: "a longer fall costs 5", Commands: "place 0 0 2000; wait 3; expect event=damage amount=5 by=0; also event=fall"},
		{Name: "but not into water", Brushes: fixture.Box("*water", -99, -99, 0, 99, 99, 24), Commands: "place 0 0 2000; wait 3; expect none event=damage"},
		{Name: "gravity can be changed", Settings: sim.Settings{Gravity: 100}, Commands: "place 0 0 999; wait 1; expect state player velocity.z=-100"},
		{Name: "put a little into the floor, the player gets out", Commands: "place 0 0 10; wait 1; expect state player origin.z>=24"},
	})
}

func TestLiquids(t *testing.T) {
	pool := func(liquid string, depth float64) string { return fixture.Box(liquid, -512, -512, 0, 512, 512, depth) }
	//nolint:lll // a table
	playtest.RunCases(t, []playtest.Case{
		{Name: "the player wades", Brushes: pool("*water", 20), Commands: "wait 1; expect state player waterlevel=1"},
		{Name: "the player sinks slowly, and swims along the view", Brushes: pool("*water", 999),
			Commands: "place 0 0 500; wait 1; expect state player waterlevel=3 velocity.z>-43 velocity.z<-39; move 1 pitch=-90 forward=400; expect state player velocity.z>200"},
		{Name: "the jump key takes the player up", Brushes: pool("*water", 999), Commands: "move 1 jump; expect state player velocity.z=100"},
		{Name: "the player drowns after 12 s", Brushes: pool("*water", 99),
			Commands: "wait 11.9; expect none event=damage; wait 7; expect state player health=36; also event=drown"},
		{Name: "but not in the suit", Brushes: pool("*water", 99), Commands: "give item_artifact_envirosuit; wait 41; expect none event=damage; wait 2; expect event=damage"},
		{Name: "lava hurts twice at once, and then five times a second", Brushes: pool("*LAVA1", 20), Commands: "wait 0.1; expect state player health=80; wait 1; expect state player health=30"},
		{Name: "slime hurts by the depth", Brushes: pool("*slime", 40), Commands: "wait 1.5; expect state player health=76"},
		{Name: "the suit keeps slime off", Brushes: pool("*slime", 40), Commands: "give item_artifact_envirosuit; wait 5; expect none event=damage"},
		{Name: "the player vaults out on to a bank", Brushes: pool("*water", 120) + ledge(128),
			Commands: "place 60 0 108; move 1.5 forward=200; expect state player origin.z=152.031 waterlevel=0"},
	})
}

func TestShooting(t *testing.T) {
	ogre := fixture.Entity("monster_ogre origin=300,0,24")
	//nolint:lll // a table
	playtest.RunCases(t, []playtest.Case{
		{Name: "a shot does 24, and the next needs half a second", Entities: ogre,
			Commands: "shoot 0 0; wait 0.48; shoot 0 0; expect state #1 health=176; wait 0.02; shoot 0 0; expect state #1 health=152"},
		{Name: "it has no spread and no aim, and does not turn the player", Entities: ogre, Commands: "shoot 8 0; expect none event=damage; also state player yaw=0"},
		{Name: "a wall stops it, even along a seam", Brushes: fixture.Box("w", 100, 0, 0, 116, 64, 99) + fixture.Box("w", 100, -64, 0, 116, 0, 99), Entities: ogre,
			Commands: "shoot 0 0; expect event=shoot hit=0 to.x<100"},
		{Name: "it reaches 2048", Entities: fixture.Entity("monster_ogre origin=1200,0,24"),
			Commands: "place -900 0 24; shoot 0 0; expect none event=damage; place -880 0 24; wait 1; shoot 0 0; expect event=damage"},
		{Name: "it opens a secret door", Entities: playtest.BoxEntity("func_door_secret", 100, -64, 0, 116, 64, 128), Commands: "shoot 0 0; expect id=1 event=move"},
		{Name: "the quad makes it four times as much", Entities: ogre, Commands: "give item_artifact_super_damage; shoot 0 0; expect amount=96"},
		{Name: "a weapon that the player lacks does nothing", Entities: ogre, Commands: "shoot 0 0 weapon_supershotgun; shoot 0 0 weapon_rocketlauncher; wait 1; expect none event=damage"},
		{Name: "the super shotgun does 56, every 0.7 s", Entities: ogre, Commands: "give weapon_supershotgun; shoot 0 0 weapon_supershotgun; wait 0.68;" +
			"shoot 0 0; expect state #1 health=144; wait 0.03; shoot 0 0; expect state #1 health=120"},
		{Name: "a rocket hurts what it strikes once, and what is near by its blast", Entities: ogre + fixture.Entity("monster_ogre origin=300,100,24"),
			Commands: "give weapon_rocketlauncher; shoot 0 0 weapon_rocketlauncher; wait 0.2; expect none event=damage; wait 0.1;" +
				"expect state #1 health>=80 health<=100; also state #2 health>130 health<145; also none id=player event=damage"},
		{Name: "the player's own blast does half, and knocks the player back", Commands: "give weapon_rocketlauncher; wait 0.2; shoot 0 90 weapon_rocketlauncher; wait 0.3; expect state player health=47 origin.z>60"},
		{Name: "rockets run out", Commands: "give weapon_rocketlauncher;" + strings.Repeat("shoot 0 0 weapon_rocketlauncher; wait 0.9;", 4) +
			"expect event=launch; shoot 0 0 weapon_rocketlauncher; wait 1; expect event=launch; shoot 0 0 weapon_rocketlauncher; expect none event=launch"},
		{Name: "a grenade bursts on a zombie, and kills it", Entities: fixture.Entity("monster_zombie origin=300,0,24"),
			Commands: "give weapon_grenadelauncher; shoot 0 0 weapon_grenadelauncher; wait 0.6; expect id=1 event=kill by=player"},
		{Name: "it bounces off a wall, and bursts after 2.5 s", Brushes: fixture.Box("w", 300, -64, 0, 316, 64, 128),
			Commands: "give weapon_grenadelauncher; shoot 0 0 weapon_grenadelauncher; wait 2.45; expect none event=impact; wait 0.1; expect event=impact origin.x<200 origin.z<1"},
		{Name: "the dead do not shoot", Commands: "damage player 100; shoot 0 0; expect none event=shoot"},
	})
}

func TestTheAttackKeyAndImpulses(t *testing.T) {
	box := fixture.Entity("monster_ogre origin=400,0,24")
	playtest.RunCases(t, []playtest.Case{
		{
			Name: "the key fires again and again", Entities: box,
			Commands: "move 1.2 attack; expect state #1 health=128",
		},
		{
			Name: "an impulse picks the weapon for the key and for shoot", Entities: box,
			Commands: "give weapon_supershotgun; impulse 3; move 0.1 attack; wait 1; shoot 0 0; expect state #1 health=88",
		},
		{
			Name: "an impulse for a weapon that the player lacks", Entities: box,
			Commands: "impulse 7; move 0.1 attack; expect state #1 health=176",
		},
		{Name: "any other impulse", Commands: "impulse 9; wait 0.1", WantDiagnostic: "impulse 9 does nothing"},
	})
}
