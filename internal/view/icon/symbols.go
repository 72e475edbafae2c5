package icon

import "mappipe/internal/level/classes"

// symbol is the name, colour and shapes of a family. The shapes are in a square of side 100, with y down, and are
// separated by semicolons. Each is the corners of a polygon, or three numbers for a circle's centre and radius.
type symbol struct {
	name   string
	colour uint32
	body   string
	detail string // drawn on top of the body
}

const (
	person = "50 12 11; " +
		"34 26 66 26 75 34 78 62 69 63 65 42 63 60 66 99 54 99 50 68 46 99 34 99 37 60 35 42 31 63 22 62 25 34"
	key   = "27 50 21; 44 43 95 43 95 72 84 72 84 57 77 57 77 68 66 68 66 57 44 57"
	flame = "52 2 60 24 73 40 80 60 77 78 66 92 50 98 34 92 23 78 20 60 26 42 33 33 37 48 43 36 43 18"
	// monsterBody is a monster from head to foot, for the sprite. The marker shows only the head.
	monsterBody = "50 14 56 15 62 11 65 1 69 12 64 22 63 29 74 32 82 44 84 62 82 72 79 64 76 71 74 62 72 50 " +
		"66 46 63 62 69 78 67 94 73 99 57 99 57 82 50 72 43 82 43 99 27 99 33 94 31 78 37 62 34 46 " +
		"28 50 26 62 24 71 21 64 18 72 16 62 18 44 26 32 37 29 36 22 31 12 35 1 38 11 44 15"
	monsterDetail = "41 20 48 23 47 26 42 25; 59 20 58 25 53 26 52 23; " +
		"44 30 47 31 53 31 56 30 54 35 52 32 50 35 48 32 46 35"
)

//nolint:lll // a table
var symbols = [classes.FamilyCount]symbol{
	classes.Players:     {"Player", 0x1f7ae0, person, "43 9 57 9 57 14 43 14"},
	classes.Starts:      {"Start", 0x18984b, person, ""},
	classes.Exits:       {"Exit", 0x0b7d78, "18 4 30 4 30 10 90 10 74 33 90 56 30 56 30 98 18 98", ""},
	classes.Teleporters: {"Teleporter", 0x8a3fd6, "50 2 62 38 98 50 62 62 50 98 38 62 2 50 38 38", "50 50 9"},
	classes.Secrets: {"Secret", 0xc2339a,
		"22 32 27 14 42 4 60 4 75 14 79 31 72 45 59 55 58 68 42 68 42 50 58 38 62 29 57 21 45 21 39 34; 50 86 11", ""},
	classes.Buttons:    {"Button", 0xd9640a, "14 14 86 14 86 86 14 86", "50 50 22"},
	classes.SilverKeys: {"Silver key", 0x7d93ad, key, "25 50 8"},
	classes.GoldKeys:   {"Gold key", 0xdba006, key, "25 50 8"},
	classes.Runes:      {"Rune", 0x6b46c1, "50 1 86 50 50 99 14 50", "46 24 54 24 54 42 66 50 54 58 54 76 46 76 46 58 34 50 46 42"},
	classes.Monsters: {"Monster", 0xcf2a27, "8 4 26 26 40 20 60 20 74 26 92 4 92 32 82 46 82 66 66 94 34 94 18 66 18 46 8 32",
		"27 46 45 54 43 62 30 59; 73 46 70 59 57 62 55 54; 36 73 64 73 58 84 50 77 42 84"},
	classes.Weapons: {"Weapon", 0x4a6fa5, "3 32 86 32 88 25 93 25 97 32 97 46 68 46 66 56 44 56 36 82 16 82 24 52 3 50", "48 38 88 38 88 41 48 41"},
	classes.Ammunition: {"Ammunition", 0xb5762a, "8 92 8 36 19 8 30 36 30 92; 39 92 39 36 50 8 61 36 61 92; 70 92 70 36 81 8 92 36 92 92",
		"8 76 30 76 30 82 8 82; 39 76 61 76 61 82 39 82; 70 76 92 76 92 82 70 82"},
	classes.Health:     {"Health", 0x2fa866, "35 6 65 6 65 35 94 35 94 65 65 65 65 94 35 94 35 65 6 65 6 35 35 35", ""},
	classes.Armour:     {"Armour", 0x1c96b4, "50 3 68 12 88 15 87 50 75 77 50 98 25 77 13 50 12 15 32 12", "50 18 64 24 76 27 75 48 66 68 50 82"},
	classes.PowerUps:   {"Power-up", 0x5560e8, "50 2 62 35 98 36 69 58 80 93 50 72 20 93 31 58 2 36 38 35", ""},
	classes.Explosives: {"Explosive", 0xc7481c, "24 2 76 2 82 30 82 70 76 98 24 98 18 70 18 30", "56 18 35 55 48 55 43 82 66 44 52 44"},
	classes.Traps:      {"Trap", 0x8c2d45, "3 90 18 22 34 72 50 4 66 72 82 22 97 90", ""},
	classes.Flames:     {"Flame", 0xf2801a, flame, "51 48 62 66 63 80 50 91 38 80 40 66"},
	classes.Globes:     {"Lamp", 0xf0b92b, "50 50 44", "50 50 28"},
	classes.Props:      {"Prop", 0x8a7a64, "50 3 92 25 92 75 50 97 8 75 8 25", "50 14 80 29 50 44 20 29"},
	classes.Lights:     {"Light", 0xd6a410, "50 36 32; 36 62 64 62 62 88 55 97 45 97 38 88", "37 74 63 74 63 80 37 80"},
	classes.Sounds:     {"Sound", 0x5f8a8b, "6 36 28 36 56 8 56 92 28 64 6 64; 70 26 80 18 92 38 92 62 80 82 70 74 79 58 79 42", ""},
	classes.Triggers:   {"Trigger", 0xb9770e, "10 10 42 10 42 24 24 24 24 42 10 42; 58 10 90 10 90 42 76 42 76 24 58 24; 90 58 90 90 58 90 58 76 76 76 76 58; 42 90 10 90 10 58 24 58 24 76 42 76; 50 50 13", ""},
	classes.Logic:      {"Relay or counter", 0xa85d1c, "62 2 16 58 45 58 37 98 84 40 55 40", ""},
	classes.Markers:    {"Place", 0x6f7782, "50 36 32; 24 54 76 54 50 99", "50 36 12"},
}
