// Package compile turns a script's files into one [code.Program]. It walks the syntax tree once, in source order,
// so a name must be declared before it is used. In that one pass it resolves names, checks types, folds constants
// and emits instructions. It stops at the first error.
//
// An expression is compiled to a value: a constant, a local, or a temporary at the top of the frame. The
// instruction that produced a temporary can still be rewritten to store into a variable or to jump, which saves a
// third of all steps.
package compile

import (
	"path/filepath"
	"slices"

	"mappipe/internal/script/doomscript/code"
	"mappipe/internal/script/doomscript/scan"
	"mappipe/internal/script/doomscript/syntax"
)

// Files compiles scripts from the disk. They may include files from their own folders and from disk.Roots.
func Files(paths []string, disk scan.IncludePath, warn func(error)) (*code.Program, error) {
	folders := disk.Roots
	disk.Roots = nil
	var scripts []scan.Source
	for _, path := range paths {
		script, err := disk.Open(path)
		if err != nil {
			return nil, err
		}
		scripts = append(scripts, script)
		if !slices.Contains(disk.Roots, filepath.Dir(path)) {
			disk.Roots = append(disk.Roots, filepath.Dir(path))
		}
	}
	disk.Roots = slices.Concat(disk.Roots[:1], folders, disk.Roots[1:])
	return Sources(scripts, disk.Include, warn)
}

// Sources compiles scripts that are already in memory.
func Sources(scripts []scan.Source, include scan.Includer, warn func(error)) (program *code.Program, err error) {
	stream := scan.NewStream(scripts, include, warn)
	declarations, err := syntax.Parse(stream)
	if err != nil {
		return nil, err
	}
	c := newCompiler(stream)
	defer func() {
		err = stream.Err()
		if err != nil {
			_ = recover()
		}
	}()
	c.declare(declarations)
	c.link()
	return c.Program, nil
}

type compiler struct {
	*code.Program
	stream *scan.Stream

	root, scope *namespace
	objects     map[*code.Object]*object
	strings     map[string]int32
	declared    []*function // in the order of their declarations
	variables   int         // the number of variables declared so far
	calls       []callSite
	// inherited holds the calls to a base type's init or destroy, which may be declared later or never.
	inherited []callSite

	functionState // of the current function
}

// callSite is an instruction that refers to a function. The link step fills in its operands.
type callSite struct {
	pc int
	*code.Function
}

func newCompiler(stream *scan.Stream) *compiler {
	c := &compiler{
		stream:  stream,
		root:    &namespace{symbols: map[string]*symbol{}},
		objects: map[*code.Object]*object{},
		strings: map[string]int32{},
	}
	c.Program = &code.Program{
		Files:         stream.Files,
		Events:        code.HostEvents(),
		FunctionNamed: map[string]*code.Function{},
		ObjectNamed:   map[string]*code.Object{},
	}
	c.scope = c.root
	for _, e := range c.Events {
		c.root.symbols[e.Name] = &symbol{kind: eventSymbol, event: e}
	}
	return c
}

// fail records an error and ends the compilation with a panic, which [Sources] recovers from.
func (c *compiler) fail(at syntax.Node, format string, args ...any) {
	c.stream.Fail(at.At(), format, args...)
	panic(c.stream.Err())
}

// maxSlots limits the total size of the vtables, in which each type repeats the slots of its base.
const maxSlots = 4_000_000

// link builds the vtables and resolves the calls, both of which can depend on later declarations.
func (c *compiler) link() {
	for _, f := range c.declared {
		if !f.hasBody {
			c.fail(syntax.Word{Pos: f.Pos}, "%s is declared, but never gets a body", f.Name)
		}
	}
	slots := 0
	for _, o := range c.Objects {
		slots += c.objects[o].buildVTable()
		if slots > maxSlots {
			c.fail(c.objects[o].decl, "the objects have more than the limit of %d methods, with the inherited ones", maxSlots)
		}
	}
	for _, site := range c.inherited {
		name := site.Name[len(site.Object.Name)+len("::"):]
		site.Function = site.Object.Base.Method(name)
		if site.Function != nil {
			c.calls = append(c.calls, site)
		} else {
			c.Code[site.pc] = code.Instruction{Op: code.Jump, J: int32(site.pc + 1)}
		}
	}
	for _, site := range c.calls {
		if in := &c.Code[site.pc]; in.Op == code.Call {
			in.J = int32(site.Entry)
			in.B = uint16(site.FrameSize)
		} else {
			in.J = int32(site.Index)
		}
	}
}
