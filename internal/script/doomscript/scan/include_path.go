package scan

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"mappipe/internal/base/diag"
	"mappipe/internal/format/project"
)

// IncludePath finds included files on the disk, and only within some folders.
type IncludePath struct {
	// Roots are searched in order, after the folder of the file that includes.
	Roots []string
	// Read returns the text of a file.
	Read func(path string) (string, error)
	// Watch, if set, is told of each place where an included file is about to be looked for.
	Watch func(path string)

	cache map[[2]string]Source
}

// Open reads a script that the user has named, which may be anywhere.
func (f *IncludePath) Open(path string) (Source, error) {
	text, err := f.Read(path)
	return Source{Name: path, ID: project.RealPath(path), Text: text}, err
}

// Include is an [Includer].
func (f *IncludePath) Include(from Source, path string) (source Source, err error) {
	request := [2]string{filepath.Dir(from.Name), path}
	source, known := f.cache[request]
	if !known {
		source, err = f.search(request[0], path)
		if err != nil {
			return source, err
		}
		if f.cache == nil {
			f.cache = map[[2]string]Source{}
		}
		f.cache[request] = source
	}
	return source, nil
}

func (f *IncludePath) search(beside, written string) (Source, error) {
	path := filepath.FromSlash(strings.ReplaceAll(written, `\`, "/"))
	outside := true
	for _, folder := range slices.Concat([]string{beside}, f.Roots) {
		name := path
		if !filepath.IsAbs(path) {
			name = filepath.Join(folder, path)
		}
		// Whether a file outside exists is none of the script's business, so that is never asked first.
		id := project.RealPath(name)
		if !slices.ContainsFunc(f.Roots, func(root string) bool { return project.Contains(project.RealPath(root), id) }) {
			continue
		}
		outside = false
		if f.Watch != nil {
			f.Watch(id)
		}
		if info, err := os.Stat(id); err != nil {
			continue
		} else if !info.Mode().IsRegular() {
			return Source{}, fmt.Errorf("%s is not a file", diag.Quote(written))
		}
		text, err := f.Read(id)
		return Source{Name: name, ID: id, Text: text}, err
	}
	if outside {
		return Source{}, fmt.Errorf("%s is outside the script's folder; -I adds a folder that it may reach", diag.Quote(written))
	}
	return Source{}, fmt.Errorf("%s is neither beside this file nor in %s; -I adds a folder", diag.Quote(written), diag.ListAtMost(f.Roots, 4))
}
