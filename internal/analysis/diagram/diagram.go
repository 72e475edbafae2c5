// Package diagram draws boxes and arrows. A [Sheet] of clusters goes in, and
// out comes Graphviz's DOT, Mermaid, or an SVG that it lays out itself. It knows
// nothing of levels, and every string that it is given is shown as plain text.
package diagram

import "mappipe/internal/base/diag"

// Sheet is a titled set of clusters.
type Sheet struct {
	Title    string
	Clusters []Cluster
}

// flatten lists the clusters of sheets, for formats that have no sheets. If there are several, each title names its own.
func flatten(sheets []Sheet) (clusters []Cluster) {
	for _, sheet := range sheets {
		for _, c := range sheet.Clusters {
			if len(sheets) > 1 {
				c.Title = sheet.Title + ": " + c.Title
			}
			clusters = append(clusters, c)
		}
	}
	return clusters
}

// Cluster is some nodes and all the edges that they have.
type Cluster struct {
	Title string
	Nodes []Node
	Edges []Edge
}

// Node is a box of text.
type Node struct {
	// ID is of letters, digits and "_", and unique among all the sheets that are written together.
	ID      string
	Lines   []string // the first is the heading
	Fill    Colour
	IsFault bool // draws it in red and dashed

	// isCaption marks one that stands for the labels of edges. Its Fill is their colour.
	isCaption bool
}

// Edge is an arrow between two nodes of a cluster.
type Edge struct {
	From, To int
	Label    string
	// IsCaption tells that the label is what tells it from other edges, and so must not be hidden.
	IsCaption bool
	Style
	// Bundle, unless it is 0, is shared by edges that may be drawn through one junction.
	Bundle int
}

// Style is the look of an edge.
type Style struct {
	Colour Colour
	Dashed bool
	Head   Head
}

// Colour is "#rrggbb" or a name that SVG and Graphviz both know.
type Colour string

// Red is the colour of faults.
const Red Colour = "red"

// Head is the end of an edge.
type Head uint8

// The heads.
const (
	Arrow Head = iota
	Bar
	Band // no head, and a thick line
	noHead
)

// maxLine is the most characters in a line of text.
const maxLine = 80

// sanitize makes text fit to be a line of a picture in any format.
func sanitize(text string) string { return diag.EscapeXML(diag.Shorten(text, maxLine)) }
