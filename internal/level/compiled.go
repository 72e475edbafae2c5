package level

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"mappipe/internal/base/diag"
	"mappipe/internal/base/geom"
	"mappipe/internal/level/hull"
)

// This file is the model of a compiled level, which has faces, hulls and light in place of brushes.

// Compiled is what a map compiler has made of a level, apart from its entities. It never changes, so goroutines can
// share it.
type Compiled struct {
	// File is the path of the level, which may lead through an archive.
	File string
	// Checksum tells the level's models from those of another compile.
	Checksum string
	// Unavailable, if set, says why the level that some records name could not be opened. The fields below are then zero.
	Unavailable error

	// Version is "29", "30", "BSP2" or "2PSB".
	Version string
	// Models holds the world's model, and then *1, *2 and so on.
	Models   []Model
	Textures []CompiledTexture
	// HasOwnPalettes tells that each texture has a palette after its pixels, as in a WAD3.
	HasOwnPalettes bool
	Counts         Counts
	// HasLight, HasVisibility and HasClipnodes tell that the level has any such data. A level with no light is shown at
	// full brightness.
	HasLight, HasVisibility, HasClipnodes bool
	// HasFineLight tells that the lightmaps are only in a form that the usual engines do not read.
	HasFineLight bool
}

// Counts is how many records a compiled level has, in the lumps that engines limit.
type Counts struct {
	Vertices, Nodes, Faces, Clipnodes, Leaves, Marks, Edges int
	// VisibleLeaves counts the world's leaves that are not solid.
	VisibleLeaves int
}

// CompiledTexture is a texture in a compiled level.
type CompiledTexture struct {
	Name          string
	Width, Height int
	// Data begins with the texture as a WAD holds it, and may run on past its end. It is nil if the pixels are
	// not in the level.
	Data []byte
	// IsLost tells that the level lacks even the name and size. The name is then [LostTexture], and the size a guess.
	IsLost bool
}

// LostTexture is the name of a texture that the compiler did not have.
const LostTexture = "notexture"

// Model is the shape of the world or of a brush entity in a compiled level. The game adds the entity's origin to it.
type Model struct {
	// Number is 0 for the world, and N for "*N".
	Number int
	// Box is the size that the game sees. It is empty for a model with nothing in it.
	Box geom.Box
	// Hulls are for a point, for the player and for the largest monsters. Only the first has liquid and sky, and only
	// the others have clip. Those are empty in a level with no clipnodes.
	Hulls [3]hull.Hull
	// FaceCount and CornerCount are the most that Faces returns.
	FaceCount, CornerCount int
	// Faces builds the model's faces when it is first called.
	Faces func() []ModelFace
}

// IsSealed reports whether the compiler has made the void round the model solid, as it does for a world with no leak.
func (m *Model) IsSealed() bool {
	const clearance = 1024
	outside := m.Box.Grown(geom.Vec{clearance, clearance, clearance})
	return m.Hulls[0].Contents(outside.Min) != 0 && m.Hulls[0].Contents(outside.Max) != 0
}

// ModelFace is a convex polygon of a [Model].
type ModelFace struct {
	// Face has only a texture and its alignment. Faces that are alike in those share it.
	*Face
	// Index is the face's place in the level's lump.
	Index int
	// Image is the entry of the texture in [Compiled.Textures].
	Image *CompiledTexture
	Plane geom.Plane
	// Winding runs counter-clockwise. Corners are often in a line, and the whole face may have no area.
	Winding geom.Winding
	Light   Lightmap
	// IsSpecial tells that the engine makes no lightmap for the face, as for sky and most liquids.
	IsSpecial bool
}

// LuxelRange returns the first and the last line of a lightmap's grid that the face needs along one of its texture's
// axes. The lines are a spacing apart, in texels.
func (f *ModelFace) LuxelRange(k int, spacing float64) (first, last float64) {
	axis := f.Axes[k]
	least, greatest := math.Inf(1), math.Inf(-1)
	for _, p := range f.Winding {
		// The compilers sum in double precision and round to single. Corners often lie on the grid, so any other
		// rounding gives another size. The conversions keep a product from being fused with its sum.
		texel := float64(float32(float64(p[0]*axis[0]) + float64(p[1]*axis[1]) + float64(p[2]*axis[2]) + f.Offset[k]))
		least = min(least, texel)
		greatest = max(greatest, texel)
	}
	return math.Floor(least / spacing), math.Ceil(greatest / spacing)
}

// Lightmap is the stored light of a face. A face that has no styles is black, unless it is fullbright.
type Lightmap struct {
	// IsFullbright tells that the face is shown as painted, as sky and most liquids are.
	IsFullbright bool
	// Projection takes a point of the model to its place among the samples. Sample x, y lies at x, y.
	Projection    Projection
	Width, Height int
	// Styles has the number of each map's light style.
	Styles []int
	// Samples has a map for each style, row by row, with Channels bytes for a sample: grey, or red, green and blue.
	Samples  []byte
	Channels int
}

