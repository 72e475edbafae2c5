package diagram

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"mappipe/internal/testutil/fixture"
)

func apart(centreA, sizeA, centreB, sizeB point) bool {
	return 2*math.Abs(centreA[0]-centreB[0]) >= sizeA[0]+sizeB[0] || 2*math.Abs(centreA[1]-centreB[1]) >= sizeA[1]+sizeB[1]
}

// Whatever the edges, no two nodes overlap, all nodes are within the frame, and each edge joins its two nodes.
func TestLayout(t *testing.T) {
	fixture.Check(t, func(t *rapid.T) {
		c := &Cluster{}
		for range rapid.IntRange(1, 20).Draw(t, "nodes") {
			c.Nodes = append(c.Nodes, Node{Lines: rapid.SliceOfN(rapid.StringMatching(`[a-zW ]{1,40}`), 1, 4).Draw(t, "lines")})
		}
		node := rapid.IntRange(0, len(c.Nodes)-1)
		for range rapid.IntRange(0, 30).Draw(t, "edges") {
			c.Edges = append(c.Edges, Edge{From: node.Draw(t, "from"), To: node.Draw(t, "to"), Label: "fire"})
		}
		lay := layOut(c)
		for i := range c.Nodes {
			for k := range 2 {
				if lay.centres[i][k] < lay.sizes[i][k]/2 || lay.centres[i][k]+lay.sizes[i][k]/2 > lay.size[k] {
					t.Fatalf("node %d is outside the frame", i)
				}
			}
			for k := range i {
				if !apart(lay.centres[i], lay.sizes[i], lay.centres[k], lay.sizes[k]) {
					t.Fatalf("nodes %d and %d overlap", i, k)
				}
			}
		}
		for i, e := range c.Edges {
			points := lay.curves[i].points
			dot := point{0.1, 0.1}
			missesStart := apart(points[0], dot, lay.centres[e.From], lay.sizes[e.From])
			missesEnd := apart(points[len(points)-1], dot, lay.centres[e.To], lay.sizes[e.To])
			if missesStart || missesEnd {
				t.Fatalf("edge %d misses its nodes", i)
			}
		}
	})
}

func TestCrossingsAreUndone(t *testing.T) {
	c := &Cluster{
		Nodes: make([]Node, 6),
		Edges: []Edge{{From: 0, To: 3}, {From: 0, To: 4}, {From: 1, To: 5}, {From: 1, To: 3}, {From: 2, To: 4}},
	}
	if count := newLayering(c).countCrossings(); count != 0 {
		t.Errorf("%d edges cross", count)
	}
}

func TestPackedBoxesKeepApart(t *testing.T) {
	fixture.Check(t, func(t *rapid.T) {
		sizes := rapid.SliceOfN(rapid.Custom(func(t *rapid.T) point {
			return point{float64(rapid.IntRange(1, 900).Draw(t, "width")), float64(rapid.IntRange(1, 900).Draw(t, "height"))}
		}), 1, 40).Draw(t, "sizes")
		corners, page := pack(sizes)
		centre := func(i int) point { return point{corners[i][0] + sizes[i][0]/2, corners[i][1] + sizes[i][1]/2} }
		for i := range sizes {
			if corners[i][0]+sizes[i][0] > page[0] || corners[i][1]+sizes[i][1] > page[1] {
				t.Fatalf("box %d is off the page", i)
			}
			for k := range i {
				if !apart(centre(i), sizes[i], centre(k), sizes[k]) {
					t.Fatalf("boxes %d and %d overlap", i, k)
				}
			}
		}
	})
}

func TestOnlyAWholeBundleIsJoined(t *testing.T) {
	c := &Cluster{Nodes: make([]Node, 5)}
	for i := range 6 {
		c.Edges = append(c.Edges, Edge{From: i % 2, To: 2 + i/2, Bundle: 1})
	}
	if joined := c.bundled(maxEdges); len(joined.Nodes) != 6 || len(joined.Edges) != 5 {
		t.Errorf("two senders and three receivers have %d edges", len(joined.Edges))
	}
	c.Edges = c.Edges[1:]
	if len(c.bundled(maxEdges).Nodes) != 5 {
		t.Error("a junction shows an edge that is not there")
	}
}

func TestTooManyArrowsAreRefused(t *testing.T) {
	err := WriteSVG(io.Discard, []Sheet{{Clusters: []Cluster{{Nodes: make([]Node, 1), Edges: make([]Edge, maxEdges+1)}}}})
	fixture.SameLines(t, fmt.Sprint(err), "the picture has more than the limit of 250000 arrows")
}

func TestTextStaysText(t *testing.T) {
	const odd = "\"]; <script>&amp; `*b*` #35; $$x$$ fa:fa-car \\N\x1b\n\uffff"
	cluster := Cluster{Title: odd, Nodes: []Node{{ID: "a", Lines: []string{odd}}}, Edges: []Edge{{Label: odd}}}
	sheets := []Sheet{{Title: odd, Clusters: []Cluster{cluster}}}
	write := func(format func(io.Writer, []Sheet) error) string {
		var out strings.Builder
		if err := format(&out, sheets); err != nil {
			t.Fatal(err)
		}
		return out.String()
	}
	var texts []string
	for decoder := xml.NewDecoder(strings.NewReader(write(WriteSVG))); ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			t.Fatal(err)
		}
		if text, isText := token.(xml.CharData); isText && string(text) != "\n" {
			texts = append(texts, string(text))
		}
	}
	if want := slices.Repeat([]string{sanitize(odd)}, 4); !slices.Equal(texts, want) {
		t.Errorf("the SVG shows %q", texts)
	}
	dot := write(WriteDOT)
	if strings.Count(dot, `"\"]; <script>&amp;amp; `) != 3 || !strings.Contains(dot, `\\N\\u001b\\n?"`) {
		t.Errorf("the DOT is\n%s", dot)
	}
	mermaid := write(WriteMermaid)
	for _, mark := range []string{"<", "`", "*", "$", "&", "fa:", "\x1b", `"]; `} {
		if strings.Contains(mermaid, mark) {
			t.Errorf("Mermaid would read %q in\n%s", mark, mermaid)
		}
	}
	if want := fmt.Sprintf("#%d;script#%d;", '<', '>'); strings.Count(mermaid, want) != 3 {
		t.Errorf("the Mermaid is\n%s", mermaid)
	}
}
