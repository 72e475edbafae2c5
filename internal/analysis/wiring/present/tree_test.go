package present

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"mappipe/internal/analysis/wiring"
	"mappipe/internal/level/classes"
	"mappipe/internal/testutil/fixture"
)

func TestTree(t *testing.T) {
	m := fixture.Map(t, fixture.Entities(`func_button target=a health=1
		func_button target=a spawnflags=256
		trigger_relay targetname=a target=b delay=2 message=Look\nout
		func_train targetname=a target=c
		path_corner targetname=c target=d
		path_corner targetname=d target=c
		trigger_relay target=a`))
	x, _ := wiring.New(m, classes.NewCatalog(nil, nil)).Index(classes.AllModes)
	var out strings.Builder
	trees := TreeWriter{
		Out:        &out,
		Modes:      classes.AllModes,
		PaintTitle: strings.ToUpper,
		PaintFault: func(text string) string { return text + "!" },
	}
	if err := trees.Write("m\x1b", &x.Machines()[0]); err != nil {
		t.Fatal(err)
	}
	want := `M\U001B: A, B, C, D
#0 func_button health=1 ← the player shoots it
├─ fire #2 trigger_relay [a] delay=2 "Look out"
│  └─ fire "b": nothing has this name!
└─ fire #3 func_train [a]
   ├─ path #4 path_corner [c]
   ├─ path #5 path_corner [d]
   └─ path #4 path_corner [c] (see above)
#1 func_button (not on easy) ← the player presses it
└─ fire all 2 of [a] (see above)
#6 trigger_relay ← nothing sets it off!
└─ fire all 2 of [a] (see above)
`
	if diff := cmp.Diff(want, out.String()); diff != "" {
		t.Error(diff)
	}
}
