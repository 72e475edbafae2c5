package infile

import (
	"mappipe/internal/base/diag"
	"mappipe/internal/format/stream"
	"mappipe/internal/format/vfs"
)

// ExpandArchives replaces each archive among some inputs, and each folder in one, by the levels in it. An archive that
// is refused stays, so that its error comes when it is opened.
func ExpandArchives(names []string) (expanded []string) {
	for _, name := range names {
		var levels []string
		if archive, inner, isInArchive := vfs.SplitPath(name); isInArchive && name != Stdio {
			levels, _ = stream.LevelsIn(archive, inner)
		}
		if levels == nil {
			levels = []string{name}
		}
		expanded = append(expanded, levels...)
	}
	return expanded
}

// openInArchive opens the file at a path that leads through an archive. A path that leads to an archive or to a folder
// in one stands for the only level there.
func openInArchive(path, archivePath, inner string) (*stream.Input, error) {
	archive, err := vfs.OpenArchive(archivePath)
	if err != nil {
		return nil, err
	}
	if inner == "" || archive.Members(inner) != nil {
		levels, err := stream.LevelsIn(archivePath, inner)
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
