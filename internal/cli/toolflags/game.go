// Package toolflags holds the flags and outputs of the tools that play or lint a level: the game, the simulator's
// settings, scripts and findings.
//
// A group of flags is declared, and then opens the files that it names and adds them to the [cli.Plan]. This is
// the only place where a game is chosen; every other package takes the game as an option.
package toolflags

import (
	"errors"
	"io"
	"math"
	"strings"

	"github.com/spf13/pflag"

	"mappipe/internal/base/decimal"
	"mappipe/internal/base/diag"
	"mappipe/internal/cli/toolflags/levelflags"
	"mappipe/internal/format/asset"
	"mappipe/internal/format/vfs"
	"mappipe/internal/level"
	"mappipe/internal/script/doomscript/code"
	"mappipe/internal/script/quakec/progs"
	"mappipe/internal/sim"
	"mappipe/internal/sim/builtin"
	"mappipe/internal/sim/mod"
)

// NewGame returns the built-in game for a level with a script, which may be nil.
func NewGame(script *code.Program) sim.Game { return builtin.New(script) }

// GameChoice is the flags that say whose rules a level is played by, and how a mod's code is run.
type GameChoice struct {
	// Folders is the search path that the user has named.
	Folders []string
	// Builtin asks for the built-in rules, whatever code there is.
	Builtin bool
	// Trace lists the calls under each event, and Profile counts each function's statements.
	Trace, Profile bool

	cvars map[string]float32
}

// Declare declares --game, --builtin, --cvar, --trace and --profile.
func (c *GameChoice) Declare(flags *pflag.FlagSet) {
	levelflags.DeclareGame(flags, &c.Folders, "a progs.dat")
	flags.BoolVar(&c.Builtin, "builtin", false, "play by the built-in rules, and by no progs.dat")
	flags.Func("cvar", "set a cvar for the mod, as `NAME=VALUE`; may be repeated", c.setCvar)
	flags.BoolVar(&c.Trace, "trace", false, "list the mod's calls under each event")
	flags.BoolVar(&c.Profile, "profile", false, "list the mod's functions by statements run, on standard error")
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

// Mod is the code that a level is played by, with the other files of its search path.
type Mod struct {
	Program *progs.Program
	files   *asset.GameFiles
}

// findProgs returns the progs.dat that a map's level is played by, if there is one. Only Quake has such code.
func (c *GameChoice) findProgs(m *level.Map, warn func(error)) (*asset.GameFiles, vfs.File, bool, error) {
	if c.Builtin || m.Game != level.Quake && len(c.Folders) == 0 {
		return nil, vfs.File{}, false, nil
	}
	files := asset.NewGameFiles(vfs.GameFolders(c.Folders, m))
	file, found, err := files.Progs(warn)
	return files, file, found, err
}

// HasMod reports whether mapsim would play a map by other rules than the built-in ones.
func (c *GameChoice) HasMod(m *level.Map) bool {
	_, _, found, err := c.findProgs(m, func(error) {})
	return found || err != nil
}

// BuiltinArgs returns the arguments that mapsim needs in order to play a map by the built-in rules.
func BuiltinArgs(m *level.Map) []string {
	if new(GameChoice).HasMod(m) {
		return []string{"--builtin"}
	}
	return nil
}

// FindMod returns the code that a map's level is played by, or nil for the built-in rules.
func (c *GameChoice) FindMod(m *level.Map, warn func(error)) (*Mod, error) {
	files, file, found, err := c.findProgs(m, warn)
	var program *progs.Program
	if found {
		program, err = ReadProgs(file)
	}
	if failure, placed := errors.AsType[*diag.Error](err); placed {
		failure.Notes = append(failure.Notes, "--builtin plays by the built-in rules instead")
	}
	if program == nil {
		return nil, err
	}
	return &Mod{program, files}, nil
}

// ReadProgs reads and checks a progs.dat.
func ReadProgs(file vfs.File) (*progs.Program, error) {
	data, err := file.ReadAll()
	if err != nil {
		return nil, file.WrapError(err)
	}
	return progs.Decode(file.Name, data)
}

// NewGame returns the game that a mod is.
func (c *GameChoice) NewGame(m *Mod) sim.Game {
	options := mod.Options{Cvars: c.cvars, ModelBox: m.files.ModelBox, Trace: c.Trace, Profile: c.Profile}
	return mod.New(m.Program, options)
}

// WriteProfile writes the profile of a level that a mod has run with --profile.
func WriteProfile(to io.Writer, w *sim.World) error {
	if game, isMod := w.Mod().(*mod.Game); isMod {
		return game.WriteProfile(to)
	}
	return nil
}
