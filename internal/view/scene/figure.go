package scene

import (
	"cmp"
	"math"
	"slices"
	"sync"

	"mappipe/internal/base/geom"
	"mappipe/internal/format/asset"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
	"mappipe/internal/surface/material"
	"mappipe/internal/view/icon"
	"mappipe/internal/view/mip"
)

// Figure is how a point entity looks: the game's model, or else a sprite.
type Figure struct {
	Sprite    *Skin
	poses     []figurePose
	spins     bool
	triangles int // in a pose
}

type figurePose struct {
	until float64
	faces []Face
}

// figureKey has a model or a family.
type figureKey struct {
	model  classes.Model
	family classes.Family
}

// boxOf returns the box of a point entity about its origin.
func (s *Scene) boxOf(b *Body) geom.Box {
	const small = 8
	game, class := s.Map.Game, b.Class()
	box, hasBody := classes.Box(class)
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
		// An item's box is made for touching, and is far taller than what is seen of it.
		const height = 32
		if box.Min[2] < 0 {
			box.Min[2] += small
		}
		box.Max[2] = box.Min[2] + height
		if game != level.Quake {
			box = box.Moved(box.Centre().Vec2().Vec3(0).Mul(-1))
		}
		return box
	}
	if game == level.Source || game == level.Doom3 || game == level.Hexen2 || game == level.HalfLife && b.Family == classes.Monsters {
		// There the origin is at the feet.
		return box.Moved(geom.Vec{2: -box.Min[2]})
	}
	return box
}

// TakesLight reports whether a body's figure is as bright as the floor below it.
func (b *Body) TakesLight() bool {
	return b.Family.IsSeenInGame() && b.Family != classes.Flames && b.Family != classes.Globes
}

// SpriteSize returns the side of a body's sprite, which stands on the bottom of its box.
func (b *Body) SpriteSize() float64 {
	if size := b.Bounds.Size()[2]; b.Family == classes.Players || b.Family == classes.Starts || size < 32 {
		return size
	}
	return 0.85 * b.Bounds.Size()[2]
}

// SpriteOf returns the sign of a body's family.
func (s *Scene) SpriteOf(b *Body) *Figure {
	key := figureKey{family: b.Family}
	if s.figures[key] == nil {
		paint := sync.OnceValues(func() (_, _ []Texture) { return []Texture{{Colour: mip.New(icon.Sprite(key.family))}}, nil })
		stamp := func() string { return icon.Name(key.family) }
		s.figures[key] = &Figure{Sprite: &Skin{Blend: material.Translucent, Opacity: 1, IsSprite: true, frames: paint, stamp: stamp}}
	}
	return s.figures[key]
}

// The limits of figures.
const (
	// modelRoom is the bytes of models after which no other is read, and faceBytes about what a triangle takes.
	modelRoom, faceBytes = 64 << 20, 512
	// mostTriangles is for the models of all the bodies.
	mostTriangles = 1 << 20
	// mostFigures is how many one picture shows.
	mostFigures = 5000
)

// FigureOf returns a body's model if the game has it, and else its sprite.
func (s *Scene) FigureOf(b *Body) *Figure {
	if b.figure != nil {
		return b.figure
	}
	switch model := s.modelOf(b); {
	case model == nil:
		b.figure = s.SpriteOf(b)
	case s.shownTriangles+model.triangles > mostTriangles:
		s.warnOnce("some models are drawn as sprites, to keep within the limit of %d triangles for all", mostTriangles)
		b.figure = s.SpriteOf(b)
	default:
		b.figure = model
		s.shownTriangles = s.shownTriangles + model.triangles
	}
	return b.figure
}

// Nearest returns all of some bodies, or those nearest to an eye if they are more than a picture shows. They keep their order.
func (s *Scene) Nearest(bodies []*Body, eye geom.Vec, at *Moment) []*Body {
	if len(bodies) <= mostFigures {
		return bodies
	}
	s.warnOnce("drew only the nearest %d point entities, which is the limit", mostFigures)
	distances := make([]float64, len(s.Bodies))
	for _, b := range bodies {
		distances[b.Index] = at.Box(b).Centre().Sub(eye).LenSqr()
	}
	near := slices.SortedFunc(slices.Values(bodies), func(a, b *Body) int {
		return cmp.Or(cmp.Compare(distances[a.Index], distances[b.Index]), a.Index-b.Index)
	})[:mostFigures]
	slices.SortFunc(near, func(a, b *Body) int { return a.Index - b.Index })
	return near
}

// modelOf may return nil.
func (s *Scene) modelOf(b *Body) *Figure {
	key := figureKey{model: classes.PlayerModel}
	if b != s.Player {
		key.model = classes.ModelOf(s.World, b.Entity)
	}
	if figure, known := s.figures[key]; known || key.model.Path == "" || s.Map.Game != level.Quake {
		return figure
	}
	s.figures[key] = nil
	if s.modelBytes > modelRoom {
		s.warnOnce("some models are drawn as sprites, to keep within the limit of %d MiB for all", modelRoom>>20)
	} else if model := s.library.Model(key.model.Path, key.model.Skin, key.model.Frame); model != nil {
		s.figures[key] = s.figureOf(model)
	}
	return s.figures[key]
}

func (s *Scene) figureOf(model *asset.Model) *Figure {
	figure := &Figure{spins: model.Spins}
	var skins []*Skin
	for _, picture := range model.Skins {
		t := textureOf(picture, true, true)
		s.keep(t)
		skins, s.modelBytes = append(skins, stillSkin(t, material.Opaque)), s.modelBytes+t.Colour.Bytes()
	}
	for _, pose := range model.Poses {
		var faces []Face
		for _, t := range pose.Triangles {
			if piece := geom.Winding(t.Corners[:]); piece.Normal() != (geom.Vec{}) {
				uv := Through(piece, func(corner int) [2]float64 { return t.UV[corner] })
				faces = append(faces, Face{Normal: piece.Normal(), Pieces: []geom.Winding{piece}, Normals: [][]geom.Vec{t.Normals[:]}, UV: uv, Skin: skins[t.Skin]})
			}
		}
		figure.poses = append(figure.poses, figurePose{pose.Until, faces})
		figure.triangles = max(figure.triangles, len(faces))
		s.modelBytes = s.modelBytes + faceBytes*len(pose.Triangles)
	}
	return figure
}

// At returns a model's faces about its origin, at some seconds on the level's clock, and the yaw of a body that faces some way.
func (f *Figure) At(clock, yaw float64) (faces []Face, turn float64) {
	const spin = 100 // degrees a second
	if f.spins {
		yaw = spin * clock
	}
	clock = math.Mod(clock, f.poses[len(f.poses)-1].until)
	for _, pose := range f.poses {
		if clock < pose.until {
			return pose.faces, yaw
		}
	}
	return f.poses[0].faces, yaw
}
