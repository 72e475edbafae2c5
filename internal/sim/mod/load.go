package mod

import (
	"maps"
	"slices"
	"strings"

	"mappipe/internal/base/diag"
	"mappipe/internal/level/classes"
	"mappipe/internal/script/quakec"
	"mappipe/internal/script/quakec/progs"
	"mappipe/internal/sim"
)

// These limits bound the program's statements and the work of its builtins, in a tick or a command and while the level
// loads.
const (
	maxStepsInTick = 100_000_000
	maxStepsToLoad = 1_000_000_000
)

// Load makes the machine, and sets what the program expects to find before any entity has spawned.
func (g *Game) Load() {
	w := g.w
	limits := w.Engine.Limits()
	g.m = quakec.New(g.code, (*host)(g), quakec.Limits{
		Statements: int64(limits.Statements),
		Depth:      limits.Calls,
		Steps:      maxStepsToLoad,
	})
	if g.options.Profile {
		g.m.Profile = make([]quakec.Count, len(g.Functions))
	}
	g.journal.isQuiet = true
	g.log = newLoadLog()
	g.mostAmmo = make([]quakec.Word, len(g.ammoFields))
	g.adopt(w.At(sim.Worldspawn))
	g.adopt(w.Player())
	g.initCvars()
	g.compiled = compile(w)
	g.initPrecache()

	name := g.encode(w.Map.Name())
	globals := g.m.Globals
	globals[progs.GlobalMapName] = g.m.NewString(name)
	globals[progs.GlobalServerFlags] = word(float64(w.Runes))
	globals[progs.GlobalCoop] = quakec.FloatWord(g.cvar("coop"))
	globals[progs.GlobalDeathmatch] = quakec.FloatWord(g.cvar("deathmatch"))

	world := w.At(sim.Worldspawn)
	world.MoveType = sim.MovePush
	g.setOwn(world, progs.FieldModel, g.precache.models[worldModelIndex].handle)
	g.setOwn(world, progs.FieldModelIndex, word(worldModelIndex))
}

// isSpawning reports whether the map's entities are being spawned, which is before the first frame.
func (g *Game) isSpawning() bool { return g.w.FrameLength == 0 }

// adopt gives the machine the blank entity that the engine has just put into a slot.
func (g *Game) adopt(e *sim.Entity) {
	if int(e.Ref) >= quakec.MaxEntities {
		g.m.FailAtLimit("has too many entities: over the limit of %d at once", quakec.MaxEntities)
	}
	g.m.Clear(int(e.Ref))
	for len(g.makers) <= int(e.Ref) {
		g.makers = append(g.makers, nil)
	}
}

// encode returns a text of the map's as the bytes that the program would get.
func (g *Game) encode(text string) string {
	if !g.w.Map.Latin1 {
		return text
	}
	if bytes, err := g.w.Map.Encode([]byte(text)); err == nil {
		return string(bytes)
	}
	return text
}

// Spawn sets an entity's fields from its keys and calls the function of its class, unless the entity is not in this
// mode or is only a part of the world.
func (g *Game) Spawn(e *sim.Entity) {
	isWorld := e.Ref == sim.Worldspawn
	if !isWorld {
		g.adopt(e)
	}
	if !isWorld && classes.IsWorldGeometry(e.ClassName) {
		g.free(e)
		return
	}
	g.readKeys(e)
	e.MapOrigin = e.Origin
	if fault := g.m.TakeFault(); fault != nil {
		fault.Self = handleOf(e)
		g.report(fault, e)
	}
	class := g.ownText(e, progs.FieldClassName)
	spawn := g.functionsByName[class]
	switch {
	case !isWorld && g.isInhibited(e):
		g.free(e)
	case spawn == 0 && isWorld:
		g.w.Fail(e, "%s has no function worldspawn", diag.Escape(g.File))
	case spawn == 0:
		g.warnOfClass(e, class)
		g.free(e)
	default:
		traces := g.log.traces
		g.call(quakec.Word(spawn), e, g.entityOrWorld(g.m.Globals[progs.GlobalOther]), g.w.Clock())
		if e.Gone && g.log.traces == traces && !g.log.isClosed {
			g.log.IsLeftOut[e.Source] = true
		}
	}
}

