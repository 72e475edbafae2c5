package solve_test

import (
	"strings"
	"testing"

	"mappipe/internal/analysis/finding"
	"mappipe/internal/analysis/solve"
	"mappipe/internal/analysis/wiring"
	"mappipe/internal/edit/moddefs"
	"mappipe/internal/level/classes"
	"mappipe/internal/sim/mod"
	"mappipe/internal/testutil/fixture"
)

// inMod returns a scene's level as the project's own mod has it. With isBlind the wiring knows none of the mod's links.
func (s scene) inMod(t *testing.T, isBlind bool) (*wiring.Graph, solve.Options) {
	t.Helper()
	m, program := fixture.Map(t, s.text()), fixture.Progs(t)
	o := s.options()
	o.Game = mod.New(program, mod.Options{})
	o.Settings.Peaceful = true
	definitions, err := moddefs.New(program)
	if err != nil {
		t.Fatal(err)
	}
	if isBlind {
		return wiring.New(m, classes.NewCatalog(nil, map[string]classes.LinkKind{"target": classes.NotLink})), o
	}
	return wiring.New(m, classes.NewCatalog(nil, nil).WithCode(definitions)), o
}

func modDoor(keys string) string {
	return slabEntity("func_door travel=0,0,500 "+keys, 1000, 1016, 0, 512)
}

func modButton(keys string, x float64) string {
	return fixture.Entity("func_button travel=0,4,0 duration=0.1 "+keys, block(x, 120, 16, x+32, 128, 48))
}

var shelf = all(ground(0, 1000, 0), ground(1000, 2048, 200))

// solvableInMod holds a level for each kind of thing that has to be learnt.
//
//nolint:lll // a table
var solvableInMod = []scene{
	{name: "a door and a button", brushes: floor, phrases: all("press the button #3", "leave by the exit #4"), entities: all(modDoor("targetname=t"), modButton("target=t", 300), exit(0))},
	{name: "a button out of reach", brushes: floor, phrases: all("shoot the button #3"),
		entities: all(modDoor("targetname=t"), fixture.Entity("func_button travel=0,4,0 health=50 target=t", block(300, 120, 300, 332, 128, 332)), exit(0))},
	{name: "a counter", brushes: floor, entities: all(modDoor("targetname=t"), pointEntity("trigger_counter count=3 targetname=c target=t", 0, 0, 0),
		modButton("target=c", 200), modButton("target=c", 500), modButton("target=c", 800), exit(0))},
	{name: "a key", brushes: floor, phrases: all("take the silver key #3", "unlock the door #2"), entities: all(modDoor("spawnflags=16"), pointEntity("item_key1", 400, 96, 32), exit(0))},
	{name: "a key that is a word", brushes: floor, entities: all(modDoor("lock=skull"), fixture.Entity("test_token lock=skull", block(400, 96, 0, 416, 112, 32)), exit(0))},
	{name: "a lock that answers a player with no key", brushes: floor, phrases: all("take the silver key #4", "trigger_lock #3"), entities: all(modDoor("targetname=t"),
		slabEntity("trigger_lock target=t refused=r", 900, 920, 0, 64), pointEntity("item_key1", 24, 96, 32), pointEntity("trigger_relay targetname=r", 0, 0, 0), exit(0))},
	{name: "a wall that is put away", brushes: floor, entities: all(slabEntity("test_screen targetname=t", 1000, 1016, 0, 512), modButton("target=t", 300), exit(0))},
	{name: "a bridge that is brought in", brushes: lake, entities: all(slabEntity("test_screen style=1 targetname=t", 512, 1500, -8, 0), modButton("target=t", 300), exit(0))},
	{name: "a crate", brushes: floor, phrases: all("shoot the test_crate #2"), entities: all(slabEntity("test_crate health=50", 1000, 1016, 0, 512), exit(0))},
	{name: "a ladder", brushes: shelf, phrases: all("climb the test_ladder #2"), entities: all(fixture.Entity("test_ladder", block(996, -24, 0, 1000, 24, 200)), exit(200))},
	{name: "a ladder that is flush with its wall", brushes: shelf, phrases: all("climb the test_ladder #2"), entities: all(fixture.Entity("test_ladder", block(1000, -24, 0, 1004, 24, 200)), exit(200))},
	{name: "a ladder that is climbed by looking up", brushes: shelf, entities: all(fixture.Entity("test_ladder style=1", block(984, -24, 0, 1000, 24, 200)), exit(200))},
	{name: "a ladder across a gap", brushes: all(ground(0, 880, 0), ground(1000, 2048, 200)), entities: all(fixture.Entity("test_ladder", block(984, -24, -100, 1000, 24, 200)), exit(200))},
	{name: "an updraught", brushes: shelf, phrases: all("be thrown by the test_updraught #2"), entities: all(fixture.Entity("test_updraught", block(900, -48, 0, 1000, 48, 220)), exit(200))},
	{name: "less gravity", brushes: shelf, entities: all(fixture.Entity("test_lightness strength=0.15", block(200, 96, 0, 232, 128, 64)), exit(200))},
	{name: "a hoist", brushes: shelf, phrases: all("ride the test_hoist #2"), entities: all(fixture.Entity("test_hoist travel=0,0,196 duration=2", block(904, -48, -8, 1000, 48, 4)), exit(200))},
	{name: "embers to jump", brushes: floor, phrases: all("100 health"), entities: all(slabEntity("test_embers strength=500", 800, 860, 0, 4), exit(0))},
	{name: "a causeway beside lava", brushes: causeway, phrases: all("100 health"), entities: all(exit(0))},
	{name: "a cutscene", brushes: floor, phrases: all("watch the cutscene"), entities: all(modDoor("targetname=t"), slabEntity("test_scene duration=20 target=t", 500, 510, 0, 512), exit(0))},
	{name: "a hound that opens the door", brushes: floor, phrases: all("100 health", "shoot the monster_hound #3"),
		entities: all(modDoor("targetname=t"), pointEntity("monster_hound angle=180 target=t", 500, 0, 24), exit(0))},
	{name: "a hound in the way", brushes: tunnel, phrases: all("100 health"), entities: all(pointEntity("monster_hound angle=180", 1000, 0, 24), exit(0))},
	{name: "a hound that is spawned later", brushes: floor, entities: all(modDoor("targetname=t"), pointEntity("test_kennel targetname=k target=t", 700, 0, 25), modButton("target=k delay=3", 300), exit(0))},
	{name: "a key that a spawned hound leaves", brushes: floor, entities: all(modDoor("spawnflags=16"), pointEntity("test_kennel targetname=k style=1", 700, 90, 25), modButton("target=k", 300), exit(0))},
	{name: "a teleporter that is sent elsewhere", brushes: all(floor[0], slab(1000, 1016, 0, 512)), entities: all(
		slabEntity("trigger_teleport targetname=gate target=back", 960, 1000, 0, 96), pointEntity("info_teleport_destination targetname=back", 200, 0, 25),
		pointEntity("info_teleport_destination targetname=on", 1300, 0, 25), pointEntity("test_signpost targetname=s target=gate message=on", 0, 0, 0), modButton("target=s", 500), exit(0))},
	{name: "an ending with no exit", brushes: floor, phrases: all("A way to the test_ending #2"), entities: all(pointEntity("test_ending targetname=end", 0, 0, 0), modButton("target=end delay=5", 1500))},
}

