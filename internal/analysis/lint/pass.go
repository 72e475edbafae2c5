package lint

import (
	"slices"

	"mappipe/internal/analysis/wiring"
	"mappipe/internal/base/diag"
	"mappipe/internal/base/geom"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
	"mappipe/internal/sim"
)

// pass is one run of the rules over a map, with what several of them need.
type pass struct {
	*wiring.Graph
	options   Options
	ruleNames []string
	world     *wiring.Node // nil in a fragment
	// intendedModes holds the modes that the level is made for.
	intendedModes classes.Modes
	// silenced holds the rules that some entities ignore.
	silenced map[*level.Entity][]string

	rule   string
	faults []*fault
	// faultsByNode holds for each part the faults that the present rule has found, but for those of brushes.
	faultsByNode [][]*fault
	guesses      int

	// Worked out when first needed.
	activities  [4]*wiring.Activity
	routes      [4]*routes
	placed      *placement
	likelyNames []string // the names that a misspelt one may mean
	positions   map[*wiring.Node]geom.Vec
	answers     map[cacheKey]bool
	lockedDoors map[cacheKey][]*wiring.Node
	senders     map[cacheKey]*wiring.Wire
	ports       map[string]*classes.Ports
	hidden      *hiddenNames
	monsters    [4]*geom.BVH
}

// fault is what a rule reports.
type fault struct {
	rule    string
	node    *wiring.Node
	modes   classes.Modes
	fatal   bool // makes it an error
	message string

	// What of the entity is at fault, if not all of it.
	key         string
	pair, brush *int
	face        int
	wire        *wiring.Wire

	// subject tells it from the rule's other findings on the entity, and general
	// that it alone tells it from all others, whichever entity it is reported on.
	subject         string
	isGlobalSubject bool
	at              *geom.Vec
	path            []geom.Vec
}

// maxPerEntity is the most findings that one rule makes on the keys of one entity.
const maxPerEntity = 100

// maxGuesses bounds the guesses at what a typo meant, as each compares every name.
const maxGuesses = 200

func newPass(g *wiring.Graph, options Options) *pass {
	functions := 0
	if g.Script != nil {
		functions = len(g.Script.Functions)
	}
	p := &pass{
		Graph: g, options: options, ruleNames: ruleNames(), intendedModes: classes.Skills, silenced: map[*level.Entity][]string{},
		faultsByNode: make([][]*fault, len(g.Nodes)+functions), positions: map[*wiring.Node]geom.Vec{},
		ports: map[string]*classes.Ports{}, answers: map[cacheKey]bool{}, senders: map[cacheKey]*wiring.Wire{}, lockedDoors: map[cacheKey][]*wiring.Node{},
	}
	for _, node := range g.Nodes {
		if p.world == nil && node.IsWorld() {
			p.world = node
		}
		if names := ignoredRules(node.Entity); len(names) > 0 {
			p.silenced[node.Entity] = names
		}
		// Any level can be started in deathmatch, but it is judged so only if it shows some thought for that.
		flags := node.SpawnFlags()
		if node.Class() == "info_player_deathmatch" || flags&classes.Deathmatch.Flags() != 0 || flags&classes.Skills.Flags() == classes.Skills.Flags() {
			p.intendedModes = classes.AllModes
		}
	}
	return p
}

// report notes a fault. One that was found in other modes already is extended to these.
func (p *pass) report(node *wiring.Node, modes classes.Modes, f fault) {
	f.rule = p.rule
	f.node = node
	f.modes = modes
	if known := p.faultsByNode[node.Index]; f.brush == nil {
		if i := slices.IndexFunc(known, func(other *fault) bool { return other.message == f.message }); i >= 0 {
			known[i].modes, known[i].fatal = known[i].modes|modes, known[i].fatal || f.fatal
			return
		}
		// Each of these costs a pass over the entity's keys.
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

// suggest is [diag.Suggest], for as long as that is cheap.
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

// cacheKey is something that is asked of a name or a part in a mode.
type cacheKey struct {
	what string
	name *wiring.Name
	mode classes.Modes
	part *wiring.Node
}

// cached remembers an answer that takes a pass over one end of a name, as all at the other end may ask.
func (p *pass) cached(key cacheKey, answer func() bool) bool {
	yes, known := p.answers[key]
	if !known {
		yes = answer()
		p.answers[key] = yes
	}
	return yes
}

// ofClass returns the parts of some classes.
func (p *pass) ofClass(names ...string) []*wiring.Node {
	return slices.DeleteFunc(slices.Clone(p.Nodes), func(node *wiring.Node) bool { return !slices.Contains(names, node.Class()) })
}

// modesOf returns the modes in which any of the parts exists.
func modesOf(nodes []*wiring.Node) (modes classes.Modes) {
	for _, node := range nodes {
		modes |= node.Modes
	}
	return modes
}

// class returns what is known of a part's class, or nil.
func (p *pass) class(node *wiring.Node) *classes.Class { return p.Classes.Class(node.Class()) }

// position is [level.Shaper.Place], remembered for entities with many brushes.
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

// objerror words what comes of the game's objerror on an entity, which whom names.
func (p *pass) objerror(whom string) string {
	if p.options.Engine == sim.Original {
		return "the game quits"
	}
	return "the game removes " + whom
}

// eachSolid visits the brushes of all parts that enclose something.
func (p *pass) eachSolid(visit func(*wiring.Node, level.Solid)) {
	for _, node := range p.Nodes {
		for solid := range p.Builder.Solids(p.Map, node.Entity) {
			visit(node, solid)
		}
	}
}

// reportBrush notes a fault of a brush, which the compiler meets whatever the mode.
func (p *pass) reportBrush(node *wiring.Node, solid level.Solid, f fault) {
	f.brush = &solid.Index
	if len(solid.Vertices) > 0 {
		f.at = new(solid.Bounds().Centre())
	}
	p.report(node, classes.AllModes, f)
}
