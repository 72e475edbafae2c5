package level

import "mappipe/internal/level/profile"

// Game names the game whose rules apply to a map. Only the code that tells or sets a map's game uses the constants.
// All other code asks the game's profile.
type Game string

// The games that can be detected from a map's header or syntax. Generic is a game of one's own.
const (
	Quake     Game = ""
	Quake2    Game = "quake2"
	Quake3    Game = "quake3"
	Doom3     Game = "doom3"
	Hexen2    Game = "hexen2"
	HalfLife  Game = "halflife"
	Daikatana Game = "daikatana"
	Source    Game = "source"
	Generic   Game = "generic"
)

// Profile returns the game's facts.
func (g Game) Profile() *profile.Profile { return profile.Of(string(g)) }

// Profile returns the facts of the map's game.
func (m *Map) Profile() *profile.Profile { return m.Game.Profile() }
