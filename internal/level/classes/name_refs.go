package classes

import (
	"iter"
	"slices"
	"strings"

	"mappipe/internal/level"
)

// NameRef is a place where an entity bears a name or refers to one.
type NameRef struct {
	Name string
	Role NameRole
	// Key is the key or the output that it is in.
	Key string

	text  *string
	start int
}

// NameRole is what a mention does with its name.
type NameRole uint8

// The roles of a mention.
const (
	Defines  NameRole = iota
	Refers            // to whatever bears it
	Wildcard          // refers to all names that begin with it
	MayRefer          // is the value of a key of which nothing is known
)

// Rename puts another name in the mention's place. Other mentions of the entity stay valid.
func (m NameRef) Rename(name string) {
	*m.text = (*m.text)[:m.start] + name + (*m.text)[m.start+len(m.Name):]
}

// extraNameKeys lists keys that hold a name though they are no wire, in lower case and without a closing number.
var extraNameKeys = map[level.Game][]string{
	level.Source: {"parentname", "filtername", "damagefilter", "lightingorigin", "template", "filter", "attach", "master",
		"sourceentityname", "entitytemplate", "lasertarget", "lightningstart", "lightningend", "nextkey", "altpath", "m_iszentity"},
	level.HalfLife: {"master", "m_iszentity", "m_isznewtarget", "triggertarget", "changetarget", "lasertarget", "lightningstart", "lightningend", "altpath"},
	level.Doom3:    {"bind", "cameratarget"},
}

// NameRefs yields each name that an entity bears or refers to.
func (r *MapClasses) NameRefs(e *level.Entity) iter.Seq[NameRef] {
	return func(yield func(NameRef) bool) {
		all := make([]NameRef, 0, len(e.Pairs))
		class := e.Class()
		name := e.Value("name")
		for i := range e.Pairs {
			all = append(all, r.nameRefIn(&e.Pairs[i], class, name))
		}
		for i := range e.Connections {
			all = appendConnectionRefs(all, &e.Connections[i])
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

// nameRefIn takes the values of the entity's "classname" and "name". It returns one without a name if the pair has none.
func (r *MapClasses) nameRefIn(pair *level.Pair, class, name string) NameRef {
	m := NameRef{Name: pair.Value, Role: Refers, Key: pair.Key, text: &pair.Value}
	key := strings.TrimRight(pair.Key, " ")
	_, isGiven := r.linkKeys[key]
	_, isQuakes := r.quakeKeys[key]
	scriptRole, isScripts := r.scriptKeys[key]
	switch kind := r.KindOf(class, key); {
	case IsLightningRod(class, key, pair.Value), isGiven && kind == NotLink:
		return NameRef{}
	case kind == NameOnly:
		m.Role = Defines
	case kind != NotLink:
	case isScripts:
		m.Role = scriptRole
	case key == "team" && strings.HasPrefix(class, "func_") && r.Game != level.Quake && r.Game != level.Source:
		// Doors of one team move as one.
		m.Role = Defines
	case r.Game == level.Doom3 && (strings.HasPrefix(key, "target") || key == "model" && pair.Value == name):
	case slices.Contains(extraNameKeys[r.Game], strings.ToLower(strings.TrimRight(key, "0123456789"))):
		if r.Game == level.Source {
			// An attachment may follow.
			m.Name, _, _ = strings.Cut(m.Name, ",")
		}
	case r.Game == level.Source && level.IsConnection(pair.Value):
		m.Name = level.ParseConnection(key, pair.Value).Target
	case isQuakes, strings.HasPrefix(key, "_"):
		return NameRef{}
	case class == "multi_manager":
		// It has names for keys, with "#1" after a repeat.
		m.Name, _, _ = strings.Cut(pair.Key, "#")
		m.text = &pair.Key
	default:
		m.Role = MayRefer
	}
	return m
}

func appendConnectionRefs(all []NameRef, c *level.Connection) []NameRef {
	all = append(all, NameRef{Name: c.Target, Role: Refers, Key: c.Output, text: &c.Target})
	m := NameRef{Name: c.Parameter, Role: Refers, Key: c.Output, text: &c.Parameter}
	switch strings.ToLower(c.Input) {
	case "setparent", "settarget", "settargetentity", "setdamagefilter":
	case "addoutput":
		// "OnTrigger door:Open::0:-1" adds a wire, and "targetname door" sets a key.
		key, value, _ := strings.Cut(c.Parameter, " ")
		target, _, isWire := strings.Cut(value, ":")
		m.Name = target
		m.start = len(key) + 1
		if strings.EqualFold(key, "targetname") {
			m.Role = Defines
		} else if !isWire && !strings.EqualFold(key, "target") {
			m.Role = MayRefer
		}
	default:
		return all
	}
	return append(all, m)
}

// inSource applies Source's special forms: "!activator" is no name, and "door_*" is many.
func (m NameRef) inSource() NameRef {
	if prefix, _, isWild := strings.Cut(m.Name, "*"); isWild && m.Role == Refers {
		m.Name = prefix
		m.Role = Wildcard
	}
	if strings.HasPrefix(m.Name, "!") {
		m.Name = ""
	}
	return m
}

// FoldName returns the form in which the game compares a name.
func (r *MapClasses) FoldName(name string) string {
	if r.Game.FoldsKeys() {
		return strings.ToLower(name)
	}
	return name
}
