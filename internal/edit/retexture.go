package edit

import (
	"errors"
	"regexp"
	"strconv"
	"strings"

	"mappipe/internal/base/diag"
	"mappipe/internal/edit/query"
	"mappipe/internal/level"
)

// Retexturing gives the textures that match a glob new names.
type Retexturing struct {
	glob *regexp.Regexp
	// template is the new name, as [regexp.Regexp.ExpandString] takes it.
	template string
}

// NewRetexturing compiles a glob and a new name. The nth star in the name stands for what the glob's nth star has
// matched. But `\*` is a literal star, and so is a star at the start of the name, which marks a liquid.
func NewRetexturing(glob, name string) (*Retexturing, error) {
	pattern, err := query.CompileGlob(glob)
	if fault, isPlaced := errors.AsType[*diag.Error](err); isPlaced {
		return nil, errors.New(fault.Message)
	}
	rest, isLiquid := strings.CutPrefix(name, "*")
	stars := strings.Count(rest, "*") - strings.Count(rest, `\*`)
	group := 0
	if stars > pattern.NumSubexp() {
		return nil, errors.New(`the new name has a star that no star of the glob stands for; write \* for a plain one`)
	}
	if isLiquid && strings.HasPrefix(glob, "*") && stars < pattern.NumSubexp() {
		// In "*water*=*slime*" the first stars are a pair, and so are the second.
		group++
	}
	template := regexp.MustCompile(`\\\*|\*|\$`).ReplaceAllStringFunc(rest, func(mark string) string {
		switch mark {
		case "$":
			return "$$"
		case "*":
			group++
			return "${" + strconv.Itoa(group) + "}"
		}
		return "*"
	})
	return &Retexturing{glob: pattern, template: name[:len(name)-len(rest)] + template}, nil
}

// Apply renames the textures of an entity's faces and patches, and reports whether any matched.
func (r *Retexturing) Apply(e *level.Entity) (found bool) {
	// Most faces have the texture of the face before them.
	var previous, renamed string
	var match []int
	isFirst := true
	replace := func(texture *string) {
		if isFirst || *texture != previous {
			previous = *texture
			isFirst = false
			match = r.glob.FindStringSubmatchIndex(previous)
			renamed = string(r.glob.ExpandString(nil, r.template, previous, match))
		}
		if match != nil {
			*texture = renamed
			found = true
		}
	}
	for i := range e.Brushes {
		for k := range e.Brushes[i].Faces {
			replace(&e.Brushes[i].Faces[k].Texture)
		}
	}
	for i := range e.Patches {
		replace(&e.Patches[i].Texture)
	}
	return found
}
