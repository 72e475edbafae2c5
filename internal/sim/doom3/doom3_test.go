package doom3_test

import (
	"math"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"mappipe/internal/base/geom"
	"mappipe/internal/level"
	"mappipe/internal/script/doomscript/code"
	"mappipe/internal/sim"
	"mappipe/internal/sim/brushmodel"
	"mappipe/internal/sim/builtin"
	"mappipe/internal/sim/mapexport"
	"mappipe/internal/testutil/fixture"
	"mappipe/internal/testutil/playtest"
)

// scriptCase returns a test case whose script is to print a text, with "|" after each print.
func scriptCase(name, entities, commands, script, prints string) playtest.Case {
	return playtest.Case{
		Name:     name,
		Entities: fixture.Entities(strings.ReplaceAll(entities, ";", "\n")),
		Commands: commands + `;expect text="` + prints + `"`,
		Script: `
		string log;
		void say(string text) { log = log + text + "|"; sys.print(log); }
		void heard() { say("heard"); }
		void listen(float signal, entity e) { sys.onSignal(signal, e, "heard"); sys.pause(); }
		void tell(string text, float signal, entity e) { sys.waitForThread(thread listen(signal, e)); say(text); }` + script,
	}
}

func TestScriptsDriveEntities(t *testing.T) {
	//nolint:lll // a table
	playtest.RunCases(t, []playtest.Case{
		scriptCase("keys", "info_notnull name=a targetname=t n=2.75 v=1,2 friend=b x_1=1 x_2=2 target=b; info_notnull targetname=b origin=0,3,4", "wait 1", `
			void main() {
				$a.setKey("x_1", 5); $a.setKey("x_0", 0);
				say($a.getName() + (!$t) + $a.getIntKey("n") + $a.getFloatKey("x_1") + $a.getVectorKey("v"));
				say($a.getNextKey("x_", "") + $a.getNextKey("x_", "x_2") + $a.getNextKey("x_", "x_0"));
				say($a.distanceTo($a.getEntityKey("friend")) + " " + $a.distanceTo($c) + " " + $a.numTargets() + $a.getTarget(0).getName());
			}`, "a1251 2 0|x_1x_0|5 262144 1b|"),
		scriptCase("boxes", "func_wall name=a @100; func_wall name=b @164; func_wall name=c @300", "wait 1", `
			void main() { say($a.getMins() + "," + $a.getSize() + "," + $a.touches($b) + $a.touches($c) + $a.touches($d)); }`, "100 0 0,64 64 64,100|"),
		scriptCase("a name passes to the next that has it", "info_notnull name=a n=1; info_notnull name=a n=2", "wait 1", `
			void main() {
				sys.copySpawnArgs($a); sys.setSpawnArg("n", 3); sys.spawn("info_notnull");
				while ($a) { say($a.getKey("n")); $a.remove(); sys.waitFrame(); }
			}`, "1|2|3|"),
		scriptCase("calls", "trigger_relay targetname=a call=late delay=0.5; monster_dog call=dead origin=200,0,24; item_key1 call=taken origin=400,0,24",
			"fire a; damage #2 100; touch #3; wait 1", `void late() { say("late"); } void dead() { say("dead"); } void taken() { say("taken"); }`, "dead|taken|late|"),
		scriptCase("a door's signals", "func_door name=a targetname=t wait=0.5 @100", "wait 3", `
			void main() {
				thread tell("home", SIG_DOOR_CLOSED, $a); thread tell("out", SIG_DOOR_OPENING, $a); thread tell("away", SIG_DOOR_OPEN, $a); thread tell("back", SIG_DOOR_CLOSING, $a);
				$a.open(); $a.open(); sys.waitFor($a); say($a.isOpen());
			}`, "heard|out|heard|1|away|heard|back|heard|home|"),
		scriptCase("a secret door's signals", "func_door_secret name=a targetname=t wait=0.5 @100", "wait 9", `
			void main() {
				thread tell("home", SIG_DOOR_CLOSED, $a); thread tell("out", SIG_DOOR_OPENING, $a); thread tell("away", SIG_DOOR_OPEN, $a); thread tell("back", SIG_DOOR_CLOSING, $a);
				sys.trigger($a);
			}`, "heard|out|heard|away|heard|back|heard|home|"),
		scriptCase("what is taken is hidden", "item_key1 name=a origin=400,0,24", "wait 0.3; touch #1; wait 1", `void main() { say($a.isHidden()); sys.wait(1); say($a.isHidden()); }`, "0|1|"),
		scriptCase("a loop's step sees no local of its body", "info_notnull scriptobject=o", "wait 1", `
			object o { float n; void init() { for (n = 0; n < 2; n++) { float n = 7; } say(self.n); } };`, "2|"),
		scriptCase("chance stays below its bound", "", "wait 1", `
			void main() { float i, hits; for (i = 0; i < 99; i++) hits += sys.random(1e-45) == 1e-45; say(hits); }`, "0|"),
		scriptCase("touch and damage", "func_wall name=a @40; monster_ogre name=b origin=0,300,24", "move 0.5 forward=200; damage #2 1; wait 0.1", `
			void main() { thread tell("touched", SIG_TOUCH, $a); thread tell("hurt", SIG_DAMAGE, $b); }`, "heard|touched|heard|hurt|"),
		scriptCase("an even start and stop", "info_notnull name=a", "wait 9", `
			void main() {
				$a.time(2); $a.accelTime(1); $a.decelTime(1); $a.move(NORTH, 100);
				sys.wait(0.5); say($a.getOrigin()); sys.wait(1); say($a.getOrigin()); sys.waitFor($a);
				float start = sys.getTime();
				$a.speed(50); $a.moveToPos('0 0 0'); sys.waitFor($a); say(int(sys.getTime() - start + 0.01) + " " + $a.getOrigin());
			}`, "0 12.5 0|0 87.5 0|3 0 0 0|"),
		scriptCase("a move is replaced and stopped", "info_notnull name=a", "wait 9", `
			void wakes() { sys.waitFor($a); say($a.getOrigin() + " " + $a.isMoving()); }
			void main() { $a.move(EAST, 72); thread wakes(); sys.wait(0.5); $a.move(UP, 72); sys.wait(0.5); $a.stopMoving(); }`, "36 0 36 0|"),
		scriptCase("a mod's own class", "trigger_mine scriptobject=mine @100", "move 1 forward=200", `
			object mine { void init() { tell("boom", SIG_TOUCH, self); remove(); } void destroy() { say("gone"); } };`, "heard|boom|gone|"),
		{
			Name: "a wall carries", Entities: playtest.Cube("func_wall name=a", 100), Script: "void main() { sys.wait(0.5); $a.move(UP, 100); }",
			Commands: "place 132 32 90; wait 2; expect state player origin.z>187 origin.z<189",
		},
		{
			Name: "a wall crushes as a train does", Entities: fixture.Entity("func_wall name=a dmg=10", fixture.Box("wall", -32, -32, 60, 32, 32, 70)),
			Script:   `void hit() { sys.print("hit"); } void main() { $a.move(DOWN, 60); sys.onSignal(SIG_BLOCKED, $a, "hit"); sys.pause(); }`,
			Commands: "wait 0.9; expect text=hit; also state player health=80; also state #1 origin.z>-5",
		},
		{
			Name: "what is hidden is not solid", Entities: playtest.Cube("func_wall name=a", 40), Script: "void main() { $a.hide(); sys.wait(2); $a.show(); }",
			Commands: "move 1 forward=200; expect event=hide; also state player origin.x>150; wait 1.5; move 2 forward=-200; expect state player origin.x>119",
		},
		{
			Name: "switches", Entities: playtest.Cube("trigger_multiple name=a message=in", -16) + fixture.Entity("light targetname=b"),
			Script:   "void main() { $a.disable(); $b.Off(); $b.Off(); sys.wait(1); $b.On(); $a.enable(); }",
			Commands: "wait 0.1; expect event=light on=false; wait 0.8; expect none event=message or event=light; wait 0.3; expect event=light on=true; also text=in",
		},
		{
			Name: "what is spawned takes part", Entities: fixture.Entity("trigger_relay targetname=go target=new"),
			Script: `void main() { sys.setSpawnArg("targetname", "new"); sys.setSpawnArg("message", "hi"); sys.spawn("func_message");
				sys.setSpawnArg("origin", '200 0 100'); sys.spawn("monster_dog"); sys.trigger($go); }`,
			Commands: "wait 1; expect event=spawn id=3; also text=hi; also state (monster_dog) origin.z<25; damage #4 99; expect gone (monster_dog)",
		},
		{
			Name: "the player is moved", Script: "void main() { $player1.setOrigin('500 0 100'); $player1.setAngles('0 90 0'); }",
			Commands: "wait 1; expect state player origin.x=500 origin.z<25 yaw=90",
		},
		{Name: "an unknown class", Script: `void main() { sys.assert(!sys.spawn("func_dor")); }`, Commands: "wait 1", WantDiagnostic: `no class "func_dor" to spawn; did you mean "func_door"?`},
		{Name: "a direction of Doom 3's", Script: `void main() { sys.spawn("func_wall").move(-3, 8); }`, Commands: "wait 1", WantDiagnostic: "is taken for a yaw"},
		{Name: "a fault of what is spawned", Script: "\nvoid main() { sys.spawn(\"func_train\"); }", Commands: "wait 1", WantDiagnostic: "test.script:2"},
		{Name: "an unknown function", Entities: fixture.Entity("trigger_relay call=mian"), Script: "void main() {}", WantDiagnostic: `did you mean "main"?`},
		{Name: "an unknown type", Entities: fixture.Entity("info_notnull scriptobject=x"), Script: "void main() {}", WantDiagnostic: `error test.map`},
		{Name: "no script", Entities: fixture.Entity("trigger_relay call=main"), WantDiagnostic: "needs a script"},
		{
			Name: "a loop of calls", Entities: fixture.Entity("trigger_relay targetname=a call=main"), Script: "void main() { sys.trigger($a); }",
			Commands: "wait 1", WantDiagnostic: "events in one tick",
		},
	})
}

