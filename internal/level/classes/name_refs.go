package classes

import (
	"iter"
	"slices"
	"strings"

	"mappipe/internal/level"
)

// NameRef is a place where an entity defines a name or refers to a name.
type NameRef struct {
	Name string
	Role NameRole
	// Key is the key or the output in which the name occurs.
	Key string

	text  *string
	start int
}

// NameRole is what a [NameRef] does with its name.
type NameRole uint8

// The roles that a name can have where it occurs.
const (
	Defines  NameRole = iota // gives the entity the name
	Refers                   // refers to the entities that have the name
	Wildcard                 // refers to all names that have this prefix
	MayRefer                 // is the value of an unknown key
)

// Rename replaces the name in the entity's text. The entity's other NameRefs stay valid.
func (ref NameRef) Rename(name string) {
	*ref.text = (*ref.text)[:ref.start] + name + (*ref.text)[ref.start+len(ref.Name):]
}

// extraNameKeys lists the keys that hold a name but are not links, in lower case and without a trailing number.
var extraNameKeys = map[level.Game][]string{
	level.Source: {
		"parentname", "filtername", "damagefilter", "lightingorigin", "template", "filter", "attach", "master",
		"sourceentityname", "entitytemplate", "lasertarget", "lightningstart", "lightningend", "nextkey", "altpath",
		"m_iszentity",
	},
	level.HalfLife: {
		"master", "m_iszentity", "m_isznewtarget", "triggertarget", "changetarget", "lasertarget", "lightningstart",
		"lightningend", "altpath",
	},
	level.Doom3: {"bind", "cameratarget"},
}

// NameRefs yields each name that an entity defines or refers to.
func (mc *MapClasses) NameRefs(e *level.Entity) iter.Seq[NameRef] {
	return func(yield func(NameRef) bool) {
		all := make([]NameRef, 0, len(e.Pairs))
		class := e.Class()
		name := e.Value("name")
		for i := range e.Pairs {
			all = append(all, mc.nameRefIn(&e.Pairs[i], class, name))
		}
		for i := range e.Connections {
			all = appendConnectionRefs(all, &e.Connections[i])
		}
		for _, ref := range all {
			if mc.Game == level.Source {
				ref = ref.inSource()
			}
			if ref.Name != "" && !yield(ref) {
				return
			}
		}
	}
}

// nameRefIn returns the NameRef in a key-value pair, whose Name is empty if the pair holds no name. Class and
// name are the values of the entity's "classname" and "name" keys.
func (mc *MapClasses) nameRefIn(pair *level.Pair, class, name string) NameRef {
	ref := NameRef{Name: pair.Value, Role: Refers, Key: pair.Key, text: &pair.Value}
	key := strings.TrimRight(pair.Key, " ")
	_, isLinkKey := mc.linkKeys[key]
	_, isQuakeKey := mc.quakeKeys[key]
	scriptRole, isScriptKey := mc.scriptKeys[key]
	switch kind := mc.KindOf(class, key); {
	case IsLightningRod(class, key, pair.Value), isLinkKey && kind == NotLink:
		return NameRef{}
	case kind == NameOnly:
		ref.Role = Defines
	case kind != NotLink:
	case mc.Code != nil && mc.classes[class] != nil && !isScriptKey:
		if use := mc.Code.KeyUse(class, key); !use.MayBeLink || isQuakeKey && !use.IsShared {
			return NameRef{}
		}
		ref.Role = MayRefer
	case isScriptKey:
		ref.Role = scriptRole
	case key == "team" && strings.HasPrefix(class, "func_") && mc.Game != level.Quake && mc.Game != level.Source:
		// Doors of the same team move together.
		ref.Role = Defines
	case mc.Game == level.Doom3 && (strings.HasPrefix(key, "target") || key == "model" && pair.Value == name):
	case slices.Contains(extraNameKeys[mc.Game], strings.ToLower(strings.TrimRight(key, "0123456789"))):
		if mc.Game == level.Source {
			// An attachment may follow.
			ref.Name, _, _ = strings.Cut(ref.Name, ",")
		}
	case mc.Game == level.Source && level.IsConnection(pair.Value):
		ref.Name = level.ParseConnection(key, pair.Value).Target
	case isQuakeKey, strings.HasPrefix(key, "_"):
		return NameRef{}
	case class == "multi_manager":
		// A multi_manager's keys are target names, with "#1" after a repeated name.
		ref.Name, _, _ = strings.Cut(pair.Key, "#")
		ref.text = &pair.Key
	default:
		ref.Role = MayRefer
	}
	return ref
}

// appendConnectionRefs appends the NameRefs in a connection: its target, and its parameter if the input takes a name.
func appendConnectionRefs(all []NameRef, c *level.Connection) []NameRef {
	all = append(all, NameRef{Name: c.Target, Role: Refers, Key: c.Output, text: &c.Target})
	ref := NameRef{Name: c.Parameter, Role: Refers, Key: c.Output, text: &c.Parameter}
	switch strings.ToLower(c.Input) {
	case "setparent", "settarget", "settargetentity", "setdamagefilter":
	case "addoutput":
		// "OnTrigger door:Open::0:-1" adds a connection, and "targetname door" sets a key.
		key, value, _ := strings.Cut(c.Parameter, " ")
		target, _, isConnection := strings.Cut(value, ":")
		ref.Name = target
		ref.start = len(key) + 1
		if strings.EqualFold(key, "targetname") {
			ref.Role = Defines
		} else if !isConnection && !strings.EqualFold(key, "target") {
			ref.Role = MayRefer
		}
	default:
		return all
	}
	return append(all, ref)
}

// inSource applies Source's special forms: "!activator" is not a name, and "door_*" is a wildcard.
func (ref NameRef) inSource() NameRef {
	target := ParseSourceTarget(ref.Name)
	if target.IsWildcard && ref.Role == Refers {
		ref.Name = target.Stem
		ref.Role = Wildcard
	}
	if target.Special != NotSpecial {
		ref.Name = ""
	}
	return ref
}

// FoldName returns the form in which the game compares a name.
func (mc *MapClasses) FoldName(name string) string {
	if mc.Game.FoldsKeys() {
		return strings.ToLower(name)
	}
	return name
}
