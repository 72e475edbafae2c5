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
	// meant holds the modes that the level is made for.
	meant classes.Modes
	// silenced holds the rules that some entities ignore.
	silenced map[*level.Entity][]string

	rule   string
	faults []*fault
	// known holds for each part the faults that the present rule has found, but for those of brushes.
	known   [][]*fault
	guesses int

	// Worked out when first needed.
	activities  [4]*wiring.Activity
	routes      [4]*routes
	placed      *placement
	likely      []string // the names that a misspelt one may mean
	places      map[*wiring.Node]geom.Vec
	answers     map[question]bool
	lockedDoors map[question][]*wiring.Node
	senders     map[question]*wiring.Wire
	ports       map[string]*classes.Ports
	elsewhere   *elsewhere
	monsters    [4]*geom.BVH
}

// fault is what a rule reports.
type fault struct {
	rule    string
	part    *wiring.Node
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
	subject string
	general bool
	at      *geom.Vec
	path    []geom.Vec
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
		Graph: g, options: options, ruleNames: ruleNames(), meant: classes.Skills, silenced: map[*level.Entity][]string{},
		known: make([][]*fault, len(g.Nodes)+functions), places: map[*wiring.Node]geom.Vec{},
		ports: map[string]*classes.Ports{}, answers: map[question]bool{}, senders: map[question]*wiring.Wire{}, lockedDoors: map[question][]*wiring.Node{},
	}
	for _, part := range g.Nodes {
		if p.world == nil && part.IsWorld() {
			p.world = part
		}
		if names := ignored(part.Entity); len(names) > 0 {
			p.silenced[part.Entity] = names
		}
		// Any level can be started in deathmatch, but it is judged so only if it shows some thought for that.
		flags := part.SpawnFlags()
		if part.Class() == "info_player_deathmatch" || flags&classes.Deathmatch.Flags() != 0 || flags&classes.Skills.Flags() == classes.Skills.Flags() {
			p.meant = classes.AllModes
		}
	}
	return p
}

// report notes a fault. One that was found in other modes already is extended to these.
func (p *pass) report(part *wiring.Node, modes classes.Modes, f fault) {
	f.rule = p.rule
	f.part = part
	f.modes = modes
	if known := p.known[part.Index]; f.brush == nil {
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
		p.known[part.Index] = append(p.known[part.Index], kept)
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

// question is something that is asked of a name or a part in a mode.
type question struct {
	what string
	name *wiring.Name
	mode classes.Modes
	part *wiring.Node
}

// ask remembers an answer that takes a pass over one end of a name, as all at the other end may ask.
func (p *pass) ask(q question, answer func() bool) bool {
	yes, known := p.answers[q]
	if !known {
		yes = answer()
		p.answers[q] = yes
	}
	return yes
}

// ofClass returns the parts of some classes.
func (p *pass) ofClass(names ...string) []*wiring.Node {
	return slices.DeleteFunc(slices.Clone(p.Nodes), func(part *wiring.Node) bool { return !slices.Contains(names, part.Class()) })
}

// modesOf returns the modes in which any of the parts exists.
func modesOf(parts []*wiring.Node) (modes classes.Modes) {
	for _, part := range parts {
		modes |= part.Modes
	}
	return modes
}

// class returns what is known of a part's class, or nil.
func (p *pass) class(part *wiring.Node) *classes.Class { return p.Classes.Class(part.Class()) }

// place is [level.Shaper.Place], remembered for entities with many brushes.
func (p *pass) place(part *wiring.Node) (geom.Vec, bool) {
	if len(part.Brushes)+len(part.Patches) <= 1 {
		return p.Builder.Position(p.Map, part.Entity)
	}
	at, ok := p.places[part]
	if !ok {
		at, ok = p.Builder.Position(p.Map, part.Entity)
		if ok {
			p.places[part] = at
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
	for _, part := range p.Nodes {
		for solid := range p.Builder.Solids(p.Map, part.Entity) {
			visit(part, solid)
		}
	}
}

// reportBrush notes a fault of a brush, which the compiler meets whatever the mode.
func (p *pass) reportBrush(part *wiring.Node, solid level.Solid, f fault) {
	f.brush = &solid.Index
	if len(solid.Vertices) > 0 {
		f.at = new(solid.Bounds().Centre())
	}
	p.report(part, classes.AllModes, f)
}
