package solve_test

// impossible holds levels with no way out. The first phrase that each wants is its finding's rule.
//
//nolint:lll // a table
var impossible = []scene{
	{name: "no exit", brushes: floor, phrases: all("unsolvable", "the level has no exit")},
	{name: "no exit on hard", brushes: floor, skill: 2, entities: all(slabEntity("trigger_changelevel map=a spawnflags=1024", 900, 916, 0, 64)),
		phrases: all("unsolvable", "the exit #2 is not there on hard")},
	{name: "a wall", brushes: all(floor[0], slab(1000, 1001, 0, 512)), entities: all(exit(0)), phrases: all("unsolvable", "as far as 9", "no way leads nearer than 10", "units to the exit #2")},
	{name: "a wall that is an entity", brushes: floor, entities: all(slabEntity("func_wall", 1000, 1016, 0, 512), exit(0)),
		phrases: all("unsolvable", "the wall #2 is in the way, and nothing moves or removes it")},
	{name: "no key on hard", brushes: floor, skill: 2, entities: all(door("spawnflags=16", 1000), pointEntity("item_key1 spawnflags=1024", 400, 96, 32), exit(0)),
		phrases: all("unsolvable", "the door #2 needs the silver key; the only one, #3, is not there on hard")},
	{name: "a key behind its door", brushes: floor, entities: all(door("spawnflags=16", 1000), pointEntity("item_key1", 1400, 96, 32), exit(0)),
		phrases: all("unsolvable", "the silver key #3 is behind the door #2")},
	{name: "a key in a wall", brushes: floor, entities: all(door("spawnflags=16", 1000), pointEntity("item_key1", 400, 96, -200), exit(0)),
		phrases: all("unsolvable", "the silver key #3 is lost as the level loads")},
	{name: "a door that nothing opens", brushes: floor, entities: all(door("targetname=t", 1000), button("target=typo", 300, 16), exit(0)),
		phrases: all("unsolvable", "the door #2 waits to be used")},
	{name: "a button that is missing on easy", brushes: floor, skill: -1, entities: all(door("targetname=t", 1000), button("target=t spawnflags=256", 300, 16), exit(0)),
		phrases: all("unsolvable", "the button #3 is not there on easy")},
	{name: "a counter's last button behind its door", brushes: floor, phrases: all("unsolvable", "the counter #3, which has had 2 of its 3 uses; the button #6 is behind the door #2"), entities: all(
		door("targetname=gate wait=-1", 1000), pointEntity("trigger_counter count=3 targetname=c target=gate", 300, 0, 64),
		button("target=c wait=-1", 200, 16), button("target=c wait=-1", 400, 16), button("target=c wait=-1", 1400, 16), exit(0))},
	{name: "one key for two doors", brushes: floor, entities: all(door("spawnflags=16", 1000), door("spawnflags=16", 1500), pointEntity("item_key1", 400, 96, 32), exit(0)),
		phrases: all("unsolved", "the door #3 needs the silver key; he has used it up")},
	{name: "a key that shuts him in", brushes: floor, phrases: all("unsolved", "the door #2 is in the way"), entities: all(
		door("targetname=t spawnflags=1 wait=-1 speed=9000", 900), door("spawnflags=16", 1000), pointEntity("item_key1 target=t", 24, 96, 32), exit(0))},
	{name: "a gap of 400", brushes: all(ground(0, 512, 0), ground(912, 2048, 0)), entities: all(exit(0)), phrases: all("unsolved", "no way leads nearer")},
	{name: "a ledge of 48", brushes: all(ground(0, 512, 0), ground(512, 2048, 48)), entities: all(exit(48)), phrases: all("unsolved", "as far as 49")},
	{name: "a button out of reach", brushes: floor, entities: all(door("targetname=t", 1000), button("target=t", 300, 200), exit(0)),
		phrases: all("unsolved", "no way leads to the button #3")},
	{name: "a door that shuts too soon", brushes: floor, entities: all(door("targetname=t wait=1 speed=2000", 1500), button("target=t", 200, 16), exit(0)),
		phrases: all("unsolved", "the door #2 waits for the button #3", "in time")},
	{name: "an item that the player has no use for", brushes: floor, entities: all(door("targetname=t", 1000), pointEntity("item_health target=t", 300, 0, 0), exit(0)),
		phrases: all("unsolved", "he gets to the item_health #3, but no try")},
	{name: "an exit that only a mod has", brushes: floor, entities: all(slabEntity("trigger_endgame", 900, 916, 0, 64)), phrases: all("unsolved", "--goal names another")},
	{name: "lava", brushes: lake, entities: all(exit(0)), phrases: all("unsolved", "more health than he has")},
	{name: "a zombie that opens the door, and only the shotgun", brushes: floor, phrases: all("unsolved", "none of his weapons kills"),
		entities: all(door("targetname=t wait=-1", 1000), pointEntity("monster_zombie target=t", 800, 90, 24), exit(0))},
	{name: "a start in lava", brushes: all(ground(0, 2048, -400), pool("lava", 0, 2048, 100)), entities: all(exit(-400)), phrases: all("unsolved")},
	{name: "a mod's class, which may do anything", brushes: floor, entities: all(door("targetname=t", 1000), slabEntity("func_breakable target=t", 300, 316, 0, 16), exit(0)),
		phrases: all("unsolved", "the door #2")},
}
