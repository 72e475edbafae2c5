package main

import (
	"bytes"
	"errors"
	"io"
	"slices"

	"mappipe/internal/base/diag"
	"mappipe/internal/cli"
	"mappipe/internal/format/record"
	"mappipe/internal/level"
	"mappipe/internal/surface/export"
	"mappipe/internal/surface/material"
	"mappipe/internal/surface/mesh"
)

var writers = map[string]func(io.Writer, export.Scene) error{
	cli.OBJ.Name: export.WriteOBJ, cli.GLB.Name: export.WriteGLB, cli.GLTF.Name: export.WriteGLTF, cli.STL.Name: export.WriteSTL,
}

// exportJob is the state of one job.
type exportJob struct {
	*options
	job       *cli.Job
	materials *export.MaterialCache
	meshes    []*mesh.Mesh // that are to share the output
	warned    map[string]bool
	mark      string // of the parts, if the maps are split
}

func (o *options) run(job *cli.Job) error {
	w := &exportJob{options: o, job: job, materials: export.NewMaterialCache(job.Warn), warned: map[string]bool{}}
	job.ListSidecars = func(path, stem string) []string { return export.ListSidecars(path, stem, job.SharedStem()) }
	if o.split.IsSet() && job.Format != cli.JSONL.Name {
		w.mark = export.PartMark(job.SharedStem(), o.split.Unit())
		job.IsOldPart = func(path string) bool { return export.HasMark(path, w.mark) }
	}
	if err := job.EachMap(w.add); err != nil || o.split.IsSet() || job.Format == cli.JSONL.Name {
		return err
	}
	// A file that lacks one of its inputs is not kept.
	if job.Failed() && (len(w.meshes) == 0 || job.SidecarDir(job.Out) != nil) {
		return nil
	}
	if !slices.ContainsFunc(w.meshes, w.hasContent) {
		job.Warn(errors.New("there is nothing to export"))
	}
	return w.write(job.Out, w.meshes...)
}

func (w *exportJob) add(doc *record.Document) error {
	m, settings := doc.Map, w.Options
	settings.Warn, settings.Unsealed, settings.Broken = w.job.Warn, w.job.Warn, w.job.Warn
	if w.strict {
		settings.Broken = w.job.Deny
	}
	warn := func(err error) { w.warnOnce(m, err) }
	materials := material.NewSet(m, w.textures.NewLibrary(m, warn), w.skips)
	mesher := mesh.NewMesher(m, materials, settings)
	var err error
	switch {
	case w.split.IsSet():
		err = w.split.EachPart(w.job, mesher.Whole(), func(name string, part *level.Map) error { return w.writePart(mesher, name, part) })
	case w.job.Format == cli.JSONL.Name:
		err = mesher.Records(mesher.Whole(), record.NewEncoder(w.job.Out).Brush)
	default:
		var made *mesh.Mesh
		made, err = mesher.Mesh(mesher.Whole())
		if err == nil {
			w.meshes = append(w.meshes, made)
		}
	}
	if missing := materials.Missing(); missing != nil && w.job.Format != cli.STL.Name {
		warn(missing)
	}
	return err
}

// warnOnce passes over what has been said of the textures of another map that goes into the same output.
func (w *exportJob) warnOnce(m *level.Map, err error) {
	text := err.Error()
	if placed, ok := errors.AsType[*diag.Error](err); ok && placed.File == m.File {
		text = placed.Message
	}
	if !w.warned[text] {
		w.warned[text] = true
		w.job.Warn(err)
	}
}

// hasContent reports whether the format has a place for any of a mesh.
func (w *exportJob) hasContent(m *mesh.Mesh) bool {
	hasNodes := w.job.Format == cli.GLB.Name || w.job.Format == cli.GLTF.Name
	return !m.IsEmpty() || hasNodes && slices.ContainsFunc(m.Objects, func(o *mesh.Object) bool { return !o.Entity.IsWorld() })
}

// writePart writes a file for a part, unless it would be empty.
func (w *exportJob) writePart(mesher *mesh.Mesher, name string, part *level.Map) error {
	if w.job.Format == cli.JSONL.Name {
		var text bytes.Buffer
		err := mesher.Records(part, record.NewEncoder(&text).Brush)
		if err == nil && text.Len() > 0 {
			w.job.WritePart(name, func(out io.Writer) error {
				_, err := text.WriteTo(out)
				return err
			})
		}
		return err
	}
	made, err := mesher.Mesh(part)
	if err == nil && w.hasContent(made) {
		w.job.WritePart(name, func(out io.Writer) error { return w.write(out, made) })
	}
	return err
}

func (w *exportJob) write(out io.Writer, meshes ...*mesh.Mesh) error {
	scene := export.Scene{Meshes: meshes, CoordinateSystem: w.frame, Materials: w.materials, Consume: true, Mark: w.mark}
	if beside := w.job.SidecarDir(out); beside != nil {
		scene.Sidecars = &export.Sidecars{Stem: beside.Stem, Shared: beside.Shared, Write: beside.Write}
	}
	return writers[w.job.Format](out, scene)
}
