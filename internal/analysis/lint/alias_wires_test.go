package lint_test

import (
	"strings"
	"testing"

	"mappipe/internal/analysis/lint"
	"mappipe/internal/analysis/wiring"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
	"mappipe/internal/level/fgd"
	"mappipe/internal/sim/builtin"
	"mappipe/internal/testutil/fixture"
)

// In the wanted findings, a script function has the id -1.
func TestScripts(t *testing.T) {
	const door, button = "func_door targetname=d @0", "; func_button call=f @200"
	//nolint:lll // a table
	for name, c := range map[string]struct{ lines, script, want string }{
		"main fires":                        {door, "void main() { sys.trigger($d); }", ""},
		"by its name key":                   {door + "; func_plat name=p targetname=q @200", "void main() { $d.open(); $p.activate($world); }", ""},
		"a button calls":                    {door + button, "void g() { $d.open(); } void f() { thread g(); }", ""},
		"nothing calls":                     {door, "void f() { $d.open(); }", "never-fired:0"},
		"an event that it has no use for":   {"func_message targetname=d message=m", "void main() { $d.open(); }", "never-fired:0"},
		"it is only looked at":              {door, "void main() { sys.print($d.getOrigin()); }", "never-fired:0"},
		"by way of a parameter":             {door, "void f(entity e) { e.open(); } void main() { f($d); }", ""},
		"by a made-up name":                 {"func_door targetname=d1 @0", `void main() { float i = 1; sys.trigger(sys.getEntity("d" + i)); }`, ""},
		"by a global's string":              {door, `string n = "d"; void main() { sys.trigger(sys.getEntity(n)); }`, ""},
		"by a key":                          {door + "; info_notnull name=a opens=d", `void main() { sys.trigger($a.getEntityKey("opens")); }`, ""},
		"by another's targets":              {door + "; info_notnull name=a target=d", "void main() { $a.activateTargets($world); }", ""},
		"by a handler":                      {door, `void h() { $d.open(); } void main() { sys.onSignal(0, $player1, "h"); }`, ""},
		"by an override":                    {door + "; my_class scriptobject=b speed=1 mine=2", "object a { void m() {} void init() { m(); } }; object b : a { void m() { $d.open(); } };", ""},
		"by what it spawns":                 {door, `void main() { sys.setSpawnArg("target", "d"); sys.spawn("item_shells"); }`, ""},
		"a loop counts for ever":            {"trigger_counter targetname=c count=9 message=m", "void main() { while (1) sys.trigger($c); }", ""},
		"a listener needs no answer":        {"func_button target=a @0; info_notnull targetname=a", `void main() { sys.onSignal(2, $a, "main"); }`, ""},
		"a name with no partner":            {"", "void main() { $d.open(); }", "dangling-target:-1!"},
		"in a function that never runs":     {"", "void f() { $d.open(); }", "dangling-target:-1"},
		"that is only asked for":            {"", "void main() { if ($d) $d.remove(); }", "dangling-target:-1"},
		"that ends the thread on one skill": {"func_wall targetname=d spawnflags=256 @0", "void main() { $d.hide(); sys.trigger($d); }", "dangling-target:-1/e"},
		"that the script gives":             {"func_button target=m @0", `void main() { sys.setSpawnArg("targetname", "m"); sys.spawn("func_wall"); $m.hide(); }`, ""},
		"a call with no partner":            {button[2:], "void g() {}", "dangling-target:0!"},
		"a call with parameters":            {button[2:], "void f(float x) {}", "dangling-target:0!"},
		"a call that is never sent":         {"func_wall call=f @0", "void f() {}", "bad-link:0"},
		"a type with no partner":            {"info_notnull scriptobject=x", "object y {};", "dangling-target:0!"},
		"a handler with no partner":         {"", `void main() { sys.onSignal(0, $world, "h"); }`, "dangling-target:-1!"},
		"no script":                         {button[2:], "", "dangling-target:0"},
	} {
		t.Run(name, func(t *testing.T) {
			m := inRoom(t, strings.ReplaceAll(c.lines, ";", "\n"))
			g := wiring.New(m, classes.NewCatalog(nil, nil))
			if c.script != "" {
				g = wiring.NewWithScript(m, classes.NewCatalog(nil, nil), fixture.Script(t, c.script))
			}
			got := brief(lint.Check(g, lint.Options{Game: builtin.New(nil), Modes: classes.AllModes}))
			if got != c.want {
				t.Errorf("got  %s\nwant %s", got, c.want)
			}
		})
	}
}

func TestConnections(t *testing.T) {
	fgd, err := fgd.Load([]string{"a.fgd"}, func(string) (string, error) {
		return `@BaseClass = Skinned [ input Skin(integer) : "" ]
			@PointClass base(Skinned) = prop_a [ output OnBreak(void) : "" ]
			@PointClass = logic_relay [ input Extra(void) : "" ]`, nil
	})
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct{ wire, others, want, withDefs string }{
		{"OnTrigger D,open", "func_door targetname=d", "", ""},
		{"OnTrigger e,Open", "func_door targetname=d", "dangling-target:0!", "dangling-target:0!"},
		{"OnTrigger d,Opne", "func_door targetname=d", "unknown-input:0!", "unknown-input:0!"},
		{"OnTriger d,", "func_door targetname=d", "unknown-output:0!", "unknown-output:0!"},
		{"OnUser1 d*,TurnOn", "func_door targetname=d1\nlight targetname=d2", "", ""},
		{"OnTrigger func_door,SetParent", "func_door", "", ""},
		{"OnTrigger !self,Extra", "", "unknown-input:0!", ""},
		{"OnTrigger !activator,Anything", "", "", ""},
		{"OnTrigger !activater,Kill", "", "dangling-target:0!", "dangling-target:0!"},
		{"OnTrigger p,Skin", "prop_a targetname=p", "", ""},
		{"OnTrigger p,Skim", "prop_a targetname=p", "", "unknown-input:0!"},
		{"OnTrigger !self,AddOutput,OnUser1 e:Open", "", "dangling-target:0!", "dangling-target:0!"},
		{"OnTrigger made,Kill", "npc_maker NPCTargetname=made", "", ""},
		{"OnTrigger @e,Open", "func_instance targetname=i", "", ""},
		{"OnTrigger i-e,Open", "func_instance targetname=i", "", ""},
		{"OnTrigger i,instance:e;Open", "func_instance targetname=i", "", ""},
		{"OnTrigger e,Open", "func_instance targetname=i", "dangling-target:0", "dangling-target:0"},
	} {
		m := fixture.Map(t, fixture.Entities("logic_relay\n"+c.others))
		output, value, _ := strings.Cut(c.wire, " ")
		m.Game = level.Source
		m.Entities[0].Connections = []level.Connection{level.ParseConnection(output, value)}
		options := lint.Options{
			Game:    builtin.New(nil),
			Modes:   classes.AllModes,
			Enabled: map[string]bool{"unknown-class": false, "missing-brushes": false},
		}
		for catalog, want := range map[*classes.Catalog]string{
			classes.NewCatalog(nil, nil): c.want,
			classes.NewCatalog(fgd, nil): c.withDefs,
		} {
			if got := brief(lint.Check(wiring.New(m, catalog), options)); got != want {
				t.Errorf("%s, with definitions %v: got %s, want %s", c.wire, catalog.HasDefinitions(), got, want)
			}
		}
	}
}
