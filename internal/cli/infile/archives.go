package infile

import (
	"mappipe/internal/base/diag"
	"mappipe/internal/format/stream"
	"mappipe/internal/format/vfs"
)

// ExpandArchives replaces each archive among some inputs by the levels in it. An archive that is refused stays, so that
// its error comes when it is opened.
func ExpandArchives(names []string) (expanded []string) {
	for _, name := range names {
		var levels []string
		if name != Stdio && vfs.IsArchive(name) {
			levels, _ = stream.LevelsIn(name)
		}
		if levels == nil {
			levels = []string{name}
		}
		expanded = append(expanded, levels...)
	}
	return expanded
}

// openInArchive opens the file at a path that leads through an archive, or the archive's only level if the inner part
// of the path is empty.
func openInArchive(path, inner string) (*stream.Input, error) {
	if inner == "" {
		levels, err := stream.LevelsIn(path)
		if err != nil {
			return nil, err
		}
		if len(levels) > 1 {
			const format = "holds %d levels, where one is needed; name one, such as %s"
			return nil, diag.Errorf(diag.Pos{File: path}, format, len(levels), levels[0])
		}
		path = levels[0]
	}
	file, err := vfs.Locate(path)
	if err != nil {
		return nil, err
	}
	return stream.OpenFile(file)
}
