// Package fgd reads the files in which a game or mod tells editors of its
// classes: FGD and DEF. Text goes in, and out come the classes that can be
// placed, each with all that it inherits.
package fgd

import (
	"fmt"
	"path/filepath"
	"strings"

	"mappipe/internal/base/diag"
	"mappipe/internal/base/geom"
)

// Class is what the files say of a class.
type Class struct {
	Name string
	// Point and Brush tell how it can be placed. A base class has neither, and a
	// name that is defined in both ways has both.
	Point, Brush bool
	Keys         map[string]Key
	// Inputs and Outputs are Source's.
	Inputs, Outputs []string
	// Open tells that it has keys that are not listed, as in every DEF.
	Open bool
	// Size is its box about its origin, or nil.
	Size *geom.Box

	bases []string
	// It is defined at an offset in a source.
	source *scanner
	offset int
}

// Key is what the files say of a key.
type Key struct {
	Type    string // in lower case
	Choices []string
}

// Reader returns the text of a file.
type Reader func(path string) (string, error)

// The limits, for all files together.
const (
	// maxFiles bounds a chain of includes that links keep from ever naming a file twice.
	maxFiles    = 1000
	maxTextSize = 64 << 20
	// maxItems is for keys, inputs, outputs, choices and the words of lists, both stated and inherited.
	maxItems      = 2_000_000
	itemsPerClass = 10  // what a class counts for
	maxBaseDepth  = 256 // of bases
)

func tooManyItems() string {
	return fmt.Sprintf("the classes have more than the limit of %d keys and choices, with those that they inherit", maxItems)
}

// loader gathers the definitions of several files.
type loader struct {
	read            Reader
	seen            map[string]bool
	classes         []*Class
	included        bool // some file has named another
	items, textSize int
}

// Load reads files in order, and returns the classes that can be placed, sorted
// by name. A later class replaces an earlier one. A fault is a [*diag.Error].
func Load(paths []string, read Reader) ([]Class, error) {
	l := loader{read: read, seen: map[string]bool{}}
	for _, path := range paths {
		classes, files := len(l.classes), len(l.seen)
		if err := l.load(path); err != nil {
			return nil, err
		}
		if len(l.seen) > files && len(l.classes) == classes && !l.included {
			return nil, diag.Errorf(diag.Pos{File: path}, "defines no class: expected an FGD's @PointClass or a DEF's /*QUAKED")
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
		return diag.Errorf(diag.Pos{File: path}, "with this file the definitions are larger than the limit of %d MiB", maxTextSize>>20)
	case strings.Contains(text, quaked) && !strings.EqualFold(filepath.Ext(path), ".fgd"):
		return l.readDEF(path, text)
	}
	return l.readFGD(path, text)
}
