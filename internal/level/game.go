package level

// Game names the game whose rules apply to a map.
type Game string

// The games that can be detected from a map's header or syntax.
const (
	Quake     Game = ""
	Quake2    Game = "quake2"
	Quake3    Game = "quake3"
	Doom3     Game = "doom3"
	Hexen2    Game = "hexen2"
	HalfLife  Game = "halflife"
	Daikatana Game = "daikatana"
	Source    Game = "source"
)

// FoldsKeys reports whether the game ignores case in keys.
func (g Game) FoldsKeys() bool { return g == Doom3 || g == Source }

// HasShaders reports whether the game takes a texture's look and contents from a shader or material script, as the
// games from Quake 3 on do.
func (g Game) HasShaders() bool { return g == Quake3 || g == Doom3 || g == Source }
