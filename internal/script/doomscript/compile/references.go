package compile

import (
	"mappipe/internal/script/doomscript/code"
	"mappipe/internal/script/doomscript/syntax"
)

// addReference records a reference in the current function, and returns its number for [value.reference].
func (c *compiler) addReference(kind code.ReferenceKind, name string, at syntax.Node) int {
	if c.inConditionCopy {
		return 0
	}
	c.fn.References = append(c.fn.References, code.Reference{Kind: kind, Name: name, Pos: at.At()})
	return len(c.fn.References)
}

// referenceOf returns the reference that a value comes from. For a value without a reference it returns a dummy, so
// that callers can always write to the result.
func (c *compiler) referenceOf(v value) *code.Reference {
	if v.reference == 0 {
		return &code.Reference{Kind: code.ToUnknown}
	}
	return &c.fn.References[v.reference-1]
}

func (c *compiler) noteTest(v value) { c.referenceOf(v).IsTest = true }

// noteConcat marks the operands of a concatenation, and returns the number of the result's reference.
func (c *compiler) noteConcat(l, r value) int {
	c.referenceOf(l).IsPrefix = true
	c.referenceOf(r).IsSuffix = true
	return l.reference
}

// noteEvent records what is passed to an event, and returns the number of the result's reference, or 0.
func (c *compiler) noteEvent(x *syntax.Call, e *code.Event, receiver *value, arguments []value) int {
	if e.Name == "getEntity" && arguments[0].reference != 0 {
		c.referenceOf(arguments[0]).Kind = code.ToEntityLookup
		return arguments[0].reference
	}
	note := func(v value, argument int) {
		if v.reference == 0 && (v.typ == stringType || v.typ.Kind == code.Entity) {
			v.reference = c.addReference(code.ToUnknown, "", x)
		}
		source := c.referenceOf(v)
		source.Event = e
		source.Argument = argument
		if e.Name == "setSpawnArg" && argument == 2 && !c.referenceOf(arguments[0]).IsPrefix {
			source.Key = c.referenceOf(arguments[0]).Name
		}
	}
	if receiver != nil {
		note(*receiver, 0)
	}
	for i, v := range arguments {
		note(v, i+1)
	}
	return 0
}