// ModelNumber returns N if the entity's "model" key is "*N". The engine goes by the name, so for any other spelling
// after the star the number is -1.
func (e *Entity) ModelNumber() (number int, isBrushModel bool) {
	digits, hasStar := strings.CutPrefix(e.Value("model"), "*")
	if !hasStar {
		return 0, false
	}
	if number, err := strconv.Atoi(digits); err == nil && strconv.Itoa(number) == digits {
		return number, true
	}
	return -1, true
}

// WantsModel reports whether the entity has a model in a compiled level, be that level at hand or not.
func (e *Entity) WantsModel() bool {
	_, isBrushModel := e.ModelNumber()
	return isBrushModel || e.IsWorld()
}

// UsesModels reports whether the map is from a compiled level, and has more than its point entities.
func (m *Map) UsesModels() bool {
	return m.Compiled != nil && slices.ContainsFunc(m.Entities, (*Entity).WantsModel)
}

// ModelOf returns the model that an entity's keys ask for, or nil.
func (c *Compiled) ModelOf(e *Entity) *Model {
	number, isBrushModel := e.ModelNumber()
	switch {
	case len(c.Models) == 0:
		return nil
	case e.IsWorld():
		return &c.Models[0]
	case isBrushModel && number > 0 && number < len(c.Models):
		return &c.Models[number]
	}
	return nil
}

// LacksModel reports whether the entity names a brush model that is not at hand, as in an .ent file by itself.
func (e *Entity) LacksModel() bool {
	_, isBrushModel := e.ModelNumber()
	return isBrushModel && !e.HasGeometry()
}

// IsEntityLump reports whether the map is a compiled level's entities without that level, as an .ent file is. It has no
// geometry, and its name or a brush model's number shows what it is.
func (m *Map) IsEntityLump() bool {
	return !slices.ContainsFunc(m.Entities, (*Entity).HasGeometry) &&
		(strings.HasSuffix(strings.ToLower(m.File), ".ent") || slices.ContainsFunc(m.Entities, (*Entity).LacksModel))
}

// IsCompiled reports whether the map is a compiled level, or the entities of one.
func (m *Map) IsCompiled() bool { return m.Compiled != nil || m.IsEntityLump() }

// SetCompiled makes the map's entities those of a compiled level, and gives each its model.
func (m *Map) SetCompiled(c *Compiled) {
	m.Compiled = c
	for _, e := range m.Entities {
		if len(e.Brushes)+len(e.Patches) == 0 {
			e.Model = c.ModelOf(e)
		}
	}
}

// RequireModels returns an error if the map's entities are those of a compiled level that could not be opened.
func (m *Map) RequireModels() error {
	if m.Compiled != nil {
		return m.Compiled.Unavailable
	}
	return nil
}

// RequireHulls is [Map.RequireModels], and also refuses a level that nothing but a point can collide with.
func (m *Map) RequireHulls() error {
	if err := m.RequireModels(); err != nil || m.Compiled == nil || m.Compiled.HasClipnodes {
		return err
	}
	return diag.Errorf(m.Pos(0), "has no clipnodes, so nothing can stand or move in it; it was compiled without hulls")
}

// RequireLevel returns an error if the map is only the entities of a compiled level, where all of it is to be judged.
func (m *Map) RequireLevel() error {
	if m.Compiled == nil && m.IsEntityLump() {
		return diag.Errorf(m.Pos(0), "has only the entities of a compiled level; give that .bsp, beside its .ent")
	}
	return nil
}

// RequireSource returns an error if the map is a compiled level. The subject is what needs brushes, such as a flag.
func (m *Map) RequireSource(subject string) error {
	if m.Compiled == nil {
		return nil
	}
	return diag.Errorf(m.Pos(0), "%s needs brushes, and a compiled level has none; give the .map that it was made from",
		subject)
}

// IsProp reports whether a compiled level is some entity's model, such as a box of ammunition. A prop is not sealed,
// and has no entities but those that light it. If it is too small for a player, a start may keep its compiler quiet.
func (m *Map) IsProp() bool {
	const maxStartedWidth = 64
	if len(m.Compiled.Models) == 0 {
		return false
	}
	world := &m.Compiled.Models[0]
	size := world.Box.Size()
	return !world.IsSealed() && !slices.ContainsFunc(m.Entities, func(e *Entity) bool {
		class := e.Class()
		if m.Profile().Starts.Has(class) {
			return min(size[0], size[1]) > maxStartedWidth
		}
		return !strings.HasPrefix(class, "light") && !slices.Contains([]string{"worldspawn", "info_null", ""}, class)
	})
}
