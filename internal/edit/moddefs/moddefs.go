// Package moddefs reads a mod's code as entity definitions. A compiled program goes in, and a [classes.Code] comes out:
// the program's functions are the classes, its fields are the keys, and package flow tells which keys are links.
package moddefs

import (
	"slices"
	"strings"
	"sync"

	"mappipe/internal/base/diag"
	"mappipe/internal/level/classes"
	"mappipe/internal/script/quakec/flow"
	"mappipe/internal/script/quakec/progs"
)

// Definitions is a program as a [classes.Code].
type Definitions struct {
	program   *progs.Program
	analysis  *flow.Analysis
	functions map[string]int
	fields    map[string]progs.Def
	texts     func() map[string]bool
}

var _ classes.Code = (*Definitions)(nil)

// New returns the definitions that a program makes.
func New(program *progs.Program) (*Definitions, error) {
	analysis, err := flow.Analyse(program)
	if err != nil {
		return nil, diag.Errorf(diag.Pos{File: program.File}, "%v", err)
	}
	d := &Definitions{
		program:   program,
		analysis:  analysis,
		functions: program.FunctionsByName(),
		fields:    program.FieldsByName(),
	}
	d.texts = sync.OnceValue(func() map[string]bool {
		texts := map[string]bool{}
		for text := range strings.SplitSeq(program.Strings, "\x00") {
			texts[text] = true
		}
		return texts
	})
	return d, nil
}

// File names the progs.dat.
func (d *Definitions) File() string { return d.program.File }

// HasClass reports whether the program has a function of a name. The engine takes any function for a class.
func (d *Definitions) HasClass(class string) bool { return d.functions[class] != 0 }

// ClassNames lists the functions that have no parameter and are no entity's callback.
func (d *Definitions) ClassNames() (names []string) {
	for i, f := range d.program.Functions {
		if f.MayBeClass() && !d.analysis.IsCallback(i) {
			names = append(names, f.Name)
		}
	}
	slices.Sort(names)
	return names
}

var keyTypes = map[progs.Type]classes.KeyType{
	progs.TypeFloat:    classes.Number,
	progs.TypeVector:   classes.Vector,
	progs.TypeFunction: classes.Function,
}

// KeyType returns the type of the field that a key sets.
func (d *Definitions) KeyType(key string) (t classes.KeyType, isField bool) {
	def, isField := d.fields[key]
	return keyTypes[def.Type], isField
}

// KeyNames lists the fields.
func (d *Definitions) KeyNames() (names []string) {
	for _, def := range d.program.FieldDefs {
		names = append(names, def.Name)
	}
	return names
}

// KeyUse returns what the program does with a key of a class.
//
// A field that is only ever a link is one in every class, since code that is no class's own may read it, as that for
// damage does. But mods save fields, and so "message" may be a link in a few classes. There the class's own code
// decides.
func (d *Definitions) KeyUse(class, key string) classes.KeyUse {
	def, isField := d.fields[key]
	anywhere := d.analysis.UseOf(def.Offset)
	if !isField || anywhere&(flow.Wiring|flow.Level|flow.Track) == 0 {
		// The code may compare the text with a name by itself.
		return classes.KeyUse{Kind: classes.NotLink, MayBeLink: def.Type == progs.TypeString && anywhere == 0}
	}
	own := d.analysis.Class(d.functions[class]).UseOf(def.Offset)
	use := classes.KeyUse{
		Kind:     classes.NotLink,
		IsShared: !flow.IsOnlyWiring(anywhere),
		IsTrack:  own&flow.Track != 0,
	}
	switch {
	case def.Type != progs.TypeString:
		return use
	case !use.IsShared && (own == 0 || classes.IsMonster(class)):
		own = anywhere
	case d.analysis.IsSearched(def.Offset), own&flow.Wiring == flow.Name:
		own = flow.Name
	case !flow.IsOnlyWiring(own):
		use.MayBeName = anywhere&flow.Name != 0
		use.MayBeLink = own&flow.Wiring != 0 || use.MayBeName
		return use
	}
	use.Steers = own&flow.Steers != 0
	switch {
	case own&flow.Fires != 0:
		use.Kind = classes.Fire
	case own&flow.Removes != 0:
		use.Kind = classes.Kill
	case own&flow.Link != 0:
		use.Kind = classes.Control
	default:
		use.Kind = classes.NameOnly
	}
	return use
}

// AnswersUse reports whether a class's code ever sets a use.
func (d *Definitions) AnswersUse(class string) bool {
	return d.analysis.Class(d.functions[class]).SetsUse
}

// Fires reports whether a class's own code fires or removes what any field names.
func (d *Definitions) Fires(class string) bool { return d.analysis.Class(d.functions[class]).Fires }

// IsFixedName reports whether the program itself looks for a name, fires it or gives it to an entity.
func (d *Definitions) IsFixedName(name string) bool { return d.analysis.IsFixedName(name) }

// HasText reports whether a text is among the program's constants.
func (d *Definitions) HasText(text string) bool { return d.texts()[text] }
