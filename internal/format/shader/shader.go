// Package shader parses Quake 3's shader scripts and Doom 3's material files, which are blocks of the form
// "name { keywords { stage } }". A script's text goes in, and the few properties that the tools need come out for each
// shader. Like the games, the parser skips what it does not know, so no input is an error.
package shader

import (
	"iter"
	"slices"
	"strings"

	"mappipe/internal/format/texture"
	"mappipe/internal/format/vfs"
)

// Shader is what a Quake 3 shader or a Doom 3 material says about a surface.
type Shader struct {
	Hidden, Sky, Liquid bool
	Masked, Blended     bool
	TwoSided, NotSolid  bool
	// Images names the images that can represent the shader, in order of preference.
	Images []string
}

// Parse returns the shaders in a script, by their folded names without an image's extension.
func Parse(text string) map[string]Shader {
	shaders := map[string]Shader{}
	var b block
	var name, last string
	depth := 0
	for word := range tokens(vfs.Fold(text)) {
		switch {
		case word == "{" && depth == 0:
			name = strings.Clone(texture.TrimExtension(last))
			b = block{}
			depth = 1
		case word == "{":
			b.stages++
			depth++
		case word == "}" && depth > 0:
			depth--
			if depth == 0 {
				shaders[name] = b.finish()
			}
		case depth == 1:
			b.keyword(last, word)
		case depth > 1:
			b.stageKeyword(last, word)
		}
		b.beforeLast = last
		last = word
	}
	return shaders
}

// block is a shader that is being parsed.
type block struct {
	Shader
	stages                 int
	isFog                  bool
	beforeLast             string   // the word before the previous word
	diffuse, editor, other []string // image names, by how the shader uses them
}

// keyword handles a word outside the stages, given the previous word.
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

// stageKeyword handles a word in a stage. Only the first stage's blending makes the surface translucent.
func (b *block) stageKeyword(last, word string) {
	switch {
	case (last == "map" || last == "clampmap") && !strings.HasPrefix(word, "$") && !strings.HasSuffix(word, "_local"):
		b.other = append(b.other, word)
	case b.beforeLast == "animmap":
		// An animation's first frame follows its rate.
		b.other = append(b.other, word)
	case last == "diffusemap" && word == "map":
		// The image that follows is the diffuse map, so it replaces the images of earlier stages.
		b.other = nil
	case word == "alphatest", word == "alphafunc" && b.stages == 1:
		b.Masked = true
	case b.stages == 1 && last == "blendfunc":
		b.Blended = true
	case b.stages == 1 && last == "gl_one" && word == "gl_zero":
		b.Blended = false
	}
}

func (b *block) finish() Shader {
	b.Hidden = b.Hidden || b.isFog && b.stages == 0
	b.Blended = b.Blended && !b.Masked && !b.Sky
	const maxImages = 8
	images := slices.Concat(b.diffuse, b.editor, b.other)
	for _, image := range images[:min(len(images), maxImages)] {
		b.Images = append(b.Images, strings.Clone(image))
	}
	return b.Shader
}

// tokens yields the braces and words of a script. It skips comments, quotes, commas and parentheses.
func tokens(text string) iter.Seq[string] {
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