func TestSoundsAndMessagesHaveOneJob(t *testing.T) {
	parts := fixture.Entities("func_sound targetname=a noise=x.wav\nfunc_sound targetname=a sounds=1\n" +
		"func_message targetname=a message=Hi target=b\nlight targetname=b")
	//nolint:lll // a table
	playtest.RunCases(t, []playtest.Case{
		{Name: "by the player", Entities: parts, Commands: "fire a; expect sound=x.wav; also sound=misc/secret.wav; also id=3 text=Hi; also none event=light; fire a; expect text=Hi"},
		{
			Name: "by a monster", Entities: parts + fixture.Entity("monster_army target=a origin=200,200,24") + fixture.Entity("misc_explobox origin=200,230,0"),
			Commands: "damage #6 50; expect sound=x.wav; also none event=message",
		},
	})
}

// startFile starts a level in testdata, with its script if it is among the scripted levels.
func startFile(t *testing.T, path string) *sim.World {
	path, game := filepath.Join(fixture.Root(t), "testdata", path), builtin.New(nil)
	if strings.Contains(path, "scripted") {
		game = builtin.New(fixture.Script(t, fixture.Read(t, strings.TrimSuffix(path, ".map")+".script")))
	}
	m := fixture.Map(t, fixture.Read(t, path))
	w, err := sim.Start(m, brushmodel.New(m), game, sim.Settings{Gravity: sim.DefaultGravity})
	if err != nil {
		t.Fatal(err)
	}
	return w
}

