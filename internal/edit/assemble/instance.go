package assemble

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"mappipe/internal/base/decimal"
	"mappipe/internal/base/geom"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
	"mappipe/internal/level/profile"
)

// This file places one of Source's func_instances, and fixes up the names and the connections in it.

// The values of an instance's key "fixup_style". With any other, the names in the instance stay as they are.
const (
	fixupPrefix = iota
	fixupPostfix
)

// instance is a func_instance that is being placed, or has been.
type instance struct {
	name  string
	style float64
	// inputs holds the connections by which its proxy passes inputs on, with the names as the instance's file has them.
	inputs []level.Connection
}

// fixUp returns a name of the instance's file as the level has it. A name that begins with "@" or "!" is the same
// everywhere.
func (in *instance) fixUp(name string) string {
	switch {
	case name == "", name[0] == '@', name[0] == '!':
		return name
	case in.style == fixupPrefix:
		return in.name + "-" + name
	case in.style == fixupPostfix:
		return name + "-" + in.name
	}
	return name
}

// placeInstance puts an instance in position, and returns the entities that replace e, the func_instance.
func (x *expansion) placeInstance(e *level.Entity, part *level.Map, then *geom.Affine) ([]*level.Entity, error) {
	x.instanceCount++
	in := &instance{
		name:  cmp.Or(e.Value("targetname"), e.Value("name"), "InstanceAuto"+strconv.Itoa(x.instanceCount)),
		style: e.Number("fixup_style"),
	}
	if err := x.replaceVariables(e, part); err != nil {
		return nil, err
	}
	origin, _ := e.Vector("origin")
	placement := classes.Orientation(x.host.Game, e).Then(geom.Translation(origin))
	// The keys of a nested instance could not state a mirror, so that follows once the instance is placed in its turn.
	var nested, others []*level.Entity
	for _, member := range part.Entities {
		if member.IsIncluder() && !member.IsIdleInstance() {
			nested = append(nested, member)
		} else {
			others = append(others, member)
		}
	}
	if err := cmp.Or(x.transform(part, others, placement, then), x.transform(part, nested, placement, nil)); err != nil {
		return nil, err
	}
	outputs := in.removeProxies(part)
	byName := map[string][]*level.Entity{}
	for _, member := range part.Entities {
		name := strings.ToLower(member.Value("targetname"))
		byName[name] = append(byName[name], member)
	}
	x.fixUpNames(in, part, byName)
	for _, c := range e.Connections {
		name, output, isInner := cutPort(c.Output)
		senders := byName[strings.ToLower(name)]
		if !isInner || name == "" {
			continue
		}
		if err := x.count(len(senders), e); err != nil {
			return nil, err
		}
		c.Output = output
		for _, sender := range senders {
			sender.Connections = append(sender.Connections, chained(outputs[port{sender, strings.ToLower(output)}], c))
		}
	}
	if name := strings.ToLower(e.Value("targetname")); name != "" {
		x.relays[name] = append(x.relays[name], in)
	}
	owner := x.world
	if owner == nil {
		owner = e
		e.SetPairs([]level.Pair{{Key: "classname", Value: "func_detail"}})
		e.Connections = nil
	}
	return x.merge(e, part, owner), nil
}

// cutPort splits "instance:door;Open" into its name and its port, and reports whether the text has that form.
func cutPort(text string) (name, port string, isInner bool) {
	inner, _ := level.CutInstancePrefix(text)
	return strings.Cut(inner, ";")
}

// port is an output of an entity, in lower case.
type port struct {
	*level.Entity
	output string
}

// removeProxies takes the proxies and the list of parameters out of an instance's map. It keeps the connections from
// the proxies, and returns those that led to them.
func (in *instance) removeProxies(part *level.Map) (outputs map[port]level.Connection) {
	isProxy := map[string]bool{}
	part.Entities = slices.DeleteFunc(part.Entities, func(e *level.Entity) bool {
		if e.Class() == level.InstanceProxy {
			isProxy[strings.ToLower(e.Value("targetname"))] = true
			in.inputs = append(in.inputs, e.Connections...)
		}
		return e.Class() == level.InstanceProxy || e.Class() == level.InstanceParameters
	})
	outputs = map[port]level.Connection{}
	for _, e := range part.Entities {
		e.Connections = slices.DeleteFunc(e.Connections, func(c level.Connection) bool {
			if isProxy[strings.ToLower(c.Target)] {
				outputs[port{e, strings.ToLower(c.Output)}] = c
			}
			return isProxy[strings.ToLower(c.Target)]
		})
	}
	return outputs
}

// chained returns the connection that does what two do, of which the first fires the second through a proxy.
func chained(first, second level.Connection) level.Connection {
	firstDelay, firstTimes := first.Timing()
	delay, times := second.Timing()
	second.Parameter = cmp.Or(second.Parameter, first.Parameter)
	if firstDelay != 0 {
		second.Delay = decimal.String(decimal.Snap(firstDelay + delay))
	}
	if firstTimes > 0 && (times < 0 || firstTimes < times) {
		second.Times = first.Times
	}
	return second
}

// fixUpNames gives the names in an instance's map the instance's own name. Like the compiler it leaves alone the
// parameters of connections, squads, the names of what is spawned, and classes.
func (x *expansion) fixUpNames(in *instance, part *level.Map, byName map[string][]*level.Entity) {
	for _, e := range part.Entities {
		for ref := range x.rules.NameRefs(e) {
			switch use := x.rules.Profile.UseOf(e.Class(), ref.Key); {
			case ref.Role == classes.MayRefer, ref.IsParameter, use == profile.Team, use == profile.SpawnedName:
			case use == profile.RefersOrClass && byName[strings.ToLower(ref.Name)] == nil:
			case ref.Role == classes.Wildcard && in.style == fixupPostfix:
			default:
				ref.Rename(in.fixUp(ref.Name))
			}
		}
	}
}

// relayInputs leads each connection to "instance:door;Open" straight to the entity that it is meant for.
func (x *expansion) relayInputs() error {
	for i := 0; i < len(x.host.Entities) && len(x.relays) > 0; i++ {
		e := x.host.Entities[i]
		var relayed []level.Connection
		for _, c := range e.Connections {
			var err error
			relayed, err = x.appendRelayed(relayed, e, c)
			if err != nil {
				return err
			}
		}
		e.Connections = relayed
	}
	return nil
}

// appendRelayed appends what becomes of an entity's connection.
func (x *expansion) appendRelayed(to []level.Connection, e *level.Entity, c level.Connection) (
	_ []level.Connection, err error,
) {
	name, input, isInner := cutPort(c.Input)
	instances := x.relays[strings.ToLower(c.Target)]
	if !isInner || instances == nil {
		return append(to, c), nil
	}
	for _, in := range instances {
		inner := level.Connection{Delay: "0", Times: "-1"}
		i := slices.IndexFunc(in.inputs, func(c level.Connection) bool {
			return strings.EqualFold(c.Target, name) && strings.EqualFold(c.Input, input)
		})
		if i >= 0 {
			inner = in.inputs[i]
		}
		inner = chained(c, inner)
		inner.Output = c.Output
		inner.Target = in.fixUp(name)
		inner.Input = input
		inner.Escaped = c.Escaped
		inner.Line = c.Line
		err = x.count(1, e)
		if err == nil {
			to, err = x.appendRelayed(to, e, inner)
		}
		if err != nil {
			return nil, err
		}
	}
	return to, nil
}
