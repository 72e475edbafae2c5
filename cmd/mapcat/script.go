package main

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"

	"mappipe/internal/base/diag"
	"mappipe/internal/cli/infile"
	"mappipe/internal/edit"
	"mappipe/internal/format/project"
	"mappipe/internal/format/stream"
	"mappipe/internal/level"
	"mappipe/internal/script/doomscript/scan"
)

// This file takes a map's script along when a name changes.

// mapScript is the script of one of the job's maps.
type mapScript struct {
	*edit.Script
	path, original string
	// owner is the file of the map that it lies beside.
	owner string
	// output is where it is written if it changes, or "" if it has no place beside the job's output.
	output string
}

// openScript reads the script of a map of an input, if it has one.
func (w *editJob) openScript(in *stream.Input, m *level.Map) error {
	path, owner, err := w.findScript(in, m)
	switch {
	case path == "":
		return nil
	case errors.Is(err, project.ErrStreamEscapes):
		w.job.Warn(diag.Errorf(diag.Pos{File: path}, "%v, so names are not followed into it", err))
		return nil
	case err != nil:
		return diag.Errorf(diag.Pos{File: path}, "%v, so names cannot be followed into it", err)
	}
	folder := scan.IncludePath{Roots: []string{filepath.Dir(path)}, Read: readText}
	source, err := folder.Open(path)
	if err != nil {
		return err
	}
	script, err := edit.NewScript(source, folder.Include)
	if err != nil {
		return err
	}
	w.scripts[m] = &mapScript{Script: script, path: path, owner: owner, original: source.Text}
	return nil
}

// findScript also looks where the edited map will be played with a script: beside the file
// that a link leads to, and for a map that has come through a pipe, beside the one that it replaces.
func (w *editJob) findScript(in *stream.Input, m *level.Map) (path, owner string, err error) {
	path, err = infile.FindScript(in.Name, m, nil)
	if path != "" {
		return path, m.File, err
	}
	owner, err = filepath.EvalSymlinks(in.Name)
	if err != nil && m.Stream == "" && w.job.InputCount() == 1 && stream.IsLevel(w.job.Format) {
		owner = w.job.OutputFile()
	}
	if owner == "" {
		return "", "", nil
	}
	path, err = infile.FindScript(owner, nil, nil)
	return path, owner, err
}

func readText(path string) (string, error) {
	_, text, err := infile.ReadText(path)
	return text, err
}

// placeScript finds the place of a map's script beside the output, if that is a file of this one map.
func (w *editJob) placeScript(m *level.Map) {
	script, output := w.scripts[m], w.job.OutputFile()
	if script == nil || output == "" || !stream.IsLevel(w.job.Format) {
		return
	}
	beside := infile.WithExtension(output, filepath.Ext(script.path))
	replacesOwner := infile.IsSameFile(script.owner, output)
	if replacesOwner {
		beside = script.path
	}
	// A script that another map goes on using stays as it is: that of a.map when a.vmf is written, or one behind a link.
	info, err := os.Lstat(beside)
	isLink := err == nil && !info.Mode().IsRegular()
	if isLink || infile.IsSameFile(script.path, beside) && !replacesOwner {
		return
	}
	script.output = beside
	script.IsWritable = true
}

// stageScript has a map's script written with the output, if a name has changed in it.
func (w *editJob) stageScript(m *level.Map) error {
	script := w.scripts[m]
	if script == nil || !script.IsChanged {
		return nil
	}
	if there, err := readText(script.output); err == nil && there != script.original && there != script.Text() {
		return diag.Errorf(diag.Pos{File: script.output}, "is another script than %s, which is to be written here with the new names; move it away first", script.path)
	}
	mark := ""
	if raw, err := os.ReadFile(script.path); err == nil && strings.HasPrefix(string(raw), level.ByteOrderMark) {
		mark = level.ByteOrderMark
	}
	w.job.StageScript(script.output, func(out io.Writer) error {
		_, err := io.WriteString(out, mark+script.Text())
		return err
	})
	return nil
}

// scriptedFirst returns maps in the order in which they keep their names. One with a script comes
// first, since the script knows its entities by them. A second such map is warned of.
func (w *editJob) scriptedFirst(maps []*level.Map) []*level.Map {
	var scripted, others []*level.Map
	for _, m := range maps {
		script := w.scripts[m]
		if script == nil {
			others = append(others, m)
			continue
		}
		if len(scripted) > 0 {
			w.job.Warn(diag.Errorf(m.Pos(0), "its script %s does not follow the names that --keep-apart changes", script.path))
		}
		scripted = append(scripted, m)
	}
	return append(scripted, others...)
}