func pusherOrigins(w *sim.World) (origins []geom.Vec) {
	for e := range w.After(sim.Player) {
		if e.MoveType == sim.MovePush {
			origins = append(origins, e.Origin)
		}
	}
	return origins
}

func TestTheScriptedCrusherMovesAsTheWiredOne(t *testing.T) {
	wired := startFile(t, "machines/crusher.map")
	byScript := startFile(t, "scripted/crusher.map")
	for _, w := range []*sim.World{wired, byScript} {
		w.Client.Cmd.Forward = 400
	}
	for range 30 * sim.TicksPerSecond {
		playtest.Wait(t, wired, 1)
		playtest.Wait(t, byScript, 1)
		// The tolerance of 0.5 is one tick of the ceiling's travel.
		a := pusherOrigins(wired)
		b := pusherOrigins(byScript)
		if len(a) != 5 || !slices.EqualFunc(a, b, func(p, q geom.Vec) bool { return p.Sub(q).Len() < 0.5 }) {
			t.Fatalf("at tick %d they are at %v and %v", wired.Ticks(), a, b)
		}
	}
	if end := pusherOrigins(byScript); math.Abs(end[2][0]) != 100 || end[2] != pusherOrigins(wired)[2] {
		t.Errorf("it ends at %v", end)
	}
}

