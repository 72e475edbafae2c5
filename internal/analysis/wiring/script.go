package wiring

import (
	"slices"
	"strings"

	"mappipe/internal/level"
	"mappipe/internal/level/classes"
	"mappipe/internal/script/doomscript/code"
)

// scriptAnalysis finds a script's links from its text alone. A value that reaches an event through a variable cannot
// be traced, so every value that could get there is assumed to.
type scriptAnalysis struct {
	*Graph
	byName prefixIndex
	// These are set if the script fires an entity, looks a name up, or gives a name, with an argument that is not a
	// literal.
	firesAny, findsAny, namesAny bool
	// literals holds all string literals, any of which may be a key that the script reads.
	literals prefixSet
	keys     map[string]bool // the keys whose values the script may take for names
	wired    map[wireKey]bool
}

// wireKey identifies a function's wire. References with the same wireKey share a wire.
type wireKey struct {
	from            *Node
	name            *Name
	key             string
	mayFire, isTest bool
}

// firingEvents maps each script event that triggers an entity to the argument that holds the entity.
var firingEvents = map[string]int{
	"trigger": 1, "activate": 0, "activateTargets": 0, "open": 0, "close": 0, "On": 0, "Off": 0,
}

func eventOf(r *code.Reference) string {
	if r.Event == nil {
		return ""
	}
	return r.Event.Name
}

func fires(r *code.Reference) bool {
	argument, is := firingEvents[eventOf(r)]
	return is && argument == r.Argument
}

// escapes reports whether a reference's value goes somewhere that cannot be traced, such as into a variable.
func escapes(r *code.Reference) bool { return r.Event == nil && !r.IsTest && !r.IsSuffix }

func givesName(r *code.Reference) bool {
	return eventOf(r) == "setName" && r.Argument == 1 ||
		eventOf(r) == "setSpawnArg" && r.Argument == 2 && (r.Key == classes.NameKey || r.Key == "targetname" || r.Key == "")
}

func (s *scriptAnalysis) eachReference(visit func(from *Node, r *code.Reference)) {
	for _, f := range s.Script.Functions {
		for i := range f.References {
			visit(s.nodeOf(f), &f.References[i])
		}
	}
	for i := range s.Script.InitialStrings {
		visit(nil, &s.Script.InitialStrings[i])
	}
}

// analyseScript makes a first pass over the script. It must run before any key is wired, as a script can make an
// entity do more than its class would.
func (g *Graph) analyseScript() *scriptAnalysis {
	s := &scriptAnalysis{Graph: g, keys: map[string]bool{}, wired: map[wireKey]bool{}}
	s.byName = newPrefixIndex(g.Nodes, func(node *Node) string { return classes.ScriptName(node.Entity) })
	s.eachReference(func(_ *Node, r *code.Reference) {
		if r.Kind == code.ToUnknown {
			s.firesAny = s.firesAny || fires(r)
			s.findsAny = s.findsAny || eventOf(r) == "getEntity"
			s.namesAny = s.namesAny || givesName(r)
		}
	})
	s.eachReference(func(_ *Node, r *code.Reference) {
		event := eventOf(r)
		firesTargets := event == "activateTargets" || event == "getTarget" && s.firesAny
		switch {
		case r.Kind == code.ToString && (givesName(r) || s.namesAny && escapes(r)) && r.Name != "":
			g.scriptNames.add(r.Name, r.IsPrefix)
		case r.Kind == code.ToString && (event == "getEntityKey" || event == "getKey" && s.findsAny):
			s.keys[r.Name] = true
		case r.Kind <= code.ToEntityLookup && r.Argument == 0 && firesTargets:
			for _, node := range s.byName.find(r.Name, r.IsPrefix) {
				node.Original = false
				node.Fires = true
				node.Relays = true
				node.MaxFires = classes.Unlimited
			}
		}
		if r.Kind == code.ToString {
			s.literals.add(r.Name, r.Name != "" && (r.IsPrefix || event == "getNextKey"))
		}
	})
	for _, node := range g.Nodes {
		if node.Value(classes.ObjectKey) != "" {
			node.Behaviour = node.WithScriptObject()
		}
	}
	return s
}

// ReadsKey reports whether a key binds an entity to the script, or may be read by the script.
func (g *Graph) ReadsKey(node *Node, key string) bool {
	switch {
	case key == classes.ObjectKey, classes.IsCallKey(node.Class(), key):
		return true
	case g.analysis == nil:
		return false
	}
	return key == classes.NameKey || node.Value(classes.ObjectKey) != "" || g.analysis.literals.has(key)
}

