package solve_test

import (
	"fmt"
	"strings"

	"mappipe/internal/fixture"
)

// scene is a sealed hall from x=0 to 2048, 256 wide, with the start at its west end.
// The walls go from z=-512 to 512. What he stands on is up to the scene.
type scene struct {
	name string
	// brushes are the world's, and entities get their ids from 2 on.
	brushes, entities []string
	skill             int
	gravity           float64
	// tells is what the route's comments have to say in order, or else the finding.
	tells []string
}

func (s scene) text() string {
	shell := []string{
		block(-16, -128, -528, 0, 128, 528), block(2048, -128, -528, 2064, 128, 528), block(-16, -144, -528, 2064, -128, 528),
		block(-16, 128, -528, 2064, 144, 528), block(0, -128, 512, 2048, 128, 528), block(0, -128, -528, 2048, 128, -512),
	}
	return fixture.Entity("worldspawn", append(shell, s.brushes...)...) + thing("info_player_start", 64, 0, 24) + strings.Join(s.entities, "")
}

func block(x0, y0, z0, x1, y1, z1 float64) string { return fixture.Box("rock", x0, y0, z0, x1, y1, z1) }

// slab is as wide as the hall.
func slab(x0, x1, z0, z1 float64) string { return block(x0, -128, z0, x1, 128, z1) }

func ground(x0, x1, top float64) string { return slab(x0, x1, -512, top) }

func pool(liquid string, x0, x1, top float64) string {
	return fixture.Box("*"+liquid, x0, -128, -512, x1, 128, top)
}

func thing(keys string, x, y, z float64) string {
	return fixture.Entity(fmt.Sprintf("%s origin=%v,%v,%v", keys, x, y, z))
}

func across(keys string, x0, x1, z0, z1 float64) string {
	return fixture.Entity(keys, slab(x0, x1, z0, z1))
}

func exit(z float64) string { return across("trigger_changelevel map=next", 1984, 2048, z, z+128) }

func door(keys string, x float64) string { return across("func_door angle=-1 "+keys, x, x+16, 0, 512) }

func button(keys string, x, z float64) string {
	return fixture.Entity("func_button angle=90 "+keys, block(x, 120, z, x+32, 128, z+32))
}

// ramp falls to the east, from one height to another.
func ramp(x0, x1, z0, z1 float64) string {
	box := slab(x0, x1, -512, max(z0, z1))
	slope := fmt.Sprintf("( %v 0 %v ) ( %v 1 %v ) ( %v 0 %v ) rock 0 0 0 1 1\n}", x0, z0, x0, z0, x1, z1)
	return strings.Replace(box, "}", slope, 1)
}

var (
	floor = []string{ground(0, 2048, 0)}
	// tunnel leaves a way of 48 by 72 from x=800 to 1200.
	tunnel = []string{ground(0, 2048, 0), block(800, -128, 0, 1200, -24, 512), block(800, 24, 0, 1200, 128, 512), slab(800, 1200, 72, 512)}
	// lake has lava from x=512 to 1500.
	lake = []string{ground(0, 512, 0), ground(1500, 2048, 0), pool("lava", 512, 1500, -16)}
)

func all(parts ...string) []string { return parts }

