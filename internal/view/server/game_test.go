package server

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	"pgregory.net/rapid"

	"mappipe/internal/analysis/lint"
	"mappipe/internal/analysis/wiring"
	"mappipe/internal/base/diag"
	"mappipe/internal/format/record"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
	"mappipe/internal/sim"
	"mappipe/internal/sim/builtin"
	"mappipe/internal/sim/play"
	"mappipe/internal/testutil/fixture"
	"mappipe/internal/testutil/stage"
	"mappipe/internal/view/page"
	"mappipe/internal/view/scene"
)

func revisionOf(t rapid.TB, m *level.Map) *Revision {
	s := stage.Scene(t, m, scene.Options{Culling: scene.CullOutside})
	wiring := page.NewWiring(wiring.New(m, classes.NewCatalog(nil, nil)), nil,
		lint.Options{Game: builtin.New(nil), Modes: classes.AllModes})
	packed := page.New(page.Source{Scene: s, Wiring: wiring, Mode: classes.Normal})
	return &Revision{Map: m, Game: builtin.New(nil), Scene: s, Level: packed}
}

func defaultOptions() Options {
	return Options{
		Settings: sim.Settings{Skill: 1, Gravity: sim.DefaultGravity},
		Arguments: func(_ *level.Map, s sim.Settings) []string {
			return []string{"--skill", fmt.Sprint(s.Skill), "maps/a b.map"}
		},
	}
}

func randomRequest(t *rapid.T, m *level.Map, turns int) *request {
	r := &request{
		Do:    rapid.SampledFrom(strings.Fields("steps steps steps steps place use touch damage input")).Draw(t, "do"),
		Turns: turns - rapid.IntRange(0, 1).Draw(t, "lag"),
		ID:    rapid.IntRange(-1, len(m.Entities)).Draw(t, "id"),
		At:    fixture.Point(t, 200, 0.1),
		Yaw:   fixture.Number(t, 400, 0.01),
		Input: rapid.SampledFrom([]string{"Kill", "Open", "Trigger", "a b", ""}).Draw(t, "input"),
		Value: rapid.SampledFrom([]string{"", "1", `" #;`, "\nwait 9"}).Draw(t, "value"),
	}
	for len(r.Steps) < 12 {
		s := tickInput{
			Yaw:     fixture.Number(t, 360, 0.01),
			Pitch:   fixture.Number(t, 80, 40),
			Forward: fixture.Number(t, 400, 200),
			Side:    fixture.Number(t, 350, 0.1),
			Jump:    rapid.Bool().Draw(t, "jump"),
			Shoot:   rapid.IntRange(0, 9).Draw(t, "shoot") == 9,
			IsAway:  rapid.IntRange(0, 5).Draw(t, "away") == 5,
		}
		for range rapid.IntRange(1, 12).Draw(t, "ticks") {
			r.Steps = append(r.Steps, s)
		}
	}
	return r
}

func TestASavedGameReplaysToTheSameEvents(t *testing.T) {
	var revisions []*Revision
	for _, path := range fixture.PlayableMaps(t) {
		revisions = append(revisions, revisionOf(t, fixture.Map(t, fixture.Read(t, path))))
	}
	options := defaultOptions()
	fixture.Check(t, func(t *rapid.T) {
		revision := revisions[rapid.IntRange(0, len(revisions)-1).Draw(t, "level")]
		g := newGame(revision, &options, 1)
		var played, replayed strings.Builder
		for range 12 {
			if err := g.handle(randomRequest(t, revision.Map, g.forcedTurns)); err != nil {
				t.Fatal(err)
			}
			for _, record := range g.records {
				fmt.Fprintf(&played, "%s\n", record.Text)
			}
			if _, err := page.Marshal(g.takeUpdate()); err != nil {
				t.Fatal(err)
			}
		}
		commands, err := play.Parse(diag.Pos{}, g.save().Text)
		if err != nil {
			t.Fatal(err)
		}
		output := play.Output{Event: record.NewEncoder(&replayed).Event, Warn: func(error) {}, Track: true}
		session, err := play.Start(revision.Map, revision.Game, options.Settings, output)
		if err == nil {
			err = session.Do(commands, false)
		}
		if (err == nil) != (g.stopErr == nil) {
			t.Fatalf("the game ends with %v, and its replay with %v", g.stopErr, err)
		}
		fixture.SameLines(t, replayed.String(), played.String())
	})
}

