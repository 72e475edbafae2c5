package shapediff

import (
	"slices"
	"strings"

	"mappipe/internal/level"
	"mappipe/internal/level/classes"
	"mappipe/internal/level/profile"
)

// This file knows the keys and textures by which a mapper has a compiler leave a brush out of the faces or the hulls.

// invisibleKey drops an entity's faces.
const invisibleKey = "zhlt_invisible"

// noClipKeys leave an entity's brushes out of some hulls.
var noClipKeys = []string{"_hulls", "_noclip", "zhlt_noclip", "zhlt_hull1"}

// blocksPlayer reports whether an entity's solid brushes are surely in the player's hull.
func blocksPlayer(e *level.Entity) bool {
	isIllusionary := classes.IsWorldGeometry(e.Class()) && !classes.IsWorldSolid(e.Class())
	isSet := func(key string) bool { return strings.Trim(e.Value(key), "0") != "" }
	return !isIllusionary && !slices.ContainsFunc(noClipKeys, isSet)
}

// doubtfulPrefixes begin the textures that some compilers do not draw, and whose brushes they leave out of some hulls.
var doubtfulPrefixes = []string{
	"bevel", "noclip", "cliphull", "boundingbox", "contentempty", "contentwater", "monsterclip", "splitface",
}

func isDoubtful(texture string) bool {
	return slices.ContainsFunc(doubtfulPrefixes, func(prefix string) bool {
		return len(texture) >= len(prefix) && strings.EqualFold(texture[:len(prefix)], prefix)
	})
}

// mayBeEmpty reports whether some compiler leaves a brush out of the player's hull for one of its textures. To Quake's
// compilers skip only hides a face, and to Half-Life's it empties the brush.
func mayBeEmpty(game level.Game, b *level.Brush) bool {
	skipEmpties := game.Profile().Contents != profile.QuakeNames
	return slices.ContainsFunc(b.Faces, func(f level.Face) bool {
		return isDoubtful(f.Texture) || skipEmpties && strings.EqualFold(f.Texture, "skip")
	})
}

// mayHaveSkipped reports whether the source of a compiled level may have had faces that are not drawn. Quake's
// compilers then keep the texture skip. Half-Life's drop the textures that no face shows.
func (c *Comparer) mayHaveSkipped(m *level.Map) bool {
	mayBeSkip := func(t level.CompiledTexture) bool {
		return !c.step(1) || t.IsLost || t.Name == "" || strings.Contains(strings.ToLower(t.Name), "skip")
	}
	return m.Profile().Contents != profile.QuakeNames || slices.ContainsFunc(m.Compiled.Textures, mayBeSkip)
}
