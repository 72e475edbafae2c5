package lint

import (
	"slices"
	"sync"

	"mappipe/internal/analysis/finding"
	"mappipe/internal/analysis/wiring"
	"mappipe/internal/base/diag"
	"mappipe/internal/base/geom"
	"mappipe/internal/format/asset"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
	"mappipe/internal/sim"
)

// pass is one run of the rules over a map, with the results that several rules share.
type pass struct {
	*wiring.Graph
	options   Options
	ruleNames []string
	world     *wiring.Node // nil in a fragment
	// intendedModes holds the modes that the level is made for.
	intendedModes classes.Modes
	// silenced holds the rules that each entity lists in its finding.IgnoreKey.
	silenced map[*level.Entity][]string

	rule   string
	faults []*fault
	// faultsByNode holds the faults that the current rule has found on each node, except faults of brushes.
	faultsByNode [][]*fault
	guesses      int
	modState

	// The remaining fields are caches, filled when first needed.
	activities   [4]*wiring.Activity
	routes       [4]*routes
	placed       *placement
	startless    *classes.Modes
	fileFaults   map[string]string // what is wrong with each file, or ""
	release      func() *asset.Release
	inPlay       []bool   // by node; see affectsPlay
	likelyNames  []string // the names that a misspelt name may mean
	guessedNames map[string]string
	positions    map[*wiring.Node]geom.Vec
	answers      map[cacheKey]bool
	lockedDoors  map[cacheKey][]*wiring.Node
	senders      map[cacheKey]*wiring.Wire
	ports        map[string]*classes.Ports
	hidden       *hiddenNames
	monsters     [4]*geom.BVH
}

// fault is what a rule reports.
type fault struct {
	rule    string
	node    *wiring.Node
	modes   classes.Modes
	fatal   bool // the finding is an error
	message string

	// These fields say which part of the entity is at fault, if not all of it.
	key         string
	pair, brush *int
	face        int
	wire        *wiring.Wire

	// subject tells the fault from the rule's other faults on the entity. If isGlobalSubject is set, the subject alone
	// identifies the fault, whichever entity it is reported on.
	subject         string
	isGlobalSubject bool
	at              *geom.Vec
	path            []geom.Vec
}

// maxPerEntity is the maximum number of findings that one rule makes on the keys of one entity.
const maxPerEntity = 100

// maxGuesses is the maximum number of spelling suggestions in a pass, as each is compared with every name.
const maxGuesses = 200

func newPass(g *wiring.Graph, options Options) *pass {
	functions := 0
	if g.Script != nil {
		functions = len(g.Script.Functions)
	}
	p := &pass{
		Graph:         g,
		options:       options,
		ruleNames:     ruleNames(),
		intendedModes: classes.Skills,
		silenced:      map[*level.Entity][]string{},
		faultsByNode:  make([][]*fault, len(g.Nodes)+functions),
		fileFaults:    map[string]string{},
		guessedNames:  map[string]string{},
		positions:     map[*wiring.Node]geom.Vec{},
		ports:         map[string]*classes.Ports{},
		answers:       map[cacheKey]bool{},
		senders:       map[cacheKey]*wiring.Wire{},
		lockedDoors:   map[cacheKey][]*wiring.Node{},
		modState:      modState{modLevels: map[classes.Modes]*modLevel{}},
	}
	p.release = sync.OnceValue(p.findRelease)
	for _, node := range g.Nodes {
		if p.world == nil && node.IsWorld() {
			p.world = node
		}
		if names := finding.IgnoredRules(node.Entity); len(names) > 0 {
			p.silenced[node.Entity] = names
		}
		// Any level can be started in deathmatch, but that mode is checked only if the mapper has provided for it.
		flags := node.SpawnFlags()
		isOnNoSkill := flags&classes.Skills.Flags() == classes.Skills.Flags()
		if node.Class() == "info_player_deathmatch" || flags&classes.Deathmatch.Flags() != 0 || isOnNoSkill {
			p.intendedModes = classes.AllModes
		}
	}
	return p
}

