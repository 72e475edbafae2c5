// Package toolflags holds the flags and outputs of the tools that play or lint a level: the game, the simulator's
// settings, scripts and findings.
//
// A group of flags is declared, and then opens the files that it names and adds them to the [cli.Plan]. This is
// the only place where a game is chosen; every other package takes the game as an option.
package toolflags

import (
	"errors"
	"io"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/pflag"

	"mappipe/internal/analysis/trial"
	"mappipe/internal/base/decimal"
	"mappipe/internal/base/diag"
	"mappipe/internal/base/parallel"
	"mappipe/internal/cli/toolflags/levelflags"
	"mappipe/internal/format/vfs"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
	"mappipe/internal/script/doomscript/code"
	"mappipe/internal/sim"
	"mappipe/internal/sim/builtin"
	"mappipe/internal/sim/mod"
)

// NewGame returns the built-in game for a level with a script, which may be nil.
func NewGame(script *code.Program) sim.Game { return builtin.New(script) }

// GameChoice is the flags that say whose rules a level is played by, and how a mod's code is run.
type GameChoice struct {
	levelflags.ModSearch
	// Trace lists the calls under each event, and Profile counts each function's statements.
	Trace, Profile bool

	cvars map[string]float32
}

// Declare declares --game, --builtin, --cvar, --trace and --profile.
func (c *GameChoice) Declare(flags *pflag.FlagSet) {
	levelflags.DeclareGame(flags, &c.Folders, "a progs.dat")
	flags.BoolVar(&c.Builtin, "builtin", false, "play by the built-in rules, and by no progs.dat")
	c.DeclareCvar(flags)
	flags.BoolVar(&c.Trace, "trace", false, "list the mod's calls under each event")
	flags.BoolVar(&c.Profile, "profile", false, "list the mod's functions by statements run, on standard error")
}

// DeclareCvar declares only --cvar.
func (c *GameChoice) DeclareCvar(flags *pflag.FlagSet) {
	flags.Func("cvar", "set a cvar for the mod, as `NAME=VALUE`; may be repeated", c.setCvar)
}

func (c *GameChoice) setCvar(text string) error {
	name, value, _ := strings.Cut(text, "=")
	name = strings.TrimSpace(name)
	number, isNumber := decimal.Parse(strings.Trim(value, `" `))
	if name == "" || !isNumber || math.Abs(number) > sim.MaxNumber {
		return errors.New("expected NAME=NUMBER, since a mod can read a cvar only as a number")
	}
	if c.cvars == nil {
		c.cvars = map[string]float32{}
	}
	c.cvars[name] = float32(number)
	return nil
}

// Prepare checks that the flags agree, and that the folders exist.
func (c *GameChoice) Prepare() error {
	if c.Builtin && c.NeedsMod() {
		return errors.New("--cvar, --trace and --profile are for a mod's code, and cannot be used with --builtin")
	}
	return vfs.CheckFolders(c.Folders)
}

// NeedsMod reports whether a flag has been given that only a mod's code has a use for.
func (c *GameChoice) NeedsMod() bool { return c.cvars != nil || c.Trace || c.Profile }

// LacksRules reports whether the built-in rules are not those of a map's game, and the user has not asked for them.
func (c *GameChoice) LacksRules(m *level.Map) bool { return !c.Builtin && !m.Profile().IsSimulated() }

// BuiltinArgs returns the arguments that mapsim needs in order to play a map by the built-in rules.
func BuiltinArgs(m *level.Map) []string {
	if choice := new(GameChoice); choice.HasMod(m) || choice.LacksRules(m) {
		return []string{"--builtin"}
	}
	return nil
}

// Args returns the arguments with which mapsim would choose the same game for a map.
func (c *GameChoice) Args(m *level.Map) (args []string) {
	if !c.HasMod(m) {
		return BuiltinArgs(m)
	}
	for _, folder := range c.Folders {
		args = append(args, "--game", folder)
	}
	for _, name := range slices.Sorted(maps.Keys(c.cvars)) {
		args = append(args, "--cvar", name+"="+strconv.FormatFloat(float64(c.cvars[name]), 'f', -1, 32))
	}
	return args
}

// FindMod returns the code that a map's level is played by, or nil for the built-in rules.
func (c *GameChoice) FindMod(m *level.Map, warn func(error)) (*levelflags.Mod, error) {
	found, err := c.Find(m, warn)
	if failure, placed := errors.AsType[*diag.Error](err); placed {
		// Other maps of the mod share the error.
		advised := *failure
		advised.Notes = append(slices.Clip(failure.Notes), "--builtin plays by the built-in rules instead")
		return nil, &advised
	}
	return found, err
}

// NewGame returns the game that a mod is.
func (c *GameChoice) NewGame(m *levelflags.Mod) sim.Game {
	options := mod.Options{Cvars: c.cvars, ModelBox: m.Files.ModelBox, Trace: c.Trace, Profile: c.Profile}
	return mod.New(m.Program, options)
}

// RulesFunc returns a map's classes, and what makes the game in which the linter loads the map.
type RulesFunc = func(m *level.Map, warn func(error)) (*classes.Catalog, func() sim.Game)

// Rules returns the rules of each map by some definitions. A mod's quirks are tried once for all its maps.
func (c *GameChoice) Rules(definitions *levelflags.Definitions) RulesFunc {
	var quirksByCode parallel.Once[*levelflags.ModCode, *trial.Quirks]
	return func(m *level.Map, warn func(error)) (*classes.Catalog, func() sim.Game) {
		catalog, found := definitions.CatalogAndMod(m, warn)
		if found == nil {
			return catalog, func() sim.Game { return NewGame(nil) }
		}
		quirks, _ := quirksByCode.Get(found.ModCode, func() (*trial.Quirks, error) {
			// No model's box matters to the trials, and the map's files are for one goroutine.
			return trial.NewQuirks(func() sim.Game { return mod.New(found.Program, mod.Options{Cvars: c.cvars}) }), nil
		})
		return catalog.WithQuirks(quirks.Has), func() sim.Game { return c.NewGame(found) }
	}
}

// WriteProfile writes the profile of a level that a mod has run with --profile.
func WriteProfile(to io.Writer, w *sim.World) error {
	if game, isMod := w.Mod().(*mod.Game); isMod {
		return game.WriteProfile(to)
	}
	return nil
}
