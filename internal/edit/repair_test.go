package edit_test

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"mappipe/internal/edit"
	"mappipe/internal/level"
	"mappipe/internal/testutil/fixture"
)

// repair repairs a map's first entity, and returns the reports and warnings.
func repair(m *level.Map) string {
	var messages fixture.Messages
	edit.Repair(m, m.Entities[0], messages.Add, messages.Add)
	return messages.String()
}

func TestRepairTurnsAnyFacesOfABox(t *testing.T) {
	text := fixture.Entity("worldspawn", fixture.Box("wall", 96, -32, -16, 160, 32, 48))
	for mask := 1; mask < 1<<6; mask++ {
		m := fixture.Map(t, text)
		inward := []int{}
		for i := range 6 {
			if mask>>i&1 == 1 {
				inward = append(inward, i)
				m.Entities[0].Brushes[0].Faces[i].Flip()
			}
		}
		var warnings fixture.Messages
		m.WarnOfInward(warnings.Add)
		got := warnings.String()
		if !strings.Contains(got, level.NameFaces(inward)+" ") || !strings.Contains(got, "--repair") {
			t.Errorf("%v: got the warning %q", inward, warnings.String())
		}
		fixture.SameLines(t, repair(m), "test.map:3:1: brush 0 of #0 worldspawn: turned "+level.NameFaces(inward)+" outward")
		fixture.SameLines(t, fixture.Text(t, m), text)
	}
}

func TestRepairGivesBackTheBrushOrSaysThatItCannot(t *testing.T) {
	fixture.Check(t, func(t *rapid.T) {
		syntax := rapid.SampledFrom([]level.Syntax{level.Standard, level.QuArK1, level.BrushDef3}).Draw(t, "syntax")
		sound := fixture.RandomMap(t, syntax)
		repair(sound)
		m := sound.Clone()
		faces := m.Entities[0].Brushes[0].Faces
		for _, i := range rapid.SliceOfNDistinct(rapid.IntRange(0, len(faces)-1), 1, -1, rapid.ID).Draw(t, "inward") {
			faces[i].Flip()
		}
		// With some faces flipped, the brush may be another valid solid, which the compiler accepts and Repair leaves.
		if report := repair(m); strings.Contains(report, ": turned") {
			fixture.CheckTextureLock(t, sound, fixture.RoundTrip(t, m), fixture.Identity())
		}
	})
}

// prism returns a brush with eight sides. Each side's plane is given by a corner and two points, which lie the given
// fraction along the side's edges.
func prism(along float64) string {
	corners := [][2]float64{
		{32, -64}, {64, -32}, {64, 32}, {32, 64}, {-32, 64}, {-64, 32}, {-64, -32}, {-32, -64}, {32, -64},
	}
	text := "{\n"
	for i, a := range corners[:8] {
		b := corners[i+1]
		text += fmt.Sprintf("( %g %g %g ) ( %g %g 0 ) ( %g %g 0 ) a 0 0 0 1 1\n",
			a[0], a[1], 64*along, a[0]+(b[0]-a[0])*along, a[1]+(b[1]-a[1])*along, a[0], a[1])
	}
	text += "( 32 -64 0 ) ( 64 -32 0 ) ( 64 32 0 ) a 0 0 0 1 1\n"
	text += "( 64 32 64 ) ( 64 -32 64 ) ( 32 -64 64 ) a 0 0 0 1 1\n"
	return fixture.Entity("worldspawn", text+"}\n")
}

// A flipped side and its neighbours enclose a wedge beside the prism, and leave the other sides redundant.
func TestASideOfAPrismIsTurnedOrLeftButNeverCutAway(t *testing.T) {
	for side := range 8 {
		m := fixture.Map(t, prism(1))
		m.Entities[0].Brushes[0].Faces[side].Flip()
		var warnings fixture.Messages
		m.WarnOfInward(warnings.Add)
		if !strings.Contains(warnings.String(), fmt.Sprintf("its points outline: face %d is wound inward", side)) {
			t.Errorf("got the warning %q", warnings.String())
		}
		repair(m)
		fixture.SameLines(t, fixture.Text(t, m), prism(1))

		m = fixture.Map(t, prism(2))
		m.Entities[0].Brushes[0].Faces[side].Flip()
		report := repair(m)
		if !strings.Contains(report, "no one sure repair") || len(m.Entities[0].Brushes[0].Faces) != 10 {
			t.Errorf("got %q", report)
		}
	}
}

func TestRepairRemovesSpareFaces(t *testing.T) {
	const spare = "( 0 0 1 ) ( 0 0 0 ) ( 0 1 0 ) again 0 0 0 1 1\n" +
		"( -9 0 1 ) ( -9 0 0 ) ( -9 1 0 ) far 0 0 0 1 1\n" +
		"( 0 0 0 ) ( 1 1 1 ) ( 2 2 2 ) line 0 0 0 1 1\n"
	want := fixture.Entity("worldspawn", strings.Replace(fixture.Cube(), "}", "// stays\n}", 1))
	m := fixture.Map(t, strings.Replace(want, "// stays\n", "// stays\n"+spare, 1))
	m.Entities[0].Brushes[0].Faces[3].Flip()
	report := strings.ReplaceAll(repair(m), "test.map:3:1: brush 0 of #0 worldspawn: ", "")
	fixture.SameLines(t, report, `turned face 3 outward
		removed face 6, which repeats face 0
		removed face 7, which bounds nothing
		removed face 8, which has no plane`)
	fixture.SameLines(t, fixture.Text(t, m), want)
}

func TestRepairDoesNotGuess(t *testing.T) {
	const stump = `{
		( 64 64 0 ) ( 64 -64 0 ) ( 32 32 64 ) a 0 0 0 1 1
		( -64 64 0 ) ( 64 64 0 ) ( -32 32 64 ) a 0 0 0 1 1
		( -64 -64 0 ) ( -64 64 0 ) ( -32 -32 64 ) a 0 0 0 1 1
		( 64 -64 0 ) ( -64 -64 0 ) ( 32 -32 64 ) a 0 0 0 1 1
		( -32 32 64 ) ( 32 32 64 ) ( 32 -32 64 ) a 0 0 0 1 1
		}`
	lidless := strings.Join(strings.Split(fixture.Cube(), "\n")[:6], "\n") + "\n}"
	for _, brush := range []string{stump, lidless, fixture.Box("flat", 0, 0, 0, 64, 64, 0)} {
		text := fixture.Entity("worldspawn", brush)
		m := fixture.Map(t, text)
		if !strings.Contains(repair(m), "has no one sure repair") || fixture.Text(t, m) != text {
			t.Errorf("%s\nbecame\n%s", text, fixture.Text(t, m))
		}
	}
}
