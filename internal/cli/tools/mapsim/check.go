package mapsim

import (
	"cmp"
	"errors"
	"io"

	"mappipe/internal/base/diag"
	"mappipe/internal/cli"
	"mappipe/internal/cli/toolflags/levelflags"
	"mappipe/internal/format/record"
	"mappipe/internal/format/stream"
	"mappipe/internal/format/vfs"
	"mappipe/internal/level"
	"mappipe/internal/script/doomscript/code"
)

// This file does --check and --disasm, which read code and run none.

// bytecode is a compiled script, or a progs.dat.
type bytecode interface{ Disassemble(io.Writer) error }

func (o *Options) checkCode(job *cli.Job) error {
	for _, path := range o.ProgsFiles {
		program, err := levelflags.ReadProgs(vfs.DiskFile(path))
		if err == nil {
			err = o.list(job, program)
		}
		if err != nil {
			return err
		}
	}
	switch {
	case !o.NoMap:
		return job.EachInput(func(in *stream.Input) error { return o.checkInput(job, in) })
	case len(o.Scripts.Files) > 0:
		script, err := o.compileFor(job, o.Scripts.Files[0], nil)
		if err != nil {
			return err
		}
		return o.list(job, script)
	case len(o.ProgsFiles) > 0:
		return nil
	}
	return o.checkMod(job, &level.Map{}, errors.New("--game leads to no progs.dat"))
}

// checkInput checks the scripts of an input, or else the code of its mod.
func (o *Options) checkInput(job *cli.Job, in *stream.Input) error {
	if in.Format != stream.JSONL {
		// Only records can tell of a script that is not beside the input, so the map need not be read.
		script, err := o.compileFor(job, in.Name, in)
		if err != nil {
			return err
		} else if script != nil {
			return o.list(job, script)
		}
	}
	return o.eachMap(job, in, func(forMap *Options, doc *record.Document, script *code.Program) error {
		if script != nil {
			return o.list(job, script)
		}
		const noCode = "has no script beside it, and no mod; --script or --game names one"
		return forMap.checkMod(job, doc.Map, diag.Errorf(diag.Pos{File: in.Name}, noCode))
	})
}

// compileFor compiles the scripts of an input, which may be nil, under the settings that hold for a file.
func (o *Options) compileFor(job *cli.Job, file string, in *stream.Input) (*code.Program, error) {
	forFile, err := cli.OptionsFor(job, &level.Map{File: file}, o)
	if err != nil {
		return nil, err
	}
	return forFile.Scripts.Compile(in, nil, job.Warn)
}

// checkMod checks the code of a map's mod, and returns an error of the caller's if there is none.
func (o *Options) checkMod(job *cli.Job, m *level.Map, ifNone error) error {
	mod, err := o.Game.FindMod(m, job.Warn)
	if mod == nil {
		return cmp.Or(err, ifNone)
	}
	return o.list(job, mod.Program)
}

// list writes bytecode, if that has been asked for.
func (o *Options) list(job *cli.Job, program bytecode) error {
	if o.Disassemble {
		return program.Disassemble(job.Out)
	}
	return nil
}