// solvable holds one level for each kind of move and machine.
var solvable = []scene{
	{name: "an open hall", brushes: floor, entities: all(exit(0)), tells: all("leave by the exit #2")},
	{name: "a gap of 224", brushes: all(ground(0, 512, 0), ground(736, 2048, 0)), entities: all(exit(0)), tells: all("jump across")},
	{name: "stepping stones", entities: all(exit(32)), brushes: all(ground(0, 512, 0), block(640, -16, -512, 672, 16, 16), block(800, 64, -512, 832, 96, 40),
		block(960, -96, -512, 992, -64, 32), ground(1120, 2048, 32))},
	{name: "ledges of 42", brushes: all(ground(0, 512, 0), ground(512, 600, 42), ground(600, 2048, 84)), entities: all(exit(84))},
	{name: "steep stairs", entities: all(exit(96)),
		brushes: all(ground(0, 512, 0), ground(512, 520, 16), ground(520, 528, 32), ground(528, 536, 48), ground(536, 544, 64), ground(544, 552, 80), ground(552, 2048, 96))},
	{name: "a gap under a low roof", brushes: all(ground(0, 512, 0), ground(616, 2048, 0), slab(400, 800, 72, 512)), entities: all(exit(0))},
	{name: "a window across a gap", entities: all(exit(0)),
		brushes: all(ground(0, 512, 0), ground(660, 2048, 0), slab(660, 700, 96, 512), block(660, -128, 0, 700, 32, 96), block(660, 96, 0, 700, 128, 96))},
	{name: "a slit of 40", brushes: all(floor[0], block(800, -128, 0, 900, -12, 512), block(800, 28, 0, 900, 128, 512)), entities: all(exit(0))},
	{name: "a chute", brushes: all(ground(0, 512, 0), ramp(512, 700, 0, -400), ground(700, 2048, -400), slab(720, 800, -300, 512)), entities: all(exit(-400))},
	{name: "a weak gravity", gravity: 100, brushes: all(ground(0, 512, 0), ground(900, 2048, 250)), entities: all(exit(250))},
	{name: "an exit halfway down a shaft", brushes: all(ground(0, 1900, 0), pool("lava", 1900, 2048, -400)), entities: all(across("trigger_changelevel map=next", 1900, 2048, -200, -192))},
	{name: "a dive under a wall", brushes: all(ground(0, 512, 0), ground(1200, 2048, 0), pool("water", 512, 1200, -24), slab(800, 900, -400, 512)), entities: all(exit(0))},
	{name: "slime, and a suit", brushes: all(ground(0, 256, 0), ground(1900, 2048, 0), pool("slime", 256, 1900, -16), slab(600, 620, -440, 512), slab(1400, 1420, -440, 512)),
		entities: all(thing("item_artifact_envirosuit", 32, 100, 24), exit(0)), tells: all("take the item_artifact_envirosuit #2")},
	{name: "lava, and a pentagram", brushes: lake, entities: all(thing("item_artifact_invulnerability", 32, 100, 24), exit(0)), tells: all("#2")},
	{name: "a ferry", brushes: lake, tells: all("ride the train #2"), entities: all(
		fixture.Entity("func_train target=a speed=150", block(520, -48, -16, 616, 48, 0)),
		thing("path_corner targetname=a target=b wait=1", 520, -48, -16), thing("path_corner targetname=b target=a wait=1", 1396, -48, -16), exit(0))},
	{name: "a ferry that passes and never stops", brushes: lake, tells: all("ride the train #2"), entities: all(
		fixture.Entity("func_train target=a", block(620, -48, -16, 716, 48, 0)), thing("path_corner targetname=a target=b", 620, -128, -16),
		thing("path_corner targetname=b target=c", 620, 32, -16), thing("path_corner targetname=c target=d", 1300, 32, -16),
		thing("path_corner targetname=d target=a", 1300, -128, -16), exit(0))},
	{name: "a ferry that a button starts for good", brushes: lake, tells: all("press the button #5, which starts the train #2", "ride the train #2"), entities: all(
		fixture.Entity("func_train target=a targetname=go speed=300", block(516, 32, -16, 612, 128, 0)),
		thing("path_corner targetname=a target=b", 516, 32, -16), thing("path_corner targetname=b target=a wait=-1", 1400, 32, -16),
		button("target=go wait=-1", 500, 16), exit(0))},
	{name: "a lift", brushes: all(ground(0, 1000, 0), ground(1000, 2048, 256)), tells: all("ride the lift #2"),
		entities: all(fixture.Entity("func_plat height=248", block(904, -48, 248, 1000, 48, 256)), exit(256))},
	{name: "a lift that has to be called", brushes: all(ground(0, 1000, 0), ground(1000, 2048, 256)), tells: all("which lowers the lift #2", "ride the lift #2"),
		entities: all(fixture.Entity("func_plat height=248 targetname=call", block(904, -48, 248, 1000, 48, 256)), button("target=call", 300, 16), exit(256))},
	{name: "a door for a lift, with its button beside it", brushes: all(ground(0, 900, 0), ground(1000, 2048, 256)), tells: all("press the button #3", "ride the door #2"),
		entities: all(across("func_door angle=-1 lip=0 speed=300 targetname=up", 900, 1000, -256, 0), fixture.Entity("func_button angle=90 target=up", block(868, 120, 16, 892, 128, 48)), exit(256))},
	{name: "a trapdoor", brushes: all(slab(0, 512, -16, 0), slab(640, 2048, -16, 0), slab(700, 720, 0, 512), ground(0, 2048, -200)), tells: all("press the button #3"),
		entities: all(across("func_door angle=0 wait=-1 targetname=t", 512, 640, -16, 0), button("target=t wait=-1", 200, 16), exit(-200))},
	{name: "a door that opens on approach", brushes: floor, entities: all(door("", 1000), exit(0))},
	{name: "a door that shuts again soon", brushes: floor, tells: all("press the button #3, which opens the door #2"),
		entities: all(door("targetname=t wait=3 speed=1000", 1300), button("target=t", 300, 16), exit(0))},
	{name: "a door that shuts too soon, but for a shot from nearby", brushes: floor, tells: all("shoot the button #3"),
		entities: all(door("targetname=t wait=1 speed=2000", 1500), button("target=t health=1", 200, 200), exit(0))},
	{name: "a door after a long delay", brushes: floor, entities: all(door("targetname=t wait=-1", 1000), across("trigger_once target=t delay=40", 300, 310, 0, 64), exit(0))},
	{name: "a door after five minutes", brushes: floor, entities: all(door("targetname=t wait=2 speed=900", 1000), across("trigger_once target=t delay=300", 300, 310, 0, 64), exit(0))},
	{name: "two doors on one switch", brushes: floor, tells: all("press the button #4", "press the button #5"), entities: all(
		door("targetname=t spawnflags=32 speed=900", 600), door("targetname=t spawnflags=33 speed=900", 1400), button("target=t", 300, 16), button("target=t", 1000, 16), exit(0))},
	{name: "a counter", brushes: floor, tells: all("counts toward the counter #3", "which opens the door #2"), entities: all(
		door("targetname=gate wait=-1", 1000), thing("trigger_counter count=3 targetname=c target=gate", 300, 0, 64),
		button("target=c wait=-1", 200, 16), button("target=c wait=-1", 400, 16), button("target=c wait=-1", 800, 16), exit(0))},
	{name: "a counter with one button", brushes: floor, entities: all(
		door("targetname=gate wait=-1", 1000), thing("trigger_counter count=5 targetname=c target=gate", 300, 0, 64), button("target=c", 200, 16), exit(0))},
	{name: "a key", brushes: floor, tells: all("take the gold key #3", "unlock the door #2"), entities: all(door("spawnflags=8", 1000), thing("item_key2", 400, 96, 32), exit(0))},
	{name: "a key that a lift brings", brushes: all(floor[0]), tells: all("press the button #5", "take the silver key #3"), entities: all(
		door("spawnflags=16", 1000), thing("item_key1", 432, 96, 340),
		fixture.Entity("func_door angle=-2 lip=-284 wait=-1 targetname=down", block(400, 64, 300, 464, 128, 316)), button("target=down wait=-1", 200, 16), exit(0))},
	{name: "a key that has to be fetched before a drop", brushes: all(ground(0, 512, 0), ground(512, 2048, -200)), tells: all("take the silver key #3", "press the button #5"), entities: all(
		across("func_door angle=-1 spawnflags=16", 1500, 1516, -200, 512), thing("item_key1", 24, -100, 32),
		across("func_door angle=-1 targetname=t wait=-1", 1000, 1016, -200, 512), button("target=t wait=-1", 530, -184), exit(-200))},
	{name: "a trap that shuts the door for good", brushes: floor, entities: all(
		door("targetname=t spawnflags=1 wait=-1 speed=5000", 1000), fixture.Entity("trigger_once target=t", block(700, -64, 0, 720, 128, 512)), exit(0))},
	{name: "a trigger that he has to face", brushes: floor, entities: all(door("targetname=t wait=-1", 1000), across("trigger_once target=t angle=180", 500, 520, 0, 64), exit(0))},
	{name: "a wall that is removed", brushes: floor, tells: all("which removes the wall #2"),
		entities: all(across("func_wall targetname=w", 1000, 1016, 0, 512), button("killtarget=w", 300, 16), exit(0))},
	{name: "a secret door", brushes: tunnel, tells: all("shoot the secret door #2"), entities: all(fixture.Entity("func_door_secret angle=0 spawnflags=4", block(800, -24, 0, 816, 24, 72)), exit(0))},
	{name: "a button in the roof", brushes: all(floor[0], block(300, 0, 100, 400, 128, 512)), entities: all(
		door("targetname=t wait=-1", 1000), fixture.Entity("func_button angle=-1 target=t", block(330, 40, 92, 362, 72, 100)), exit(0))},
	{name: "a button in the floor", brushes: floor, entities: all(door("targetname=t wait=-1", 1000), fixture.Entity("func_button angle=-2 target=t", block(330, 40, -8, 362, 72, 8)), exit(0))},
	{name: "a teleporter", brushes: all(floor[0], slab(1000, 1016, 0, 512)), tells: all("go through the teleporter #2"),
		entities: all(across("trigger_teleport target=d", 990, 1000, 0, 96), thing("info_teleport_destination targetname=d angle=180", 1300, 0, 0), exit(0))},
	{name: "a teleporter that a trigger in it works", brushes: all(floor[0], slab(1000, 1016, 0, 512)), entities: all(
		across("trigger_teleport target=d targetname=on", 900, 1000, 0, 96), thing("info_teleport_destination targetname=d", 1300, 0, 0),
		across("trigger_multiple target=on", 860, 1000, 0, 96), exit(0))},
	{name: "a teleporter that throws him over lava", brushes: all(ground(0, 512, 0), slab(512, 528, -512, 512), pool("lava", 528, 1500, -16), ground(1500, 2048, 0)),
		entities: all(across("trigger_teleport target=d", 500, 512, 0, 96), thing("info_teleport_destination targetname=d", 1340, 0, 200), exit(0))},
	{name: "a push across lava", brushes: lake, tells: all("be thrown by the trigger_push #2"),
		entities: all(across("trigger_push angles=-40,0,0 speed=100", 440, 500, 0, 16), exit(0))},
	{name: "a wind tunnel with a bend", entities: all(
		fixture.Entity("trigger_push angle=-1 speed=60", block(900, -48, 40, 996, 48, 400)), fixture.Entity("trigger_push angle=360 speed=40", block(900, -48, 470, 1050, 48, 512)), exit(380)),
		brushes: all(ground(0, 1000, 0), ground(1000, 2048, 380), block(884, -128, 96, 900, 128, 512), block(900, -128, 96, 1000, -48, 512), block(900, 48, 96, 1000, 128, 512))},
	{name: "a wind tunnel that he has to steer out of", brushes: all(ground(0, 1000, 0), ground(1000, 2048, 300)),
		entities: all(fixture.Entity("trigger_push angle=-1 speed=40", block(860, -48, 0, 956, 48, 300)), exit(300))},
	{name: "a crusher", brushes: tunnel, entities: all(
		fixture.Entity("func_train target=a dmg=1000 speed=60", block(900, -24, 200, 1060, 24, 300)),
		thing("path_corner targetname=a target=b", 900, -24, 0), thing("path_corner targetname=b target=a", 900, -24, 100), exit(0))},
	{name: "a hurt that he has to jump", brushes: floor, entities: all(across("trigger_hurt dmg=1000", 800, 860, 0, 4), exit(0))},
	{name: "spikes", brushes: tunnel, entities: all(thing("trap_shooter angle=90 spawnflags=1 wait=0.4", 1000, -23, 30), exit(0))},
	{name: "an ogre in the way", brushes: all(floor[0], block(800, -128, 0, 900, -40, 512), block(800, 40, 0, 900, 128, 512)), tells: all("shoot the monster_ogre #2, which is in the way"),
		entities: all(thing("monster_ogre", 850, 0, 24), exit(0))},
	{name: "a spawn in the way", brushes: tunnel, entities: all(thing("monster_tarbaby", 1000, 0, 24), exit(0)), tells: all("100 health")},
	{name: "an explosive box in the way", brushes: tunnel, entities: all(thing("misc_explobox", 1000, -16, 0), exit(0)), tells: all("100 health")},
	{name: "a zombie in the way", brushes: tunnel, tells: all("100 health", "take the weapon_grenadelauncher #3", "shoot the monster_zombie #2"),
		entities: all(thing("monster_zombie", 1000, 0, 24), thing("weapon_grenadelauncher", 24, 100, 0), exit(0))},
	{name: "a zombie that can only be floored", brushes: tunnel, entities: all(thing("monster_zombie", 1000, 0, 24), thing("weapon_supershotgun", 24, 100, 0), exit(0))},
	{name: "a zombie that opens the door", brushes: floor, tells: all("shoot the monster_zombie #3, which opens the door #2"),
		entities: all(door("targetname=t wait=-1", 1000), thing("monster_zombie target=t", 800, 90, 24), thing("weapon_rocketlauncher", 24, 100, 0), exit(0))},
	{name: "a monster that has to be brought in", brushes: all(floor[0], slab(1200, 1400, 300, 316), slab(1200, 1216, 316, 512), slab(1384, 1400, 316, 512)), entities: all(
		door("targetname=t wait=-1", 1000), thing("monster_army target=t", 1300, 0, 340), across("trigger_teleport targetname=in target=d", 1280, 1320, 316, 400),
		thing("info_teleport_destination targetname=d", 700, 0, 0), button("target=in delay=2", 200, 16), exit(0))},
	{name: "a monster on patrol that opens the door", brushes: floor, entities: all(
		door("targetname=a wait=-1", 1000), thing("path_corner targetname=b target=a", 900, 90, 8), thing("monster_dog target=b", 700, -90, 24),
		exit(0), thing("path_corner targetname=a target=b", 500, -90, 8), thing("trigger_relay targetname=b target=a", 0, 0, 0))},
	{name: "a start high in the air", brushes: all(ground(0, 2048, -500)), entities: all(exit(-500))},
}

