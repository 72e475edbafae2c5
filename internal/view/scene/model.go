package scene

import (
	"cmp"
	"math"
	"slices"
	"sync"

	"mappipe/internal/base/geom"
	"mappipe/internal/format/model"
	"mappipe/internal/level/classes"
	"mappipe/internal/surface/material"
	"mappipe/internal/view/icon"
	"mappipe/internal/view/mip"
)

// Model is what is drawn for a point entity: the game's model, or else a sprite.
type Model struct {
	Sprite    *Skin // nil for one of the game's models
	keyframes []keyframe
	rotates   bool
	triangles int // in the largest keyframe
}

// keyframe is one frame of a model's animation.
type keyframe struct {
	endTime float64
	faces   []Face
}

// modelKey identifies one of the game's models, or the sprite of a family. Only one field is set.
type modelKey struct {
	model  classes.Model
	family classes.Family
}

// pointEntityBox returns the box of a point entity about its origin.
func (s *Scene) pointEntityBox(b *Body) geom.Box {
	const small = 8
	game := s.Map.Profile()
	box, hasBody := classes.Box(b.Class())
	switch {
	case b.Family == classes.Players, b.Family == classes.Starts:
		box = classes.PlayerBox
	case b.Family == classes.Monsters && !hasBody:
		box, _ = classes.Box("monster_")
	case b.Family == classes.Flames:
		return geom.Box{Min: geom.Vec{-small, -small, -small}, Max: geom.Vec{small, small, 2 * small}}
	case !hasBody && b.Family.IsSeenInGame() && b.Family != classes.Globes:
		return geom.Box{}.Grown(geom.Vec{2 * small, 2 * small, 2 * small})
	case !hasBody:
		return geom.Box{}.Grown(geom.Vec{small, small, small})
	case b.Family != classes.Monsters && b.Family != classes.Explosives:
		// An item's box is made for touching, and is far taller than its model.
		const height = 32
		if box.Min[2] < 0 {
			box.Min[2] += small
		}
		box.Max[2] = box.Min[2] + height
		if !game.HasQuakeClasses {
			box = box.Moved(box.Centre().Vec2().Vec3(0).Mul(-1))
		}
		return box
	}
	if game.OriginAtFeet.Has(b.Class()) {
		return box.Moved(geom.Vec{2: -box.Min[2]})
	}
	return box
}

// IsLitByFloor reports whether a body's model takes its brightness from the floor below it.
func (b *Body) IsLitByFloor() bool {
	return b.Family.IsSeenInGame() && b.Family != classes.Flames && b.Family != classes.Globes
}

// SpriteSize returns the side of a body's square sprite, which stands on the bottom of the body's box.
func (b *Body) SpriteSize() float64 {
	if size := b.Bounds.Size()[2]; b.Family == classes.Players || b.Family == classes.Starts || size < 32 {
		return size
	}
	return 0.85 * b.Bounds.Size()[2]
}

// SpriteOf returns the sprite of a body's family.
func (s *Scene) SpriteOf(b *Body) *Model {
	key := modelKey{family: b.Family}
	if s.models[key] == nil {
		frames := sync.OnceValues(func() (_, _ []Texture) {
			return []Texture{{Colour: mip.New(icon.Sprite(key.family))}}, nil
		})
		s.models[key] = &Model{Sprite: &Skin{
			Blend:       material.Translucent,
			Opacity:     1,
			IsSprite:    true,
			frames:      frames,
			fingerprint: func() string { return icon.Name(key.family) },
		}}
	}
	return s.models[key]
}

const (
	// maxModelBytes is the memory in models after which no further model is loaded.
	maxModelBytes = 64 << 20
	// bytesPerTriangle is roughly the memory that a model's triangle takes.
	bytesPerTriangle = 512
	// maxTriangles limits the triangles in the models of all bodies together.
	maxTriangles = 1 << 20
	// maxPointEntities limits the point entities in one picture.
	maxPointEntities = 5000
)

