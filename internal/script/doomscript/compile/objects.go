package compile

import (
	"slices"

	"mappipe/internal/base/diag"
	"mappipe/internal/script/doomscript/code"
	"mappipe/internal/script/doomscript/syntax"
)

const (
	maxFieldWords = 1 << 16 // for each object type
	maxAncestors  = 64
)

// object is an object type that has been declared.
type object struct {
	*code.Object
	decl      syntax.Node
	base      *object
	ancestors int
	scope     *namespace // the namespace in which the methods look up names
	members   map[string]*symbol
	methods   []string       // the names of the type's own methods, in order
	slots     map[string]int // the vtable slots that the type adds, by method signature
}

// member looks for a field or method in the type and then in its bases, and returns nil if there is none. The
// receiver may be nil.
func (o *object) member(name string) *symbol {
	for ; o != nil; o = o.base {
		if s := o.members[name]; s != nil {
			return s
		}
	}
	return nil
}

func (o *object) memberTables() (all []map[string]*symbol) {
	for ; o != nil; o = o.base {
		all = append(all, o.members)
	}
	return all
}

func (c *compiler) object(d *syntax.Object) {
	if earlier := c.ObjectNamed[d.Text]; earlier != nil {
		c.checkUndeclared(d.Word, &symbol{kind: typeSymbol, decl: c.objects[earlier].decl})
	}
	o := &object{
		Object:  &code.Object{Name: d.Text, Index: len(c.Objects), Declared: map[string]*code.Function{}},
		decl:    d,
		scope:   c.scope,
		members: map[string]*symbol{},
	}
	if d.Base != nil {
		o.Base = c.typeNamed(*d.Base).Object
		o.base = c.objects[o.Base]
		o.ancestors = o.base.ancestors + 1
		o.Words = o.Base.Words
		if o.ancestors > maxAncestors {
			c.fail(d, "this type has more than the limit of %d ancestors", maxAncestors)
		}
	}
	c.Objects = append(c.Objects, o.Object)
	c.ObjectNamed[d.Text] = o.Object
	c.objects[o.Object] = o
	if c.scope.lookup(d.Text) == nil {
		c.scope.symbols[d.Text] = &symbol{kind: typeSymbol, decl: d}
	}
	for _, member := range d.Members {
		switch member := member.(type) {
		case *syntax.Variables:
			c.fields(o, member)
		case *syntax.Function:
			if len(member.Qualifiers) > 0 {
				c.fail(member.Qualifiers[0], "within its object a method has only its own name")
			}
			c.method(o, member)
		}
	}
}

func (c *compiler) fields(o *object, d *syntax.Variables) {
	typ := c.valueType(d.Word)
	for _, v := range d.List {
		c.checkUndeclared(v.Word, o.members[v.Text])
		if v.Value != nil {
			c.fail(v.Value, "a field starts as zero; set it in init")
		}
		c.addVariable(o.members, fieldSymbol, v.Word, typ, o.Words)
		o.Words += typ.Words()
		if o.Words > maxFieldWords {
			c.fail(v, "the fields take more than the limit of 256 KiB")
		}
	}
}

func (c *compiler) method(o *object, d *syntax.Function) {
	s := o.members[d.Text]
	if s == nil || s.kind != methodSymbol {
		c.checkUndeclared(d.Word, s)
		if global := o.scope.lookup(d.Text); global != nil && (global.kind == functionSymbol || global.kind == eventSymbol) {
			c.checkUndeclared(d.Word, global)
		}
		f := c.newFunction(o.Name+"::"+d.Text, c.signature(d, o.Object))
		if (d.Text == code.Init || d.Text == code.Destroy) && (f.Result.Kind != code.Void || len(d.Parameters) > 0) {
			c.fail(d, "%s runs by itself, so it has no parameters and no result", diag.Quote(d.Text))
		}
		s = &symbol{kind: methodSymbol, decl: d, function: f}
		o.members[d.Text] = s
		o.Declared[d.Text] = f.Function
		o.methods = append(o.methods, d.Text)
	}
	c.define(s.function, d, o.scope)
}

// buildVTable builds the type's vtable, and returns its length. The base type's vtable must be built first.
func (o *object) buildVTable() int {
	o.slots = map[string]int{}
	if o.base != nil {
		o.VTable = slices.Clone(o.base.VTable)
	}
	for _, name := range o.methods {
		f := o.Declared[name]
		selector := code.Signature(f.Result, name, explicitParameters(f))
		overrides := false
		for base := o.base; base != nil && !overrides; base = base.base {
			f.Slot, overrides = base.slots[selector]
		}
		if !overrides {
			f.Slot = len(o.VTable)
			o.slots[selector] = len(o.VTable)
			o.VTable = append(o.VTable, nil)
		}
		o.VTable[f.Slot] = f
	}
	return len(o.VTable)
}
