package render_test

import (
	"image"
	"testing"

	"mappipe/internal/testutil/fixture"
	"mappipe/internal/testutil/stage"
	"mappipe/internal/view/render"
	"mappipe/internal/view/scene"
)

func drawColumns(t *testing.T, entities ...string) *image.RGBA {
	t.Helper()
	s := stage.Scene(t, fixture.Map(t, entities...), scene.Options{Culling: scene.CullNone}, game(t))
	c := render.Camera{FOV: 90, Width: 200, Height: 200}
	return stage.Render(render.Raycaster{Scene: s, Gamma: 1}.Draw, c, s.AtRest())
}

func TestWallsAreStripsThatShrinkWithDepth(t *testing.T) {
	empty := drawColumns(t)
	ceiling, floor := empty.At(0, 0), empty.At(0, 100)
	if ceiling != empty.At(199, 99) || floor != empty.At(199, 199) || ceiling == empty.At(0, 199) {
		t.Error("the ceiling and the floor are not two flat colours")
	}
	for brush, want := range map[string]image.Rectangle{
		// A wall has the same height however high its brush is, and does not bulge.
		fixture.Box("wall", 200, -900, -1, 216, 900, 1):     image.Rect(0, 68, 200, 132),
		fixture.Box("wall", 400, -100, -900, 416, 200, 900): image.Rect(50, 84, 125, 116),
		fixture.Box("wall", 200, -900, 1, 216, 900, 900):    {},
		fixture.Box("clip", 200, -900, -1, 216, 900, 1):     {},
	} {
		if got := stage.DiffBounds(empty, drawColumns(t, fixture.Entity("worldspawn", brush))); got != want {
			t.Errorf("got %v, want %v, for\n%s", got, want, brush)
		}
	}
	img := drawColumns(t, backdrop("", "stripes"))
	left, right := img.RGBAAt(92, 100).R, img.RGBAAt(108, 100).R
	if 4*left != right {
		t.Errorf("the texture has %d on the left and %d on the right, want a quarter as much", left, right)
	}
}

func TestSpritesGoBackToFrontAndBehindWalls(t *testing.T) {
	world := fixture.Entity("worldspawn", fixture.Box("wall", 400, -900, -9, 416, 900, 9))
	near := fixture.Entity("monster_army origin=80,0,0")
	far := fixture.Entity("item_artifact_super_damage origin=100,0,0")
	bare := drawColumns(t, world)
	alone := drawColumns(t, world, near)
	both := drawColumns(t, world, near, far)
	chest := alone.At(100, 148)
	background := bare.At(100, 148)
	if chest == background || chest != both.At(100, 148) || drawColumns(t, world, far).At(100, 148) == background {
		t.Error("the nearer sprite does not cover the farther")
	}
	if changed := stage.DiffBounds(both, drawColumns(t, world, far, near)); !changed.Empty() {
		t.Errorf("their order in the file changes %v", changed)
	}
	pillar := fixture.Entity("func_wall", fixture.Box("wall", 70, 0, -9, 72, 60, 9))
	seen := stage.DiffBounds(drawColumns(t, world, pillar), drawColumns(t, world, pillar, near))
	if seen.Min.X != 100 || seen.Empty() {
		t.Errorf("a sprite whose left half is behind a wall shows in %v", seen)
	}
}

func BenchmarkColumns(b *testing.B) {
	for s, c := demoView(b, 1280, 720); b.Loop(); {
		stage.Render(render.Raycaster{Scene: s, Gamma: 1}.Draw, c, s.AtRest())
	}
}