// ModelOf returns a body's model if the game has it, and else its sprite.
func (s *Scene) ModelOf(b *Body) *Model {
	if b.model != nil {
		return b.model
	}
	switch model := s.loadModel(b); {
	case model == nil:
		b.model = s.SpriteOf(b)
	case s.shownTriangles+model.triangles > maxTriangles:
		s.warnOnce("some models are drawn as sprites, to keep within the limit of %d triangles for all", maxTriangles)
		b.model = s.SpriteOf(b)
	default:
		b.model = model
		s.shownTriangles += model.triangles
	}
	return b.model
}

// Nearest returns the bodies unchanged if a picture can show that many, and else the maxPointEntities bodies that are
// nearest to the eye. The bodies keep their order.
func (s *Scene) Nearest(bodies []*Body, eye geom.Vec, frame *Frame) []*Body {
	if len(bodies) <= maxPointEntities {
		return bodies
	}
	s.warnOnce("drew only the nearest %d point entities, which is the limit", maxPointEntities)
	distances := make([]float64, len(s.Bodies))
	for _, b := range bodies {
		distances[b.Index] = frame.Box(b).Centre().Sub(eye).LenSqr()
	}
	near := slices.SortedFunc(slices.Values(bodies), func(a, b *Body) int {
		return cmp.Or(cmp.Compare(distances[a.Index], distances[b.Index]), a.Index-b.Index)
	})[:maxPointEntities]
	slices.SortFunc(near, func(a, b *Body) int { return a.Index - b.Index })
	return near
}

// loadModel returns the game's model for a body, or nil if the game has none or maxModelBytes is used up.
func (s *Scene) loadModel(b *Body) *Model {
	key := modelKey{model: classes.PlayerModel}
	if b != s.Player {
		key.model = classes.ModelOf(s.World, b.Entity)
	}
	if cached, known := s.models[key]; known || key.model.Path == "" || !s.Map.Profile().HasQuakeClasses {
		return cached
	}
	s.models[key] = nil
	if s.modelBytes > maxModelBytes {
		s.warnOnce("some models are drawn as sprites, to keep within the limit of %d MiB for all", maxModelBytes>>20)
	} else if model := s.library.Model(key.model.Path, key.model.Skin, key.model.Frame); model != nil {
		s.models[key] = s.buildModel(model)
	}
	return s.models[key]
}

// buildModel converts a decoded model to faces and skins, and counts its memory.
func (s *Scene) buildModel(source *model.Model) *Model {
	m := &Model{rotates: source.Rotates}
	var skins []*Skin
	for _, img := range source.Skins {
		t := newTexture(img, true, true)
		s.fitToBudget(t)
		skins = append(skins, staticSkin(t, material.Opaque))
		s.modelBytes += t.Colour.Bytes()
	}
	for _, pose := range source.Poses {
		var faces []Face
		for _, t := range pose.Triangles {
			if winding := geom.Winding(t.Vertices[:]); winding.Normal() != (geom.Vec{}) {
				faces = append(faces, Face{
					Normal:   winding.Normal(),
					Windings: []geom.Winding{winding},
					Normals:  [][]geom.Vec{t.Normals[:]},
					UV:       FitProjection(winding, func(corner int) [2]float64 { return t.UV[corner] }),
					Skin:     skins[t.Skin],
				})
			}
		}
		m.keyframes = append(m.keyframes, keyframe{pose.EndTime, faces})
		m.triangles = max(m.triangles, len(faces))
		s.modelBytes += bytesPerTriangle * len(pose.Triangles)
	}
	return m
}

// At returns the model's faces, relative to its origin, at a time. It also returns the yaw to draw them at, which is
// the body's yaw unless the model rotates by itself.
func (m *Model) At(seconds, yaw float64) (faces []Face, drawnYaw float64) {
	const degreesPerSecond = 100
	if m.rotates {
		yaw = degreesPerSecond * seconds
	}
	seconds = math.Mod(seconds, m.keyframes[len(m.keyframes)-1].endTime)
	for _, pose := range m.keyframes {
		if seconds < pose.endTime {
			return pose.faces, yaw
		}
	}
	return m.keyframes[0].faces, yaw
}
