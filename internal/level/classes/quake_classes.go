package classes

import "math"

// quakeClasses has a row for each class of the original game and of its compilers. To add a class that acts as its
// role or another class does, add a row here and nothing else. Where two names are equally near to a misspelt name,
// the earlier row is suggested.
//
//nolint:lll // a table
var quakeClasses = []Def{
	// The compiler merges these classes into the world.
	{Name: "worldspawn", Role: Compiled},
	{Name: "func_group", Role: Compiled},
	{Name: "func_detail", Role: Compiled, Shape: Brushes},
	{Name: "func_detail_wall", Role: Compiled, Shape: Brushes},
	{Name: "func_detail_fence", Role: Compiled, Shape: Brushes},
	{Name: "func_detail_illusionary", Role: Compiled, Shape: Brushes},
	{Name: "func_illusionary_visblocker", Role: Compiled, Shape: Brushes},
	// One of its keys names what this entity becomes.
	{Name: "misc_external_map", Role: Unknown},

	// Movers and walls.
	{Name: "func_door", Role: Door, Shape: Brushes, MaxSounds: 4, Ports: ports("Open Close Toggle", doorOutputs)},
	{Name: "func_door_secret", Role: SecretDoor, Shape: Brushes, MaxSounds: 3},
	{Name: "func_button", Role: Button, Shape: Brushes, MaxSounds: 3, Ports: ports("Press", "OnPressed OnIn OnOut")},
	{Name: "func_plat", Role: Plat, Shape: Brushes, MaxSounds: 2},
	{Name: "func_train", Role: Train, Shape: Brushes, MaxSounds: 1},
	{Name: TeleportTrain, Role: Train, Shape: Point, model: mdlModel("teleport")},
	{Name: "path_corner", Role: PathCorner, Shape: Point},
	{Name: "func_bossgate", Role: Wall, Shape: Brushes},
	{Name: "func_episodegate", Role: Wall, Shape: Brushes},
	{Name: "func_illusionary", Role: Static, Shape: Brushes},
	{Name: "func_wall", Role: Wall, Shape: Brushes},

	// Triggers and teleporters.
	{Name: "trigger_counter", Role: Counter, Ports: ports("", "OnTrigger")},
	{Name: "trigger_multiple", Role: Trigger, Shape: Brushes, MaxSounds: 3, Ports: ports(enableInputs, "OnTrigger")},
	{Name: "trigger_once", Role: Trigger, Shape: Brushes, MaxSounds: 3, Ports: ports(enableInputs, "OnTrigger")},
	{Name: "trigger_relay", Role: Relay, Ports: ports("Trigger", "OnTrigger")},
	{Name: "trigger_secret", Role: Trigger, Shape: Brushes, MaxSounds: 3},
	{Name: "trigger_changelevel", Role: Tripwire, Shape: Brushes},
	{Name: "trigger_hurt", Role: Inert, Shape: Brushes},
	{Name: "trigger_monsterjump", Role: Inert, Shape: Brushes},
	{Name: "trigger_onlyregistered", Role: Tripwire, Shape: Brushes},
	{Name: "trigger_push", Role: Inert, Shape: Brushes},
	{Name: "trigger_setskill", Role: Inert, Shape: Brushes},
	{Name: "info_teleport_destination", Role: Destination, Shape: Point},
	{Name: "trigger_teleport", Role: Teleporter, Shape: Brushes},

	// Lights.
	{Name: "light", Role: Light, Shape: Point, Ports: ports(lightInputs, "")},
	{Name: "light_flame_large_yellow", Role: Static, Shape: Point, model: fixedModel(Model{Path: "progs/flame2.mdl", Frame: 1})},
	{Name: "light_flame_small_white", Role: Static, Shape: Point, model: mdlModel("flame2")},
	{Name: "light_flame_small_yellow", Role: Static, Shape: Point, model: mdlModel("flame2")},
	{Name: "light_fluoro", Role: Light, Shape: Point, Ports: ports(lightInputs, "")},
	{Name: "light_fluorospark", Role: Inert, Shape: Point},
	{Name: "light_globe", Role: Static, Shape: Point},
	{Name: "light_torch_small_walltorch", Role: Static, Shape: Point, model: mdlModel("flame")},

	// Traps.
	{Name: "misc_explobox", Role: Inert, Shape: Point, Box: box(0, 0, 0, 32, 32, 64), Health: 20, model: bspModel("explob")},
	{Name: "misc_explobox2", Role: Inert, Shape: Point, SpawnAs: "misc_explobox", Box: box(0, 0, 0, 32, 32, 32), Health: 20, model: bspModel("exbox2")},
	{Name: "misc_fireball", Role: Inert, Shape: Point},
	{Name: "trap_shooter", Role: Shooter, Shape: Point},
	{Name: "trap_spikeshooter", Role: Shooter, Shape: Point},

	// Items.
	{
		Name: "item_armor1", Role: Item, Shape: Point, Box: floorItemBox, model: armorModel(0),
		Item: ItemDef{Kind: GivesArmor, Respawn: 20, Armor: 100, ArmorType: 0.3},
	},
	{
		Name: "item_armor2", Role: Item, Shape: Point, Box: floorItemBox, model: armorModel(1),
		Item: ItemDef{Kind: GivesArmor, Respawn: 20, Armor: 150, ArmorType: 0.6},
	},
	{
		Name: "item_armorInv", Role: Item, Shape: Point, Box: floorItemBox, model: armorModel(2),
		Item: ItemDef{Kind: GivesArmor, Respawn: 20, Armor: 200, ArmorType: 0.8},
	},
	{
		Name: "item_artifact_envirosuit", Role: Item, Shape: Point, Box: floatingItemBox, model: mdlModel("suit"),
		Item: ItemDef{Kind: GivesPowerup, Respawn: 60, Powerup: Biosuit},
	},
	{
		Name: "item_artifact_invisibility", Role: Item, Shape: Point, Box: floatingItemBox, model: mdlModel("invisibl"),
		Item: ItemDef{Kind: GivesPowerup, Respawn: 300, Powerup: Ring},
	},
	{
		Name: "item_artifact_invulnerability", Role: Item, Shape: Point, Box: floatingItemBox, model: mdlModel("invulner"),
		Item: ItemDef{Kind: GivesPowerup, Respawn: 300, Powerup: Pentagram},
	},
	{
		Name: "item_artifact_super_damage", Role: Item, Shape: Point, Box: floatingItemBox, model: mdlModel("quaddama"),
		Item: ItemDef{Kind: GivesPowerup, Respawn: 60, Powerup: Quad},
	},
	{
		Name: "item_cells", Role: Item, Shape: Point, Box: crateBox, model: bspModel("batt0", "batt1"),
		Item: ItemDef{Kind: GivesAmmo, Respawn: 30, Ammo: Ammo{Cells, 6}},
	},
	{
		Name: "item_health", Role: Item, Shape: Point, Box: crateBox, model: bspModel("bh25", "bh10", "bh100", "bh10"),
		Item: ItemDef{Kind: GivesHealth, Respawn: 20},
	},
	{
		Name: SilverKey, Role: Item, Shape: Point, Box: floatingItemBox, model: keyModel("s"),
		Item: ItemDef{Kind: GivesKey, Bit: SilverKeyBit},
	},
	{
		Name: GoldKey, Role: Item, Shape: Point, Box: floatingItemBox, model: keyModel("g"),
		Item: ItemDef{Kind: GivesKey, Bit: GoldKeyBit},
	},
	{
		Name: "item_rockets", Role: Item, Shape: Point, Box: crateBox, model: bspModel("rock0", "rock1"),
		Item: ItemDef{Kind: GivesAmmo, Respawn: 30, Ammo: Ammo{Rockets, 5}},
	},
	{
		Name: "item_shells", Role: Item, Shape: Point, Box: crateBox, model: bspModel("shell0", "shell1"),
		Item: ItemDef{Kind: GivesAmmo, Respawn: 30, Ammo: Ammo{Shells, 20}},
	},
	{
		Name: "item_sigil", Role: Item, Shape: Point, Box: floatingItemBox, model: runeModel,
		Item: ItemDef{Kind: GivesRune},
	},
	{
		Name: "item_spikes", Role: Item, Shape: Point, Box: crateBox, model: bspModel("nail0", "nail1"),
		Item: ItemDef{Kind: GivesAmmo, Respawn: 30, Ammo: Ammo{Nails, 25}},
	},
	{
		Name: "item_weapon", Role: Item, Shape: Point, Box: crateBox,
		Item: ItemDef{Kind: GivesAmmoByFlags, Respawn: 30},
	},
	{
		Name: "weapon_grenadelauncher", Role: Item, Shape: Point, Box: floorItemBox, model: mdlModel("g_rock"),
		Item: ItemDef{Kind: GivesWeapon, Respawn: 30, Bit: 1 << 5, Ammo: Ammo{Rockets, 5}},
	},
	{
		Name: "weapon_lightning", Role: Item, Shape: Point, Box: floorItemBox, model: mdlModel("g_light"),
		Item: ItemDef{Kind: GivesWeapon, Respawn: 30, Bit: 1 << 7, Ammo: Ammo{Cells, 15}},
	},
	{
		Name: "weapon_nailgun", Role: Item, Shape: Point, Box: floorItemBox, model: mdlModel("g_nail"),
		Item: ItemDef{Kind: GivesWeapon, Respawn: 30, Bit: 1 << 3, Ammo: Ammo{Nails, 30}},
	},
	{
		Name: "weapon_rocketlauncher", Role: Item, Shape: Point, Box: floorItemBox, model: mdlModel("g_rock2"),
		Item: ItemDef{Kind: GivesWeapon, Respawn: 30, Bit: 1 << 6, Ammo: Ammo{Rockets, 5}},
	},
	{
		Name: "weapon_supernailgun", Role: Item, Shape: Point, Box: floorItemBox, model: mdlModel("g_nail2"),
		Item: ItemDef{Kind: GivesWeapon, Respawn: 30, Bit: 1 << 4, Ammo: Ammo{Nails, 30}},
	},
	{
		Name: "weapon_supershotgun", Role: Item, Shape: Point, Box: floorItemBox, model: mdlModel("g_shot"),
		Item: ItemDef{Kind: GivesWeapon, Respawn: 30, Bit: 1 << 2, Ammo: Ammo{Shells, 5}},
	},

	// Monsters.
	{
		Name: "monster_army", Role: Monster, Shape: Point, Box: monsterBox, Health: 30, model: mdlModel("soldier"),
		Monster: MonsterDef{GibBelow: -35, CorpseSolidTime: 0.2, Backpack: Ammo{Shells, 5}, Steps: []uint8{1, 1, 1, 1, 2, 3, 4, 4, 2, 2, 2, 1, 0, 1, 1, 1, 3, 3, 3, 3, 2, 1, 1, 1}},
	},
	{
		Name: "monster_demon1", Role: Monster, Shape: Point, Box: largeMonsterBox, Health: 300, model: mdlModel("demon"),
		Monster: MonsterDef{GibBelow: -80, CorpseSolidTime: 0.5, Steps: []uint8{8, 6, 6, 7, 4, 6, 10, 10}},
	},
	{
		Name: "monster_dog", Role: Monster, Shape: Point, Box: box(-32, -32, -24, 32, 32, 40), Health: 25, model: mdlModel("dog"),
		Monster: MonsterDef{GibBelow: -35, Steps: evenSteps},
	},
	{
		Name: "monster_enforcer", Role: Monster, Shape: Point, Box: monsterBox, Health: 80, model: mdlModel("enforcer"),
		Monster: MonsterDef{GibBelow: -35, CorpseSolidTime: 0.2, Backpack: Ammo{Cells, 5}, Steps: []uint8{2, 4, 4, 3, 1, 2, 2, 1, 2, 4, 4, 1, 2, 3, 4, 2}},
	},
	{
		Name: "monster_fish", Role: Monster, Shape: Point, Box: box(-16, -16, -24, 16, 16, 24), Health: 25, model: mdlModel("fish"),
		Monster: MonsterDef{GibBelow: neverGibbed, CorpseSolidTime: 2, Habitat: Water, Steps: evenSteps},
	},
	{
		Name: "monster_hell_knight", Role: Monster, Shape: Point, Box: monsterBox, Health: 250, model: mdlModel("hknight"),
		Monster: MonsterDef{GibBelow: -40, CorpseSolidTime: 0.2, Steps: []uint8{2, 5, 5, 4, 4, 2, 2, 3, 3, 4, 3, 4, 6, 2, 2, 4, 3, 3, 3, 2}},
	},
	{
		Name: "monster_knight", Role: Monster, Shape: Point, Box: monsterBox, Health: 75, model: mdlModel("knight"),
		Monster: MonsterDef{GibBelow: -40, CorpseSolidTime: 0.2, Steps: []uint8{3, 2, 3, 4, 3, 3, 3, 4, 3, 3, 2, 3, 4, 3}},
	},
	{
		Name: "monster_ogre", Role: Monster, Shape: Point, Box: largeMonsterBox, Health: 200, model: mdlModel("ogre"),
		Monster: MonsterDef{GibBelow: -80, CorpseSolidTime: 0.2, Backpack: Ammo{Rockets, 2}, Steps: ogreSteps},
	},
	{
		Name: "monster_ogre_marksman", Role: Monster, Shape: Point, Box: largeMonsterBox, Health: 200, model: mdlModel("ogre"),
		Monster: MonsterDef{GibBelow: -80, CorpseSolidTime: 0.2, Backpack: Ammo{Rockets, 2}, Steps: ogreSteps},
	},
	{
		Name: "monster_shalrath", Role: Monster, Shape: Point, Box: largeMonsterBox, Health: 400, model: mdlModel("shalrath"),
		Monster: MonsterDef{GibBelow: -90, Steps: []uint8{6, 4, 0, 0, 0, 0, 5, 6, 5, 0, 4, 5}},
	},
	{
		Name: "monster_shambler", Role: Monster, Shape: Point, Box: largeMonsterBox, Health: 600, model: mdlModel("shambler"),
		Monster: MonsterDef{GibBelow: -60, CorpseSolidTime: 0.2, HalvesBlasts: true, Steps: []uint8{10, 9, 9, 5, 6, 12, 8, 3, 13, 9, 7, 7}},
	},
	{
		Name: "monster_tarbaby", Role: Monster, Shape: Point, Box: monsterBox, Health: 80, model: mdlModel("tarbaby"),
		Monster: MonsterDef{GibBelow: neverGibbed, CorpseSolidTime: 0.1, DeathBlast: 120, Steps: []uint8{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2}},
	},
	{
		Name: "monster_wizard", Role: Monster, Shape: Point, Box: monsterBox, Health: 80, model: mdlModel("wizard"),
		Monster: MonsterDef{GibBelow: -40, CorpseSolidTime: 0.2, Habitat: Air, Steps: evenSteps},
	},
	{
		Name: "monster_zombie", Role: Monster, Shape: Point, Box: monsterBox, Health: 60, model: mdlModel("zombie"),
		Monster: MonsterDef{GibBelow: alwaysGibbed, IsZombie: true, Steps: []uint8{0, 2, 3, 2, 1, 0, 0, 0, 0, 0, 2, 2, 1, 0, 0, 0, 0, 0, 0}},
	},

	// Bosses. Chthon's health is in strikes of lightning.
	{Name: "event_lightning", Role: Lightning, Shape: Point},
	{Name: "monster_boss", Role: Boss, Shape: Point, Box: box(-128, -128, -24, 128, 128, 256), Health: 3, model: mdlModel("boss")},
	{Name: "monster_oldone", Role: OldOne, Shape: Point, Box: box(-160, -128, -24, 160, 128, 256), Health: 40000, model: mdlModel("oldone")},

	// These two classes are mappipe's own.
	{Name: "func_message", Role: Effect, Shape: Point},
	{Name: "func_sound", Role: Effect, Shape: Point, MaxSounds: 3},

	// These classes only mark a place, make a noise, or are not there at all.
	{Name: "air_bubbles", Role: Inert, Shape: Point},
	{Name: "ambient_comp_hum", Role: Inert, Shape: Point},
	{Name: "ambient_drip", Role: Inert, Shape: Point},
	{Name: "ambient_drone", Role: Inert, Shape: Point},
	{Name: "ambient_flouro_buzz", Role: Inert, Shape: Point},
	{Name: "ambient_light_buzz", Role: Inert, Shape: Point},
	{Name: "ambient_suck_wind", Role: Inert, Shape: Point},
	{Name: "ambient_swamp1", Role: Inert, Shape: Point},
	{Name: "ambient_swamp2", Role: Inert, Shape: Point},
	{Name: "ambient_thunder", Role: Inert, Shape: Point},
	{Name: "info_intermission", Role: Inert, Shape: Point},
	{Name: "info_notnull", Role: Inert},
	{Name: "info_null", Role: Transient},
	{Name: "info_player_coop", Role: Inert, Shape: Point},
	{Name: "info_player_deathmatch", Role: Inert, Shape: Point},
	{Name: "info_player_start", Role: Inert, Shape: Point},
	{Name: "info_player_start2", Role: Inert, Shape: Point},
	{Name: "misc_noisemaker", Role: Inert, Shape: Point},
	{Name: "noclass", Role: Transient},
	{Name: "testplayerstart", Role: Inert, Shape: Point},
	{Name: "viewthing", Role: Inert, Shape: Point, model: fixedModel(PlayerModel)},
}

// Several classes share each of these boxes.
var (
	monsterBox      = box(-16, -16, -24, 16, 16, 40)
	largeMonsterBox = box(-32, -32, -24, 32, 32, 64)
	crateBox        = box(0, 0, 0, 32, 32, 56)
	floorItemBox    = box(-16, -16, 0, 16, 16, 56)
	floatingItemBox = box(-16, -16, -24, 16, 16, 32)
)

// neverGibbed and alwaysGibbed are values of [MonsterDef.GibBelow].
const neverGibbed, alwaysGibbed = math.MinInt32, 1

// Several monsters share each of these cycles of steps.
var (
	evenSteps = []uint8{8}
	ogreSteps = []uint8{3, 2, 2, 2, 2, 5, 3, 2, 3, 1, 2, 3, 3, 3, 3, 4}
)
