package source_test

import (
	"strings"
	"testing"

	"mappipe/internal/level"
	"mappipe/internal/sim"
	"mappipe/internal/sim/builtin"
	"mappipe/internal/testutil/fixture"
	"mappipe/internal/testutil/playtest"
)

// withConnections returns entities as [fixture.Entities] takes them, between " ; ". A connection
// is written "Output>target:input:parameter:delay:times", and may end early.
func withConnections(lines string) (text string) {
	for line := range strings.SplitSeq(lines, " ; ") {
		var keys []string
		connections := ""
		for word := range strings.FieldsSeq(line) {
			output, rest, isConnection := strings.Cut(word, ">")
			if !isConnection {
				keys = append(keys, word)
				continue
			}
			fields := strings.Split(rest, ":")
			fields = append(fields, []string{"", "", "", "0", "-1"}[len(fields):]...)
			value := strings.NewReplacer("~", " ", "^", ":").Replace(strings.Join(fields, ","))
			connections += `"` + output + `" "` + value + "\"\n"
		}
		text += strings.Replace(fixture.Entities(strings.Join(keys, " ")), "{\n", "{\n"+connections, 1)
	}
	return text
}

// sourceCase returns a test case by Source's rules. A counter named "n" comes after its entities.
func sourceCase(name, entities, commands string) playtest.Case {
	return playtest.Case{
		Name:     name,
		Game:     level.Source,
		Entities: withConnections(entities + " ; math_counter targetname=n"),
		Commands: strings.ReplaceAll(commands, "N=", "state (targetname=n) value="),
	}
}

