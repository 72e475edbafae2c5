package leak

import (
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"pgregory.net/rapid"

	"mappipe/internal/base/geom"
	"mappipe/internal/level"
	"mappipe/internal/testutil/fixture"
)

func leakOf(t rapid.TB, m *level.Map) *Leak {
	t.Helper()
	s, err := New(m, &level.BrushBuilder{})
	if err != nil {
		t.Fatal(err)
	}
	leak := s.Leak(m.Entities)
	if leak == nil {
		return nil
	}
	if origin, isStated := leak.Entity.Vector("origin"); isStated && leak.Path[0] != origin || len(leak.Path) < 2 {
		t.Errorf("the path %v does not lead from %s", leak.Path, leak.Entity)
	}
	if end := leak.Path[len(leak.Path)-1]; s.bounds.Grown(geom.Vec{-1, -1, -1}).Contains(end) {
		t.Errorf("the path ends within the level, at %v", end)
	}
	// The brushes themselves, and not the tree, tell whether the path is free.
	for i, to := range leak.Path[1:] {
		for step := range 64 {
			p := leak.Path[i].Add(to.Sub(leak.Path[i]).Mul(float64(step) / 64))
			for _, w := range s.brushes {
				excludes := func(plane geom.Plane) bool { return plane.Distance(p) > 0 }
				if w.bounds.Contains(p) && !slices.ContainsFunc(w.slanted, excludes) {
					t.Fatalf("the path %v goes through a wall at %v", leak.Path, p)
				}
			}
		}
	}
	return leak
}

func TestWhatSeals(t *testing.T) {
	room := fixture.Room(64, 128)
	light := fixture.Entity("light origin=0,0,64")
	ceiling := func(texture string) string { return fixture.Box(texture, -64, -64, 128, 64, 64, 144) }
	open := slices.Delete(slices.Clone(room), 1, 2)
	with := func(brush string) string { return fixture.Entity("worldspawn", append(slices.Clone(open), brush)...) }
	sealed := fixture.Entity("worldspawn", room...)
	world := fixture.Entity("worldspawn", open...)
	withBits := func(texture, bits string) string {
		return with(strings.ReplaceAll(ceiling(texture), " 1 1\n", " 1 1 "+bits+" 0\n")) + light
	}
	inVoid := fixture.Box("origin", 200, 0, 0, 208, 8, 8)
	//nolint:lll // a table
	for name, c := range map[string]struct {
		entities string
		leaks    bool
	}{
		"walls that meet at edges":  {sealed + light, false},
		"no ceiling":                {world + light, true},
		"sky":                       {with(ceiling("sky1")) + light, false},
		"skip":                      {with(ceiling("skip")) + light, false},
		"water":                     {with(ceiling("*water")) + light, true},
		"clip":                      {with(ceiling("CLIP")) + light, true},
		"hint":                      {with(ceiling("hint")) + light, true},
		"Quake 2's detail":          {with(strings.ReplaceAll(ceiling("wall"), " 1 1\n", " 1 1 134217728 0 0\n")) + light, true},
		"Quake 2's window":          {with(strings.ReplaceAll(ceiling("wall"), " 1 1\n", " 1 1 2 0 0\n")) + light, true},
		"Quake 2's player clip":     {withBits("base/fence", "65536 0"), true},
		"Quake 2's hint":            {withBits("base/wall", "0 256"), true},
		"a solid called skip":       {withBits("base/skip", "1 128"), false},
		"a plain wall called clip":  {withBits("base/clip", "0 0"), false},
		"an origin brush outside":   {sealed + fixture.Entity("func_wall", inVoid), true},
		"the same in Quake 3":       {"// Game: Quake 3\n" + sealed + fixture.Entity("func_static", inVoid), false},
		"a pivot outside":           {sealed + fixture.Entities("rotate_object target=t @0\ninfo_rotate targetname=t origin=200,0,0 _nofill=1"), true},
		"an external map outside":   {sealed + fixture.Entity("misc_external_map origin=200,0,0"), true},
		"detail's origin outside":   {sealed + fixture.Entities("func_detail origin=200,0,0 @0"), true},
		"a hint for the light grid": {sealed + fixture.Entity("info_null origin=200,0,0 _lightgrid_hint=1"), false},
		"a cubemap outside":         {"// Game: Source\n" + sealed + fixture.Entity("env_cubemap origin=200,0,0"), false},
		"a group":                   {world + fixture.Entity("func_group", ceiling("wall")) + light, false},
		"an omitted group":          {world + fixture.Entity("func_group _omitbrushes=1", ceiling("wall")) + light, true},
		"detail":                    {world + fixture.Entity("func_detail", ceiling("wall")) + light, true},
		"a door":                    {world + fixture.Entity("func_door", ceiling("wall")) + light, true},
		"a hairline":                {with(fixture.Box("wall", -64, -64, 128, 63.98, 64, 144)) + light, true},
		"less than a crack":         {with(fixture.Box("wall", -64, -64, 128, 63.995, 64, 144)) + light, false},
		"an entity outside":         {sealed + light + fixture.Entity("light origin=81,0,64"), true},
		"an entity far outside":     {sealed + fixture.Entity("light origin=1e9,0,64"), true},
		"an entity on the skin":     {sealed + fixture.Entity("light origin=80,0,64"), false},
		"an entity in a wall":       {world + fixture.Entity("light origin=70,0,64"), false},
		"an entity at 0 0 0":        {fixture.Entity("worldspawn", ceiling("wall")) + fixture.Entity("light origin=0,0,0"), false},
		"an entity with _nofill":    {world + fixture.Entity("light origin=0,0,64 _nofill=1"), false},
		"nothing that seals":        {fixture.Entity("worldspawn", ceiling("*water")) + light, true},
	} {
		t.Run(name, func(t *testing.T) {
			if leak := leakOf(t, fixture.Map(t, c.entities)); leak != nil != c.leaks {
				t.Errorf("the leak is %v", leak)
			}
		})
	}
}

