package solve_test

import (
	"mappipe/internal/base/geom"
	"mappipe/internal/testutil/fixture"
)

// solvable holds a level for each kind of move and machine.
//
//nolint:lll // a table
var solvable = []scene{
	{name: "an open hall", brushes: floor, entities: all(exit(0)), phrases: all("leave by the exit #2")},
	{name: "a gap of 224", brushes: all(ground(0, 512, 0), ground(736, 2048, 0)), entities: all(exit(0)), phrases: all("jump across")},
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
	{name: "an exit halfway down a shaft", brushes: all(ground(0, 1900, 0), pool("lava", 1900, 2048, -400)), entities: all(slabEntity("trigger_changelevel map=next", 1900, 2048, -200, -192))},
	{name: "a dive under a wall", brushes: all(ground(0, 512, 0), ground(1200, 2048, 0), pool("water", 512, 1200, -24), slab(800, 900, -400, 512)), entities: all(exit(0))},
	{name: "slime, and a suit", brushes: all(ground(0, 256, 0), ground(1900, 2048, 0), pool("slime", 256, 1900, -16), slab(600, 620, -440, 512), slab(1400, 1420, -440, 512)),
		entities: all(pointEntity("item_artifact_envirosuit", 32, 100, 24), exit(0)), phrases: all("take the item_artifact_envirosuit #2")},
	{name: "lava, and a pentagram", brushes: lake, entities: all(pointEntity("item_artifact_invulnerability", 32, 100, 24), exit(0)), phrases: all("#2")},
	{name: "a ferry", brushes: lake, phrases: all("ride the train #2"), entities: all(
		fixture.Entity("func_train target=a speed=150", block(520, -48, -16, 616, 48, 0)),
		pointEntity("path_corner targetname=a target=b wait=1", 520, -48, -16), pointEntity("path_corner targetname=b target=a wait=1", 1396, -48, -16), exit(0))},
	{name: "a ferry that passes and never stops", brushes: lake, phrases: all("ride the train #2"), entities: all(
		fixture.Entity("func_train target=a", block(620, -48, -16, 716, 48, 0)), pointEntity("path_corner targetname=a target=b", 620, -128, -16),
		pointEntity("path_corner targetname=b target=c", 620, 32, -16), pointEntity("path_corner targetname=c target=d", 1300, 32, -16),
		pointEntity("path_corner targetname=d target=a", 1300, -128, -16), exit(0))},
	{name: "a ferry that a button starts for good", brushes: lake, phrases: all("press the button #5, which starts the train #2", "ride the train #2"), entities: all(
		fixture.Entity("func_train target=a targetname=go speed=300", block(516, 32, -16, 612, 128, 0)),
		pointEntity("path_corner targetname=a target=b", 516, 32, -16), pointEntity("path_corner targetname=b target=a wait=-1", 1400, 32, -16),
		button("target=go wait=-1", 500, 16), exit(0))},
	{name: "a lift", brushes: all(ground(0, 1000, 0), ground(1000, 2048, 256)), phrases: all("ride the lift #2"),
		entities: all(fixture.Entity("func_plat height=248", block(904, -48, 248, 1000, 48, 256)), exit(256))},
	{name: "a lift that has to be called", brushes: all(ground(0, 1000, 0), ground(1000, 2048, 256)), phrases: all("which lowers the lift #2", "ride the lift #2"),
		entities: all(fixture.Entity("func_plat height=248 targetname=call", block(904, -48, 248, 1000, 48, 256)), button("target=call", 300, 16), exit(256))},
	{name: "a door for a lift, with its button beside it", brushes: all(ground(0, 900, 0), ground(1000, 2048, 256)), phrases: all("press the button #3", "ride the door #2"),
		entities: all(slabEntity("func_door angle=-1 lip=0 speed=300 targetname=up", 900, 1000, -256, 0), fixture.Entity("func_button angle=90 target=up", block(868, 120, 16, 892, 128, 48)), exit(256))},
	{name: "a trapdoor", brushes: all(slab(0, 512, -16, 0), slab(640, 2048, -16, 0), slab(700, 720, 0, 512), ground(0, 2048, -200)), phrases: all("press the button #3"),
		entities: all(slabEntity("func_door angle=0 wait=-1 targetname=t", 512, 640, -16, 0), button("target=t wait=-1", 200, 16), exit(-200))},
	{name: "a door that opens on approach", brushes: floor, entities: all(door("", 1000), exit(0))},
	{name: "a door that shuts again soon", brushes: floor, phrases: all("press the button #3, which opens the door #2"),
		entities: all(door("targetname=t wait=3 speed=1000", 1300), button("target=t", 300, 16), exit(0))},
	{name: "a door that shuts too soon, but for a shot from nearby", brushes: floor, phrases: all("shoot the button #3"),
		entities: all(door("targetname=t wait=1 speed=2000", 1500), button("target=t health=1", 200, 200), exit(0))},
	{name: "a door after a long delay", brushes: floor, entities: all(door("targetname=t wait=-1", 1000), slabEntity("trigger_once target=t delay=40", 300, 310, 0, 64), exit(0))},
	{name: "a door after five minutes", brushes: floor, entities: all(door("targetname=t wait=2 speed=900", 1000), slabEntity("trigger_once target=t delay=300", 300, 310, 0, 64), exit(0))},
	{name: "two doors on one switch", brushes: floor, phrases: all("press the button #4", "press the button #5"), entities: all(
		door("targetname=t spawnflags=32 speed=900", 600), door("targetname=t spawnflags=33 speed=900", 1400), button("target=t", 300, 16), button("target=t", 1000, 16), exit(0))},
	{name: "a counter", brushes: floor, phrases: all("counts toward the counter #3", "which opens the door #2"), entities: all(
		door("targetname=gate wait=-1", 1000), pointEntity("trigger_counter count=3 targetname=c target=gate", 300, 0, 64),
		button("target=c wait=-1", 200, 16), button("target=c wait=-1", 400, 16), button("target=c wait=-1", 800, 16), exit(0))},
	{name: "a counter with one button", brushes: floor, phrases: all("counts", "counts", "counts", "counts", "opens the door #2"), entities: all(
		door("targetname=gate wait=-1", 1000), pointEntity("trigger_counter count=5 targetname=c target=gate", 300, 0, 64), button("target=c", 200, 16), exit(0))},
	{name: "a relay that two triggers share", brushes: floor, phrases: all("#5, which counts toward the counter #3\n", "#6, which opens the door #2\n"), entities: all(
		door("targetname=gate wait=-1", 1000), pointEntity("trigger_counter targetname=c target=gate", 300, 0, 64), pointEntity("trigger_relay targetname=r target=c", 300, 0, 64),
		slabEntity("trigger_once target=r", 200, 210, 0, 512), slabEntity("trigger_once target=r", 600, 610, 0, 512), exit(0))},
	{name: "a train that takes six minutes to make way", brushes: floor, entities: all(
		train("targetname=go speed=0.2", slab(1000, 1016, 0, 400), geom.Vec{1000, -128, 0}, geom.Vec{1000, -128, 70}, -1), button("target=go", 300, 16), exit(0))},
	{name: "a key", brushes: floor, phrases: all("take the gold key #3", "unlock the door #2"), entities: all(door("spawnflags=8", 1000), pointEntity("item_key2", 400, 96, 32), exit(0))},
	{name: "a key that a lift brings", brushes: all(floor[0]), phrases: all("press the button #5", "take the silver key #3"), entities: all(
		door("spawnflags=16", 1000), pointEntity("item_key1", 432, 96, 340),
		fixture.Entity("func_door angle=-2 lip=-284 wait=-1 targetname=down", block(400, 64, 300, 464, 128, 316)), button("target=down wait=-1", 200, 16), exit(0))},
	{name: "a key that has to be fetched before a drop", brushes: all(ground(0, 512, 0), ground(512, 2048, -200)), phrases: all("take the silver key #3", "press the button #5"), entities: all(
		slabEntity("func_door angle=-1 spawnflags=16", 1500, 1516, -200, 512), pointEntity("item_key1", 24, -100, 32),
		slabEntity("func_door angle=-1 targetname=t wait=-1", 1000, 1016, -200, 512), button("target=t wait=-1", 530, -184), exit(-200))},
	{name: "a trap that shuts the door for good", brushes: floor, entities: all(
		door("targetname=t spawnflags=1 wait=-1 speed=5000", 1000), fixture.Entity("trigger_once target=t", block(700, -64, 0, 720, 128, 512)), exit(0))},
	{name: "a trigger that has to be faced", brushes: floor, entities: all(door("targetname=t wait=-1", 1000), slabEntity("trigger_once target=t angle=180", 500, 520, 0, 64), exit(0))},
	{name: "a wall that is removed", brushes: floor, phrases: all("which removes the wall #2"),
		entities: all(slabEntity("func_wall targetname=w", 1000, 1016, 0, 512), button("killtarget=w", 300, 16), exit(0))},
	{name: "a secret door", brushes: tunnel, phrases: all("shoot the secret door #2"), entities: all(fixture.Entity("func_door_secret angle=0 spawnflags=4", block(800, -24, 0, 816, 24, 72)), exit(0))},
	{name: "a button in the roof", brushes: all(floor[0], block(300, 0, 100, 400, 128, 512)), entities: all(
		door("targetname=t wait=-1", 1000), fixture.Entity("func_button angle=-1 target=t", block(330, 40, 92, 362, 72, 100)), exit(0))},
	{name: "a button in the floor", brushes: floor, entities: all(door("targetname=t wait=-1", 1000), fixture.Entity("func_button angle=-2 target=t", block(330, 40, -8, 362, 72, 8)), exit(0))},
	{name: "a teleporter", brushes: all(floor[0], slab(1000, 1016, 0, 512)), phrases: all("go through the teleporter #2"),
		entities: all(slabEntity("trigger_teleport target=d", 990, 1000, 0, 96), pointEntity("info_teleport_destination targetname=d angle=180", 1300, 0, 0), exit(0))},
	{name: "a teleporter that a trigger in it works", brushes: all(floor[0], slab(1000, 1016, 0, 512)), entities: all(
		slabEntity("trigger_teleport target=d targetname=on", 900, 1000, 0, 96), pointEntity("info_teleport_destination targetname=d", 1300, 0, 0),
		slabEntity("trigger_multiple target=on", 860, 1000, 0, 96), exit(0))},
	{name: "a teleporter that throws the player over lava", brushes: all(ground(0, 512, 0), slab(512, 528, -512, 512), pool("lava", 528, 1500, -16), ground(1500, 2048, 0)),
		entities: all(slabEntity("trigger_teleport target=d", 500, 512, 0, 96), pointEntity("info_teleport_destination targetname=d", 1340, 0, 200), exit(0))},
	{name: "a push across lava", brushes: lake, phrases: all("be thrown by the trigger_push #2"),
		entities: all(slabEntity("trigger_push angles=-40,0,0 speed=100", 440, 500, 0, 16), exit(0))},
	{name: "a wind tunnel with a bend", entities: all(
		fixture.Entity("trigger_push angle=-1 speed=60", block(900, -48, 40, 996, 48, 400)), fixture.Entity("trigger_push angle=360 speed=40", block(900, -48, 470, 1050, 48, 512)), exit(380)),
		brushes: all(ground(0, 1000, 0), ground(1000, 2048, 380), block(884, -128, 96, 900, 128, 512), block(900, -128, 96, 1000, -48, 512), block(900, 48, 96, 1000, 128, 512))},
	{name: "a wind tunnel that has to be steered out of", brushes: all(ground(0, 1000, 0), ground(1000, 2048, 300)),
		entities: all(fixture.Entity("trigger_push angle=-1 speed=40", block(860, -48, 0, 956, 48, 300)), exit(300))},
	{name: "a crusher", brushes: tunnel, entities: all(
		fixture.Entity("func_train target=a dmg=1000 speed=60", block(900, -24, 200, 1060, 24, 300)),
		pointEntity("path_corner targetname=a target=b", 900, -24, 0), pointEntity("path_corner targetname=b target=a", 900, -24, 100), exit(0))},
	{name: "a hurt that has to be jumped", brushes: floor, entities: all(slabEntity("trigger_hurt dmg=1000", 800, 860, 0, 4), exit(0))},
	{name: "spikes", brushes: tunnel, entities: all(pointEntity("trap_shooter angle=90 spawnflags=1 wait=0.4", 1000, -23, 30), exit(0))},
	{name: "an ogre in the way", brushes: all(floor[0], block(800, -128, 0, 900, -40, 512), block(800, 40, 0, 900, 128, 512)), phrases: all("shoot the monster_ogre #2, which is in the way"),
		entities: all(pointEntity("monster_ogre", 850, 0, 24), exit(0))},
	{name: "a spawn in the way", brushes: tunnel, entities: all(pointEntity("monster_tarbaby", 1000, 0, 24), exit(0)), phrases: all("100 health")},
	{name: "an explosive box in the way", brushes: tunnel, entities: all(pointEntity("misc_explobox", 1000, -16, 0), exit(0)), phrases: all("100 health")},
	{name: "a teleporter that a trigger in it works", brushes: all(floor[0], slab(1000, 1016, 0, 512)), entities: all(slabEntity("trigger_teleport targetname=t target=d", 900, 960, 0, 96),
		slabEntity("trigger_multiple target=t", 900, 960, 0, 96), pointEntity("info_teleport_destination targetname=d", 1200, 0, 0), exit(0))},
	{name: "a logic gate", brushes: all(floor[0], slab(1200, 1800, 300, 316), slab(1200, 1216, 316, 512), slab(1784, 1800, 316, 512)), entities: all(
		door("targetname=t wait=-1", 1000), pointEntity("trap_spikeshooter targetname=fire", 1300, 0, 400), slabEntity("func_wall targetname=shutter", 1340, 1348, 316, 512),
		slabEntity("func_button health=1 wait=-1 target=t", 1400, 1416, 380, 420), button("killtarget=shutter wait=-1", 600, 16), button("target=fire", 200, 16), exit(0))},
	{name: "a zombie in the way", brushes: tunnel, phrases: all("100 health", "knock down the monster_zombie #2"), entities: all(pointEntity("monster_zombie", 1000, 0, 24), exit(0))},
	{name: "a monster that has to walk out of its closet", brushes: all(floor[0], slab(1200, 1800, 300, 316), slab(1200, 1216, 316, 512), slab(1784, 1800, 316, 512)), entities: all(
		door("targetname=t wait=-1", 1000), pointEntity("monster_army targetname=in target=t", 1700, 0, 340), slabEntity("trigger_teleport spawnflags=2 target=d", 1280, 1320, 316, 400),
		pointEntity("info_teleport_destination targetname=d", 700, 0, 0), button("target=in", 200, 16), exit(0))},
	{name: "a zombie that opens the door", brushes: floor, phrases: all("shoot the monster_zombie #3, which opens the door #2"),
		entities: all(door("targetname=t wait=-1", 1000), pointEntity("monster_zombie target=t", 800, 90, 24), pointEntity("weapon_rocketlauncher", 24, 100, 0), exit(0))},
	{name: "a monster that has to be brought in", brushes: all(floor[0], slab(1200, 1400, 300, 316), slab(1200, 1216, 316, 512), slab(1384, 1400, 316, 512)), entities: all(
		door("targetname=t wait=-1", 1000), pointEntity("monster_army target=t", 1300, 0, 340), slabEntity("trigger_teleport targetname=in target=d", 1280, 1320, 316, 400),
		pointEntity("info_teleport_destination targetname=d", 700, 0, 0), button("target=in delay=2", 200, 16), exit(0))},
	{name: "a monster on patrol that opens the door", brushes: floor, entities: all(
		door("targetname=a wait=-1", 1000), pointEntity("path_corner targetname=b target=a", 900, 90, 8), pointEntity("monster_dog target=b", 700, -90, 24),
		exit(0), pointEntity("path_corner targetname=a target=b", 500, -90, 8), pointEntity("trigger_relay targetname=b target=a", 0, 0, 0))},
	{name: "a start high in the air", brushes: all(ground(0, 2048, -500)), entities: all(exit(-500))},
	elevator(400, 100, 3), elevator(400, 100, 1), elevator(200, 200, 2), elevator(380, 40, 5), ladder(1), ladder(2), ladder(3),
	{name: "a bank of 28", brushes: all(ground(0, 512, 0), ground(1200, 2048, 0), pool("water", 512, 1200, -28)), entities: all(exit(0))},
	{name: "a hurt, and armour", brushes: floor, phrases: all("take the item_armorInv #2"),
		entities: all(pointEntity("item_armorInv", 24, 100, 0), slabEntity("trigger_hurt dmg=150", 800, 810, 0, 512), exit(0))},
	{name: "a hurt, and a megahealth", brushes: floor, phrases: all("take the item_health #2"),
		entities: all(pointEntity("item_health spawnflags=2", 16, 90, 0), slabEntity("trigger_hurt dmg=150", 800, 810, 0, 512), exit(0))},
	{name: "two hurts, with health between", brushes: floor, entities: all(slabEntity("trigger_hurt dmg=60", 500, 510, 0, 512),
		pointEntity("item_health", 800, 90, 0), pointEntity("item_health", 900, -120, 0), slabEntity("trigger_hurt dmg=80", 1400, 1410, 0, 512), exit(0))},
	{name: "a maze under water, with air off the way", entities: all(exit(0)), brushes: slalom()},
	{name: "a button under water, and a slow door", entities: all(door("targetname=t wait=-1 speed=2", 1300), button("target=t wait=-1", 800, -400), exit(0)),
		brushes: all(ground(0, 512, 0), ground(1200, 2048, 0), pool("water", 512, 1200, -16))},
	{name: "a slow door under water", brushes: all(ground(0, 512, 0), ground(1200, 2048, 0), pool("water", 512, 1200, -16), slab(900, 932, -400, 512)),
		entities: all(slabEntity("func_door angle=-1 targetname=t wait=-1 speed=2", 908, 924, -512, -400), button("target=t wait=-1", 800, -480), exit(0))},
	{name: "a key that rides a train", brushes: causeway, entities: all(door("spawnflags=16", 1700), pointEntity("item_key1", 568, 80, 30),
		train("speed=100", block(520, 32, -16, 616, 128, 0), geom.Vec{520, 32, -16}, geom.Vec{1300, 32, -16}, 2), exit(0))},
	{name: "platforms that slide sideways", brushes: all(ground(0, 512, 0), ground(1100, 2048, 0), pool("lava", 512, 1100, -32)), entities: all(
		train("speed=60", block(620, -128, -16, 716, -32, 0), geom.Vec{620, -128, -16}, geom.Vec{620, 32, -16}, 1),
		train("speed=80", block(860, -128, -16, 956, -32, 0), geom.Vec{860, 32, -16}, geom.Vec{860, -128, -16}, 1), exit(0))},
	{name: "a teleporter over a pillar", brushes: all(ground(0, 512, 0), slab(512, 528, -512, 512), pool("lava", 528, 2048, -16), ground(1000, 1064, 0)),
		entities: all(slabEntity("trigger_teleport target=d", 500, 512, 0, 96), pointEntity("info_teleport_destination targetname=d", 1032, 0, 400), slabEntity("trigger_changelevel map=next", 1020, 1044, 0, 16))},
	{name: "a wall that sweeps the hall once, and an alcove", brushes: all(floor[0], block(300, 0, 0, 900, 128, 512), block(964, 0, 0, 1900, 128, 512), block(300, -128, 0, 1900, -64, 512)), entities: all(
		fixture.Entity("func_door angle=180 lip=-1000 speed=100 wait=-1 dmg=1000 targetname=t", block(1600, -64, 0, 1632, 0, 512)), slabEntity("trigger_once target=t", 400, 410, 0, 512), exit(0))},
	{name: "a door after a chain of delays", brushes: floor, entities: all(door("targetname=t wait=-1", 1000), slabEntity("trigger_once target=a delay=100", 300, 310, 0, 64),
		pointEntity("trigger_relay targetname=a target=b delay=100", 0, 0, 0), pointEntity("trigger_relay targetname=b target=t delay=100", 0, 0, 0), exit(0))},
	{name: "a ferry that takes four minutes", brushes: lake, entities: all(
		train("speed=4 targetname=go", block(516, 32, -16, 612, 128, 0), geom.Vec{516, 32, -16}, geom.Vec{1400, 32, -16}, -1), button("target=go wait=-1", 500, 16), exit(0))},
	{name: "an exit out in the void", isInVoid: true, brushes: all(slab(0, 512, -16, 0)), entities: all(slabEntity("trigger_changelevel map=next", 700, 720, -100, 100))},
	{name: "an exit far down in the void", isInVoid: true, brushes: all(slab(0, 512, -16, 0)), entities: all(slabEntity("trigger_changelevel map=next", 400, 1200, -900, -800))},
	{name: "a door that goes with the name of its twin", brushes: floor, entities: all(
		slabEntity("func_door angle=0", 1000, 1016, 0, 400), slabEntity("func_door angle=0 targetname=t", 1000, 1016, 400, 512), button("killtarget=t", 300, 16), exit(0))},
	{name: "a train that is removed later", brushes: floor, entities: all(
		fixture.Entity("func_button angle=90 killtarget=go", block(1500, 120, 16, 1532, 128, 48)),
		train("targetname=go", slab(1000, 1016, 0, 400), geom.Vec{1000, -128, 0}, geom.Vec{1000, -128, 100}, -1), button("target=go", 300, 16), exit(0))},
	{name: "a door that fires again as its master toggles", brushes: floor, entities: all(
		fixture.Entity("func_door angle=-1 spawnflags=32 speed=900 targetname=t", block(500, 100, 200, 532, 128, 232)),
		fixture.Entity("func_door angle=-1 wait=-1 speed=900 targetname=t target=c", block(532, 100, 200, 564, 128, 232)),
		pointEntity("trigger_counter targetname=c target=gate", 0, 0, 0), door("targetname=gate wait=-1", 1000), button("target=t", 300, 16), exit(0))},
	{name: "a teleporter after a hurt beyond all measure", brushes: all(floor[0], slab(1000, 1016, 0, 512)), entities: all(slabEntity("trigger_hurt dmg=9999999999", 100, 200, 400, 500),
		slabEntity("trigger_teleport target=d", 990, 1000, 0, 96), pointEntity("info_teleport_destination targetname=d", 1300, 0, 0), exit(0))},
	{name: "a lift whose wide top comes down on the way to it", brushes: all(ground(0, 800, 0), ground(800, 1000, -16), ground(1000, 2048, 400)), phrases: all("ride the lift #2"), entities: all(
		fixture.Entity("func_plat height=400 speed=60 targetname=call", block(800, -128, 384, 1000, 128, 400)), button("target=call wait=-1", 600, 16), exit(400))},
	{name: "a winding passage of 36", entities: all(exit(0)), brushes: all(floor[0],
		block(700, -128, 0, 785, -4, 512), block(700, 32, 0, 1000, 128, 512), block(821, -64, 0, 1000, 32, 512), block(785, -128, 0, 1000, -100, 512))},
	{name: "a shaft of 36 along a wall", entities: all(exit(-300)), brushes: all(ground(0, 2048, -300), slab(0, 785, -100, 0), slab(821, 900, -100, 512))},
	{name: "a ledge that can be reached only from a step", brushes: all(floor[0], block(800, -32, 0, 864, 32, 16), ground(960, 2048, 52)), entities: all(exit(52))},
	{name: "a push over a wall that is a ramp", brushes: all(ground(0, 600, 0), pool("lava", 600, 900, -100), ground(900, 2048, 60)), entities: all(
		slabEntity("trigger_push angle=360 speed=100", 440, 540, 0, 100), fixture.Entity("func_wall", ramp(500, 600, 0, 50)), exit(60))},
	{name: "a wind tunnel that takes twenty seconds", brushes: all(ground(0, 1000, 0), ground(1000, 2048, 400)),
		entities: all(fixture.Entity("trigger_push angle=-1 speed=3", block(900, -48, 0, 1000, 48, 420)), exit(400))},
	{name: "a monster that rides in and out of sight", brushes: all(floor[0], slab(500, 516, 200, 512), block(300, -128, 184, 516, 40, 200), block(300, -128, 200, 316, 128, 512)), phrases: all("shoot the monster_shambler #3"), entities: all(
		door("targetname=t wait=-1", 1000), pointEntity("monster_shambler target=t", 400, -70, 330),
		train("speed=200", block(392, -78, 290, 408, -62, 300), geom.Vec{392, -78, 290}, geom.Vec{392, 70, 290}, 0.2), exit(0))},
	{name: "a door that shuts again while a monster is shot", brushes: tunnel, phrases: all("press the button #3", "shoot the monster_shambler #4", "press the button #3"), entities: all(
		fixture.Entity("func_door angle=-1 targetname=t wait=3 speed=1000", block(1100, -24, 0, 1116, 24, 72)), button("target=t wait=4", 600, 16), pointEntity("monster_shambler", 760, 0, 24), exit(0))},
	{name: "steps that slide out as the player comes", brushes: all(ground(0, 1100, 0), ground(1100, 2048, 96)), entities: all(exit(96),
		fixture.Entity("func_door angle=90 spawnflags=5 speed=300", block(900, 96, 8, 964, 128, 24)), fixture.Entity("func_door angle=90 spawnflags=5 speed=300", block(964, 96, 32, 1028, 128, 48)),
		fixture.Entity("func_door angle=90 spawnflags=5 speed=300", block(1028, 96, 56, 1100, 128, 72)))},
	{name: "zombies to slip between", brushes: all(floor[0], block(700, -128, 0, 1300, -48, 512), block(700, 48, 0, 1300, 128, 512)), entities: all(exit(0),
		pointEntity("monster_zombie", 800, -18, 24), pointEntity("monster_zombie", 900, 18, 24), pointEntity("monster_zombie", 1000, -18, 24))},
}
