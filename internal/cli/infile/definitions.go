package infile

import (
	"os"
	"path/filepath"
	"strings"

	"mappipe/internal/base/diag"
	"mappipe/internal/level/fgd"
)

// DefinitionSources lists the files of definitions that some paths lead to. A folder stands for the definition files
// that are directly in it, in the order of their names.
func DefinitionSources(paths []string) (sources []fgd.Source, err error) {
	for _, path := range paths {
		files := []string{path}
		if info, statErr := Stat(path); statErr == nil && info.IsDir() {
			files, err = definitionsIn(path)
		}
		if err != nil {
			return nil, err
		}
		sources = append(sources, fgd.Source{Path: path, Files: files})
	}
	return sources, nil
}

func definitionsIn(folder string) (files []string, err error) {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return nil, Error(folder, "cannot be read", err)
	}
	for _, entry := range entries {
		// Names that begin with a dot are editors' locks and macOS's metadata.
		if !fgd.HasExtension(entry.Name()) || strings.HasPrefix(entry.Name(), ".") {
			continue
		}
		path := filepath.Join(folder, entry.Name())
		if info, err := os.Stat(path); err != nil || info.Mode().IsRegular() {
			files = append(files, path)
		}
	}
	if len(files) == 0 {
		return nil, diag.Errorf(diag.Pos{File: folder}, "has no .fgd, .def or .ent file directly in it")
	}
	return files, nil
}
