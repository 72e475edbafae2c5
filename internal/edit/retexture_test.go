package edit_test

import (
	"strings"
	"testing"

	"mappipe/internal/edit"
	"mappipe/internal/testutil/fixture"
)

func TestRetexture(t *testing.T) {
	text := fixture.Dialect(t, "quake3.map")
	m := fixture.Map(t, text)
	retexturing, err := edit.NewRetexturing("base/*", "a b")
	if err != nil || !retexturing.Apply(m.Entities[0]) {
		t.Error("found nothing")
	}
	want := strings.NewReplacer("base/wall", `"a b"`, "base/curve", `"a b"`).Replace(text)
	fixture.SameLines(t, fixture.Text(t, m), want)
}

func TestAStarInTheNewTextureStandsForWhatMatched(t *testing.T) {
	for _, c := range [][4]string{
		{"tek_*", "base_*", "TEK_Floor", "base_Floor"},
		{"*_old*", "new/*-*", "a_old2", "new/a-2"},
		{`\*water*`, "*slime0", "*water1", "*slime0"},
		{`\*water*`, "*slime*", "*water1", "*slime1"},
		{"*water*", "*slime*", "*water1", "*slime1"},
		{"a*", `b\*$1*`, "a2", "b*$12"},
		{"tek_*", "base_*", "wall", "wall"},
	} {
		e := fixture.Map(t, fixture.Entity("func_wall", fixture.Box(c[2], 0, 0, 0, 8, 8, 8))).Entities[0]
		retexturing, err := edit.NewRetexturing(c[0], c[1])
		if err != nil {
			t.Fatal(err)
		}
		found := retexturing.Apply(e)
		if got := e.Brushes[0].Faces[5].Texture; got != c[3] || found != (c[2] != c[3]) {
			t.Errorf("%s=%s makes %s into %s, want %s", c[0], c[1], c[2], got, c[3])
		}
	}
	if _, err := edit.NewRetexturing("wall", "base_*"); err == nil {
		t.Error("a star that stands for nothing is taken")
	}
}
