package classes

import (
	"iter"
	"slices"
	"strings"

	"mappipe/internal/level"
)

// Mention is a place where an entity bears a name or refers to one.
type Mention struct {
	Name string
	Role MentionRole
	// Key is the key or the output that it is in.
	Key string

	text  *string
	start int
}

// MentionRole is what a mention does with its name.
type MentionRole uint8

// The roles of a mention.
const (
	Bears    MentionRole = iota
	Refers               // to whatever bears it
	Wildcard             // refers to all names that begin with it
	Suspect              // is the value of a key of which nothing is known
)

// Respell puts another name in the mention's place. Other mentions of the entity stay valid.
func (m Mention) Respell(name string) {
	*m.text = (*m.text)[:m.start] + name + (*m.text)[m.start+len(m.Name):]
}

// furtherReferences lists keys that hold a name though they are no wire, in lower case and without a closing number.
var furtherReferences = map[level.Game][]string{
	level.Source: {"parentname", "filtername", "damagefilter", "lightingorigin", "template", "filter", "attach", "master",
		"sourceentityname", "entitytemplate", "lasertarget", "lightningstart", "lightningend", "nextkey", "altpath", "m_iszentity"},
	level.HalfLife: {"master", "m_iszentity", "m_isznewtarget", "triggertarget", "changetarget", "lasertarget", "lightningstart", "lightningend", "altpath"},
	level.Doom3:    {"bind", "cameratarget"},
}

// Mentions yields each name that an entity bears or refers to.
func (r *Rulebook) Mentions(e *level.Entity) iter.Seq[Mention] {
	return func(yield func(Mention) bool) {
		all := make([]Mention, 0, len(e.Pairs))
		class := e.Class()
		name := e.Value("name")
		for i := range e.Pairs {
			all = append(all, r.mentionIn(&e.Pairs[i], class, name))
		}
		for i := range e.Connections {
			all = appendWired(all, &e.Connections[i])
		}
		for _, m := range all {
			if r.Game == level.Source {
				m = m.inSource()
			}
			if m.Name != "" && !yield(m) {
				return
			}
		}
	}
}

// mentionIn takes the values of the entity's "classname" and "name". It returns one without a name if the pair has none.
func (r *Rulebook) mentionIn(pair *level.Pair, class, name string) Mention {
	m := Mention{Name: pair.Value, Role: Refers, Key: pair.Key, text: &pair.Value}
	key := strings.TrimRight(pair.Key, " ")
	_, isGiven := r.linkKeys[key]
	_, isQuakes := r.quakeKeys[key]
	scriptRole, isScripts := r.scriptKeys[key]
	switch kind := r.KindOf(class, key); {
	case IsMarker(class, key, pair.Value), isGiven && kind == NotLink:
		return Mention{}
	case kind == AName:
		m.Role = Bears
	case kind != NotLink:
	case isScripts:
		m.Role = scriptRole
	case key == "team" && strings.HasPrefix(class, "func_") && r.Game != level.Quake && r.Game != level.Source:
		// Doors of one team move as one.
		m.Role = Bears
	case r.Game == level.Doom3 && (strings.HasPrefix(key, "target") || key == "model" && pair.Value == name):
	case slices.Contains(furtherReferences[r.Game], strings.ToLower(strings.TrimRight(key, "0123456789"))):
		if r.Game == level.Source {
			// An attachment may follow.
			m.Name, _, _ = strings.Cut(m.Name, ",")
		}
	case r.Game == level.Source && level.IsConnection(pair.Value):
		m.Name = level.ParseConnection(key, pair.Value).Target
	case isQuakes, strings.HasPrefix(key, "_"):
		return Mention{}
	case class == "multi_manager":
		// It has names for keys, with "#1" after a repeat.
		m.Name, _, _ = strings.Cut(pair.Key, "#")
		m.text = &pair.Key
	default:
		m.Role = Suspect
	}
	return m
}

func appendWired(all []Mention, c *level.Connection) []Mention {
	all = append(all, Mention{Name: c.Target, Role: Refers, Key: c.Output, text: &c.Target})
	m := Mention{Name: c.Parameter, Role: Refers, Key: c.Output, text: &c.Parameter}
	switch strings.ToLower(c.Input) {
	case "setparent", "settarget", "settargetentity", "setdamagefilter":
	case "addoutput":
		// "OnTrigger door:Open::0:-1" adds a wire, and "targetname door" sets a key.
		key, value, _ := strings.Cut(c.Parameter, " ")
		target, _, isWire := strings.Cut(value, ":")
		m.Name = target
		m.start = len(key) + 1
		if strings.EqualFold(key, "targetname") {
			m.Role = Bears
		} else if !isWire && !strings.EqualFold(key, "target") {
			m.Role = Suspect
		}
	default:
		return all
	}
	return append(all, m)
}

// inSource applies Source's special forms: "!activator" is no name, and "door_*" is many.
func (m Mention) inSource() Mention {
	if prefix, _, isWild := strings.Cut(m.Name, "*"); isWild && m.Role == Refers {
		m.Name = prefix
		m.Role = Wildcard
	}
	if strings.HasPrefix(m.Name, "!") {
		m.Name = ""
	}
	return m
}

// Fold returns the form in which the game compares a name.
func (r *Rulebook) Fold(name string) string {
	if r.Game.FoldsKeys() {
		return strings.ToLower(name)
	}
	return name
}
