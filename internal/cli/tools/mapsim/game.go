package mapsim

import (
	"fmt"

	"mappipe/internal/base/diag"
	"mappipe/internal/cli"
	"mappipe/internal/cli/toolflags"
	"mappipe/internal/cli/toolflags/levelflags"
	"mappipe/internal/level"
	"mappipe/internal/script/doomscript/code"
	"mappipe/internal/sim"
)

// chooseGame returns the game that a map is played in, and its name. The name is "" if there was no choice.
func (o *Options) chooseGame(
	job *cli.Job, choice *toolflags.GameChoice, m *level.Map, script *code.Program,
) (game sim.Game, name string, err error) {
	switch mod, err := o.chooseMod(job, choice, m, script); {
	case err != nil:
		return nil, "", err
	case mod != nil:
		return choice.NewGame(mod), mod.Program.File, nil
	case len(o.Game.Folders) > 0 || choice.Builtin:
		name = "the built-in one"
	}
	return toolflags.NewGame(script), name, nil
}

// chooseMod returns the mod that a map is played in, or nil for the built-in rules.
// Only a typed flag is worth a message if it has no use, since the settings serve other tools and maps too.
func (o *Options) chooseMod(
	job *cli.Job, choice *toolflags.GameChoice, m *level.Map, script *code.Program,
) (mod *levelflags.Mod, err error) {
	if !o.NoMap {
		mod, err = choice.FindMod(m, job.Warn)
	}
	switch pos := m.Pos(0); {
	case err != nil:
		return nil, err
	case mod != nil && len(o.Scripts.Files) > 0:
		return nil, diag.Errorf(pos, "is played by %s, which runs no script; --builtin does", diag.Escape(mod.Program.File))
	case mod != nil && script != nil:
		job.Warn(diag.Errorf(pos, "is played by %s, so its script is not run; --builtin runs it",
			diag.Escape(mod.Program.File)))
	case mod != nil:
	case o.Game.NeedsMod():
		return nil, diag.Errorf(pos, "has no mod for --cvar, --trace or --profile; --game names the folder of a progs.dat")
	case len(o.Game.Folders) > 0 && !choice.Builtin:
		job.Warn(diag.Errorf(pos, "--game leads to no progs.dat, so the built-in rules run"))
	}
	return mod, nil
}

// noRulesFor words the refusal to judge a map by rules that are not its game's. What is the thing that would be judged.
func noRulesFor(m *level.Map, what string) string {
	const format = "%s would prove nothing, as the map is for %s, whose rules mapsim lacks; --builtin plays it by Quake's"
	return fmt.Sprintf(format, what, m.Profile().Description())
}
