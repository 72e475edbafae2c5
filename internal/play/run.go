package play

import (
	"errors"
	"fmt"
	"slices"

	"mappipe/internal/diag"
	"mappipe/internal/level"
	"mappipe/internal/sim"
	"mappipe/internal/stream"
)

// Output is where a run reports, as it goes.
type Output struct {
	Event func(stream.Event) error
	// Warn is told each different warning once.
	Warn func(error)
}

// Run starts a map, runs the commands on it, and returns the world as they leave it.
func Run(m *level.Map, game sim.Game, settings sim.Settings, commands []Command, out Output) (*sim.World, error) {
	r := runner{Output: out, byID: map[stream.Who]*level.Entity{}, warned: map[string]bool{}}
	for _, e := range slices.Backward(m.Entities) {
		r.byID[stream.Who(e.ID)] = e
	}
	for _, c := range commands {
		if (c.verb == "touch" || c.verb == "damage") && c.who != stream.Player && r.byID[c.who] == nil {
			return nil, c.fault("%s has no entity #%d", m.File, c.who)
		}
	}
	var err error
	r.world, err = sim.Start(m, game, settings)
	err = r.report(err)
	for i := 0; err == nil && i < len(commands); i++ {
		err = r.report(r.run(&commands[i]))
	}
	return r.world, err
}

type runner struct {
	Output
	world  *sim.World
	byID   map[stream.Who]*level.Entity
	warned map[string]bool
}

func (r *runner) run(c *Command) error {
	w := r.world
	switch c.verb {
	case "wait":
		for range c.ticks {
			if err := r.report(w.Tick()); err != nil {
				return err
			}
		}
	case "fire":
		r.checkName(c)
		return w.Fire(c.name)
	case "touch":
		if e := r.find(c.who); e != nil {
			return w.Touch(e.Ref)
		}
	case "damage":
		if e := r.find(c.who); e != nil {
			return w.Damage(e.Ref, c.amount)
		}
	case "place":
		yaw := w.Player().Angles[1]
		if c.yaw != nil {
			yaw = *c.yaw
		}
		w.Place(c.origin, yaw)
	case "give":
		if !w.Give(c.name) {
			return c.fault("cannot give %s; the keys item_key1 and item_key2 can be given", diag.Quote(c.name))
		}
	case "state":
		w.Report(c.all)
	}
	return nil
}

// find returns an entity, or nil if it is gone.
func (r *runner) find(who stream.Who) *sim.Entity {
	if who == stream.Player {
		return r.world.Player()
	}
	e, _ := r.world.Of(r.byID[who])
	return e
}

// checkName warns of a name that is nowhere in the map. The game would be
// silent, but in a command it is nearly always a slip.
func (r *runner) checkName(c *Command) {
	if r.world.First(c.name) != nil {
		return
	}
	var names []string
	for _, e := range r.world.Map.Entities {
		if name := e.Value("targetname"); name != "" {
			names = append(names, name)
		}
	}
	if !slices.Contains(names, c.name) {
		r.warn(c.fault("nothing in %s is named %s%s", r.world.Map.File, diag.Quote(c.name), diag.Suggest(c.name, names)))
	}
}

// report hands on what has happened, and then the error that ended it, if any.
func (r *runner) report(cause error) error {
	events, warnings := r.world.Take()
	for _, warning := range warnings {
		r.warn(warning)
	}
	for _, event := range events {
		if err := r.Event(event); err != nil {
			return err
		}
	}
	return cause
}

func (r *runner) warn(warning error) {
	text := warning.Error()
	if fault, placed := errors.AsType[*diag.Error](warning); placed {
		text = fault.Message
	}
	if !r.warned[text] {
		r.warned[text] = true
		r.Warn(warning)
	}
}

// fault returns an error at the command's first argument.
func (c *Command) fault(format string, args ...any) error {
	err := c.subject
	err.Message = fmt.Sprintf(format, args...)
	return &err
}
