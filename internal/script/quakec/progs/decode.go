package progs

import (
	"encoding/binary"
	"errors"
	"fmt"
	"slices"

	"mappipe/internal/base/diag"
)

const (
	version = 6
	// highestVersion is the most that counts as a version. A message does not quote the start of any other file.
	highestVersion = 255
	// quakeChecksum is the checksum of the names that Quake's engine shares with a game.
	quakeChecksum = 5927
	headerSize    = 60
)

// These limits bound a program's memory, and that of each of its entities. Both lie far above the largest mods.
const (
	maxFileBytes   = 32 << 20
	maxGlobals     = 1 << 17
	maxEntityWords = 4096
	// MaxTextBytes bounds one string, so that no statement takes long.
	MaxTextBytes = 1<<16 - 1
)

// otherVersions and otherChecksums name the programs that are for other engines.
var (
	otherVersions  = map[uint32]string{7: "the FTE engine (version 7)", 3: "Qtest (version 3)"}
	otherChecksums = map[uint32]string{
		54730: "QuakeWorld",
		38488: "Hexen 2", 26905: "Hexen 2", 14046: "Hexen 2",
		22390: "the client, as a csprogs.dat is", 10020: "the menus, as a menu.dat is",
	}
)

// The tables, in the order of the header.
const (
	statementTable = iota
	globalDefTable
	fieldDefTable
	functionTable
	stringTable
	globalTable
	tableCount
)

var tables = [tableCount]struct {
	name      string
	entrySize int
}{{"statements", 8}, {"global names", 8}, {"field names", 8}, {"functions", 36}, {"strings", 1}, {"globals", 4}}

// Decode reads and checks a progs.dat. An error is a [*diag.Error] about the file.
func Decode(file string, data []byte) (*Program, error) {
	p := &Program{File: file}
	if err := p.decode(data); err != nil {
		return nil, diag.Errorf(diag.Pos{File: file}, "%v", err)
	}
	return p, nil
}

func (p *Program) decode(data []byte) error {
	if err := checkHeader(data); err != nil {
		return err
	}
	var content [tableCount][]byte
	for i, table := range tables {
		start := uint64(word(data, 2+2*i))
		end := start + uint64(word(data, 3+2*i))*uint64(table.entrySize)
		if end > uint64(len(data)) {
			return fmt.Errorf("is cut short: its %s lie beyond its end", table.name)
		}
		content[i] = data[start:end]
	}
	p.Strings = string(content[stringTable]) + "\x00"
	p.EntityWords = int(min(word(data, 14), maxEntityWords+1))
	for bytes := range slices.Chunk(content[globalTable], 4) {
		p.Globals = append(p.Globals, word(bytes, 0))
	}
	err := p.checkSizes()
	if err == nil {
		err = p.decodeStatements(content[statementTable])
	}
	if err == nil {
		err = p.decodeFunctions(content[functionTable])
	}
	if err == nil {
		p.GlobalDefs, err = p.decodeDefs(content[globalDefTable], "global", len(p.Globals))
	}
	if err == nil {
		p.FieldDefs, err = p.decodeDefs(content[fieldDefTable], "field", p.EntityWords)
	}
	return err
}

// word and half return the nth number of 32 or of 16 bits.
func word(data []byte, n int) uint32 { return binary.LittleEndian.Uint32(data[4*n:]) }
func half(data []byte, n int) uint16 { return binary.LittleEndian.Uint16(data[2*n:]) }

func broken(format string, args ...any) error { return fmt.Errorf("is broken: "+format, args...) }

func checkHeader(data []byte) error {
	const runs = "only Quake's programs of version 6 can be run"
	switch {
	case len(data) > maxFileBytes:
		return fmt.Errorf("is larger than the limit of %d MiB", maxFileBytes>>20)
	case len(data) < headerSize:
		return errors.New("is too short to be compiled QuakeC")
	case otherVersions[word(data, 0)] != "":
		return fmt.Errorf("is compiled for %s; %s", otherVersions[word(data, 0)], runs)
	case word(data, 0) > highestVersion:
		return errors.New("is not compiled QuakeC")
	case word(data, 0) != version:
		return fmt.Errorf("has the version %d; %s", word(data, 0), runs)
	case otherChecksums[word(data, 1)] != "":
		return fmt.Errorf("is compiled for %s (checksum %d); %s", otherChecksums[word(data, 1)], word(data, 1), runs)
	case word(data, 1) != quakeChecksum:
		return fmt.Errorf("is compiled for another engine, such as QuakeWorld's or Hexen 2's: "+
			"its checksum is %d, and Quake's is %d", word(data, 1), quakeChecksum)
	}
	return nil
}

