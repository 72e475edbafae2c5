package shot_test

import (
	"errors"
	"image"
	"math"
	"slices"
	"strings"
	"testing"

	"mappipe/internal/base/geom"
	"mappipe/internal/format/asset"
	"mappipe/internal/format/record"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
	"mappipe/internal/script/doomscript/code"
	"mappipe/internal/sim"
	"mappipe/internal/sim/builtin"
	"mappipe/internal/testutil/fixture"
	"mappipe/internal/view/render"
	"mappipe/internal/view/shot"
)

// room returns a sealed room with some entities. The player starts in its middle, and faces +x.
func room(t *testing.T, entities ...string) *record.Document {
	t.Helper()
	text := fixture.Entity("worldspawn", fixture.Room(256, 128)...) + fixture.Entity("info_player_start origin=0,0,24")
	for _, keys := range entities {
		text += fixture.Entity(keys)
	}
	return record.DocumentOf(fixture.Map(t, text))
}

// newOptions returns the options of a small, unlit view, and the messages that it gives.
func newOptions(t testing.TB) (shot.Options, *fixture.Messages) {
	t.Helper()
	textures, err := asset.Sources{}.Open()
	if err != nil {
		t.Fatal(err)
	}
	messages := &fixture.Messages{}
	return shot.Options{
		Mode:      shot.ModeView,
		GameModes: classes.ModeFor(1, false),
		Width:     64,
		Height:    36,
		Storey:    [2]float64{math.Inf(-1), math.Inf(1)},
		Render:    render.Options{Fullbright: true, Gamma: 1},
		FPS:       10,
		Speed:     1,
		Textures:  textures,
		Rules: func(*level.Map, func(error)) (*classes.Catalog, func() sim.Game) {
			return classes.NewCatalog(nil, nil), func() sim.Game { return builtin.New(nil) }
		},
		NewGame:  builtin.New,
		Warn:     messages.Add,
		Note:     messages.Add,
		Progress: func(float64) {},
	}, messages
}

func selector(t *testing.T, predicate string) *shot.Selector {
	t.Helper()
	s, err := shot.NewSelector(predicate)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestTheCameraOptionsDecideWhatIsVisible(t *testing.T) {
	doc := room(t, "monster_ogre origin=200,0,24", "monster_dog origin=-200,0,24")
	middle := geom.Vec{0, 0, 46}
	for name, c := range map[string]struct {
		camera       shot.CameraOptions
		seen, unseen string
	}{
		"start":    {shot.CameraOptions{}, "monster_ogre", "monster_dog"},
		"yaw":      {shot.CameraOptions{Yaw: new(180.0)}, "monster_dog", "monster_ogre"},
		"from":     {shot.CameraOptions{From: selector(t, "monster_dog")}, "monster_ogre", "monster_dog"},
		"turned":   {shot.CameraOptions{At: &middle, LookAt: selector(t, "*_dog")}, "monster_dog", "monster_ogre"},
		"searched": {shot.CameraOptions{LookAt: selector(t, "monster_dog")}, "monster_dog", ""},
	} {
		options, _ := newOptions(t)
		options.Camera = c.camera
		visible, err := shot.Visible(doc, options)
		var seen []string
		for e := range visible {
			seen = append(seen, e.Class())
		}
		if err != nil || !slices.Contains(seen, c.seen) || slices.Contains(seen, c.unseen) {
			t.Errorf("%s: the camera sees %v, with the error %v", name, seen, err)
		}
	}
}

func TestACameraThatCannotBePlacedIsExplained(t *testing.T) {
	const notOnNormal = "512"
	doc := room(t, "monster_ogre origin=200,0,24 spawnflags="+notOnNormal)
	for want, camera := range map[string]shot.CameraOptions{
		`--from "monster_dog" matches no entity`: {From: selector(t, "monster_dog")},
		"but that is not there":                  {LookAt: selector(t, "monster_ogre")},
		"--follow needs a run":                   {Follow: true},
		"is inside a wall":                       {At: &geom.Vec{264, 0, 64}},
		"is in the void":                         {At: &geom.Vec{1000, 0, 64}},
	} {
		options, messages := newOptions(t)
		options.Camera = camera
		if _, err := shot.New(doc, options); err != nil {
			messages.Add(err)
		}
		if !strings.Contains(messages.String(), want) {
			t.Errorf("got %q, want %q", messages.String(), want)
		}
	}
}

func TestFramesFollowTheTimeAndTheMedium(t *testing.T) {
	doc := room(t)
	doc.Records = append(doc.Records, fixture.Records(t, `{"type":"event","t":2,"event":"message"}`)...)
	for name, c := range map[string]struct {
		time   *shot.Time
		medium shot.Medium
		frames int
		width  int
	}{
		"picture":         {nil, shot.Medium{}, 1, 960},
		"whole run":       {nil, shot.Medium{IsGIF: true}, 21, 640},
		"one moment":      {&shot.Time{From: 1}, shot.Medium{IsGIF: true}, 1, 640},
		"range":           {&shot.Time{From: 1, To: 1.5, IsRange: true}, shot.Medium{IsTerminal: true}, 6, 640},
		"up to the end":   {&shot.Time{From: 1, To: math.Inf(1), IsRange: true}, shot.Medium{IsNumbered: true}, 11, 960},
		"text thumbnails": {nil, shot.Medium{IsTerminal: true, IsText: true}, 1, 464},
	} {
		options, _ := newOptions(t)
		options.Width = 0
		options.Time = c.time
		options.Medium = c.medium
		s, err := shot.New(doc, options)
		if err != nil {
			t.Fatal(err)
		}
		want := image.Pt(c.width, c.width*9/16)
		if size := s.Picture(0).Rect.Size(); s.FrameCount() != c.frames || size != want {
			t.Errorf("%s: %d frames of %v, want %d of %v", name, s.FrameCount(), size, c.frames, want)
		}
	}
}

func TestALongAnimationIsRefused(t *testing.T) {
	options, _ := newOptions(t)
	options.Time = &shot.Time{To: shot.MaxFrames / options.FPS, IsRange: true}
	if _, err := shot.New(room(t), options); err == nil || !strings.Contains(err.Error(), "20001 frames") {
		t.Errorf("got the error %v", err)
	}
}

func TestAReloadKeepsTheViewAndRepeatsNoWarning(t *testing.T) {
	options, messages := newOptions(t)
	options.Camera.From = selector(t, "monster_ogre")
	doc := room(t, "monster_ogre origin=200,0,24")
	loader := shot.NewLoader(func(_ func(string), warn func(error)) (*record.Document, *code.Program, error) {
		warn(errors.New("a flaw"))
		return doc, nil, nil
	}, options)
	first, err := loader.Load(func(string) {})
	if err != nil {
		t.Fatal(err)
	}
	doc = room(t)
	second, err := loader.Load(func(string) {})
	if err != nil {
		t.Fatal(err)
	}
	if first.Eye[0] != 200 || second.Eye != first.Eye || len(second.Map.Entities) != 2 {
		t.Errorf("the eye was at %v, and is at %v among %d entities", first.Eye, second.Eye, len(second.Map.Entities))
	}
	if strings.Count(messages.String(), "a flaw") != 1 {
		t.Errorf("the warnings are %q", messages.String())
	}
}