func TestConnections(t *testing.T) {
	const relay = "logic_relay targetname=r spawnflags=2 "
	//nolint:lll // a table
	playtest.RunCases(t, []playtest.Case{
		sourceCase("the last listed goes first", relay+"OnTrigger>n:Multiply:10 OnTrigger>n:Add:1", "input r Trigger; expect N=10"),
		sourceCase("breadth first", relay+"OnTrigger>n:Multiply:10 OnTrigger>s:Trigger ; logic_relay targetname=s OnTrigger>n:Add:1", "input r Trigger; expect N=1"),
		sourceCase("case beyond ASCII", relay+"OnTrigger>οδος:Trigger ; logic_relay targetname=ΟΔΟΣ OnTrigger>n:Add:1", "input r Trigger; expect N=1"),
		sourceCase("many wildcards that match nothing", relay+strings.Repeat("OnTrigger>zz*:Kill ", 1000)+strings.Repeat("; info_target ", 3000), "input r Trigger; expect N=0"),
		sourceCase("a delay", relay+"OnTrigger>n:Add:1:1", "input r Trigger; wait 0.99; expect N=0; wait 0.01; expect N=1"),
		sourceCase("delays within a tick keep their order", relay+"OnTrigger>n:Add:1:0.002 OnTrigger>n:Multiply:10:0.003", "input r Trigger; wait 0.1; expect N=10"),
		sourceCase("times", relay+"OnTrigger>n:Add:1:0:2 OnTrigger>n:Add:10:0:0", "input r Trigger; input r Trigger; input r Trigger; expect N=32"),
		sourceCase("case", "logic_relay targetname=Big ONTRIGGER>N:aDD:1", "input bIG trigger; expect N=1"),
		sourceCase("wildcards and classes", relay+"OnTrigger>M_*x:Add:1 OnTrigger>math_counter:Add:10 ; math_counter targetname=m_1",
			"input r Trigger; expect N=10; also state (targetname=m_1) value=11"),
		sourceCase("a name hides a class", relay+"OnTrigger>math_counter:Add:1 ; info_target targetname=math_counter", "input r Trigger; expect N=0"),
		sourceCase("the activator is passed on", relay+"OnTrigger>!self:FireUser1 OnUser1>!activator:AddOutput:targetname~hero OnUser1>hero:Kill::1",
			"input r Trigger; wait 1.1; expect gone player"),
		sourceCase("an event outlives its sender", relay+"OnTrigger>n:Add:1:1 OnTrigger>!self:Kill", "input r Trigger; expect gone #1; wait 1; expect N=1"),
		sourceCase("the killed take inputs to the end of the tick", relay+"OnTrigger>s:Trigger OnTrigger>s:Kill ; logic_relay targetname=s OnTrigger>n:Add:1",
			"input r Trigger; expect N=1; also gone #2"),
		sourceCase("a hierarchy", "info_target targetname=a ; info_target targetname=b parentname=A ; info_target parentname=b ; info_target",
			"input a KillHierarchy; expect gone #3; also state #4 origin.x=0"),
		sourceCase("an added connection goes first", relay+"OnTrigger>n:Multiply:10", "input r AddOutput OnTrigger n:Add:1:0:1; input r Trigger; input r Trigger; expect N=100"),
		sourceCase("a key is set", "math_counter targetname=m", "input m AddOutput max 3; input m Add 9; expect state #1 value=3"),
		sourceCase("the command output", "prop_button OnPressed>n:Add", "output #1 OnPressed 4; expect N=4").WithDiagnostic("the outputs of prop_button fire only by"),
		sourceCase("no number", "info_target", "input n Add; expect N=0").WithDiagnostic("needs a number"),
		sourceCase("no such input", "info_target", "input n Subtrakt 1").WithDiagnostic(`has no input "Subtrakt"; did you mean "Subtract"?`),
		sourceCase("a loop", relay+"OnTrigger>r:Trigger", "input r Trigger").WithDiagnostic("would hang the game: #1 logic_relay (r); a delay"),
		sourceCase("a loop of doors that go nowhere", "func_door targetname=d lip=64 wait=-1 OnFullyOpen>d:Close OnFullyClosed>d:Open OnOpen>n:Add:1 @100", "input d Open").WithDiagnostic("game: #1 func_door (d);"),
		sourceCase("a loop that ends", "math_counter targetname=c max=9000 OutValue>c:Add:1 OnHitMax>c:Disable", "input c Add 1; expect state #1 value=9000"),
		sourceCase("a chain has one time", "func_door targetname=d wait=-1 OnFullyOpen>n:Add:1 @100", "input d Open; wait 1; expect output=OnFullyOpen t=0.639; also input=Add t=0.639"),
		sourceCase("a use that is not the input", relay+"OnTrigger>n:Add:1", "input r Use; expect N=0; fire R; expect N=1"),
		sourceCase("an input that is not simulated", "info_target", "input n SetParent a").WithDiagnostic("is not simulated"),
		sourceCase("a loop that multiplies", relay+"OnTrigger>r:Trigger::0.1 OnTrigger>r:Trigger::0.1", "input r Trigger; wait 9").WithDiagnostic("error"),
		{
			Name: "Quake's own classes have inputs and outputs too",
			Entities: withConnections("func_button target=r OnIn>door:Open @100 ; logic_relay targetname=r OnTrigger>lamp:TurnOff ; light targetname=lamp ; " +
				"func_door targetname=door wait=-1 OnFullyOpen>door:Close::1 OnFullyClosed>lamp:TurnOn @300"),
			Commands: "touch #1; wait 2; expect event=light on=false; also func_door event=move; wait 3; expect event=light on=true",
		},
	})
}