func (p *Program) checkSizes() error {
	length := 0
	for i := range len(p.Strings) {
		length++
		if p.Strings[i] == 0 {
			length = 0
		} else if length > MaxTextBytes {
			return fmt.Errorf("has a string that is longer than the limit of %d bytes", MaxTextBytes)
		}
	}
	switch {
	case len(p.Globals) > maxGlobals:
		return fmt.Errorf("has more than the limit of %d words of globals", maxGlobals)
	case p.EntityWords > maxEntityWords:
		return fmt.Errorf("has more than the limit of %d words in an entity", maxEntityWords)
	case len(p.Globals) < EngineGlobals:
		return broken("it lacks the engine's globals")
	case p.EntityWords < EngineFields:
		return broken("its entities lack the engine's fields")
	case p.Strings[0] != 0:
		return broken("its first string is not the empty one")
	}
	return nil
}

// decodeStatements reads the statements. An unknown opcode is an error only once it is run, as in the engine, since a
// mod may have code that it runs only on engines with more opcodes.
func (p *Program) decodeStatements(table []byte) error {
	size := tables[statementTable].entrySize
	p.Statements = make([]Statement, len(table)/size)
	for i := range p.Statements {
		entry := table[i*size:]
		p.Statements[i] = Statement{Op(half(entry, 0)), half(entry, 1), half(entry, 2), half(entry, 3)}
		values, uses := p.Statements[i].Operands()
		for k, use := range uses {
			target := i + int(int16(values[k]))
			if use == Jumps && (target < 0 || target >= len(p.Statements)) {
				return broken("statement %d jumps out of the program", i)
			}
			if use.Words() > 0 && int(values[k])+use.Words() > len(p.Globals) {
				return broken("statement %d uses global %d, and there are %d", i, values[k], len(p.Globals))
			}
		}
	}
	return nil
}

// name returns the name at an offset into the strings, and whether there is one.
func (p *Program) name(offset uint32) (name string, ok bool) {
	const maxNameBytes = 1024
	if offset >= uint32(len(p.Strings)) {
		return "", false
	}
	name = p.Text(int(offset))
	return name, len(name) <= maxNameBytes
}

func (p *Program) decodeFunctions(table []byte) error {
	const sizesOffset = 28
	for entry := range slices.Chunk(table, tables[functionTable].entrySize) {
		number := len(p.Functions)
		name, hasName := p.name(word(entry, 4))
		file, hasFile := p.name(word(entry, 5))
		if !hasName || !hasFile {
			return broken("the name of function %d is not among its strings", number)
		}
		f := Function{Name: name, File: file, First: int(int32(word(entry, 0)))}
		if number == 0 {
			f = Function{}
		}
		if !f.IsBuiltin() {
			f.Locals = int(min(word(entry, 1), maxGlobals+1))
			f.LocalWords = int(min(word(entry, 2), maxGlobals+1))
			// A compiler passes any further parameters in globals of their own.
			count := min(max(int32(word(entry, 6)), 0), MaxParameters)
			f.ParameterWords = slices.Clone(entry[sizesOffset : sizesOffset+count])
		}
		if err := p.checkFunction(&f); err != nil {
			return err
		}
		p.Functions = append(p.Functions, f)
	}
	if len(p.Functions) == 0 {
		return broken("it has no functions")
	}
	return nil
}

func (p *Program) checkFunction(f *Function) error {
	parameterWords := 0
	for _, size := range f.ParameterWords {
		if int(size) > TypeVector.Words() {
			return broken("a parameter of the function %s has %d words", diag.Quote(f.Name), size)
		}
		parameterWords += int(size)
	}
	switch {
	case !f.IsBuiltin() && f.First >= len(p.Statements):
		return broken("the function %s starts beyond the last statement", diag.Quote(f.Name))
	case f.Locals+max(f.LocalWords, parameterWords) > len(p.Globals):
		return broken("the locals of the function %s lie beyond the globals", diag.Quote(f.Name))
	}
	return nil
}

// decodeDefs reads the names of the globals or of the fields, which have to lie within some words. It leaves out the
// names of no value, which only mark the end of the engine's own.
func (p *Program) decodeDefs(table []byte, kind string, words int) (defs []Def, err error) {
	const savedFlag = 1 << 15
	for entry := range slices.Chunk(table, tables[globalDefTable].entrySize) {
		name, hasName := p.name(word(entry, 1))
		def := Def{Name: name, Type: Type(half(entry, 0) &^ savedFlag), Offset: int(half(entry, 1))}
		switch {
		case !hasName:
			return nil, broken("the name of a %s is not among its strings", kind)
		case def.Type == TypeVoid:
		case def.Offset+def.Type.Words() > words:
			return nil, broken("the %s %s lies beyond the %d words of its kind", kind, diag.Quote(name), words)
		default:
			defs = append(defs, def)
		}
	}
	return defs, nil
}
