package trial

import (
	_ "embed"
	"slices"
	"sync"

	"mappipe/internal/format/mapfile"
	"mappipe/internal/format/record"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
	"mappipe/internal/sim"
	"mappipe/internal/sim/brushmodel"
)

//go:embed quirks.map
var quirksMap string

// Quirks finds out which of id's quirks a game has, each when it is first asked for. Goroutines can share it.
type Quirks struct {
	mutex sync.Mutex
	// loaded returns the level for the trials, or nil if the game cannot load it.
	loaded  func() *sim.World
	answers map[classes.Quirk]bool
}

// NewQuirks returns the quirks of a game, which is made only if one is asked for.
func NewQuirks(newGame func() sim.Game) *Quirks {
	return &Quirks{answers: map[classes.Quirk]bool{}, loaded: sync.OnceValue(func() *sim.World {
		m, err := mapfile.Parse("quirks.map", quirksMap)
		if err != nil {
			return nil
		}
		w, err := Load(m, brushmodel.New(m), newGame(), sim.Settings{Skill: 1})
		if err != nil {
			return nil
		}
		return w
	})}
}

// Has reports whether the game has a quirk. A game that lacks the classes to try it with has none.
func (q *Quirks) Has(quirk classes.Quirk) bool {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	has, isKnown := q.answers[quirk]
	if !isKnown {
		has = q.loaded() != nil && quirkTrials[quirk](newRun(q.loaded()))
		q.answers[quirk] = has
	}
	return has
}

var quirkTrials = [classes.QuirkCount]func(*run) bool{
	classes.KilltargetBlocksTarget: (*run).killtargetBlocksTarget,
	classes.MonsterNeedsTarget:     (*run).monsterNeedsTarget,
	classes.DoorLosesName:          (*run).doorLosesName,
	classes.TrainNeedsNextTarget:   func(r *run) bool { return r.trainFails("open_train", "open2") },
	classes.TrainNeedsLastTarget:   func(r *run) bool { return r.trainFails("stop_train", "stop2") },
	classes.TrainNeedsNextCorner:   func(r *run) bool { return r.trainFails("lost_train", "lost2") },
}

// reactionTime is how many seconds a game gets to do what it has put off to a think.
const reactionTime = 0.5

// named returns the entity of quirks.map that has a name.
func (r *run) named(name string) *level.Entity {
	return r.Map.Entities[slices.IndexFunc(r.Map.Entities, func(e *level.Entity) bool {
		return e.Value("targetname") == name
	})]
}

func (r *run) killtargetBlocksTarget() bool {
	r.use(r.named("both"))
	r.wait(reactionTime)
	return r.has(record.EventRemove, r.named("killed")) && !r.has(record.EventUse, r.named("fired"))
}

func (r *run) monsterNeedsTarget() bool {
	monster, _ := r.EntityOf(r.named("monster"))
	if monster == nil {
		return false
	}
	r.note(r.Damage(monster.Ref, monster.Health+1))
	r.wait(reactionTime)
	return r.has(record.EventKill, r.named("monster")) && !r.isGone(r.named("killed"))
}

func (r *run) doorLosesName() bool {
	door, _ := r.EntityOf(r.named("master"))
	if door == nil {
		return false
	}
	name, _ := r.Mod().Field(door, "targetname")
	return name == "leaf"
}

// trainFails reports whether the game complains of a train, or sends it astray, at the last corner of its path. To
// remove it without a word is a mod's way to end a path.
func (r *run) trainFails(trainName, cornerName string) bool {
	const travelTime, nearEnough = 1, 32
	if r.isGone(r.named(trainName)) {
		return false
	}
	r.use(r.named(trainName))
	r.wait(travelTime)
	train, _ := r.EntityOf(r.named(trainName))
	corner, _ := r.named(cornerName).Vector("origin")
	return r.hasWarned || r.Err() != nil || train != nil && train.Bounds().Centre().Sub(corner).Len() > nearEnough
}
