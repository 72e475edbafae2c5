package overlay_test

import (
	"fmt"
	"strings"
	"testing"

	"mappipe/internal/format/record"
	"mappipe/internal/testutil/fixture"
	"mappipe/internal/testutil/stage"
	"mappipe/internal/view/changes"
	"mappipe/internal/view/overlay"
)

// drawChanges returns the SVG of the overlay of some records on a plan with one relay.
func drawChanges(t *testing.T, lines string) string {
	t.Helper()
	s := stage.SceneOf(t, fixture.Entity("trigger_relay origin=100,300,0"))
	doc := &record.Document{Map: s.Map, Records: fixture.Records(t, lines)}
	o := overlay.New(s, doc.Records)
	o.Changes = changes.Read(doc, s)
	sheet := overlay.NewSheet(900, 600, above{})
	sheet.IsPlan = true
	o.Draw(sheet, s.AtRest(), func() {})
	var text strings.Builder
	if err := sheet.WriteSVG(&text); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

func TestChangesWithNoPlaceAreListedBelowTheFindings(t *testing.T) {
	lines := `{"type":"finding","rule":"no-start"}`
	for i := range 9 {
		lines += fmt.Sprintf("\n"+`{"type":"change","change":"added","classname":"worldspawn","message":"<%d>"}`, i)
	}
	fixture.SameLines(t, all(labels, drawChanges(t, lines)), "no-start|worldspawn: &lt;0&gt;|worldspawn: &lt;1&gt;|"+
		"worldspawn: &lt;2&gt;|worldspawn: &lt;3&gt;|worldspawn: &lt;4&gt;|4 more with no place|")
}

func TestAFewChangesLieOnTopOfACrowdAndKeepTheirLabels(t *testing.T) {
	lines := `{"type":"change","change":"changed","what":"key","key":"wait","id":0}`
	for i := range 500 {
		lines += fmt.Sprintf("\n"+`{"type":"change","change":"removed","classname":"light","at":[%d,300,0]}`, i)
	}
	svg := drawChanges(t, lines)
	fixture.SameLines(t, all(labels, svg), "trigger_relay: wait|")
	fixture.SameLines(t, all(`class="(\w+)"`, svg), strings.Repeat("removed|", 500)+"changed|")
}

func TestADashedOutlineHasEachLineOnce(t *testing.T) {
	// From above, the top and the bottom of an upright sheet are one line.
	svg := drawChanges(t, `{"type":"change","change":"removed",`+
		`"old_shape":[[[200,200,0],[400,200,0],[400,200,64],[200,200,64]]]}`)
	fixture.SameLines(t, all(`d="([^"]*)"[^>]*dasharray`, svg), "M200 200 400 200|")
}