func TestThePlayFile(t *testing.T) {
	entities := fixture.Entities("info_player_start origin=0,0,24 angle=90\nfunc_door @900")
	m := fixture.Map(t, fixture.Entity("worldspawn", fixture.Floor()), entities)
	m.File = "maps/it's\nmine.map"
	g := newGame(revisionOf(t, m), new(defaultOptions()), 2)
	walk := tickInput{Yaw: 45, Forward: 200}
	for _, r := range []request{
		{Do: "steps", Steps: []tickInput{walk, walk, walk, {Yaw: 45}, {IsAway: true}}},
		{Do: "use", ID: 2}, {Do: "use", ID: 99}, {Do: "place", At: [3]float64{2: 24}, Yaw: 180},
		// A page that has not heard of every forced turn sends angles that are out of date.
		{Do: "steps", Steps: []tickInput{walk}, Turns: -1},
	} {
		if err := g.handle(&r); err != nil {
			t.Fatal(err)
		}
	}
	fixture.SameLines(t, g.save().Text, fmt.Sprintf(`# mapsim --play 'it'\''s\nmine.play' --skill 2 'maps/a b.map'
		move %v yaw=45 forward=200
		wait %v
		use #2
		place 0 0 24 180
		move %v forward=200`, 0.042, 0.028, 0.014))
	if warnings := g.takeUpdate().Warnings; len(warnings) != 1 || !strings.Contains(warnings[0], "#99") {
		t.Errorf("the warnings are %q", warnings)
	}
}

func TestThePageIsToldWhyThePlayerCannotGoOn(t *testing.T) {
	m := fixture.Map(t, fixture.Entity("worldspawn", fixture.Room(256, 128)[1:]...), fixture.Entities(`
		info_player_start origin=0,0,60
		trigger_changelevel map=next @100
		trigger_hurt dmg=500 @-200`))
	revision := revisionOf(t, m)
	wait := request{Do: "steps", Steps: make([]tickInput, 1)}
	for want, r := range map[string]request{
		"left the level": {Do: "touch", ID: 2},
		"is dead":        {Do: "touch", ID: 3},
		"fallen out":     wait,
	} {
		g := newGame(revision, new(defaultOptions()), 1)
		err := g.handle(&r)
		for range 3 * sim.TicksPerSecond {
			err = errors.Join(err, g.handle(&wait))
		}
		if got := g.takeUpdate().PlayerStatus; err != nil || !strings.Contains(got, want) {
			t.Errorf("got %q and %v, want %q", got, err, want)
		}
		err = g.handle(&request{Do: "place", At: [3]float64{9000, 0, 60}})
		if err != nil || g.takeUpdate().Warnings == nil || strings.Contains(g.save().Text, "place") {
			t.Errorf("%s: the player was put outside the level: %v", want, err)
		}
	}
}

func TestAGameThatCannotGoOnSaysWhy(t *testing.T) {
	m := fixture.Map(t, fixture.Entities("trigger_relay targetname=a target=a"))
	g := newGame(revisionOf(t, m), new(defaultOptions()), 1)
	for range 2 {
		if err := g.handle(&request{Do: "use"}); err != nil || !strings.HasPrefix(g.takeUpdate().StopReason, "test.map:") {
			t.Fatalf("got %v and %+v", err, g.takeUpdate())
		}
	}
	if text := g.save().Text; strings.Count(text, "use #0") != 1 {
		t.Errorf("the play file is:\n%s", text)
	}
}

func FuzzRequest(f *testing.F) {
	for _, seed := range []string{
		`{"do":"steps","steps":[{"yaw":1e308,"pitch":-1e308,"forward":1e308,"side":1e-320,"shoot":true},` +
			`{"up":400,"jump":true}]}`,
		`{"do":"place","at":[1e308,0,-1e9],"yaw":-1e300}`,
		`{"do":"input","id":6,"input":"\"","value":"#"}`,
		`{"do":"damage","id":0}`,
	} {
		f.Add(seed)
	}
	revision := revisionOf(f, fixture.Demo(f))
	options := defaultOptions()
	f.Fuzz(func(t *testing.T, text string) {
		var r request
		g := newGame(revision, &options, 1)
		wait := request{Do: "steps", Steps: make([]tickInput, 2)}
		if json.Unmarshal([]byte(text), &r) != nil || g.handle(&r) != nil || g.handle(&wait) != nil {
			return
		}
		if _, err := page.Marshal(g.takeUpdate()); err != nil {
			t.Error(err)
		}
		if _, err := play.Parse(diag.Pos{}, g.save().Text); err != nil {
			t.Error(err)
		}
	})
}
