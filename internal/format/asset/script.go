package asset

import (
	"bytes"
	"fmt"
	"io"
	"iter"
	"maps"
	"path"
	"slices"
	"strings"

	"mappipe/internal/level"
)

// Script is what a Quake 3 shader or a Doom 3 material says of a texture.
type Script struct {
	Hidden, Sky, Liquid bool
	Masked, Blended     bool
	TwoSided, NotSolid  bool
	// images are those that can stand for it, the best first.
	images []string
}

// maxScripts is the most bytes of a folder's scripts. It bounds the memory that they take.
const maxScripts = 16 << 20

func (f *folder) readScripts() (scripts map[string]Script, faults []error) {
	scripts, left := map[string]Script{}, maxScripts
	for _, name := range f.having(func(name string) bool { return path.Ext(name) == ".shader" || path.Ext(name) == ".mtr" }) {
		text, err := f.files[name].bytes()
		left -= len(text)
		if left < 0 || len(scripts) > maxEntries {
			return scripts, append(faults, f.files[name].fault(fmt.Errorf("and the scripts after it are not read: the limit is %d MiB and %d blocks in all", maxScripts>>20, maxEntries)))
		}
		if err != nil {
			faults = append(faults, f.files[name].fault(err))
		}
		text, _ = io.ReadAll(level.NewTextReader(bytes.NewReader(text))) // bad UTF-16 is replaced, so this cannot fail
		maps.Copy(scripts, parseScripts(string(text)))
	}
	return scripts, faults
}

// parseScripts reads blocks of the form "name { keywords { stage } }". As the
// games do, it passes over what it does not know, so nothing is an error.
func parseScripts(text string) map[string]Script {
	scripts := map[string]Script{}
	var b block
	name, last, depth := "", "", 0
	for word := range scriptWords(fold(text)) {
		switch {
		case word == "{" && depth == 0:
			name = strings.Clone(withoutExtension(last))
			b = block{}
			depth = 1
		case word == "{":
			b.stages = b.stages + 1
			depth = depth + 1
		case word == "}" && depth > 0:
			depth--
			if depth == 0 {
				scripts[name] = b.finish()
			}
		case depth == 1:
			b.keyword(last, word)
		case depth > 1:
			b.stageKeyword(last, word)
		}
		b.beforeLast = last
		last = word
	}
	return scripts
}

// block is a script that is being read.
type block struct {
	Script
	stages                 int
	isFog                  bool
	beforeLast             string   // the word
	diffuse, editor, other []string // images
}

func (b *block) keyword(last, word string) {
	switch last {
	case "diffusemap":
		b.diffuse = append(b.diffuse, word)
	case "qer_editorimage":
		b.editor = append(b.editor, word)
	case "cull":
		b.TwoSided = word == "none" || word == "disable" || word == "twosided"
	case "surfaceparm":
		b.Hidden = b.Hidden || word == "nodraw"
		b.Sky = b.Sky || word == "sky"
		b.isFog = b.isFog || word == "fog"
	}
	switch word {
	case "water", "slime", "lava":
		b.Liquid = b.Liquid || !strings.HasPrefix(last, "q3map_")
	case "skyparms":
		b.Sky = true
	case "translucent":
		b.Blended = true
	case "twosided":
		b.TwoSided = true
	case "nonsolid":
		b.NotSolid = true
	}
}

// stageKeyword takes in a word of a stage. Only the first can let what is behind show through.
func (b *block) stageKeyword(last, word string) {
	switch {
	case (last == "map" || last == "clampmap") && !strings.HasPrefix(word, "$") && !strings.HasSuffix(word, "_local"):
		b.other = append(b.other, word)
	case b.beforeLast == "animmap":
		// The first frame follows the rate.
		b.other = append(b.other, word)
	case last == "diffusemap" && word == "map":
		// The image that follows is the one for the colour.
		b.other = nil
	case word == "alphatest", word == "alphafunc" && b.stages == 1:
		b.Masked = true
	case b.stages == 1 && last == "blendfunc":
		b.Blended = true
	case b.stages == 1 && last == "gl_one" && word == "gl_zero":
		b.Blended = false
	}
}

func (b *block) finish() Script {
	b.Hidden = b.Hidden || b.isFog && b.stages == 0
	b.Blended = b.Blended && !b.Masked && !b.Sky
	const mostImages = 8
	images := slices.Concat(b.diffuse, b.editor, b.other)
	for _, image := range images[:min(len(images), mostImages)] {
		b.images = append(b.images, strings.Clone(image))
	}
	return b.Script
}

// scriptWords yields braces and words, without comments, quotes, commas and parentheses.
func scriptWords(text string) iter.Seq[string] {
	isBlank := func(r rune) bool { return r <= ' ' || r == '\ufeff' || strings.ContainsRune(`",()`, r) }
	return func(yield func(string) bool) {
		for text = strings.TrimLeftFunc(text, isBlank); text != ""; text = strings.TrimLeftFunc(text, isBlank) {
			switch {
			case strings.HasPrefix(text, "//"):
				text = strings.TrimLeftFunc(text, func(r rune) bool { return r != '\n' && r != '\r' })
			case strings.HasPrefix(text, "/*"):
				_, text, _ = strings.Cut(text[2:], "*/")
			default:
				end := 1
				for text[0] != '{' && text[0] != '}' && end < len(text) && !isBlank(rune(text[end])) &&
					text[end] != '{' && text[end] != '}' && !strings.HasPrefix(text[end:], "//") {
					end++
				}
				if !yield(text[:end]) {
					return
				}
				text = text[end:]
			}
		}
	}
}
