package sim

import "math"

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

// LevelLimits is what an engine takes of a compiled level.
type LevelLimits struct {
	// LoadsVersion tells that the engine reads the level's version at all.
	LoadsVersion                                                    bool
	Faces, Marks, Nodes, Clipnodes, Vertices, Leaves, VisibleLeaves int
	// Extent is the most texels across a face that has a lightmap.
	Extent int
}

// LevelLimits returns the engine's limits for a compiled level of a version.
func (e Engine) LevelLimits(version string) LevelLimits {
	const signed, unsigned, unlimited = math.MaxInt16, math.MaxUint16, math.MaxInt32
	if e == Original {
		// GLQuake takes an extent of 512, but the software renderer only half of that.
		return LevelLimits{
			LoadsVersion: version == "29", Faces: signed, Marks: signed, Nodes: signed, Clipnodes: signed,
			Vertices: unsigned, Leaves: signed, VisibleLeaves: 8192, Extent: 256,
		}
	}
	limits := LevelLimits{
		LoadsVersion: version != "30", Faces: unlimited, Marks: unlimited, Nodes: unlimited, Clipnodes: unlimited,
		Vertices: unlimited, Leaves: unlimited, VisibleLeaves: unlimited, Extent: 2000,
	}
	if version == "29" {
		limits.Leaves = signed
	}
	return limits
}
