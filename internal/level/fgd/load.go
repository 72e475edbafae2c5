// Package fgd reads entity definition files, in which a game or mod describes its classes to editors: FGD, DEF,
// Radiant's XML and Doom 3's entityDefs. Text goes in, and out come the classes that can be placed, each with all that
// it inherits. The format is told from the content, and every format's types are given the FGD's names.
package fgd

import (
	"fmt"
	"path/filepath"

	"mappipe/internal/base/diag"
	"mappipe/internal/base/geom"
)

// Class is the definition of an entity class.
type Class struct {
	Name string
	// Point and Brush tell whether the class can be placed as a point entity and as a brush entity. A base class
	// has neither, and a name that is defined in both ways has both.
	Point, Brush bool
	Keys         map[string]Key
	// Inputs and Outputs name the class's ports in Source's entity I/O.
	Inputs, Outputs []string
	// Open tells that the class may have keys that are not listed, as every class in a DEF and every entityDef may.
	Open bool
	// Size is the class's bounding box relative to its origin, or nil.
	Size *geom.Box

	bases []string
	// entityDef is nil unless the class is one of Doom 3's.
	entityDef *entityDef
	// source and offset give the position of the definition, for errors.
	source *scanner
	offset int
}

// Key is the definition of a key.
type Key struct {
	// Type is an FGD's type in lower case, or "yaw" for a single angle. It is "" for a key to which an entityDef only
	// gives a value.
	Type    string
	Choices []string
	// Default is the value that an editor shows for the key while it is not set, or "".
	Default string
}

// Reader returns the text of a file.
type Reader func(path string) (string, error)

// The limits, for all files together.
const (
	// maxFiles bounds a folder's files, and a chain of includes that, through symbolic links, never names a file twice.
	maxFiles    = 1000
	maxTextSize = 64 << 20
	// maxItems bounds the keys, inputs, outputs, choices and words of lists, both stated and inherited.
	maxItems      = 2_000_000
	itemsPerClass = 10  // how many items a class counts as
	maxBaseDepth  = 256 // how deeply bases may be nested
)

func tooManyItems() string {
	const format = "the classes have more than the limit of %d keys and choices, with those that they inherit"
	return fmt.Sprintf(format, maxItems)
}

// loader gathers the definitions of several files.
type loader struct {
	read            Reader
	seen            map[string]bool
	classes         []*Class
	included        bool // whether any file has included another file
	items, textSize int
}

// Source is a file of definitions, or a folder of them.
type Source struct {
	Path string
	// Files lists the folder's files, or else the one file.
	Files []string
}

// Load is [LoadSources] for single files.
func Load(paths []string, read Reader) ([]Class, error) {
	var sources []Source
	for _, path := range paths {
		sources = append(sources, Source{path, []string{path}})
	}
	return LoadSources(sources, read)
}

// LoadSources reads sources in order, and returns the classes that can be placed, sorted by name. A later class
// replaces an earlier class of the same name. Each source must define a class. An error in a file is a [*diag.Error].
func LoadSources(sources []Source, read Reader) ([]Class, error) {
	l := loader{read: read, seen: map[string]bool{}}
	for _, source := range sources {
		if len(source.Files) > maxFiles {
			return nil, diag.Errorf(diag.Pos{File: source.Path}, "has more than the limit of %d files of definitions", maxFiles)
		}
		classes, files := len(l.classes), len(l.seen)
		for _, path := range source.Files {
			if err := l.load(path); err != nil {
				return nil, err
			}
		}
		if len(l.seen) > files && len(l.classes) == classes && !l.included {
			return nil, diag.Errorf(diag.Pos{File: source.Path}, "defines no class: expected %s", classMarks)
		}
	}
	return l.resolve()
}

func (l *loader) load(path string) error {
	if l.seen[filepath.Clean(path)] {
		return nil
	}
	l.seen[filepath.Clean(path)] = true
	text, err := l.read(path)
	l.textSize += len(text)
	switch {
	case err != nil:
		return err
	case l.textSize > maxTextSize:
		return diag.Errorf(diag.Pos{File: path},
			"with this file the definitions are larger than the limit of %d MiB", maxTextSize>>20)
	}
	return l.readText(path, text)
}