// impossible holds levels with no way out. The first thing that each tells is its rule.
var impossible = []scene{
	{name: "no exit", brushes: floor, tells: all("unsolvable", "the level has no exit")},
	{name: "no exit on hard", brushes: floor, skill: 2, entities: all(across("trigger_changelevel map=a spawnflags=1024", 900, 916, 0, 64)),
		tells: all("unsolvable", "the exit #2 is not there on hard")},
	{name: "a wall", brushes: all(floor[0], slab(1000, 1001, 0, 512)), entities: all(exit(0)), tells: all("unsolvable", "as far as 9", "no way leads nearer than 10", "units to the exit #2")},
	{name: "a wall that is an entity", brushes: floor, entities: all(across("func_wall", 1000, 1016, 0, 512), exit(0)),
		tells: all("unsolvable", "the wall #2 is in the way, and nothing moves or removes it")},
	{name: "no key on hard", brushes: floor, skill: 2, entities: all(door("spawnflags=16", 1000), thing("item_key1 spawnflags=1024", 400, 96, 32), exit(0)),
		tells: all("unsolvable", "the door #2 needs the silver key; the only one, #3, is not there on hard")},
	{name: "a key behind its door", brushes: floor, entities: all(door("spawnflags=16", 1000), thing("item_key1", 1400, 96, 32), exit(0)),
		tells: all("unsolvable", "the silver key #3 is behind the door #2")},
	{name: "a key in a wall", brushes: floor, entities: all(door("spawnflags=16", 1000), thing("item_key1", 400, 96, -200), exit(0)),
		tells: all("unsolvable", "the silver key #3 is lost as the level loads")},
	{name: "a door that nothing opens", brushes: floor, entities: all(door("targetname=t", 1000), button("target=typo", 300, 16), exit(0)),
		tells: all("unsolvable", "the door #2 waits to be used")},
	{name: "a button that is missing on easy", brushes: floor, skill: -1, entities: all(door("targetname=t", 1000), button("target=t spawnflags=256", 300, 16), exit(0)),
		tells: all("unsolvable", "the button #3 is not there on easy")},
	{name: "a counter's last button behind its door", brushes: floor, tells: all("unsolvable", "the counter #3, which has had 2 of its 3 uses; the button #6 is behind the door #2"), entities: all(
		door("targetname=gate wait=-1", 1000), thing("trigger_counter count=3 targetname=c target=gate", 300, 0, 64),
		button("target=c wait=-1", 200, 16), button("target=c wait=-1", 400, 16), button("target=c wait=-1", 1400, 16), exit(0))},
	{name: "one key for two doors", brushes: floor, entities: all(door("spawnflags=16", 1000), door("spawnflags=16", 1500), thing("item_key1", 400, 96, 32), exit(0)),
		tells: all("unsolved", "the door #3 needs the silver key; he has used it up")},
	{name: "a gap of 400", brushes: all(ground(0, 512, 0), ground(912, 2048, 0)), entities: all(exit(0)), tells: all("unsolved", "no way leads nearer")},
	{name: "a ledge of 48", brushes: all(ground(0, 512, 0), ground(512, 2048, 48)), entities: all(exit(48)), tells: all("unsolved", "as far as 49")},
	{name: "a button out of reach", brushes: floor, entities: all(door("targetname=t", 1000), button("target=t", 300, 200), exit(0)),
		tells: all("unsolved", "no way leads to the button #3")},
	{name: "a door that shuts too soon", brushes: floor, entities: all(door("targetname=t wait=1 speed=2000", 1500), button("target=t", 200, 16), exit(0)),
		tells: all("unsolved", "the door #2 waits for the button #3", "in time")},
	{name: "lava", brushes: lake, entities: all(exit(0)), tells: all("unsolved", "more health than he has")},
	{name: "a zombie, and only the shotgun", brushes: tunnel, entities: all(thing("monster_zombie", 1000, 0, 24), exit(0)), tells: all("unsolved", "none of his weapons kills")},
	{name: "a start in lava", brushes: all(ground(0, 2048, -400), pool("lava", 0, 2048, 100)), entities: all(exit(-400)), tells: all("unsolved")},
	{name: "a mod's class, which may do anything", brushes: floor, entities: all(door("targetname=t", 1000), across("func_breakable target=t", 300, 316, 0, 16), exit(0)),
		tells: all("unsolved", "the door #2")},
}
