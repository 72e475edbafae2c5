// Package profile holds what differs between the games, as data. A game's name goes in, and out comes its [Profile]:
// what its keys mean, what its compilers do, and where its files are. Each game's facts are in a file of its own.
//
// The rest of the project asks a profile, and never tests which game it has. A profile does not change, so goroutines
// can share it.
package profile

import "slices"

// Profile is the facts of one game.
type Profile struct {
	// Name is the game's name in records, which for Quake is empty. Title is its name in messages and headers.
	Name, Title string
	// Headers are the names by which an editor's header may call the game, or another game with the same rules. They are
	// in lower case, with only letters and digits.
	Headers []string
	// Telltales are classes that only this game has.
	Telltales Patterns
	// Dialects names the .map dialects that the game's tools read. The first is the game's own.
	Dialects []string
	// UsesVMF tells that the game's levels are VMF files, in which Hammer gives each entity the key "id".
	UsesVMF bool

	Rules
	Names
	Directions
	Compiler
	Play
	Look
	Lights Lights
	Files  FileOrder

	// Keys says what the keys of the game, its editors and its compilers hold.
	Keys KeyTable
}

// Description names the game in a sentence.
func (p *Profile) Description() string {
	if p.IsOnlyDefined {
		return "a game of its own"
	}
	return p.Title
}

// Rules says which of the simulator's and the linter's built-in rules are the game's own.
type Rules struct {
	// HasQuakeClasses tells that the game has Quake's classes and engine, and that its mods are written in QuakeC.
	HasQuakeClasses bool
	// HasConnections tells that the game has Source's classes, and wires them by connections.
	HasConnections bool
	// HasScripts tells that the game's levels have Doom 3's scripts.
	HasScripts bool
	// IsOnlyDefined tells that nothing is known of the game's classes but what its entity definitions say.
	IsOnlyDefined bool
}

// IsSimulated reports whether the simulator has any of the game's own rules.
func (r *Rules) IsSimulated() bool { return r.HasQuakeClasses || r.HasConnections || r.HasScripts }

// MayRunQuakeC reports whether a progs.dat round a map is the map's game. A header may name a mod as if it were a game.
func (r *Rules) MayRunQuakeC() bool { return r.HasQuakeClasses || r.IsOnlyDefined }

// Names says how the game finds entities by name.
type Names struct {
	// FoldsKeys and FoldsNames tell that case plays no part in keys, and in names.
	FoldsKeys, FoldsNames bool
	// HasTargetSyntax tells that a name in a link may be "!player" or its like, "name*", "name,attachment" or a class.
	HasTargetSyntax bool
	// NameKey is the key that names an entity.
	NameKey string
	// IdleNamed are the classes that often have a name which nothing in the level targets.
	IdleNamed Patterns
	// Managers are the classes whose keys are the names that they fire. ManagerKeys are their keys that are not.
	Managers, ManagerKeys Patterns
	// FixedNames are the names that the game itself fires or looks for.
	FixedNames Patterns
	// NameInputs are the inputs of a connection whose parameter is a name, in lower case and less any final number.
	NameInputs Patterns
	// FirstWordInputs are the inputs whose parameter begins with a name.
	FirstWordInputs Patterns
	// DefinedLink is the use of a key that entity definitions give the type of a link.
	DefinedLink Use
}

// Directions says how entities state the way that they face, move and rotate.
type Directions struct {
	// AngleKey is the key that an entity is given when it no longer faces east: "angle" or "angles".
	AngleKey string
	// UsesDefaults tells that a key which an entity lacks has the default of the entity definitions.
	UsesDefaults bool
	// Of the rows in each of these lists, the first that an entity matches counts. For lengths that is so for each key.
	Facings []FacingRow
	Axes    []AxisRow
	Lengths []LengthRow
	// Implied lists the keys that state a direction even where they are missing.
	Implied []ImpliedRow
	// MovesByMins are the classes that put their mins, and not their centre, on the corners of a path.
	MovesByMins Patterns
}