// report records a fault. If the same fault has been found in other modes, it is extended to these modes.
func (p *pass) report(node *wiring.Node, modes classes.Modes, f fault) {
	f.rule = p.rule
	f.node = node
	f.modes = modes
	if known := p.faultsByNode[node.Index]; f.brush == nil {
		if i := slices.IndexFunc(known, func(other *fault) bool { return other.message == f.message }); i >= 0 {
			known[i].modes |= modes
			known[i].fatal = known[i].fatal || f.fatal
			return
		}
		// Each finding costs a pass over the entity's keys.
		if len(known) == maxPerEntity {
			return
		}
	}
	kept := new(f)
	p.faults = append(p.faults, kept)
	if f.brush == nil {
		p.faultsByNode[node.Index] = append(p.faultsByNode[node.Index], kept)
	}
}

// reportUnshipped records a fault of an entity that is omitted from export, and so has no node of its own.
func (p *pass) reportUnshipped(e *level.Entity, f fault) {
	f.rule = p.rule
	f.node = &wiring.Node{Entity: e, Index: len(p.faultsByNode), Modes: classes.AllModes}
	f.modes = classes.AllModes
	p.faults = append(p.faults, &f)
}

// suggest is [diag.Suggest], until the pass has made maxGuesses suggestions.
func (p *pass) suggest(word string, choices func() []string) string {
	p.guesses++
	if p.guesses > maxGuesses {
		return ""
	}
	return diag.Suggest(word, choices())
}

func (p *pass) activity(mode classes.Modes) *wiring.Activity {
	if p.activities[mode.Index()] == nil {
		p.activities[mode.Index()] = p.Activity(mode)
	}
	return p.activities[mode.Index()]
}

// cacheKey identifies a cached result about a name or a node in a mode.
type cacheKey struct {
	what string
	name *wiring.Name
	mode classes.Modes
	node *wiring.Node
}

// cached memoises an answer. An answer can take a pass over all of a name's entities, and every wire to the name may
// ask for it.
func (p *pass) cached(key cacheKey, answer func() bool) bool {
	yes, known := p.answers[key]
	if !known {
		yes = answer()
		p.answers[key] = yes
	}
	return yes
}

// ofClass returns the nodes of some classes.
func (p *pass) ofClass(names ...string) []*wiring.Node {
	return slices.DeleteFunc(slices.Clone(p.Nodes), func(node *wiring.Node) bool {
		return !slices.Contains(names, node.Class())
	})
}

// modesOf returns the modes in which any of the nodes exists.
func modesOf(nodes []*wiring.Node) (modes classes.Modes) {
	for _, node := range nodes {
		modes |= node.Modes
	}
	return modes
}

// class returns what is known of a node's class, or nil.
func (p *pass) class(node *wiring.Node) *classes.Class { return p.Classes.Class(node.Class()) }

// position is [level.BrushBuilder.Position], cached for entities with many brushes.
func (p *pass) position(node *wiring.Node) (geom.Vec, bool) {
	if len(node.Brushes)+len(node.Patches) <= 1 {
		return p.Builder.Position(p.Map, node.Entity)
	}
	at, ok := p.positions[node]
	if !ok {
		at, ok = p.Builder.Position(p.Map, node.Entity)
		if ok {
			p.positions[node] = at
		}
	}
	return at, ok
}

// objerror describes the effect of QuakeC's objerror in the chosen engine. The argument names the entity.
func (p *pass) objerror(whom string) string {
	switch {
	case p.options.Engine == sim.Original:
		return "the game quits"
	case p.hasCode():
		return "the game gives up on " + whom
	}
	return "the game removes " + whom
}

// eachSolid visits every node's brushes, except brushes that enclose nothing.
func (p *pass) eachSolid(visit func(*wiring.Node, level.Solid)) {
	for _, node := range p.Nodes {
		for solid := range p.Builder.Solids(p.Map, node.Entity) {
			visit(node, solid)
		}
	}
}

// reportBrush records a fault of a brush. It holds in all modes, since the compiler knows no modes.
func (p *pass) reportBrush(node *wiring.Node, solid level.Solid, f fault) {
	f.brush = &solid.Index
	if len(solid.Vertices) > 0 {
		f.at = new(solid.Bounds().Centre())
	}
	p.report(node, classes.AllModes, f)
}
