// Package mod is the [sim.Game] that runs a mod's compiled QuakeC. A program and the mod's files go in, and the level
// plays by the mod's rules. The package knows no mod: only what Quake's engine knows, and two names that every game
// has, the global activator and the function T_Damage.
//
// It is the part of the engine that faces the program: it stands in for the map compilers, turns keys into fields,
// supplies the builtins, and derives events from what the program does.
//
// Each field has one copy. Those that the physics use are in [sim.Entity] and [sim.Client], as fields.go lists, and
// the rest in the machine. An entity's ClassName, TargetName and SpawnFlags stay as the map has them.
package mod

import (
	"slices"
	"sync"

	"mappipe/internal/base/geom"
	"mappipe/internal/level"
	"mappipe/internal/script/quakec"
	"mappipe/internal/script/quakec/progs"
	"mappipe/internal/sim"
)

// Options say how a program is run.
type Options struct {
	// Cvars holds the cvars that the user has set, as a .cfg would.
	Cvars map[string]float32
	// ModelBox, if set, returns the box of a model's file, and whether there is such a file.
	ModelBox func(name string) (box geom.Box, found bool, err error)
	// Trace adds an event for each call that has to do with another event.
	Trace bool
	// Profile counts what each function does. See [Game.WriteProfile].
	Profile bool
}

// program is a program that is ready to run, with its options. It never changes.
type program struct {
	*progs.Program
	options Options
	code    *quakec.Code
	// builtins has the engine's code for each function that is a builtin, or nil.
	builtins        []builtin
	functionsByName map[string]int
	fieldsByName    map[string]progs.Def
	// These are 0 if the program lacks them.
	activatorGlobal, gravityField, damageFunction int
	ammoFields                                    []int
	// filesMutex lets one goroutine at a time call Options.ModelBox.
	filesMutex sync.Mutex
}

// Game runs a program in one level.
type Game struct {
	*program
	w *sim.World
	m *quakec.Machine

	compiled *compiledMap // never changes
	precache *precache    // is replaced, never changed, once the level has loaded
	log      *loadLog
	cvars    map[string]float32
	// makers has, for each slot whose entity the game has spawned, the Source of the entity that has made it.
	makers                                 []*level.Entity
	lightStyles                            [lightStyleCount]string
	spawnParms                             [progs.SpawnParms]quakec.Word
	console                                console
	heldAim                                heldAim
	firstWeapon                            quakec.Word // the weapon with which the player has entered
	hasExited, hasSentImpulse, hasAttacked bool
	// isGiving holds while an item is handed to the player.
	isGiving bool
	// hasGiven tells that the player has been handed an item. See [Game.mayUseAnyFile].
	hasGiven bool
	// muzzle is where the player's latest line has started that has hit something that takes damage.
	muzzle geom.Vec
	// In a peaceful run, mostAmmo has the most that each of the ammoFields has held, and idlings has an entry for each
	// slot up to that of the last monster.
	mostAmmo []quakec.Word
	idlings  []idling
	// thinker is the monster whose think is under way in a peaceful run, or the world.
	thinker sim.Ref

	// These fields are empty between two ticks or commands.
	journal journal
	streams [streamCount]stream

	contents contentsMemo
}

var _ sim.Mod = (*Game)(nil)

// New returns the game that a program is.
func New(code *progs.Program, options Options) *Game {
	p := &program{
		Program:         code,
		options:         options,
		functionsByName: code.FunctionsByName(),
		fieldsByName:    code.FieldsByName(),
		ammoFields:      findAmmoFields(code),
	}
	for _, def := range slices.Backward(code.GlobalDefs) {
		if def.Name == "activator" && def.Type == progs.TypeEntity {
			p.activatorGlobal = def.Offset
		}
	}
	if def := p.fieldsByName["gravity"]; def.Type == progs.TypeFloat && def.Offset >= progs.EngineFields {
		p.gravityField = def.Offset
	}
	p.damageFunction = p.functionsByName["T_Damage"]
	p.builtins = linkBuiltins(code.Functions)
	p.code = quakec.Link(code, hostedFields(p.gravityField), p.damageFunction)
	return &Game{program: p}
}

// Clone returns a copy of the game that belongs to an engine's world.
func (g *Game) Clone(w *sim.World) sim.Game {
	c := *g
	c.w = w
	c.makers = slices.Clone(g.makers)
	c.idlings = slices.Clone(g.idlings)
	c.journal = journal{}
	c.contents = contentsMemo{}
	if g.m != nil {
		c.m = g.m.Clone((*host)(&c))
	}
	return &c
}

// host is a [Game] as its machine sees it.
type host Game

var _ quakec.Host = (*host)(nil)

// isLive reports whether the program finds an entity in a slot. It finds the player even before the player has entered.
func (g *Game) isLive(e *sim.Entity) bool { return !e.Gone || e.IsPlayer() && g.w.IsLoading() }

// own returns one of an entity's fields that the machine keeps.
func (g *Game) own(e *sim.Entity, field int) quakec.Word { return g.m.OwnField(int(e.Ref), field) }

// ownText returns one of an entity's strings, or "" if the field holds no string.
func (g *Game) ownText(e *sim.Entity, field int) string {
	text, _ := g.m.Lookup(g.own(e, field))
	return text
}

// setOwn sets one of an entity's fields that the machine keeps.
func (g *Game) setOwn(e *sim.Entity, field int, value quakec.Word) {
	g.m.SetOwnField(int(e.Ref), field, value)
}

// entityOrWorld returns the entity that a word stands for, or else the world.
func (g *Game) entityOrWorld(handle quakec.Word) *sim.Entity {
	if handle >= quakec.Word(g.m.Entities()) {
		handle = 0
	}
	return g.w.At(sim.Ref(handle))
}

// entity returns the entity that a word stands for. If there is none, the run stops, and the world stands in.
func (g *Game) entity(handle quakec.Word) *sim.Entity {
	if handle >= quakec.Word(g.m.Entities()) {
		g.m.Fail("uses entity %d, and there are %d", handle, g.m.Entities())
	}
	return g.entityOrWorld(handle)
}

// self returns the entity in the global self, or else the world.
func (g *Game) self() *sim.Entity { return g.entityOrWorld(g.m.Globals[progs.GlobalSelf]) }
