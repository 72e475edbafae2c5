package overlay_test

import (
	"regexp"
	"strings"
	"testing"

	"mappipe/internal/base/geom"
	"mappipe/internal/testutil/fixture"
	"mappipe/internal/testutil/stage"
	"mappipe/internal/view/canvas"
	"mappipe/internal/view/overlay"
	"mappipe/internal/view/replay"
)

// above is a projector that looks straight down, at one pixel per map unit.
type above struct{}

func (above) Project(a, b geom.Vec) (from, to canvas.Point, ok bool) {
	return canvas.Rect{Max: canvas.Point{900, 600}}.ClipLine(a.Vec2(), b.Vec2())
}

func (above) Flatten(corners geom.Winding) (points []canvas.Point) {
	for _, corner := range corners {
		points = append(points, corner.Vec2())
	}
	return points
}

func (above) Sees(geom.Box) bool { return true }

func (above) Hides(geom.Vec) bool { return false }

// draw returns the SVG of the overlay of some records on three relays, and the names in its legend.
func draw(t *testing.T, showsLinks bool, seconds float64, lines string) (svg, legend string) {
	t.Helper()
	s := stage.SceneOf(t, fixture.Entities(`
		trigger_relay origin=100,100,0
		trigger_relay origin=500,100,0
		trigger_relay origin=300,400,0`))
	records := fixture.Records(t, lines)
	o := overlay.New(s, records)
	frame := s.AtRest()
	sheet := overlay.NewSheet(900, 600, above{})
	o.Run = replay.Read(records)
	o.ShowsLinks = showsLinks
	if o.Run != nil {
		frame = o.Run.FrameAt(s, seconds)
	}
	o.AddLinks(overlay.LinksIn(records))
	o.Draw(sheet, frame, nil)
	var text strings.Builder
	if err := sheet.WriteSVG(&text); err != nil {
		t.Fatal(err)
	}
	for _, entry := range o.LegendEntries() {
		legend += entry.Name + "|"
	}
	return text.String(), legend
}

func all(pattern, svg string) (found string) {
	for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(svg, -1) {
		found += match[1] + "|"
	}
	return found
}

const labels, links = `>([^<]*)</text>`, `class="link"><title>(#\d)`

const wiring = `{"type":"link","from":0,"to":1,"kind":"fire","name":"<a>"}
{"type":"link","from":1,"to":2,"kind":"kill","name":"b"}
{"type":"link","from":2,"to":null,"kind":"fire","name":"lost"}
{"type":"link","from":7,"to":0,"kind":"fire","name":"from nowhere"}
`

func TestLinksAreLabelledArrows(t *testing.T) {
	svg, legend := draw(t, true, 0, wiring)
	fixture.SameLines(t, all(labels, svg), "lost?|b|&lt;a&gt;|#0 trigger_relay|#1 trigger_relay|#2 trigger_relay|")
	fixture.SameLines(t, legend, "Fires|Removes|Leads nowhere|")
	// The first arrow's tip is at the edge of its receiver's marker.
	fixture.SameLines(t, all(`<path d="M(49\d)[^"]*z" fill="#\w+"/>\n</g>`, svg), "492|")
}

func TestLinksFlashAsTheyFireAndMessagesShow(t *testing.T) {
	const run = wiring + `{"type":"event","t":1,"event":"use","id":1,"by":0}
{"type":"event","t":2,"event":"remove","id":2}
{"type":"event","t":2,"event":"message","id":1,"text":"One\nTwo"}
{"type":"event","t":9,"event":"end"}`
	for seconds, want := range map[float64]string{
		0.9: "",
		1.2: "#0|&lt;a&gt;|",
		2.2: "#1|b|One|Two|",
		3:   "One|Two|",
		5:   "",
	} {
		svg, _ := draw(t, false, seconds, run)
		fixture.SameLines(t, all(links, svg)+all(labels, svg), want)
	}
}

func TestFindingsAreMarkedWhereTheyAre(t *testing.T) {
	const leak = `{"type":"finding","rule":"leak","severity":"error","at":[50,60,0],` +
		`"path":[[50,60,0],[50,300,0],[2000,300,0]]}`
	svg, legend := draw(t, false, 0, leak+`
{"type":"finding","rule":"odd","severity":"warning","id":2}
{"type":"finding","rule":"no-start","severity":"error"}
{"type":"finding","rule":"far","at":[1e300,0,0],"path":7}`)
	fixture.SameLines(t, all(labels, svg)+legend, "leak|no-start|odd|far|2 errors|2 warnings|Leak|")
	fixture.SameLines(t, all(`class="leak">\n<path d="([^"]*)`, svg), "M50 60 50 300 900 300|")
	fixture.SameLines(t, all(`class="finding">.*\n<path d="M([\d.]+ \d+)`, svg), "50 52|300 392|14.73 7|14.73 28|")
}

func TestGoldLettersBecomePlain(t *testing.T) {
	fixture.SameLines(t, overlay.PlainText("the ÇÏÌÄ key"), "the GOLD key")
	fixture.SameLines(t, overlay.PlainText("la clé"), "la clé")
}
