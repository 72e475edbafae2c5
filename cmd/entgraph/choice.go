package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"mappipe/internal/analysis/wiring"
	"mappipe/internal/base/diag"
	"mappipe/internal/cli"
	"mappipe/internal/level/classes"
)

// selection is the part of the wiring that the flags ask for.
type selection struct{ around, why, effects []string }

func (c *selection) declare(flags *pflag.FlagSet) {
	flags.StringArrayVar(&c.around, "around", nil, "keep the machine that `WHO` belongs to")
	flags.StringArrayVar(&c.why, "why", nil, "keep what can set `WHO` off, back to the player's action")
	flags.StringArrayVar(&c.effects, "effects", nil, "keep what follows when `WHO` is set off")
}

func (c *selection) check(flags *pflag.FlagSet) error {
	given := 0
	for _, name := range []string{"around", "why", "effects"} {
		if flags.Changed(name) {
			given++
		}
	}
	if given > 1 {
		return errors.New("only one of --around, --why and --effects can be used at a time")
	}
	return nil
}

func (c *selection) names() []string { return slices.Concat(c.around, c.why, c.effects) }
func (c *selection) isSet() bool     { return len(c.names()) > 0 }

// machineFinder looks for a choice in the maps of a job.
type machineFinder struct {
	*selection
	modes      classes.Modes
	found      map[string]bool
	knownNames []string // to suggest from
}

// find returns the machines of a map that were asked for.
func (s *machineFinder) find(g *wiring.Graph) ([]wiring.Machine, error) {
	if !s.isSet() {
		return nil, nil
	}
	index, err := g.Index(s.modes)
	if err != nil {
		return nil, err
	}
	if s.found == nil {
		s.found = map[string]bool{}
	}
	var parts []*wiring.Node
	for _, who := range s.names() {
		// A name that nothing bears still has a machine, but no causes or effects.
		if some, borne := index.Find(who); len(some) > 0 && (borne || s.around != nil) {
			parts = append(parts, some...)
			s.found[who] = true
		}
	}
	s.knownNames = append(s.knownNames, g.DefinedNames()...)
	switch {
	case len(parts) == 0:
		return nil, nil
	case s.why != nil:
		return []wiring.Machine{index.Why(parts)}, nil
	case s.effects != nil:
		return []wiring.Machine{index.Effects(parts)}, nil
	}
	return index.MachinesAround(parts), nil
}

// report tells the job of each thing that was in none of its maps, and returns whether all were found.
func (s *machineFinder) report(job *cli.Job) (foundAll bool) {
	foundAll = true
	for _, who := range s.names() {
		if s.found[who] {
			job.Found(who)
		} else {
			job.DenyNotFound(who, s.miss(who))
			foundAll = false
		}
	}
	return foundAll
}

// miss words the lack of one thing.
func (s *machineFinder) miss(who string) error {
	where := ""
	if s.modes != classes.AllModes {
		where = " " + s.modes.String()
	}
	switch hint := diag.Suggest(who, s.knownNames); {
	case strings.HasPrefix(who, "#"):
		return fmt.Errorf("there is no entity %s%s", who, where)
	case strings.Contains(hint, diag.Quote(who)):
		return fmt.Errorf("nothing is named %s%s", diag.Quote(who), where)
	default:
		return fmt.Errorf("nothing is named %s%s%s", diag.Quote(who), where, hint)
	}
}