// Compiler says what the game's map compilers make of a map.
type Compiler struct {
	// OriginShifts tells that the game moves a brush entity's brushes by its origin key. Otherwise that key is a pivot.
	OriginShifts bool
	// PivotsOnTarget are the brush classes whose origin the compiler replaces with the origin of their target.
	PivotsOnTarget Patterns
	// Contents says where a brush's contents come from.
	Contents ContentsSource
	// NamesCurrents tells that the textures "!cur_0" to "!cur_270" are water that flows that way.
	NamesCurrents bool
	// NeedsSealing tells that a level must be sealed from the void.
	NeedsSealing bool
	// DetailSkySeals tells that sky in a func_detail seals.
	DetailSkySeals bool
	// NoOccupants are the entities that may stand in the void. NoFillKeys are the keys that let any entity do so.
	NoOccupants []Who
	NoFillKeys  []string
	// Classes are the classes that only the compilers and the editors know.
	Classes []string
	// OpenClasses are the classes whose keys can be anything.
	OpenClasses Patterns
	// MaxCoord is how far from 0 0 0 a level may reach, in map units, or 0 for no limit.
	MaxCoord float64
}

// MayStandInVoid reports whether an entity that is outside the level leaves the level sealed.
func (c *Compiler) MayStandInVoid(e Entity) bool {
	return slices.ContainsFunc(c.NoOccupants, func(who Who) bool { return who.picks(e, e.Class()) }) ||
		slices.ContainsFunc(c.NoFillKeys, func(key string) bool { return e.Number(key) != 0 })
}

// ContentsSource is where a brush's contents come from.
type ContentsSource uint8

// The sources of a brush's contents.
const (
	// QuakeNames is the names of its textures, of which only "clip" and "hint" do not seal.
	QuakeNames ContentsSource = iota
	// ToolNames is the names of its textures, among which the tools such as "skip" and "trigger" are empty space.
	ToolNames
	// Bits is the contents and flags that its faces state. Faces that state none go by their names.
	Bits
)

// Play says where a level begins and ends, and how its entities stand.
type Play struct {
	// Starts are the classes at which a player can appear, best first. A game with none asks for no start.
	Starts Patterns
	// Exits are the classes that end a single-player level. A game with none asks for no exit.
	Exits Patterns
	// ExitsNameStarts tells that the key "map" has the form "film+*level$start".
	ExitsNameStarts bool
	// EyeHeight is how far the player's eyes are above a start's origin.
	EyeHeight float64
	// OriginAtFeet are the classes whose origin is at their feet.
	OriginAtFeet Patterns
	// NotEasyFlag is the spawnflag that keeps an entity out of easy, or 0. The next three are for normal, hard and
	// deathmatch.
	NotEasyFlag uint32
	// LinksTouchingDoors tells that doors which touch move as one.
	LinksTouchingDoors bool
}

// Look says how the game shows textures.
type Look struct {
	// HasShaders tells that a texture's look and contents come from a shader or material script.
	HasShaders bool
	// ShowsBareImages tells that an image with no shader is shown as it is.
	ShowsBareImages bool
	// NamesSky tells that a shader cannot say that it is sky, so that its name has to.
	NamesSky bool
	// DiffuseSuffix ends the name of a material's image, by convention.
	DiffuseSuffix string
	// HasTwoLayerSky tells that a sky texture holds two layers side by side.
	HasTwoLayerSky bool
	// LacksFullbrights tells that the last colours of the palette are lit like the others.
	LacksFullbrights bool
}

// Lights says how the game's light compiler reads a light.
type Lights struct {
	Falloff Falloff
	// DefaultCone is the full width of a spotlight that states none, in degrees.
	DefaultCone float64
	// ConeByRadius tells that a spotlight's width is given by its "radius" at its target.
	ConeByRadius bool
	// InnerConeKey and OuterConeKey hold half the widths of a light_spot that aims by "angles" and "pitch".
	InnerConeKey, OuterConeKey string
	// NoLights are the classes that give no light of their own, although they begin with "light".
	NoLights Patterns
	// AnyEntityShines tells that any point entity with an intensity is a light.
	AnyEntityShines bool
	// IsDirectOnly tells that light does not bounce unless the map asks for it.
	IsDirectOnly bool
	// SwitchesStyles tells that lights are switched by their style.
	SwitchesStyles bool
}

// Falloff is what decides how a game's lights weaken with distance.
type Falloff uint8

// A light's falloff is picked by its key "delay", or is always the inverse square, or ends at its "light_radius".
const (
	ByDelay Falloff = iota
	InverseSquare
	ByRadius
)

// FileOrder says which of a folder's files wins. In every game a later archive overrides an earlier one.
type FileOrder struct {
	// LooseFilesWin tells that a folder's own files override those in its archives and packs.
	LooseFilesWin bool
	// SortsInUpperCase tells that names are sorted in upper case, which puts "_" after the letters and not before.
	SortsInUpperCase bool
}
