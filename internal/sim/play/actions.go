package play

import (
	"mappipe/internal/format/record"
	"mappipe/internal/sim"
)

// move applies a UserCmd for some ticks. It also serves for wait, whose UserCmd is empty.
func (s *Session) move(c *Command) error {
	w := s.World
	angles := w.View()
	angles[0] = valueOr(c.pitch, angles[0])
	angles[1] = valueOr(c.yaw, angles[1])
	w.Client.Cmd = c.cmd
	for range c.ticks {
		if err := s.report(w.Tick()); err != nil {
			return err
		}
	}
	return nil
}

// valueOr returns what a pointer points to, or a default if the pointer is nil.
func valueOr[T any](given *T, otherwise T) T {
	if given != nil {
		return *given
	}
	return otherwise
}

func (s *Session) impulse(c *Command) error {
	s.World.Client.Impulse = c.impulse
	return nil
}

func (s *Session) shoot(c *Command) error { return s.World.Shoot(c.name, *c.yaw, *c.pitch) }

func (s *Session) place(c *Command) error {
	s.World.PlacePlayer(c.origin, valueOr(c.yaw, s.World.View()[1]))
	if obstacle := s.World.PlayerTrappedIn(); obstacle != nil {
		s.warn(c.errorf("there the player is stuck in %s; his origin is 24 above his feet", obstacle))
	}
	return nil
}

func (s *Session) fire(c *Command) error { return s.World.Fire(c.name) }

func (s *Session) use(c *Command) error { return s.forEachSelected(c, s.World.UseOne) }

func (s *Session) input(c *Command) error  { return s.World.Input(s.targets(c), c.port, c.value) }
func (s *Session) output(c *Command) error { return s.World.Output(s.targets(c), c.port, c.value) }

// targets returns the entities that an input or output command is about, by its selector or else by its name.
func (s *Session) targets(c *Command) (refs []sim.Ref) {
	if c.who == nil {
		return s.World.FindTargets(c.name)
	}
	present, _ := s.splitByPresence(c.who)
	for _, e := range present {
		refs = append(refs, e.Ref)
	}
	return refs
}

// touch works even if the player is dead or has left, and then warns, as a test would want to know.
func (s *Session) touch(c *Command) error {
	if player := s.World.Player(); player.Health <= 0 || player.Gone || s.World.Client.Finished {
		s.warn(c.errorf("the player is dead or has left the level, so in the game he could not touch this"))
	}
	return s.forEachSelected(c, s.World.Touch)
}

func (s *Session) damage(c *Command) error {
	return s.forEachSelected(c, func(ref sim.Ref) error { return s.World.Damage(ref, c.amount) })
}

// forEachSelected acts, in file order, on the selected entities that are still there when their turn comes.
func (s *Session) forEachSelected(c *Command, act func(sim.Ref) error) error {
	if c.who.id == record.Player {
		return act(sim.Player)
	}
	sources := s.sources(c.who)
	if len(sources) == 0 && s.World.Mod() != nil {
		s.warn(c.errorf("the level has no such entity now"))
	}
	for _, source := range sources {
		if e, _ := s.World.EntityOf(source); e != nil {
			if err := act(e.Ref); err != nil {
				return err
			}
		}
	}
	return nil
}

func (s *Session) give(c *Command) error { return s.World.Give(c.name) }

// state tells how everything is. For the entities that a selector names, it also tells the fields of a mod that are
// set.
func (s *Session) state(c *Command) error {
	if c.who == nil {
		s.World.EmitStates()
		return nil
	}
	present, _ := s.splitByPresence(c.who)
	for _, e := range present {
		event := s.World.StateEvent(e)
		if mod := s.World.Mod(); mod != nil {
			event.Fields = setFields(mod, e)
		}
		s.World.EmitState(&event)
	}
	return nil
}