func TestTheHoleIsFound(t *testing.T) {
	// The wall at x 256 has a window. The leak should name the nearer light.
	brushes := append(slices.Delete(fixture.Room(256, 256), 3, 4),
		fixture.Box("wall", 256, -256, 0, 272, 96, 256), fixture.Box("wall", 256, 128, 0, 272, 256, 256),
		fixture.Box("wall", 256, 96, 0, 272, 128, 40), fixture.Box("wall", 256, 96, 56, 272, 128, 256))
	entities := []string{
		fixture.Entity("worldspawn", brushes...),
		fixture.Entity("light origin=-200,0,64"),
		fixture.Entity("light origin=200,0,64"),
	}
	leak := leakOf(t, fixture.Map(t, entities...))
	if leak.Entity.ID != 2 || leak.InVoid || leak.Hole.Sub(geom.Vec{256, 112, 48}).Len() > 1e-6 || leak.Exposed != 2 {
		t.Errorf("the leak is %+v", leak)
	}
	entities[0] = fixture.Entity("worldspawn", fixture.Room(256, 256)...)
	leak = leakOf(t, fixture.Map(t, append(entities, fixture.Entity("light origin=280,0,64"))...))
	if leak.Entity.ID != 3 || !leak.InVoid || leak.Sealed != 2 {
		t.Errorf("the leak is %+v", leak)
	}
}

// Boxes on a grid are sealed exactly when a flood fill from cube to cube says so, however the level is rotated
// and wherever it is put.
func TestVerdictAgreesWithAFloodFill(t *testing.T) {
	const size, unit = 6, 32
	fixture.Check(t, func(t *rapid.T) {
		var boxes []geom.Box
		var filled [size + 2][size + 2][size + 2]bool
		add := func(low, high [3]int) {
			box := geom.Box{}
			for k := range 3 {
				box.Min[k] = float64(low[k] * unit)
				box.Max[k] = float64((high[k] + 1) * unit)
			}
			boxes = append(boxes, box)
			for i := range (size + 2) * (size + 2) * (size + 2) {
				x := i % (size + 2)
				y := i / (size + 2) % (size + 2)
				z := i / (size + 2) / (size + 2)
				centre := geom.Vec{float64(x) + 0.5, float64(y) + 0.5, float64(z) + 0.5}.Mul(unit)
				filled[x][y][z] = filled[x][y][z] || box.Contains(centre)
			}
		}
		for side := range 6 {
			low := [3]int{1, 1, 1}
			high := [3]int{size, size, size}
			low[side/2] = 1 + side%2*(size-1)
			high[side/2] = low[side/2]
			high[(side/2+1)%3] -= rapid.SampledFrom([]int{0, 0, 0, 1, 1, 1, 2}).Draw(t, "short")
			add(low, high)
		}
		for range rapid.IntRange(0, 12).Draw(t, "more") {
			var low, high [3]int
			for k := range 3 {
				low[k] = rapid.IntRange(1, size).Draw(t, "low")
				high[k] = min(low[k]+rapid.IntRange(0, 3).Draw(t, "length"), size)
			}
			add(low, high)
		}
		var flood func(x, y, z int) bool
		flood = func(x, y, z int) bool {
			if filled[x][y][z] || min(x, y, z) == 0 || max(x, y, z) > size {
				return !filled[x][y][z]
			}
			filled[x][y][z] = true
			return flood(x-1, y, z) || flood(x+1, y, z) ||
				flood(x, y-1, z) || flood(x, y+1, z) ||
				flood(x, y, z-1) || flood(x, y, z+1)
		}

		yaw := rapid.Float64Range(0, math.Pi).Draw(t, "yaw")
		roll := rapid.Float64Range(0, 1).Draw(t, "roll")
		turn := mgl64.Rotate3DZ(yaw).Mul3(mgl64.Rotate3DX(roll))
		shift := geom.Vec{rapid.SampledFrom([]float64{0, 0.25, 30000}).Draw(t, "shift"), 0, 0}
		var brushes []string
		for _, b := range boxes {
			brushes = append(brushes, fixture.Box("wall", b.Min[0], b.Min[1], b.Min[2], b.Max[0], b.Max[1], b.Max[2]))
		}
		light := turn.Mul3x1(geom.Vec{3.5, 3.5, 3.5}.Mul(unit)).Add(shift)
		m := fixture.Map(t,
			fixture.Entity("worldspawn", brushes...),
			fixture.Entity(fmt.Sprintf("light origin=%f,%f,%f", light[0], light[1], light[2])))
		for _, brush := range m.World().Brushes {
			for i := range brush.Faces {
				for k, p := range brush.Faces[i].Points {
					brush.Faces[i].Points[k] = turn.Mul3x1(p).Add(shift)
				}
			}
		}
		leak := leakOf(t, m)
		want := flood(3, 3, 3)
		if leak != nil != want {
			t.Fatalf("the leak is %v, but the flood says %v", leak, want)
		}
	})
}

