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

// flatten lists the clusters of all sheets, for formats that have no sheets. If there are several sheets, a cluster's
// title begins with its sheet's title.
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

// Cluster is a group of nodes with all their edges. No edge leaves a cluster.
type Cluster struct {
	Title string
	Nodes []Node
	Edges []Edge
}

// Node is a box of text.
type Node struct {
	// ID consists of letters, digits and "_", and is unique among all the sheets that are written together.
	ID      string
	Lines   []string // the first line is the heading
	Fill    Colour
	IsFault bool // the node is drawn red and dashed

	// isCaption marks a node that shows the labels of edges. Its Fill is the colour of those edges.
	isCaption bool
}

// Edge is an arrow between two nodes of a cluster.
type Edge struct {
	From, To int
	Label    string
	// IsCaption marks a label that tells the edge from other edges, and so must not be hidden.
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

// Head is the shape at the end of an edge.
type Head uint8

// The shapes that an edge can end in.
const (
	Arrow Head = iota
	Bar
	Band // no head, and a thick line
	noHead
)

// maxLine is the maximum number of characters in a line of text.
const maxLine = 80

// sanitize shortens a text and escapes the characters that some output format cannot hold.
func sanitize(text string) string { return diag.EscapeXML(diag.Shorten(text, maxLine)) }
