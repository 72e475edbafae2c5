package edit

import "mappipe/internal/level"

// Retexture gives a texture to the faces and patches whose own matches, and reports whether there were any.
func Retexture(e *level.Entity, matches func(texture string) bool, texture string) (found bool) {
	previous, matched := "", matches("")
	replace := func(name *string) {
		if *name != previous {
			previous, matched = *name, matches(*name)
		}
		if matched {
			*name, found = texture, true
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
