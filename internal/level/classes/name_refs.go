package classes

import (
	"iter"
	"strings"

	"mappipe/internal/level"
	"mappipe/internal/level/profile"
)

// NameRef is a place where an entity defines a name or refers to a name.
type NameRef struct {
	Name string
	Role NameRole
	// Key is the key or the output in which the name occurs.
	Key string
	// IsParameter tells that the name is in the parameter of a connection.
	IsParameter bool

	text  *string
	start int
	// manager is set if the name is a key of a class whose keys are names.
	manager *profile.Names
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
	if ref.manager != nil && ref.manager.IsManagersOwn(*ref.text) {
		// The game would take the bare name for one of its own keys.
		*ref.text += "#1"
	}
}

// NameRefs yields each name that an entity defines or refers to.
func (mc *MapClasses) NameRefs(e *level.Entity) iter.Seq[NameRef] {
	return func(yield func(NameRef) bool) {
		all := make([]NameRef, 0, len(e.Pairs))
		class := e.Class()
		name := e.Value(mc.Profile.NameKey)
		for i := range e.Pairs {
			all = append(all, mc.nameRefIn(&e.Pairs[i], class, name))
		}
		for i := range e.Connections {
			all = mc.appendConnectionRefs(all, &e.Connections[i])
		}
		for _, ref := range all {
			if mc.Profile.HasTargetSyntax {
				ref = mc.instanceIn(ref.inSource())
			}
			if ref.Name != "" && !yield(ref) {
				return
			}
		}
	}
}

// nameRefIn returns the NameRef in a key-value pair, whose Name is empty if the pair holds no name. Class and
// name are the entity's classname and its own name.
func (mc *MapClasses) nameRefIn(pair *level.Pair, class, name string) NameRef {
	ref := NameRef{Name: pair.Value, Role: Refers, Key: pair.Key, text: &pair.Value}
	key := strings.TrimRight(pair.Key, " ")
	if managed, isName := mc.ManagedName(class, key); isName {
		return NameRef{Name: managed, Role: Refers, Key: pair.Key, text: &pair.Key, manager: &mc.Profile.Names}
	}
	_, isLinkKey := mc.givenKinds[mc.Profile.FoldKey(key)]
	scriptRole, isScriptKey := mc.scriptKeys[key]
	use := mc.UseOf(mc.Game, class, key)
	switch kind := mc.KindOf(class, key); {
	case IsLightningRod(class, key, pair.Value), isLinkKey && kind == NotLink:
		return NameRef{}
	case kind == NameOnly:
		ref.Role = Defines
	case kind != NotLink:
		ref.Name = mc.LinkName(pair.Value)
	case mc.Code != nil && mc.classes[class] != nil && !isScriptKey && !strings.HasPrefix(key, "_"):
		if use := mc.Code.KeyUse(class, key); !use.MayBeLink || mc.IsQuakeKey(key) && !use.IsShared {
			return NameRef{}
		}
		ref.Role = MayRefer
	case isScriptKey:
		ref.Role = scriptRole
	case use == profile.Team, use == profile.SpawnedName:
		ref.Role = Defines
	case use == profile.OwnModel && pair.Value == name:
	case mc.Profile.HasConnections && level.IsConnection(pair.Value):
		ref.Name = level.ParseConnection(key, pair.Value).Target
	case use != profile.Unlisted, mc.Profile.HasQuakeClasses && mc.IsQuakeKey(key):
		return NameRef{}
	default:
		ref.Role = MayRefer
	}
	return ref
}

// LinkName returns the name in the value of a link, less any attachment that follows it.
func (mc *MapClasses) LinkName(value string) string {
	if mc.Profile.HasTargetSyntax {
		value, _, _ = strings.Cut(value, ",")
	}
	return value
}

// appendConnectionRefs appends the NameRefs in a connection: its target, and its parameter if the input takes a name.
func (mc *MapClasses) appendConnectionRefs(all []NameRef, c *level.Connection) []NameRef {
	all = append(all, NameRef{Name: c.Target, Role: Refers, Key: c.Output, text: &c.Target})
	ref := NameRef{Name: c.Parameter, Role: Refers, Key: c.Output, IsParameter: true, text: &c.Parameter}
	switch input := strings.ToLower(c.Input); {
	case mc.Profile.NameInputs.Has(strings.TrimRight(input, "0123456789")):
	case mc.Profile.FirstWordInputs.Has(input):
		ref.Name, _, _ = strings.Cut(c.Parameter, " ")
	case input == "addoutput":
		// "OnTrigger door:SetParent:lift:0:-1" adds a connection, and "targetname door" sets a key.
		key, value, _ := strings.Cut(c.Parameter, " ")
		fields := strings.Split(value, ":")
		ref.Name = fields[0]
		ref.start = len(key) + 1
		switch {
		case strings.EqualFold(key, "targetname"):
			ref.Role = Defines
		case len(fields) == 1 && mc.KindOf("", key) == NotLink:
			ref.Role = MayRefer
		case len(fields) > 2 && mc.Profile.NameInputs.Has(strings.ToLower(fields[1])):
			// The later name comes first, so that renaming it does not move the earlier one.
			parameter := ref
			parameter.Name = fields[2]
			parameter.start += len(fields[0]) + len(fields[1]) + len("::")
			all = append(all, parameter)
		}
	case strings.HasPrefix(input, "setparentattachment"), strings.Contains(input, "animation"):
		return all
	default:
		ref.Role = MayRefer
	}
	return append(all, ref)
}

// instanceIn narrows a link to "gate-door", which is a name within the instance "gate", to the instance's own name.
func (mc *MapClasses) instanceIn(ref NameRef) NameRef {
	if len(mc.instanceNames) == 0 || ref.Role != Refers && ref.Role != Wildcard {
		return ref
	}
	name := mc.Profile.FoldName(ref.Name)
	if _, isInMap := mc.instanceNames[name]; isInMap || len(name) != len(ref.Name) {
		return ref
	}
	const maxNameLength = 256
	for i := range min(len(name), maxNameLength) {
		switch {
		case name[i] != '-':
		case mc.instanceNames[name[:i]]:
			ref.Name = ref.Name[:i]
			ref.Role = Refers
			return ref
		case mc.instanceNames[name[i+1:]] && ref.Role == Refers:
			ref.Name = ref.Name[i+1:]
			ref.start += i + 1
			return ref
		}
	}
	return ref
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
