// Package brushmesh is the job of the tool brushmesh.
//
// Maps go in. One mesh file for all of them comes out, or a file for each part of a map, or records of polygons.
// A mesh file that would lack one of its inputs is not written.
package brushmesh

import (
	"bytes"
	"errors"
	"io"
	"regexp"
	"slices"

	"mappipe/internal/base/diag"
	"mappipe/internal/cli"
	"mappipe/internal/cli/toolflags/levelflags"
	"mappipe/internal/format/asset"
	"mappipe/internal/format/record"
	"mappipe/internal/level"
	"mappipe/internal/surface/export"
	"mappipe/internal/surface/material"
	"mappipe/internal/surface/mesh"
)

// Options is what the flags ask for.
type Options struct {
	// Mesh says how brushes become meshes. Each job adds its own callbacks.
	Mesh        mesh.Options
	Coordinates export.CoordinateSystem
	// Skipped matches the textures whose faces are left out.
	Skipped []*regexp.Regexp
	// Strict makes the answer no if a brush or a patch is broken.
	Strict   bool
	Split    levelflags.Split
	Textures *asset.Cache
}

var writers = map[string]func(io.Writer, export.Scene) error{
	cli.OBJ.Name:  export.WriteOBJ,
	cli.GLB.Name:  export.WriteGLB,
	cli.GLTF.Name: export.WriteGLTF,
	cli.STL.Name:  export.WriteSTL,
}

// exporter is the state of one job.
type exporter struct {
	// Options are those of the latest map, and own those of the command line alone.
	*Options
	own       *Options
	job       *cli.Job
	materials *export.MaterialCache
	meshes    []*mesh.Mesh // the meshes that will share the output
	warned    map[string]bool
	// partMark is written into each part, so that a later run knows the parts that it may remove.
	partMark string
}

// Run does one job.
func (o *Options) Run(job *cli.Job) error {
	x := &exporter{Options: o, own: o, job: job, materials: export.NewMaterialCache(job.Warn), warned: map[string]bool{}}
	job.ListSidecars = func(path, stem string) []string { return export.ListSidecars(path, stem, job.SharedStem()) }
	if o.Split.IsSet() && job.Format != cli.JSONL.Name {
		x.partMark = export.PartMark(job.SharedStem(), o.Split.Unit())
		job.IsOldPart = func(path string) bool { return export.HasMark(path, x.partMark) }
	}
	err := job.EachMap(x.add)
	if err != nil || o.Split.IsSet() || job.Format == cli.JSONL.Name {
		return err
	}
	// A file that lacks one of its inputs is not kept.
	if job.Failed() && (len(x.meshes) == 0 || job.OutputFile() != "") {
		return nil
	}
	if !slices.ContainsFunc(x.meshes, x.hasContent) {
		job.Warn(errors.New("there is nothing to export"))
	}
	return x.write(job.Out, x.meshes...)
}

// add meshes a map. Parts and records are written at once, and a whole mesh is kept for the end of the job.
func (x *exporter) add(doc *record.Document) error {
	doc, err := levelflags.Expanded(doc, nil, x.job.Warn)
	if err != nil {
		return err
	}
	m := doc.Map
	options, err := cli.OptionsFor(x.job, m, x.own)
	if err != nil {
		return err
	}
	if len(x.meshes) > 0 && options.Coordinates != x.Coordinates {
		return diag.Errorf(m.Pos(0), "its settings give it other units, up or light-scale than the maps before it, "+
			"and one file has one of each; give them as flags, or use --out-dir")
	}
	x.Options = options
	warn := func(err error) { x.warnOnce(m, err) }
	materials := material.NewSet(m, x.Textures.NewLibrary(m, warn), options.isSkipped)
	mesher := mesh.NewMesher(m, materials, x.meshOptions())
	switch {
	case x.Split.IsSet():
		err = x.Split.EachPart(x.job, mesher.Whole(), func(name string, part *level.Map) error {
			return x.writePart(mesher, name, part)
		})
	case x.job.Format == cli.JSONL.Name:
		err = mesher.Records(mesher.Whole(), record.NewEncoder(x.job.Out).Brush)
	default:
		var whole *mesh.Mesh
		whole, err = mesher.Mesh(mesher.Whole())
		if err == nil {
			x.meshes = append(x.meshes, whole)
		}
	}
	if missing := materials.Missing(); missing != nil && x.job.Format != cli.STL.Name {
		warn(missing)
	}
	return err
}

func (x *exporter) meshOptions() mesh.Options {
	options := x.Mesh
	options.Warn = x.job.Warn
	options.Unsealed = x.job.Warn
	options.Broken = x.job.Warn
	if x.Strict {
		options.Broken = x.job.Deny
	}
	return options
}

func (o *Options) isSkipped(texture string) bool {
	return slices.ContainsFunc(o.Skipped, func(pattern *regexp.Regexp) bool { return pattern.MatchString(texture) })
}

// warnOnce gives a warning about a map's textures, unless another map of the same output has given it already.
func (x *exporter) warnOnce(m *level.Map, err error) {
	text := err.Error()
	if positioned, ok := errors.AsType[*diag.Error](err); ok && positioned.File == m.File {
		text = positioned.Message
	}
	if !x.warned[text] {
		x.warned[text] = true
		x.job.Warn(err)
	}
}

// hasContent reports whether a mesh has anything that the format can hold. Only glTF holds entities with no faces.
func (x *exporter) hasContent(m *mesh.Mesh) bool {
	hasNodes := x.job.Format == cli.GLB.Name || x.job.Format == cli.GLTF.Name
	isEntity := func(o *mesh.Object) bool { return !o.Entity.IsWorld() }
	return !m.IsEmpty() || hasNodes && slices.ContainsFunc(m.Objects, isEntity)
}

// writePart writes a file for a part, unless the file would be empty.
func (x *exporter) writePart(mesher *mesh.Mesher, name string, part *level.Map) error {
	if x.job.Format == cli.JSONL.Name {
		var text bytes.Buffer
		err := mesher.Records(part, record.NewEncoder(&text).Brush)
		if err == nil && text.Len() > 0 {
			x.job.WritePart(name, func(out io.Writer) error {
				_, err := text.WriteTo(out)
				return err
			})
		}
		return err
	}
	partMesh, err := mesher.Mesh(part)
	if err == nil && x.hasContent(partMesh) {
		x.job.WritePart(name, func(out io.Writer) error { return x.write(out, partMesh) })
	}
	return err
}

func (x *exporter) write(out io.Writer, meshes ...*mesh.Mesh) error {
	scene := export.Scene{
		Meshes:           meshes,
		CoordinateSystem: x.Coordinates,
		Materials:        x.materials,
		Consume:          true,
		Mark:             x.partMark,
	}
	if dir := x.job.SidecarDir(out); dir != nil {
		scene.Sidecars = &export.Sidecars{Stem: dir.Stem, Shared: dir.Shared, Write: dir.Write}
	}
	return writers[x.job.Format](out, scene)
}
