package level

// Patch is a curved surface of quadratic Bezier blocks.
type Patch struct {
	Line    int
	Texture string
	// Points holds Width lists of Height control points: x, y, z, and s and t in tiles.
	Width, Height int
	Points        [][5]float64
	// Steps are the segments for each block of a patchDef3, and nil in a patchDef2.
	Steps  *[2]float64
	Extras [3]float64
	Notes  []Pair

	After   int // how many brushes stood before it
	Text    string
	Unknown UnknownFields
}

// IsPatchSize reports whether a patch can have n control points along a side.
func IsPatchSize(n int) bool { return n >= 3 && n%2 == 1 }
