package stream

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"mappipe/internal/base/diag"
	"mappipe/internal/base/paths"
	"mappipe/internal/format/binfile"
	"mappipe/internal/format/bsp"
	"mappipe/internal/format/limit"
	"mappipe/internal/format/mapfile"
	"mappipe/internal/format/project"
	"mappipe/internal/format/vfs"
	"mappipe/internal/level"
)

// This file reads a compiled level, with the .ent and the .lit beside it.

// maxCorners is the most corners in the faces of a compiled level. A model counts for each entity that has it.
const maxCorners = 16_000_000

// maxSharedCorners is how many more corners a level may have than the two that each of its edges gives. Only faces or
// entities that share their corners have more, by which a small file would take gigabytes to draw.
const maxSharedCorners = 1_000_000

// readCompiled reads an input that is a compiled level.
func (in *Input) readCompiled() (*level.Map, error) {
	file, err := in.readBSP()
	if err != nil {
		return nil, err
	}
	if err := file.CheckLight(); err != nil {
		in.warn(diag.Errorf(diag.Pos{File: in.Name}, "%v", err))
	}
	m, err := in.readEntities(file)
	if err != nil {
		return nil, err
	}
	m.File = in.Name
	m.Game = file.Game()
	return m, giveModels(m, in.levelOf(file))
}

// readBSP reads the rest of the input, and checks it as a compiled level.
func (in *Input) readBSP() (*bsp.File, error) {
	refuse := func(err error) error { return diag.Errorf(diag.Pos{File: in.Name}, "%v", err) }
	start, _ := in.reader.Peek(2 * bsp.MagicSize)
	if err := bsp.CheckVersion(start); err != nil {
		return nil, refuse(err)
	}
	if in.size > limit.MaxText {
		return nil, refuse(fmt.Errorf("is %w", limit.ErrText))
	}
	data := bytes.NewBuffer(make([]byte, 0, in.size+bytes.MinRead))
	if _, err := data.ReadFrom(io.LimitReader(in.reader, limit.MaxText+1)); err != nil {
		return nil, in.readError(err)
	}
	if data.Len() > limit.MaxText {
		return nil, refuse(fmt.Errorf("is %w", limit.ErrText))
	}
	in.size = int64(data.Len())
	file, err := bsp.Read(data.Bytes())
	if err != nil {
		return nil, refuse(err)
	}
	return file, nil
}

// FilesBehind returns the files on the disk whose change may change the compiled level at a path.
func FilesBehind(path string) []string {
	if archive := vfs.DiskPathOf(path); archive != path {
		return []string{archive}
	}
	stem := filepath.Join(filepath.Dir(path), paths.Stem(path))
	return []string{path, stem + ".ent", stem + ".lit"}
}

// beside returns the file next to the input whose name has another ending, if there is one that may be read.
func (in *Input) beside(ending string) (file vfs.File, found bool) {
	if in.findBeside == nil {
		in.findBeside = vfs.Beside(in.path)
	}
	file, found = in.findBeside(paths.Stem(in.path) + ending)
	if !found || file.DiskPath != file.Name {
		return file, found
	}
	if err := project.CheckPath(&level.Map{File: in.path}, file.DiskPath); err != nil {
		in.warn(file.WrapError(fmt.Errorf("%w, so it is ignored", err)))
		return file, false
	}
	return file, true
}

// readEntities reads the .ent file beside a level, or else the level's own entities.
func (in *Input) readEntities(compiled *bsp.File) (*level.Map, error) {
	file, found := in.beside("@" + compiled.EntitiesTag() + ".ent")
	if !found {
		file, found = in.beside(".ent")
	}
	if !found {
		return parseEntities(in.Name, compiled.Entities())
	}
	switch m, err := readEntFile(file); {
	case err != nil:
		return nil, err
	case m.World() != nil:
		m.EntFile = file.Name
		return m, nil
	case len(m.Entities) > 0:
		return nil, file.WrapError(fmt.Errorf("has no worldspawn, and replaces all the entities of %s", in.Name))
	}
	in.warn(file.WrapError(errors.New("has no entity, so the level's own are used")))
	return parseEntities(in.Name, compiled.Entities())
}

func readEntFile(file vfs.File) (*level.Map, error) {
	content, err := file.Open()
	if err == nil && content.Size() > binfile.MaxSize {
		err = binfile.ErrTooLarge
	}
	var data []byte
	if err == nil {
		data, err = io.ReadAll(level.NewTextReader(content))
	}
	if err != nil {
		return nil, file.WrapError(err)
	}
	// A file that was cut from a level as it is ends as the lump does.
	text, _, _ := strings.Cut(string(data), "\x00")
	return parseEntities(file.Name, text)
}

func parseEntities(name, text string) (*level.Map, error) {
	m, err := mapfile.Parse(name, text)
	if err != nil {
		return nil, err
	}
	for _, e := range m.Entities {
		if e.HasGeometry() {
			return nil, diag.Errorf(m.Pos(e.Line), "%s has brushes, which the entities of a compiled level cannot have", e)
		}
	}
	return m, nil
}

// levelOf returns the level that was read from the input, in the colours of the .lit file beside it.
func (in *Input) levelOf(compiled *bsp.File) *level.Compiled {
	var lit []byte
	if file, found := in.beside(".lit"); found && compiled.TakesLit() {
		var err error
		lit, err = readLit(file, compiled)
		if err != nil {
			in.warn(file.WrapError(fmt.Errorf("%w; it is ignored", err)))
		}
	}
	c := compiled.Level(lit)
	c.File = in.path
	return c
}

func readLit(file vfs.File, compiled *bsp.File) ([]byte, error) {
	if file.UnpackedSize > compiled.MaxLitSize() {
		return nil, bsp.ErrStaleLit
	}
	content, err := file.Open()
	if err != nil {
		return nil, err
	}
	if err := compiled.CheckLit(content); err != nil {
		return nil, err
	}
	lit := make([]byte, content.Size())
	if _, err := io.ReadFull(content, lit); err != nil {
		return nil, err
	}
	return lit, nil
}

// giveModels gives a map's entities their models, unless they would then pass a limit.
func giveModels(m *level.Map, c *level.Compiled) error {
	m.SetCompiled(c)
	var counts limit.Counter
	corners := 0
	for _, e := range m.Entities {
		if e.Model == nil {
			continue
		}
		corners += e.Model.CornerCount
		err := counts.Add(limit.Faces, e.Model.FaceCount)
		if corners > maxCorners {
			err = fmt.Errorf("more than the limit of %d corners", maxCorners)
		} else if corners > 2*c.Counts.Edges+maxSharedCorners {
			err = fmt.Errorf("more than the limit of %d corners that are used again", maxSharedCorners)
		}
		if err != nil {
			return diag.Errorf(m.Pos(e.Line), "with the model of %s the level has %v", e, err)
		}
	}
	return nil
}