func TestEachKindOfThingInAModIsLearnt(t *testing.T) {
	for _, s := range solvableInMod {
		for _, isBlind := range []bool{false, true} {
			t.Run(s.name, func(t *testing.T) {
				t.Parallel()
				g, o := s.inMod(t, isBlind)
				a, err := solve.Solve(t.Context(), g, o)
				if err != nil {
					t.Fatal(err)
				}
				checkRoute(t, g.FullMap, o, a)
				if !strings.Contains(a.Route, "\nexpect event=intermission") {
					t.Errorf("the route does not end the level:\n%s", a.Route)
				}
				checkPhrases(t, comments(a.Route), s.phrases)
			})
		}
	}
}

//nolint:lll // a table
func TestAModsWallsAndLavaCount(t *testing.T) {
	for _, s := range []scene{
		{name: "a screen with no button", brushes: floor, phrases: all("the test_screen #2"), entities: all(slabEntity("test_screen targetname=t", 1000, 1016, 0, 512), exit(0))},
		{name: "a shelf with no ladder", brushes: shelf, phrases: all("no way leads nearer"), entities: all(exit(200))},
		{name: "a ladder that faces away", brushes: shelf, entities: all(fixture.Entity("test_ladder angle=180", block(100, -24, 0, 116, 24, 200)), exit(200))},
		{name: "a lake of lava", brushes: lake, phrases: all("more health than he has"), entities: all(exit(0))},
		{name: "a lock with no key", brushes: floor, phrases: all("the door #2"), entities: all(modDoor("lock=skull"), fixture.Entity("test_token lock=bone", block(400, 96, 0, 416, 112, 32)), exit(0))},
	} {
		t.Run(s.name, func(t *testing.T) {
			t.Parallel()
			g, o := s.inMod(t, false)
			a, err := solve.Solve(t.Context(), g, o)
			if err != nil || a.Finding == nil || a.Finding.Rule != finding.Unsolved.Name || a.Finding.GaveUp != "" {
				t.Fatalf("got %+v and the error %v, want a no that is not proved", a, err)
			}
			checkPhrases(t, a.Finding.Message, s.phrases)
		})
	}
}

func TestWhatCanBeReachedInAMod(t *testing.T) {
	s := scene{brushes: shelf, entities: all(
		pointEntity("item_key1", 400, 96, 32), pointEntity("weapon_rocketlauncher", 1500, 0, 232), modButton("", 300),
		slabEntity("trigger_secret", 600, 610, 0, 64), exit(200))}
	g, o := s.inMod(t, false)
	reaches, err := solve.Reach(t.Context(), g, o)
	var got []string
	for _, r := range reaches {
		if r.Reached {
			got = append(got, r.Classname)
		}
	}
	if want := "item_key1 func_button trigger_secret"; err != nil || len(reaches) != 5 || strings.Join(got, " ") != want {
		t.Errorf("got %v of %d and the error %v, want %s of 5", got, len(reaches), err, want)
	}
}
