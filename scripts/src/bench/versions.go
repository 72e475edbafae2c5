package main

import (
	"log"
	"os"
	"path/filepath"
	"slices"
)

// versionEdits holds the edits that make each version of a map, by the word that stands for the version in a command.
// The last two change every brush.
var versionEdits = map[string][]string{
	"OURS":    {"--where", "light*", "--set", "note=ours", "--where", "func_door*", "--retexture", "*=ours"},
	"THEIRS":  {"--where", "monster_* or item_* or func_door*", "--translate", "0 0 8"},
	"MOVED":   {"--translate", "64 0 0"},
	"PAINTED": {"--retexture", "*=painted"},
}

// on returns a command with its input. If it has the word BASE, that is the input, and the other words in capitals are
// versions of it, which are made when first needed.
func (b bench) on(c command, path string) command {
	if !slices.Contains(c, "BASE") {
		return c.withInput(path)
	}
	c = slices.Clone(c)
	c[slices.Index(c, "BASE")] = path
	for i, word := range c {
		if versionEdits[word] == nil {
			continue
		}
		c[i] = filepath.Join(b.work, word+"-"+filepath.Base(path))
		if _, err := os.Stat(c[i]); err == nil {
			continue
		}
		if _, err := slices.Concat(command{"mapcat", "-o", c[i], path}, versionEdits[word]).run(); err != nil {
			log.Fatal(err)
		}
	}
	return c
}
