package level

// Patch is a curved surface: a grid of biquadratic Bezier pieces.
type Patch struct {
	Line    int
	Texture string
	// Points holds Width rows of Height control points. Each point is x, y, z, and the texture's s and t in tiles.
	Width, Height int
	Points        [][5]float64
	// Steps are the fixed subdivisions of each piece of a patchDef3. They are nil in a patchDef2.
	Steps  *[2]float64
	Extras [3]float64
	Notes  []Pair

	After   int // how many brushes came before the patch
	Text    string
	Unknown UnknownFields
}

// IsPatchSize reports whether a patch can have n control points along a side.
func IsPatchSize(n int) bool { return n >= 3 && n%2 == 1 }