func TestSourceLogic(t *testing.T) {
	const counter = "math_counter targetname=c min=3 max=1 startvalue=2.9 OnHitMax>n:Add:1 OnHitMin>n:Add:100"
	const timer = "logic_timer targetname=t RefireTime=1 OnTimer>n:Add:1"
	//nolint:lll // a table
	playtest.RunCases(t, []playtest.Case{
		sourceCase("a relay waits", "logic_relay targetname=r OnTrigger>n:Add:1 OnTrigger>r:Trigger::1", "input r Trigger; wait 0.5; input r Trigger; wait 3; expect N=1; input r Trigger; expect N=2"),
		sourceCase("a relay is called off", "logic_relay targetname=r OnTrigger>n:Add:1:1", "input r Trigger; input r CancelPending; input r Trigger; input r Disable; wait 2; input r Trigger; wait 2; expect N=1"),
		sourceCase("a relay at the start", "logic_relay spawnflags=1 OnSpawn>n:Add:1 ; logic_relay spawnflags=1", "wait 0.02; expect N=1; also gone #1; also state #2 enabled=true"),
		sourceCase("auto", "logic_auto spawnflags=1 OnMapSpawn>n:Multiply:10 OnNewGame>n:Add:1 OnLoadGame>n:Add:5 ; logic_auto globalstate=x OnMapSpawn>n:Add:1",
			"wait 0.19; expect N=0; wait 0.02; expect N=10; also gone #1"),
		sourceCase("cases are text", "logic_case targetname=k Case01=07 Case02=7 Case03=YES OnCase01>n:Add:1 OnCase02>n:Add:10 OnCase03>n:Add:100 OnDefault>n:Add ; math_counter targetname=c OutValue>k:InValue",
			"input c SetValue 07; input k InValue yes; input k InValue 0.5; expect N=110.5"),
		sourceCase("a shuffle", "logic_case targetname=k OnCase01>n:Add:1 OnCase05>n:Add:10 OnCase16>n:Add:100", strings.Repeat("input k PickRandomShuffle;", 9)+"expect N=333; input k PickRandom; expect event=input targetname=n"),
		sourceCase("compare", "logic_compare targetname=k InitialValue=1 CompareValue=2 OnLessThan>n:Add OnNotEqualTo>n:Multiply:10 OnEqualTo>n:Subtract OnGreaterThan>n:Add:100",
			"input k Compare; expect N=1; input k SetValueCompare 2; expect N=-1; input k SetCompareValue 0; input k Compare; expect N=90"),
		sourceCase("branch", "logic_branch targetname=k InitialValue=1 OnTrue>n:Add:1 OnFalse>n:Add:10", "input k Test; input k ToggleTest; input k SetValueTest true; input k SetValue 2; input k Test; expect N=22"),
		sourceCase("a limit fires once", counter, "expect state #1 value=2; input c Add 5; input c Add 1; expect N=1; input c SetValueNoFire 2; input c Add 1; expect N=1; input c Divide 1.5; input c Multiply 9; input c Subtract 9; expect N=102"),
		sourceCase("a limit is moved", counter, "input c SetHitMin 5; expect state #1 value=5; also N=100; input c Disable; input c SetValue 0; input c Divide 0; input c GetValue; expect output=OnGetValue value=5"),
		sourceCase("a timer does not drift", "logic_timer RefireTime=0.1 OnTimer>n:Add:1", "wait 10.01; expect N=100"),
		sourceCase("a timer starts afresh", timer, "wait 0.9; input t Enable; wait 0.9; input t RefireTime 1; wait 0.1; expect N=1; input t Toggle; input t FireTimer; wait 5; expect N=1"),
		sourceCase("a timer is shifted", timer, "input t AddToTimer 1; wait 1.9; expect N=0; input t SubtractFromTimer 9; expect N=1; input t FireTimer; expect N=2"),
		sourceCase("a timer alternates", "logic_timer spawnflags=1 UseRandomTime=1 LowerRandomBound=1 UpperRandomBound=1.4 OnTimerLow>n:Add:1 OnTimerHigh>n:Add:10", "wait 1.5; expect N=1; wait 1.4; expect N=11"),
	})
}

