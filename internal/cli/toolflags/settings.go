package toolflags

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/pflag"

	"mappipe/internal/base/decimal"
	"mappipe/internal/cli"
	"mappipe/internal/cli/usage"
	"mappipe/internal/sim"
)

// episodeCount is the number of Quake's episodes, each of which has one rune.
const episodeCount = 4

// GameMode is how a level is played, which decides what entities are in it.
type GameMode struct {
	Skill      int
	Deathmatch bool
}

// Declare declares --skill and --deathmatch.
func (m *GameMode) Declare(flags *pflag.FlagSet) {
	m.Skill = 1
	skills := []string{"0", "1", "2", "3"}
	flags.Func("skill", "play on skill `N`, from 0 (easy) to 3 (default 1)", func(text string) error {
		m.Skill = slices.Index(skills, text)
		if m.Skill < 0 {
			return errors.New("expected 0 (easy), 1 (normal), 2 (hard) or 3 (nightmare)")
		}
		return nil
	})
	usage.SetChoices(flags, "skill", skills...)
	flags.BoolVar(&m.Deathmatch, "deathmatch", false, "play in deathmatch")
}

// DeclareSettings declares the flags of the simulator's settings, except the two flags of [GameMode].
func DeclareSettings(flags *pflag.FlagSet, s *sim.Settings) {
	s.Gravity = sim.DefaultGravity
	flags.Func("runes", "the player brings the runes of the episodes in `LIST`, such as 1,2",
		func(list string) error { return setRunes(s, list) })
	flags.Func("gravity", "gravity is `N` (default 800, and 100 in e1m8)", func(text string) (err error) {
		s.KeepsGravity = true
		s.Gravity, err = cli.ParseNumber(text, -1e6, 1e6)
		return err
	})
	DeclareEngine(flags, &s.Engine)
	flags.Int64Var(&s.Seed, "seed", 0, "seed chance with `N`")
	flags.BoolVar(&s.God, "god", false, "the player loses no health")
	flags.BoolVar(&s.NoTarget, "notarget", false, "monsters take no notice of the player")
	flags.BoolVar(&s.NoPatrol, "no-patrol", false, "monsters do not walk their paths")
	flags.BoolVar(&s.Peaceful, "peaceful", false, "a mod's monsters leave the player alone, and ammunition lasts")
	flags.BoolVar(&s.KeepGoing, "keep-going", false, "only warn of what would crash the real game")
}

// DeclareEngine declares --engine.
func DeclareEngine(flags *pflag.FlagSet, engine *sim.Engine) {
	const help = "go by the engine `NAME`: quakespasm and its kin (the default), or original"
	names := sim.EngineNames()
	flags.Func("engine", help, func(name string) error {
		index := slices.Index(names, strings.ToLower(name))
		if index < 0 {
			return errors.New("expected " + strings.Join(names, " or "))
		}
		*engine = sim.Engine(index)
		return nil
	})
	usage.SetChoices(flags, "engine", names...)
}

func setRunes(s *sim.Settings, list string) error {
	for word := range strings.SplitSeq(list, ",") {
		episode, err := strconv.Atoi(strings.TrimSpace(word))
		if err != nil || episode < 1 || episode > episodeCount {
			return errors.New("expected episodes from 1 to 4, between commas")
		}
		s.Runes |= 1 << (episode - 1)
	}
	return nil
}

// SettingsArgs returns the arguments that would give mapsim the same settings.
func SettingsArgs(s sim.Settings) []string {
	args := []string{"--skill", strconv.Itoa(s.Skill)}
	add := func(isSet bool, flag ...string) {
		if isSet {
			args = append(args, flag...)
		}
	}
	add(s.Deathmatch, "--deathmatch")
	for episode := range episodeCount {
		add(s.Runes&(1<<episode) != 0, "--runes", strconv.Itoa(episode+1))
	}
	add(s.Engine != sim.QuakeSpasm, "--engine", sim.EngineNames()[s.Engine])
	add(s.KeepsGravity, "--gravity", decimal.String(s.Gravity))
	add(s.Seed != 0, "--seed", strconv.FormatInt(s.Seed, 10))
	add(s.God, "--god")
	add(s.NoTarget, "--notarget")
	add(s.NoPatrol, "--no-patrol")
	add(s.Peaceful, "--peaceful")
	add(s.KeepGoing, "--keep-going")
	return args
}
