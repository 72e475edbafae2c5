package mod

import (
	"fmt"

	"mappipe/internal/base/diag"
	"mappipe/internal/script/quakec"
	"mappipe/internal/script/quakec/progs"
	"mappipe/internal/sim"
)

// maxItemThinks is how many thinks an item may take to get ready.
const maxItemThinks = 8

// Give spawns an item of a class where the player is, hurries it through the thinks that would drop it to the floor,
// and has the player touch it. None of that is an event.
//
// An item that the player does not take is removed. One that is taken stays as the program leaves it, since it may have
// work left, such as wearing a megahealth off.
func (g *Game) Give(class string) error {
	if !g.mayBeClass(class) {
		return fmt.Errorf("cannot give %s, which is no class of the game%s", diag.Quote(class), g.suggestClass(class))
	}
	g.isGiving = true
	g.hasGiven = true
	g.journal.isQuiet = true
	// Some classes, such as that of the runes, need a spawnflag that says which one is meant.
	isItem := g.give(class, 0) || g.give(class, 1)
	g.RunQueued(false)
	g.isGiving = false
	g.journal.isQuiet = false
	if !isItem && g.w.Err() == nil {
		return fmt.Errorf("cannot give %s, of which the game makes nothing to pick up", diag.Quote(class))
	}
	return g.w.Err()
}

// give does the work of [Game.Give], and reports whether the class is an item.
func (g *Game) give(class string, spawnFlags float64) (isItem bool) {
	w := g.w
	player, world := w.Player(), w.At(sim.Worldspawn)
	item := g.spawn(player)
	handle := item.Handle()
	item.Origin = player.Origin
	g.setOwn(item, progs.FieldSpawnFlags, word(spawnFlags))
	g.setName(item, progs.FieldClassName, g.m.NewString(class))
	g.call(quakec.Word(g.functionsByName[class]), item, world, w.Clock())
	isReady := func() bool { return item.Solid == sim.SolidTrigger && g.own(item, progs.FieldTouch) != 0 }
	for thinks := 0; thinks < maxItemThinks && w.Resolve(handle) != nil && !isReady() && item.NextThink > 0; thinks++ {
		item.NextThink = 0
		g.call(g.own(item, progs.FieldThink), item, world, w.Clock())
	}
	isItem = w.Resolve(handle) != nil && isReady()
	if isItem {
		g.Touch(item, player)
	}
	if w.Resolve(handle) != nil && (!isItem || isReady() || item.NextThink <= 0 || w.Deathmatch) {
		g.free(item)
	}
	return isItem
}