func TestSourceBrushes(t *testing.T) {
	const button = "func_button targetname=b movedir=0,90,0 lip=24 OnPressed>n:Add:1 "
	const door = "func_door targetname=d movedir=-90,0,0 speed=64 "
	slope := strings.Replace(playtest.Cube("trigger_multiple spawnflags=1", 100), "\n}",
		"\n( 100 0 0 ) ( 164 64 64 ) ( 164 0 64 ) wall 0 0 0 1 1\n}", 1)
	//nolint:lll // a table
	playtest.RunCases(t, []playtest.Case{
		sourceCase("a button", button+"spawnflags=1024 sounds=3 @100",
			"fire b; expect N=1; also sound=Buttons.snd3; fire b; wait 1.1; fire b; expect output=OnIn; also N=1; also state #1 origin.y=40; wait 2; expect output=OnOut"),
		sourceCase("a button that is not for touching", button+"spawnflags=1024 @100", "touch #1; expect N=0").WithDiagnostic("lacks the flag 256"),
		sourceCase("a button toggles", button+"spawnflags=289 @100", "touch #1; wait 5; expect none output=OnOut; touch #1; expect output=OnOut; input b PressOut; expect N=2"),
		sourceCase("a locked button", button+"spawnflags=3072 @100", "fire b; input b Press; expect output=OnUseLocked; fire b; expect none output=OnUseLocked; input b Unlock; input b PressIn; expect N=1"),
		sourceCase("a button is shot", button+"spawnflags=512 @100", "damage #1 5; expect output=OnDamaged; also N=1"),
		sourceCase("a door", door+"wait=1 noise1=go noise2=halt closesound=shut @100",
			"fire d; expect none event=move; input d Open; expect output=OnOpen; also sound=go; wait 1.1; expect output=OnFullyOpen; also state #1 origin.z=64; wait 2; expect output=OnFullyClosed; also sound=shut"),
		sourceCase("a locked door still closes", door+"spawnpos=1 spawnflags=2304 @100",
			"wait 1; expect state #1 origin.z=64 locked=true; input d Close; wait 0.5; expect output=OnClose; input d Close; expect output=OnClose; wait 0.6; input d Open; input d Toggle; fire d; expect output=OnLockedUse; also none output=OnOpen"),
		sourceCase("a door that starts open swaps two outputs", door+"spawnflags=1 @100", "input d Close; wait 1.1; expect output=OnFullyOpen"),
		sourceCase("a door opens to the touch", door+"spawnflags=1024 wait=-1 @40", "move 2 forward=200; expect state player origin.x>120"),
		sourceCase("a blocked door turns round", door+"spawnpos=1 dmg=7 wait=9 @-16 ; "+door+"spawnpos=1 wait=9 @300",
			"input d Close; wait 1; expect output=OnBlockedClosing; also output=OnUnblocked*; also state player health=93; also state (func_door) origin.z=64"),
		sourceCase("a trigger", "trigger_multiple spawnflags=1 wait=1 OnTrigger>n:Add:1 @100 ; trigger_multiple @100",
			"place 130 30 25; wait 2.5; input #1 TouchTest; expect N=3; also output=OnTouching; also none id=2 or output=OnEndTouch; input #1 Disable; wait 0.1; expect output=OnEndTouchAll"),
		sourceCase("a trigger once", "trigger_once spawnflags=64 OnTrigger>n:Add:1 @100", "touch #1; touch #1; wait 0.2; expect N=1; also gone #1"),
		sourceCase("a filter", "trigger_once spawnflags=1 filtername=f OnTrigger>n:Add:1 @100 ; filter_activator_name targetname=f filtername=hero",
			"touch #1; expect N=0; input !player AddOutput targetname hero; touch #1; expect N=1"),
		sourceCase("other triggers", "trigger_hurt spawnflags=1 damage=20 @100 ; trigger_teleport spawnflags=1 target=to @300 ; info_target targetname=to origin=0,500,0 ; trigger_changelevel map=x @500",
			"touch #1; touch #2; wait 1; touch #4; expect event=exit; also state player health=90 origin.y=500"),
		sourceCase("a brush", "func_brush targetname=w StartDisabled=1 @40", "move 1 forward=200; expect state player origin.x>150; input w Enable; move 1 forward=-200; expect state player origin.x>119"),
		{Name: "a trigger has its brushes' shape", Game: level.Source, Entities: slope, Settings: sim.Settings{Gravity: 1e-9},
			Commands: "place 90 30 80; wait 0.1; expect none event=output; place 150 30 30; wait 0.1; expect output=OnStartTouch"},
	})
}

func TestSourceEffects(t *testing.T) {
	//nolint:lll // a table
	playtest.RunCases(t, []playtest.Case{
		sourceCase("a looped sound", `ambient_generic targetname=s message=a\b.wav ; ambient_generic`, "expect event=sound sound=*b.wav; also gone #2; input s PlaySound; expect none event=sound; input s ToggleSound; expect event=silence"),
		sourceCase("a sound that is not looped", "ambient_generic targetname=s message=a spawnflags=48", "input s PlaySound; expect event=sound; input s StopSound; input s PlaySound; expect event=sound; also none event=silence"),
		sourceCase("text", "game_text targetname=t message=Hello", "input t Display; expect event=message text=Hello"),
		sourceCase("a light", "light targetname=l spawnflags=1", "input l TurnOff; expect none event=light; input l Toggle; expect on=true; input l SetPattern aa; expect on=false"),
	})
}

func TestRealVMFsRun(t *testing.T) {
	for _, path := range fixture.Corpus(t, "dialects/*.vmf") {
		w, log := playtest.RunMap(t, fixture.Map(t, fixture.Read(t, path)), builtin.New(nil), sim.Settings{},
			"input * Trigger; wait 30")
		if all := strings.Join(log, "\n"); w.Ticks() != 30*sim.TicksPerSecond || !strings.Contains(all, "input") {
			t.Errorf("%s:\n%s", path, all)
		}
	}
}
