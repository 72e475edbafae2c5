package mapcat

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"

	"mappipe/internal/base/diag"
	"mappipe/internal/base/paths"
	"mappipe/internal/cli/infile"
	"mappipe/internal/edit"
	"mappipe/internal/edit/pipeline"
	"mappipe/internal/format/project"
	"mappipe/internal/format/stream"
	"mappipe/internal/level"
	"mappipe/internal/script/doomscript/scan"
)

// mapScript is the script of one of the job's maps, which is written again when a name changes in it.
type mapScript struct {
	pipeline.Script
	originalText string
	// owner is the map file that the script lies beside.
	owner string
	// output is where the script is written if it changes, or "" if it has no place beside the job's output.
	output string
}

// openScript reads the script of a map of an input, if the map has a script.
func (j *editJob) openScript(in *stream.Input, m *level.Map) error {
	path, owner, err := j.findScript(in, m)
	switch {
	case path == "":
		return nil
	case errors.Is(err, project.ErrStreamEscapes):
		j.job.Warn(diag.Errorf(diag.Pos{File: path}, "%v, so names are not followed into it", err))
		return nil
	case err != nil:
		return diag.Errorf(diag.Pos{File: path}, "%v, so names cannot be followed into it", err)
	}
	includePath := scan.IncludePath{Roots: []string{filepath.Dir(path)}, Read: readText}
	source, err := includePath.Open(path)
	if err != nil {
		return err
	}
	parsed, err := edit.NewScript(source, includePath.Include)
	if err != nil {
		return err
	}
	script := &mapScript{Script: pipeline.Script{Script: parsed, Path: path}, originalText: source.Text, owner: owner}
	j.scripts[m] = script
	j.pipeline.SetScript(m, &script.Script)
	return nil
}

// findScript returns the path of a map's script, and the map file that the script lies beside.
// Besides the usual places, it looks wherever the edited map will be played with a script: beside the file that a
// symbolic link leads to, and for a map that has come through a pipe, beside the file that the output replaces.
func (j *editJob) findScript(in *stream.Input, m *level.Map) (path, owner string, err error) {
	path, err = infile.FindScript(in.Name, m, nil)
	if path != "" {
		return path, m.File, err
	}
	owner, err = filepath.EvalSymlinks(in.Name)
	if err != nil && m.Stream == "" && j.job.InputCount() == 1 && j.writesLevel() {
		owner = j.job.OutputFile()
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

// chooseScriptOutput gives the script of the job's only map a path beside the output, if the output is a level's file.
func (j *editJob) chooseScriptOutput(m *level.Map) {
	script, output := j.scripts[m], j.job.OutputFile()
	if script == nil || output == "" || !j.writesLevel() {
		return
	}
	path := paths.WithExtension(output, filepath.Ext(script.Path))
	replacesOwner := infile.IsSameFile(script.owner, output)
	if replacesOwner {
		path = script.Path
	}
	// A script that another map goes on using stays as it is. That is so for the script of a.map when a.vmf is written,
	// and for a script behind a symbolic link.
	info, err := os.Lstat(path)
	isLink := err == nil && !info.Mode().IsRegular()
	if isLink || infile.IsSameFile(script.Path, path) && !replacesOwner {
		return
	}
	script.output = path
	script.IsWritable = true
}

// stageScript has a map's script written with the output, if a name has changed in the script.
func (j *editJob) stageScript(m *level.Map) error {
	script := j.scripts[m]
	if script == nil || !script.IsChanged {
		return nil
	}
	existing, err := readText(script.output)
	if err == nil && existing != script.originalText && existing != script.Text() {
		return diag.Errorf(diag.Pos{File: script.output},
			"is another script than %s, which is to be written here with the new names; move it away first", script.Path)
	}
	byteOrderMark := ""
	if raw, err := os.ReadFile(script.Path); err == nil && strings.HasPrefix(string(raw), level.ByteOrderMark) {
		byteOrderMark = level.ByteOrderMark
	}
	j.job.StageScript(script.output, func(out io.Writer) error {
		_, err := io.WriteString(out, byteOrderMark+script.Text())
		return err
	})
	return nil
}