func TestACloneRunsOnByItself(t *testing.T) {
	for _, path := range []string{"scripted/crusher.map", "keypad/keypad.vmf"} {
		w := startFile(t, path)
		if err := w.Input(w.FindTargets("func_button"), "Use", ""); err != nil {
			t.Fatal(err)
		}
		for round := range 12 {
			playtest.Wait(t, w, 1)
			first := w.Clone()
			second := w.Clone()
			want := playtest.Wait(t, first, 40*sim.TicksPerSecond)
			diff := cmp.Diff(want, playtest.Wait(t, second, 40*sim.TicksPerSecond))
			if diff != "" || round == 0 && len(want) == 0 {
				t.Fatal(path, diff)
			}
			playtest.Wait(t, w, 30)
		}
	}
}

func TestTheExportShowsWhatAScriptHasDone(t *testing.T) {
	m := fixture.Map(t, fixture.Entity("worldspawn"),
		fixture.Entities("info_notnull name=a origin=0,0,0\nfunc_wall name=b @0"))
	w, _ := playtest.RunMap(t, m, builtin.New(fixture.Script(t, `void main() {
		$a.setKey("note", "x"); $a.setOrigin('1 2 3'); $a.setAngles('0 90 0'); $b.hide();
		sys.setSpawnArg("origin", '4 5 6'); sys.spawn("item_shells"); }`)), sim.Settings{}, "wait 1")
	var got []string
	for _, e := range mapexport.Map(w).Entities {
		for _, pair := range level.Props(e.Pairs) {
			got = append(got, pair.Key+"="+pair.Value)
		}
	}
	want := "classname=worldspawn classname=info_notnull name=a origin=1 2 3 note=x angle=90 classname=item_shells " +
		"origin=4 5 6"
	if strings.Join(got, " ") != want {
		t.Errorf("got %v", got)
	}
	if len(m.Entities[1].Pairs) != 3 {
		t.Error("the map has been changed")
	}
}

func TestTheScriptHasNoEventThatTheHostLacks(t *testing.T) {
	zeros := map[code.Kind]string{code.Float: "0", code.Vector: "'0 0 0'", code.String: `""`, code.Entity: "$world"}
	for _, e := range code.HostEvents() {
		receiver, arguments := "$world.", []string{}
		if e.OnSys {
			receiver = "sys."
		}
		for _, parameter := range e.Parameters {
			arguments = append(arguments, zeros[parameter.Kind])
		}
		program := fixture.Script(t, "void main() { "+receiver+e.Name+"("+strings.Join(arguments, ",")+"); }")
		m := fixture.Map(t, fixture.Entity("worldspawn"))
		w, err := sim.Start(m, brushmodel.New(m), builtin.New(program), sim.Settings{})
		if err != nil {
			t.Fatal(err)
		}
		// An event that neither the machine nor the host has would panic. Some refuse their zeros.
		_ = w.Tick()
		if w.Script().ScriptSteps() == 0 {
			t.Errorf("%s has not run", e.Name)
		}
	}
}
