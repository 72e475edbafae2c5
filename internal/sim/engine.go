package sim

// Engine is the Quake engine that a level is meant for.
type Engine uint8

// The engines differ in their limits, and in whether an entity's error ends the game.
const (
	// QuakeSpasm stands for its kin too, such as Ironwail and vkQuake, which are what mappers run.
	QuakeSpasm Engine = iota
	// Original is id's engine.
	Original
)

// EngineNames lists the names by which the user picks an engine, in the order of the constants.
func EngineNames() []string { return []string{"quakespasm", "original"} }

// String names the engine in a message.
func (e Engine) String() string { return [...]string{"QuakeSpasm", "the original engine"}[e] }

// Limits is how much of each thing an engine holds, with its default settings.
type Limits struct {
	Entities, Models, Sounds, Statics int
	// Calls is the depth of the game code's stack, and Statements how many it may run in one call from the engine.
	Calls, Statements int
}

// Limits returns the engine's limits.
func (e Engine) Limits() Limits {
	if e == Original {
		return Limits{Entities: 600, Models: 255, Sounds: 255, Statics: 128, Calls: 32, Statements: 100_000}
	}
	return Limits{Entities: 8192, Models: 4095, Sounds: 2047, Statics: 4096, Calls: 64, Statements: 1 << 24}
}
