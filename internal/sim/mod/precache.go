package mod

import (
	"maps"
	"path"
	"slices"
	"strconv"
	"sync"

	"mappipe/internal/base/diag"
	"mappipe/internal/base/geom"
	"mappipe/internal/format/record"
	"mappipe/internal/script/quakec"
	"mappipe/internal/script/quakec/progs"
	"mappipe/internal/sim"
	"mappipe/internal/sim/brushmodel"
)

const (
	// worldModelIndex is the modelindex of the world. The map's brush models follow it.
	worldModelIndex = 1
	// maxPrecached bounds the models that the program precaches, and the sounds. Real engines hold far fewer.
	maxPrecached = 1 << 16
)

// precache holds the files that the program has announced.
type precache struct {
	models       []model // by modelindex
	modelsByName map[string]int
	sounds       map[string]bool
	// unknownClasses has the classes that have been warned of while the level loads.
	unknownClasses map[string]bool
}

// model is a model that has been precached.
type model struct {
	handle quakec.Word // of its name
	// shape finds its shape when that is first needed. An error is about a broken file, which then counts as missing.
	shape func() (shape, error)
}

// shape is a model's box, and its brushes if it has any.
type shape struct {
	box     geom.Box
	brushes *sim.Model
}

// initPrecache adds the models that every level starts with: none, the world, and the map's brush models.
func (g *Game) initPrecache() {
	g.precache = &precache{modelsByName: map[string]int{}, sounds: map[string]bool{}, unknownClasses: map[string]bool{}}
	add := func(name string, known shape) { g.addModel(name, func() (shape, error) { return known, nil }) }
	add("", shape{})
	add("maps/"+g.encode(g.w.Map.Name())+".bsp", shape{})
	for i, brushes := range g.compiled.models {
		add("*"+strconv.Itoa(i+1), shape{brushes.Box, brushes})
	}
	g.log.Models = len(g.precache.models) - worldModelIndex
}

func (g *Game) addModel(name string, shape func() (shape, error)) {
	p := g.precache
	p.modelsByName[name] = len(p.models)
	p.models = append(p.models, model{g.m.NewString(name), shape})
}

// shapeOfFile returns the shape of a model's file, or a likely shape if the file is not at hand. A compiled level, such
// as a box of ammunition, is taken for one brush.
func (p *program) shapeOfFile(name string, engine sim.Engine) (s shape, err error) {
	found := false
	// id's engine gives all MDL files one box.
	if p.options.ModelBox != nil && (engine != sim.Original || path.Ext(name) != ".mdl") {
		p.filesMutex.Lock()
		s.box, found, err = p.options.ModelBox(name)
		p.filesMutex.Unlock()
	}
	isLevel := path.Ext(name) == ".bsp"
	switch {
	case found && err == nil:
	case name == "maps/b_explob.bsp":
		s.box = geom.Box{Max: geom.Vec{32, 32, 64}}
	case isLevel:
		s.box = geom.Box{Max: geom.Vec{32, 32, 32}}
	default:
		s.box = geom.Box{Min: geom.Vec{-16, -16, -16}, Max: geom.Vec{16, 16, 16}}
	}
	if isLevel {
		s.brushes = brushmodel.OfBox(s.box)
	}
	return s, err
}

// shapeAt returns the shape of a modelindex. Any other number has no shape.
func (g *Game) shapeAt(index int) shape {
	if index < 0 || index >= len(g.precache.models) {
		return shape{}
	}
	s, err := g.precache.models[index].shape()
	if err != nil && g.isSpawning() {
		g.w.AddWarning(err)
	}
	return s
}

// mayUseAnyFile reports whether the program is let off precaching. The level has had no reason to precache the files of
// an item that the player is handed, so from then on that holds for the player and for what the player has spawned.
func (g *Game) mayUseAnyFile() bool {
	self := g.self()
	return g.isGiving || g.hasGiven && (self.IsPlayer() || self.SpawnedAt != nil && g.makers[self.Ref] == nil)
}

// mayPrecache reports whether a name that is new may be added to a list, and readies the precache for that. The run
// stops if it may not.
func (g *Game) mayPrecache(name string, count int) bool {
	switch {
	case name == "" || name[0] <= ' ':
		g.m.Fail("precaches a file with no name")
	case count >= maxPrecached+len(g.compiled.models):
		g.m.FailAtLimit("precaches more than the limit of %d models or sounds", maxPrecached)
	case !g.isSpawning() && !g.mayUseAnyFile():
		g.m.Fail("precaches %s after the level has loaded", quote(name))
	case !g.isSpawning():
		// Clones share the precache.
		p := *g.precache
		p.models = slices.Clip(p.models)
		p.modelsByName = maps.Clone(p.modelsByName)
		p.sounds = maps.Clone(p.sounds)
		g.precache = &p
		g.m.Charge(len(p.models) + len(p.sounds))
	}
	return !g.m.HasFailed()
}

// quote returns a text of the program's as a message shows it.
func quote(text string) string { return diag.Quote(progs.Plain(text)) }

func (g *Game) builtinPrecacheModel(int) {
	g.precacheModel(g.textParameter(0))
	g.logPrecache(true)
	g.returnWord(g.parameter(0))
}

func (g *Game) precacheModel(name string) {
	p, engine := g.program, g.w.Engine
	if g.precache.modelsByName[name] == 0 && g.mayPrecache(name, len(g.precache.models)) {
		g.addModel(name, sync.OnceValues(func() (shape, error) { return p.shapeOfFile(name, engine) }))
	}
}

func (g *Game) builtinPrecacheSound(int) {
	if name := g.textParameter(0); !g.precache.sounds[name] && g.mayPrecache(name, len(g.precache.sounds)) {
		g.precache.sounds[name] = true
	}
	g.logPrecache(false)
	g.returnWord(g.parameter(0))
}

// builtinPrecacheFile only tells the compiler of a file.
func (g *Game) builtinPrecacheFile(int) { g.returnWord(g.parameter(0)) }

// builtinSetModel gives an entity a model, and the model's box.
func (g *Game) builtinSetModel(int) {
	e, name := g.entityParameter(0), g.textParameter(1)
	if g.mayUseAnyFile() && name != "" {
		g.precacheModel(name)
	}
	index, isPrecached := g.precache.modelsByName[name]
	if !isPrecached {
		g.m.Fail("sets the model %s, which it has not precached", quote(name))
		return
	}
	g.setLooks(e, progs.FieldModel, g.precache.models[index].handle)
	g.setLooks(e, progs.FieldModelIndex, word(float64(index)))
	g.setSize(e, g.shapeAt(index).box)
}

// builtinSound plays a sound. The engine plays none that has not been precached, and says so.
func (g *Game) builtinSound(int) {
	e, name := g.entityParameter(0), g.textParameter(2)
	switch {
	case name == "":
	case !g.precache.sounds[name] && !g.mayUseAnyFile():
		g.w.Warn(e, "the sound %s is not played, since the game has not precached it", quote(name))
		g.m.Charge(stepsToWarn)
	default:
		g.emit(record.EventSound, g.actor(e)).Sound = progs.Plain(cut(name))
	}
}