// isInhibited reports whether an entity's spawnflags keep it out of the mode that is played.
func (g *Game) isInhibited(e *sim.Entity) bool {
	flags := uint32(g.own(e, progs.FieldSpawnFlags).Int())
	return flags&classes.ModeFor(g.w.Skill, g.w.Deathmatch).Flags() != 0
}

// warnOfClass warns of the first entity of a class that the program has no function for.
func (g *Game) warnOfClass(e *sim.Entity, class string) {
	// Each guess compares every function's name.
	const maxSuggestions = 20
	warned := g.precache.unknownClasses
	switch {
	case warned[class]:
	case class == "":
		g.w.Warn(e, "an entity with no classname is left out")
	default:
		hint := ""
		if len(warned) < maxSuggestions {
			hint = g.suggestClass(class)
		}
		g.w.Warn(e, "the game has no class %s, so it is left out%s", diag.Quote(e.ClassName), hint)
	}
	warned[class] = true
}

// suggestClass returns the end of a message that suggests the function nearest to a classname, or "".
func (g *Game) suggestClass(class string) string {
	names := slices.Sorted(maps.Keys(g.functionsByName))
	return diag.Suggest(class, slices.DeleteFunc(names, func(name string) bool { return !g.mayBeClass(name) }))
}

// mayBeClass reports whether the program has a function of a name that may be a class.
func (g *Game) mayBeClass(name string) bool { return g.Functions[g.functionsByName[name]].MayBeClass() }

// readKeys sets the fields that an entity's keys name, and then those that the compilers would add.
func (g *Game) readKeys(e *sim.Entity) {
	for key, value := range g.w.Keys(e) {
		g.setKey(e, key, value)
	}
	for _, pair := range g.compiled.keys[e.Source] {
		g.setKey(e, pair.Key, pair.Value)
	}
}

// setKey sets the field that a key names, if there is one.
func (g *Game) setKey(e *sim.Entity, key, value string) {
	switch {
	case strings.HasPrefix(key, "_"):
		return
	case key == "angle":
		key = "angles"
		value = "0 " + value + " 0"
	case key == "light":
		key = "light_lev"
	}
	def := g.fieldsByName[key]
	set := func(value quakec.Word) { g.m.SetField(int(e.Ref), def.Offset, value) }
	switch def.Type {
	case progs.TypeFloat:
		set(word(sim.ParseFloat(value)))
	case progs.TypeVector:
		g.m.SetFieldVector(int(e.Ref), def.Offset, vector(sim.ParseVector(value)))
	case progs.TypeString:
		handle := g.m.NewString(g.encode(sim.ParseString(value)))
		set(handle)
		if key != "classname" && !g.log.isClosed {
			g.log.keys[handle] = sim.KeyFile{Source: e.Source, Key: key}
		}
	case progs.TypeEntity:
		set(quakec.Word(int32(sim.ParseFloat(value))))
	case progs.TypeField:
		set(quakec.Word(g.fieldsByName[value].Offset))
	case progs.TypeFunction:
		function, exists := g.functionsByName[value]
		if !exists && value != "" {
			g.m.Fail("has no function %s, which the key %s names", diag.Quote(value), diag.Quote(key))
		}
		set(quakec.Word(function))
	}
}

// Connect puts the player into the level, as a client that joins a new game.
func (g *Game) Connect(player *sim.Entity) {
	w := g.w
	g.callGlobal(progs.GlobalSetNewParms, g.self())
	g.spawnParms = [progs.SpawnParms]quakec.Word(g.m.Globals[progs.GlobalSpawnParms:])

	for field := range g.EntityWords {
		g.m.SetField(int(sim.Player), field, 0)
	}
	g.setOwn(player, progs.FieldColormap, word(1))
	g.setOwn(player, progs.FieldTeam, word(1))
	g.setOwn(player, progs.FieldNetName, g.m.NewString("player"))
	g.callGlobal(progs.GlobalClientConnect, player)
	g.callGlobal(progs.GlobalPutClientInServer, player)

	if w.God {
		player.Flags |= sim.FlagGodMode
	}
	if w.NoTarget {
		player.Flags |= sim.FlagNoTarget
	}
	g.firstWeapon = g.weapon()
	w.Client.InLevel = true
	g.RunQueued(false)
	g.console.lines = [printerCount]string{}
	g.log.close()
	g.journal.isQuiet = false
	g.m.WatchesAll = g.options.Trace
	g.m.Limits.Steps = maxStepsInTick
}
