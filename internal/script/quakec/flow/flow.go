// Package flow finds out from a program's bytecode what becomes of the values of a map's keys. A [progs.Program] goes
// in, and an [Analysis] comes out that tells of each field whether it is a link, a name, a file or a text to show.
//
// It works in three stages. origins.go walks back from an operand to where its value may come from: a constant, a
// parameter, a field, or a call of find. facts.go does so for each statement that matters, and takes what depends on a
// parameter up to the callers. uses.go follows the copies between fields, in the whole program and in the code of one
// class.
//
// The analysis does not know which entity a field is read from, nor which branches are taken. So it may find a use
// that never happens. It misses a use only if the value passes through a function in a variable, or is compared
// without find.
package flow

import (
	"fmt"
	"sync"

	"mappipe/internal/script/quakec/progs"
)

// Use is a set of things that a program may do with the value of a field.
type Use uint16

// The things that a program may do with a value.
const (
	// Link is a value that find looks for among the names.
	Link Use = 1 << iota
	// Fires is a link whose entities have their use called, and Removes a link whose entities are removed.
	Fires
	Removes
	// Steers is a link whose entities are put to any other end, as a path's corners are.
	Steers
	// Name is a value by which links find the entity.
	Name
	// Sound and Model are values that are precached, played or set as such files.
	Sound
	Model
	// Shown is a value that the player is shown.
	Shown
	// Level is a value that names the next level, and Track a number that picks the music.
	Level
	Track

	// Wiring holds the uses that join entities.
	Wiring = Link | Fires | Removes | Steers | Name
)

// Analysis is what a program does with its fields. Goroutines can share it.
type Analysis struct {
	*facts
	// anywhere has the uses of each place in the whole program.
	anywhere map[place]Use
	// roles says of each field that find searches, or searches for, whether it is a Name or a Link.
	roles map[place]Use
	// isUsual marks the fields that are called target or targetname, with or without a number.
	isUsual map[place]bool
	// fixedNames has the names that the code itself looks for, fires or gives.
	fixedNames map[string]bool

	mutex   sync.Mutex
	classes map[*body]*Class
}

// maxSteps bounds the work of an analysis. The largest mods take under a hundredth of it.
const maxSteps = 50_000_000

// ErrTooTangled is the error for a program whose analysis takes too long. It completes "the program …".
var ErrTooTangled = fmt.Errorf("takes over the limit of %d steps to find its link keys in", maxSteps)

// Analyse analyses a program.
func Analyse(p *progs.Program) (*Analysis, error) {
	found := findFacts(p)
	if found.steps > maxSteps {
		return nil, ErrTooTangled
	}
	a := &Analysis{facts: found, classes: map[*body]*Class{}}
	a.findRoles()
	a.anywhere = a.usesIn(a.bodies, nil)
	a.findFixedNames()
	return a, nil
}

// UseOf returns all that the program may do with the field at an offset, whatever the entity's class.
func (a *Analysis) UseOf(field int) Use { return a.anywhere[place(field)] }

// IsSearched reports whether links find entities by the field at an offset itself, and not by a copy of it.
func (a *Analysis) IsSearched(field int) bool { return a.roles[place(field)] == Name }

// IsFixedName reports whether the code itself looks for a name, fires it or gives it to an entity.
func (a *Analysis) IsFixedName(name string) bool { return a.fixedNames[name] }

// IsCallback reports whether the program stores a function in a field, as it does a monster's frames.
func (a *Analysis) IsCallback(function int) bool {
	b := a.bodyOf[function]
	return b != nil && b.isCallback
}

// Class is what the code of one class does: its spawn function, the callbacks that it sets, and what those call.
type Class struct {
	// SetsUse tells that the class may get a use that does something.
	SetsUse bool
	// Fires tells that it may fire or remove what one of its fields names.
	Fires bool
	uses  map[place]Use
}

// UseOf returns what the class's own code may do with the field at an offset.
func (c *Class) UseOf(field int) Use { return c.uses[place(field)] }

// Class returns what the class with a spawn function does.
func (a *Analysis) Class(spawnFunction int) *Class {
	spawn := a.bodyOf[spawnFunction]
	if spawn == nil {
		return &Class{}
	}
	a.mutex.Lock()
	defer a.mutex.Unlock()
	if a.classes[spawn] == nil {
		own := reach(spawn)
		class := &Class{uses: a.usesIn(own, a.anywhere)}
		for _, b := range own {
			class.SetsUse = class.SetsUse || b.setsUse
		}
		for _, use := range class.uses {
			class.Fires = class.Fires || use&(Fires|Removes) != 0
		}
		a.classes[spawn] = class
	}
	return a.classes[spawn]
}

// reach lists a body, and the bodies that may run on behalf of the same entity.
func reach(first *body) []*body {
	list := []*body{first}
	isListed := map[*body]bool{first: true}
	for i := 0; i < len(list); i++ {
		for _, next := range list[i].leadsTo {
			if !isListed[next] {
				isListed[next] = true
				list = append(list, next)
			}
		}
	}
	return list
}
