package compile

import (
	"maps"
	"slices"

	"mappipe/internal/base/diag"
	"mappipe/internal/script/doomscript/code"
	"mappipe/internal/script/doomscript/syntax"
)

// call compiles a call. If thread is not nil, the call starts a thread, and thread is the node of that keyword.
func (c *compiler) call(x *syntax.Call, thread syntax.Node) value {
	base := c.top
	callee, receiver := c.callee(x)
	if callee.kind == eventSymbol {
		if thread != nil {
			c.fail(thread, "an event cannot be a thread; start a function that calls it")
		}
		return c.callEvent(x, callee.event, receiver, base)
	}
	f := callee.function.Function
	c.arguments(x, explicitParameters(f), func() string { return formatSignature(f) })
	c.addReference(code.ToFunction, f.Name, x)
	op, result := code.Call, f.Result
	if thread != nil {
		op = code.StartThread
		result = floatType
	} else if f.Object != nil {
		op = code.CallMethod
	}
	c.top = base
	c.calls = append(c.calls, callSite{len(c.Code), f})
	return c.produce(x, result, code.Instruction{Op: op})
}

// callee resolves the function, method or event that is called. It pushes the receiver, unless the receiver is sys
// or there is no receiver.
func (c *compiler) callee(x *syntax.Call) (callee *symbol, receiver *value) {
	switch target := x.Callee.(type) {
	case *syntax.Member:
		if isSys(target.X) {
			return c.member(target, entityType, true), nil
		}
		on := c.argument(target.X, nil)
		callee = c.member(target, on.typ, true)
		receiver = &on
	case *syntax.Path:
		callee = c.resolve(target)
		// A variable cannot be called, so a method with the same name takes its place.
		if member := c.self.member(x.Text); callee.kind <= globalSymbol && member != nil && len(target.Qualifiers) == 0 {
			callee = member
		}
		switch {
		case callee.kind != methodSymbol && callee.kind != eventSymbol:
		case c.self != nil:
			receiver = new(c.push(x, value{typ: c.fn.Parameters[0], storage: inLocal}))
		case callee.event.OnSys:
			c.fail(x, "an event needs something to be called on: sys.%s", x.Text)
		default:
			c.fail(x, "an event needs something to be called on, as in $name.%s", x.Text)
		}
	}
	if callee.kind != functionSymbol && callee.kind != methodSymbol && callee.kind != eventSymbol {
		c.fail(x, "%s is %s, and cannot be called", diag.Quote(x.Text), callee.kind)
	}
	return callee, receiver
}

func (c *compiler) callEvent(x *syntax.Call, e *code.Event, receiver *value, base int) value {
	switch {
	case e.IsUnimplemented():
	case receiver == nil && !e.OnSys:
		c.fail(x, "%s is an event of entities, not of sys", diag.Quote(e.Name))
	case receiver != nil && !e.OnEntity && !c.inConditionCopy:
		c.stream.Warn(x.Pos, "%s is an event of sys, and does nothing on an entity; write sys.%s", diag.Quote(e.Name), e.Name)
	}
	arguments := c.arguments(x, e.Parameters, e.String)
	c.top = base
	result := c.produce(x, e.Result, code.Instruction{Op: code.CallEvent, J: int32(e.Index), When: receiver == nil})
	result.reference = c.noteEvent(x, e, receiver, arguments)
	return result
}

func (c *compiler) arguments(x *syntax.Call, parameters []code.Type, signature func() string) (pushed []value) {
	if len(x.Arguments) != len(parameters) {
		c.fail(x, "%s takes %s, not %d", signature(), diag.Count(len(parameters), "argument", "arguments"), len(x.Arguments))
	}
	for i, argument := range x.Arguments {
		pushed = append(pushed, c.argument(argument, &parameters[i]))
	}
	return pushed
}

// argument compiles an expression and pushes its value. If as is not nil, the value is converted to that type.
func (c *compiler) argument(x syntax.Node, as *code.Type) value {
	top := c.top
	v := c.expression(x)
	if as != nil {
		if v.typ == entityType && as.Object != nil {
			c.fail(x, "this is a plain entity, where %s is needed; assign it to a variable of that type first", withArticle(*as))
		}
		v = c.convert(x, v, *as)
	}
	c.top = top
	return c.push(x, v)
}

// memberNames lists the names that could follow a dot, for a suggestion in a message.
func (c *compiler) memberNames(o *object, withEvents bool) (names []string) {
	for _, table := range o.memberTables() {
		names = append(names, slices.Sorted(maps.Keys(table))...)
	}
	for _, e := range c.Events {
		if withEvents {
			names = append(names, e.Name)
		}
	}
	return names
}

func (c *compiler) isAnyMember(name string) bool {
	return slices.ContainsFunc(c.Objects, func(o *code.Object) bool { return c.objects[o].members[name] != nil })
}
