package edit_test

import (
	"strings"
	"testing"

	"mappipe/internal/edit"
	"mappipe/internal/level"
	"mappipe/internal/testutil/fixture"
)

func TestKeyEditsChangeNoOtherByte(t *testing.T) {
	const text = "{\r\n" +
		"\t\"classname\"  \"light\"\r\n" +
		"\t// \"light\" \"100\"\r\n" +
		"\t\"light\" \"200\" // bright\r\n" +
		"\t\"a\" \"1\" \"b\" \"2\"\r\n" +
		"\t\"a\" \"3\"\r\n" +
		"}"

	//nolint:lll // a table
	for _, c := range []struct {
		do      func(*level.Map, *level.Entity)
		changes []string
	}{
		{func(m *level.Map, e *level.Entity) { edit.Set(m, e, "a", "x") }, []string{`"1"`, `"x"`, `"3"`, `"x"`}},
		{func(m *level.Map, e *level.Entity) { edit.Set(m, e, "c", "") }, []string{"}", "\t\"c\" \"\"\r\n}"}},
		{func(m *level.Map, e *level.Entity) { edit.Unset(m, e, "light") }, []string{"\t\"light\" \"200\" // bright\r\n", ""}},
		{func(m *level.Map, e *level.Entity) { edit.Unset(m, e, "b") }, []string{` "b" "2"`, ""}},
		{func(m *level.Map, e *level.Entity) { edit.Unset(m, e, "Light") }, nil},
		{func(m *level.Map, e *level.Entity) { edit.ChangeFlags(m, e, 0, 256) }, nil},
		{func(m *level.Map, e *level.Entity) { edit.ChangeFlags(m, e, 7, 0); edit.ChangeFlags(m, e, 0, 2) }, []string{"}", "\t\"spawnflags\" \"5\"\r\n}"}},
	} {
		m := fixture.Map(t, text)
		c.do(m, m.Entities[0])
		got := fixture.Text(t, m)
		want := strings.NewReplacer(c.changes...).Replace(text)
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
