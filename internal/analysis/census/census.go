// Package census counts what a level holds: its monsters, secrets, supplies and exits.
//
// A map, a game and settings go in, and a report record comes out. The package knows no game. It starts the level,
// counts what stands there, and learns the rest in clones: it takes each kind of item, and uses each kind of entity
// that may bring something in. Of a classname it reads only the usual prefixes, and the word "key".
package census

import (
	"errors"
	"slices"
	"strings"

	"mappipe/internal/analysis/episode"
	"mappipe/internal/base/diag"
	"mappipe/internal/format/record"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
	"mappipe/internal/sim"
)

// Options say how a level is counted.
type Options struct {
	Game sim.Game
	// Geometry is the map's. The counts for several skills can share it.
	Geometry sim.Geometry
	Settings sim.Settings
	// RoundDamage is the damage that is reckoned for one unit of each ammunition. See [RoundDamage].
	RoundDamage sim.AmmoAmounts
	// Warn is told of what goes wrong as the level loads, and of each entity that cannot be counted.
	Warn func(error)
}

// counter counts one running level.
type counter struct {
	// world is the level as the player enters it, and stage a clone that is cleared for trials. Neither runs on.
	world, stage *sim.World
	warn         func(error)
	// known holds what each kind of entity has come to in its trial.
	known map[string]tally
}

// Take starts a level, and counts what it holds.
func Take(m *level.Map, o Options) (record.Report, error) {
	if err := m.RequireLevel(); err != nil {
		return record.Report{}, err
	}
	w, err := sim.Start(m, o.Geometry, o.Game, o.Settings)
	_, warnings := w.TakeEvents()
	for _, warning := range warnings {
		o.Warn(warning)
	}
	if err != nil {
		return record.Report{}, err
	}
	if w.Stocktaker() == nil {
		return record.Report{}, errors.New("this game cannot tell what a level holds")
	}
	c := &counter{world: w, stage: w.Clone(), warn: o.Warn, known: map[string]tally{}}
	c.stage.Stocktaker().ClearStage()
	var all tally
	for e := range w.After(sim.Player) {
		all.add(c.count(e))
	}
	stock := all.stock(o.RoundDamage)
	stock.Skill = w.Skill
	stock.Deathmatch = w.Deathmatch
	stock.Secrets = w.Stocktaker().TotalSecrets()
	stock.Exits = exitsOf(w)
	return record.Report{File: m.File, Stock: settled(stock), RoundDamage: o.RoundDamage}, nil
}

// count returns what one entity adds to the level.
func (c *counter) count(e *sim.Entity) tally {
	switch {
	case isLiveMonster(e):
		return monsterTally(c.world, e)
	case !isItem(e) && !c.mayBringIn(e):
		return tally{}
	}
	kind := kindOf(e)
	if t, isKnown := c.known[kind]; isKnown && e.SpawnedAt == nil {
		return t
	}
	var t tally
	if isItem(e) {
		t = c.takeItem(c.stage, e)
	} else {
		t = c.rouse(e)
	}
	// What any other class brings in may depend on the entities that it names.
	if e.SpawnedAt == nil && (t.things == 0 || hasStockClass(e)) {
		c.known[kind] = t
	}
	return t
}

// mayBringIn reports whether an entity may become a monster or an item, or spawn some, once it is used or has thought.
func (c *counter) mayBringIn(e *sim.Entity) bool {
	isPending := e.NextThink > 0 && hasStockClass(e)
	return !e.Helper && !e.Source.HasBrushModel() && (isPending || c.world.Inspect().Reactions(e).ToUse)
}

func hasStockClass(e *sim.Entity) bool {
	return classes.IsMonster(e.ClassName) || classes.IsItem(e.ClassName)
}

// isMonster reports whether an entity is a monster by its flag or its class. Bosses often lack the flag.
func isMonster(e *sim.Entity) bool { return e.IsMonster() || classes.IsMonster(e.ClassName) }

// isLiveMonster reports whether an entity is a monster that can be fought now.
func isLiveMonster(e *sim.Entity) bool {
	return isMonster(e) && e.Health > 0 && e.TakeDamage
}

// isItem reports whether an entity can be picked up now.
func isItem(e *sim.Entity) bool {
	return e.IsItem() || e.Solid == sim.SolidTrigger && classes.IsItem(e.ClassName)
}

// monsterTally returns the tally of one monster that takes damage.
func monsterTally(w *sim.World, e *sim.Entity) tally {
	t := tally{things: 1, monsters: 1}
	if w.Stocktaker().YieldsToWeapons(e) {
		t.monsterHealth = e.Health
	}
	return t
}

// takeItem returns what an item gives in a clone of a cleared stage.
func (c *counter) takeItem(stage *sim.World, item *sim.Entity) tally {
	w := stage.Clone()
	gain := w.Stocktaker().TryItem(w.At(item.Ref))
	c.warnOfFailure(w, item)
	t := tally{things: 1, health: gain.Health, armor: gain.Armor, ammo: gain.Ammo}
	class := item.ClassName
	if gain.IsWeapon || strings.HasPrefix(class, "weapon_") {
		t.weapons = []string{class}
	}
	if gain.IsKey || strings.Contains(class, "key") {
		t.keys = []string{class}
	}
	return t
}

// warnOfFailure warns if the game has failed in the trial of an entity.
func (c *counter) warnOfFailure(trial *sim.World, e *sim.Entity) {
	if err := trial.Err(); err != nil {
		c.warn(c.world.ErrorAt(e, "%s and its like may be miscounted, since trying it fails: %s", e, diag.WithoutPos(err)))
	}
}

// placeKeys are the keys that only say where an entity is.
var placeKeys = []string{"origin", "angle", "angles", "mangle"}

// kindOf returns a text that is the same for entities that differ only in their place, in the names by which they are
// wired, and in keys that no game reads.
func kindOf(e *sim.Entity) string {
	var pairs []string
	for _, p := range level.Props(e.Source.Pairs) {
		switch {
		case strings.HasPrefix(p.Key, "_"), slices.Contains(placeKeys, p.Key):
		case strings.Contains(p.Key, "target") && p.Value != "":
			pairs = append(pairs, p.Key)
		default:
			pairs = append(pairs, p.Key+"\x00"+p.Value)
		}
	}
	slices.Sort(pairs)
	return strings.Join(pairs, "\x01")
}

// exitsOf lists the maps that the exits of a running level lead to.
func exitsOf(w *sim.World) (maps []string) {
	for _, exit := range episode.Exits(w.Map) {
		if e, _ := w.EntityOf(exit.Entity); e != nil {
			maps = append(maps, exit.Map)
		}
	}
	return maps
}