// entityName returns the alias for the first entity that a script finds by a name, or for all entities with a prefix.
func (s *scriptAnalysis) entityName(text string, isPrefix bool) *Name {
	shown := text
	if isPrefix {
		shown += "*"
	}
	return s.alias(byScriptName, shown, shown, func(n *Name) {
		for _, node := range s.byName.find(text, isPrefix) {
			// A later entity with the name takes over from an entity that is removed.
			if isPrefix || len(n.Entities) == 0 || node.Modes&^n.Modes != 0 || !n.Entities[0].Persists {
				n.add(node)
			}
		}
		n.IsLateBound = s.scriptNames.has(shown)
	})
}

// builtInEntities are the names that a script can use without the map's defining them.
var builtInEntities = []string{classes.WorldName, classes.PlayerName, "null_entity"}

func (s *scriptAnalysis) wireAll() {
	s.eachReference(func(from *Node, r *code.Reference) {
		switch {
		case r.Kind == code.ToFunction:
			s.wire(from, r, classes.Call, s.functionName(r.Name))
		case r.Kind == code.ToString:
			s.wireText(from, r)
		case r.Kind == code.ToUnknown, r.Name == "", slices.Contains(builtInEntities, r.Name):
		case fires(r) && s.acceptsEvent(r):
			s.wire(from, r, classes.Fire, s.entityName(r.Name, r.IsPrefix))
		case eventOf(r) == "remove":
			s.wire(from, r, classes.Kill, s.entityName(r.Name, r.IsPrefix))
		default:
			s.wire(from, r, classes.Control, s.entityName(r.Name, r.IsPrefix))
		}
	})
	for _, node := range s.Nodes {
		for _, prop := range level.Props(node.Pairs) {
			isOwnName := prop.Key == classes.NameKey || prop.Key == "targetname"
			if s.keys[prop.Key] || node.Value(classes.ObjectKey) != "" && s.firesAny && !isOwnName {
				s.mention(s.entityName(prop.Value, false))
			}
		}
	}
}

// acceptsEvent reports whether the entity that an event is called on may react to that event.
func (s *scriptAnalysis) acceptsEvent(r *code.Reference) bool {
	role := classes.Unknown
	switch eventOf(r) {
	case "open", "close":
		role = classes.Door
	case "On", "Off":
		role = classes.Light
	}
	entities := s.entityName(r.Name, r.IsPrefix).Entities
	return role == classes.Unknown || len(entities) != 1 || !entities[0].Original || entities[0].Role == role
}

// mention marks a name as possibly fired, if the script fires entities that cannot be traced. Otherwise the name only
// counts as referred to.
func (s *scriptAnalysis) mention(n *Name) {
	if s.firesAny {
		n.MentionedIn = classes.AllModes
	}
}

func (s *scriptAnalysis) wireText(from *Node, r *code.Reference) {
	event := eventOf(r)
	key := strings.TrimRight(r.Key, "0123456789")
	switch {
	case r.Name == "":
	case escapes(r):
		s.wireEscaping(from, r)
	case r.IsPrefix:
	case event == "onSignal", r.Key == classes.CallKey:
		s.wire(from, r, classes.Call, s.functionName(r.Name))
	case event == "callFunction":
		s.wire(from, r, classes.Call, s.methodsName(r.Name))
	case r.Key == classes.ObjectKey:
		s.wire(from, r, classes.Call, s.objectName(r.Name))
	case key == "target" && s.FindName(r.Name) != nil:
		s.wire(from, r, classes.Fire, s.FindName(r.Name))
	case key == "killtarget" && s.FindName(r.Name) != nil:
		s.wire(from, r, classes.Kill, s.FindName(r.Name))
	}
}

// wireEscaping wires a string that cannot be traced to every entity and function that it could name. The sender is nil
// for a global's initial value, which belongs to no function.
func (s *scriptAnalysis) wireEscaping(from *Node, r *code.Reference) {
	add := func(kind classes.LinkKind, n *Name) {
		switch {
		case len(n.Entities) == 0:
		case from != nil:
			s.wire(from, r, kind, n)
		case kind == classes.Call || s.firesAny:
			n.MentionedIn = classes.AllModes
		}
	}
	if s.findsAny {
		add(classes.Control, s.entityName(r.Name, r.IsPrefix))
	}
	if !r.IsPrefix {
		add(classes.Call, s.functionName(r.Name))
		add(classes.Call, s.methodsName(r.Name))
		add(classes.Call, s.objectName(r.Name))
	}
}

func (s *scriptAnalysis) wire(from *Node, r *code.Reference, kind classes.LinkKind, n *Name) {
	w := &Wire{From: from, Key: eventOf(r), Name: n, Kind: kind, Reference: r, ScriptPos: s.Script.Files.Line(r.Pos)}
	w.mayFire = kind == classes.Control && s.firesAny && escapes(r) || w.Key == "getTarget" && s.firesAny
	if key := (wireKey{from, n, w.Key, w.mayFire, r.IsTest}); !s.wired[key] {
		s.wired[key] = true
		s.addWire(w)
	}
}
