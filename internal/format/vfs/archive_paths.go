package vfs

import (
	"os"
	"path"
	"path/filepath"
	"slices"

	"mappipe/internal/base/diag"
	"mappipe/internal/format/binfile"
)

// This file lets a path lead through an archive as if that were a folder: "jam.zip/jam/pak0.pak/maps/start.bsp".

// IsArchive reports whether a path leads to a PAK or a zip on the disk.
func IsArchive(path string) bool {
	content, err := DiskFile(path).Open()
	if err != nil {
		return false
	}
	start, _ := binfile.Read(content, 0, 4)
	return slices.Contains([]string{"PACK", "PK\x03\x04", "PK\x05\x06", "PK\x07\x08", "PK00"}, string(start))
}

// SplitPath splits a path that leads to or through an archive on the disk. Inner has forward slashes.
func SplitPath(whole string) (archive, inner string, isInArchive bool) {
	for archive = filepath.Clean(whole); archive != filepath.Dir(archive); archive = filepath.Dir(archive) {
		if _, err := os.Stat(archive); err == nil {
			return archive, inner, IsArchive(archive)
		}
		inner = path.Join(filepath.Base(archive), inner)
	}
	return "", "", false
}

// DiskPathOf returns the archive that a path leads through, or else the path itself.
func DiskPathOf(path string) string {
	if archive, inner, isInArchive := SplitPath(path); isInArchive && inner != "" {
		return archive
	}
	return path
}

// Locate returns the file at a path, which may lead through an archive. The file's name is that path. An error names
// the path or the archive.
func Locate(path string) (File, error) {
	diskPath, inner, isInArchive := SplitPath(path)
	if !isInArchive || inner == "" {
		return DiskFile(path), nil
	}
	archive, err := OpenArchive(diskPath)
	if err != nil {
		return File{}, err
	}
	member, found := archive.find(inner)
	if !found {
		return File{}, diag.Errorf(diag.Pos{File: path}, "cannot be read: the archive has no such file")
	}
	member.Name = path
	return member, member.Refusal
}

// Beside returns a function that finds the files in the same folder as another file, in any letter case. For a file in
// a numbered PAK, that folder is the game's, with all its PAKs.
func Beside(other string) func(name string) (File, bool) {
	folder := filepath.Dir(other)
	if _, _, isInArchive := SplitPath(folder); !isInArchive {
		resolver := Resolver{}
		return func(name string) (File, bool) {
			path := resolver.Resolve(folder, name)
			return DiskFile(path), IsFile(path)
		}
	}
	if pak := EnclosingGame(folder); isNumberedPak(pak) {
		within, _ := filepath.Rel(pak, folder)
		index := func(game string) *Index { return NewIndex(game, []string{}, Order{}) }
		game := NewSearchPath([]string{filepath.Dir(pak)}, index)
		return func(name string) (File, bool) { return game.Find(filepath.Join(within, name)) }
	}
	return func(name string) (File, bool) {
		file, err := Locate(filepath.Join(folder, name))
		return file, err == nil
	}
}
