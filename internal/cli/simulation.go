package cli

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/pflag"

	"mappipe/internal/base/decimal"
	"mappipe/internal/cli/usage"
	"mappipe/internal/sim"
)

const episodes = 4

// SimFlags declares those of a simulation's settings, but for its [GameModeFlags].
func SimFlags(flags *pflag.FlagSet, s *sim.Settings) {
	s.Gravity = sim.DefaultGravity
	flags.Func("runes", "the player brings the runes of the episodes in `LIST`, such as 1,2", func(list string) error { return setRunes(s, list) })
	flags.Func("gravity", "gravity is `N` (default 800, and 100 in e1m8)", func(text string) (err error) {
		s.KeepsGravity = true
		s.Gravity, err = ParseNumber(text, -1e6, 1e6)
		return err
	})
	EngineFlag(flags, &s.Engine)
	flags.Int64Var(&s.Seed, "seed", 0, "seed chance with `N`")
	flags.BoolVar(&s.God, "god", false, "the player loses no health")
	flags.BoolVar(&s.NoTarget, "notarget", false, "monsters take no notice of the player")
	flags.BoolVar(&s.NoPatrol, "no-patrol", false, "monsters do not walk their paths")
	flags.BoolVar(&s.KeepGoing, "keep-going", false, "only warn of what would crash the real game")
}

// EngineFlag declares --engine.
func EngineFlag(flags *pflag.FlagSet, engine *sim.Engine) {
	names := sim.EngineNames()
	flags.Func("engine", "go by the engine `NAME`: quakespasm and its kin (the default), or original", func(name string) error {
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
		if err != nil || episode < 1 || episode > episodes {
			return errors.New("expected episodes from 1 to 4, between commas")
		}
		s.Runes |= 1 << (episode - 1)
	}
	return nil
}

// SettingsArgs returns the flags that give some settings.
func SettingsArgs(s sim.Settings) []string {
	words := []string{"--skill", strconv.Itoa(s.Skill)}
	add := func(isSet bool, flag ...string) {
		if isSet {
			words = append(words, flag...)
		}
	}
	add(s.Deathmatch, "--deathmatch")
	for episode := range episodes {
		add(s.Runes&(1<<episode) != 0, "--runes", strconv.Itoa(episode+1))
	}
	add(s.Engine != sim.QuakeSpasm, "--engine", sim.EngineNames()[s.Engine])
	add(s.KeepsGravity, "--gravity", decimal.String(s.Gravity))
	add(s.Seed != 0, "--seed", strconv.FormatInt(s.Seed, 10))
	add(s.God, "--god")
	add(s.NoTarget, "--notarget")
	add(s.NoPatrol, "--no-patrol")
	add(s.KeepGoing, "--keep-going")
	return words
}