func TestALatticeIsRefusedByItsLimit(t *testing.T) {
	var brushes []hullBrush
	for i := range 100 {
		bar := geom.Box{Max: geom.Vec{6000, 6000, 1}}
		bar.Min[i%2] = float64(2 * i)
		bar.Max[i%2] = float64(2*i + 1)
		brushes = append(brushes, hullBrush{bounds: bar})
	}
	for limit, b := range map[string]*builder{
		"20000 steps of cutting": {work: 1000, maxSize: baseSize},
		"20 cuts":                {work: baseWork, maxSize: 1000},
	} {
		if _, err := b.build(brushes); err == nil || !strings.Contains(err.Error(), "the limit is "+limit) {
			t.Errorf("got %v, want the limit of %s", err, limit)
		}
	}
}

func TestRealMaps(t *testing.T) {
	for _, path := range slices.Concat(fixture.Corpus(t, "id1/*.map"), fixture.Corpus(t, "librequake/*.map")) {
		m := fixture.Map(t, fixture.Read(t, path))
		if leak := leakOf(t, m); leak != nil {
			t.Errorf("%s leaks: %+v", path, leak)
		}
		if !strings.HasSuffix(path, "dm4.map") {
			continue
		}
		// A brush that is taken out leaves its hole near where it was.
		world := m.World()
		all := m.World().Brushes
		leaks := 0
		for i := 0; i < len(all); i += 70 {
			world.Brushes = all[i : i+1]
			box := new(level.BrushBuilder).Bounds(m, world).Grown(geom.Vec{64, 64, 64})
			world.Brushes = slices.Delete(slices.Clone(all), i, i+1)
			if leak := leakOf(t, m); leak != nil {
				leaks++
				if !box.Contains(leak.Hole) {
					t.Errorf("without brush %d, the hole is put at %v", i, leak.Hole)
				}
			}
		}
		if leaks == 0 {
			t.Error("no brush that was taken out made a leak")
		}
	}
}

func BenchmarkNew(b *testing.B) {
	for _, path := range fixture.Corpus(b, "*/*e1m1.map") {
		m := fixture.Map(b, fixture.Read(b, path))
		brushBuilder := &level.BrushBuilder{Cache: true}
		b.Run(filepath.Base(path), func(b *testing.B) {
			for b.Loop() {
				if _, err := New(m, brushBuilder); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func TestSkyInDetailSeals(t *testing.T) {
	brushes := fixture.Room(64, 64)
	for lid, leaks := range map[string]bool{
		fixture.Entity("func_detail_wall", strings.ReplaceAll(brushes[1], "wall", "sky1")):        false,
		fixture.Entity("func_detail_illusionary", strings.ReplaceAll(brushes[1], "wall", "sky1")): false,
		fixture.Entity("func_detail", brushes[1], fixture.Box("sky1", 0, 0, 0, 8, 8, 8)):          true,
		fixture.Entity("func_wall", strings.ReplaceAll(brushes[1], "wall", "sky1")):               true,
	} {
		world := fixture.Entity("worldspawn", slices.Delete(slices.Clone(brushes), 1, 2)...)
		m := fixture.Map(t, world, lid, fixture.Entity("light origin=0,0,32"))
		if got := leakOf(t, m) != nil; got != leaks {
			t.Errorf("with %s, leaking is %v", m.Entities[1], got)
		}
	}
}
