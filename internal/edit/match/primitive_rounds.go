package match

import (
	"slices"
	"strings"

	"mappipe/internal/base/geom"
)

// This file holds the rounds in which brushes and patches are paired. Each is run within the paired entities first.

type primitiveRound = round[*Primitive]

func (p *Pairing) pairPrimitives(offsets []geom.Vec) {
	pairs := p.Primitives
	for _, before := range p.Entities.before {
		if after, certainty := p.Entities.After(before); certainty != Unpaired && certainty != Exact {
			p.pairRigidMove(before, after)
		}
	}
	p.pairIdenticalPrimitives()
	pairs.pairByID(func(*Primitive) hash { return 0 })
	pairs.run(sameLookInPlace.within(p.ownerMark), sameLookInPlace)
	pairs.followOffsets(offsets)
	looser := []primitiveRound{sameVertices, sameBounds, draggedFace, p.movedAlone()}
	for _, r := range looser {
		pairs.run(r.within(p.ownerMark))
	}
	pairs.run(looser...)
	guesses := p.pairOverlapping()
	if pairs.idsHold {
		pairs.run(sameSolidID)
	}
	pairs.doubtTwins()
	pairs.doubtSwaps()
	p.doubtReplaced()
	p.doubtCarried()
	p.guessBetweenStrangers()
	for _, guess := range guesses {
		pairs.linkIfFree(guess.before, guess.after, Guessed)
	}
	pairs.run(sameShapeElsewhere)
}

func (p *Pairing) pairPrimitivesInPlace() {
	p.pairIdenticalPrimitives()
	// A trigger or a clip often has the shape of a brush in another entity.
	p.Primitives.run(sameLookInPlace.within(p.ownerMark), sameLookInPlace, sameVertices.within(p.ownerMark))
}

func (p *Pairing) pairIdenticalPrimitives() {
	pairs := p.Primitives
	pairs.pairAlike(func(b *Primitive) hash { return b.writtenHash + p.ownerMark(b) + hashOf(b.id) })
	pairs.pairAlike(func(b *Primitive) hash { return b.writtenHash + p.ownerMark(b) })
	pairs.pairAlike((*Primitive).written)
}

// ownerMark returns a hash that is the same for the primitives of paired entities. The world's is always the same.
func (p *Pairing) ownerMark(b *Primitive) hash {
	owner := b.Owner
	if owner.ClassName == "worldspawn" {
		return 0
	}
	if owner.Version != p.after && p.Entities.hasAfter(owner) {
		owner, _ = p.Entities.After(owner)
	}
	return hashOf(owner)
}

// pairRigidMove pairs the primitives of an entity if all have moved together, since a brush in a row may then stand
// exactly where its neighbour stood. The brushes of a large entity are left to the shared offsets.
func (p *Pairing) pairRigidMove(before, after *Entity) {
	const maxPrimitives = 256
	count := len(before.Primitives)
	if count == 0 || count != len(after.Primitives) || count > maxPrimitives ||
		IsNear(before.measure().at, after.measure().at) {
		return
	}
	pairs := p.Primitives
	for _, r := range [...]primitiveRound{sameLookInEntity, sameBoundsInEntity} {
		pairs.runOn(before.Primitives, after.Primitives, r)
	}
	if !slices.ContainsFunc(before.Primitives, func(b *Primitive) bool { return !pairs.hasAfter(b) }) {
		return
	}
	for i := range count {
		pairs.toAfter[before.Primitives[i].Number] = link[*Primitive]{}
		pairs.toBefore[after.Primitives[i].Number] = link[*Primitive]{}
	}
}

// movedAlone returns the round for primitives that have moved by offsets of their own. A turned brush may look like
// another that has only moved, so a pair is sure only if its textures run the same way, and no other changed brush
// would look the same if it were turned.
func (p *Pairing) movedAlone() primitiveRound {
	p.Primitives.dropPaired()
	lookOf := map[hash]hash{}
	isMistakable := map[hash]bool{}
	for _, b := range slices.Concat(p.Primitives.removed, p.Primitives.added) {
		turned := b.turnedLook()
		isMistakable[turned] = isMistakable[turned] || lookOf[turned] != 0 && lookOf[turned] != b.look()
		lookOf[turned] = b.look()
	}
	return primitiveRound{
		certainty: Sure, isMove: true, marks: lookMarks[*Primitive],
		confirms: func(before, after *Primitive) bool {
			return !isMistakable[before.turnedLook()] && texturesRunAlike(before, after)
		},
	}
}

// turnedLook returns a hash of what quarter turns and mirrors leave unchanged: the sizes and the names of the textures.
func (p *Primitive) turnedLook() hash {
	size := p.Bounds().Size()
	slices.Sort(size[:])
	return p.look() - p.measure().shapeHash + hashPoint(size)
}

// texturesRunAlike reports whether the faces that point one way have the same texture, in the same direction.
func texturesRunAlike(before, after *Primitive) bool {
	const leastCosine = 0.999
	was, is := before.Geometry(), after.Geometry()
	for i := 0; i < len(is.Surfaces) && after.Brush != nil; i++ {
		now := &is.Surfaces[i]
		old := was.Parallel(now)
		if old == nil || !strings.EqualFold(old.Texture, now.Texture) {
			return false
		}
		for k, axis := range now.Projection.Axes {
			if oldAxis := old.Projection.Axes[k]; axis.Dot(oldAxis) < leastCosine*axis.Len()*oldAxis.Len() {
				return false
			}
		}
	}
	return true
}

// doubtReplaced doubts a pair whose shape has changed, if an unpaired brush looks as the old one did. That brush may be
// the old one, moved out of the way.
func (p *Pairing) doubtReplaced() {
	pairs := p.Primitives
	pairs.dropPaired()
	isAdded := map[hash]bool{}
	for _, b := range pairs.added {
		isAdded[b.look()] = true
	}
	pairs.doubtIf(func(before, after *Primitive) bool {
		return isAdded[before.look()] && before.measure().shapeHash != after.measure().shapeHash &&
			!pairs.sharesID(before, after)
	})
}

// doubtCarried doubts the pair of a primitive that has moved along with an entity whose own pair is doubtful.
func (p *Pairing) doubtCarried() {
	p.Primitives.doubtIf(func(before, after *Primitive) bool {
		owner, certainty := p.Entities.After(before.Owner)
		return owner == after.Owner && certainty == Doubtful && !before.Bounds().Touches(after.Bounds()) &&
			!p.Primitives.sharesID(before, after)
	})
}

// guessBetweenStrangers makes a guess of each pair that has moved from a removed brush entity to an added one. Triggers
// and doors often have brushes that look alike.
func (p *Pairing) guessBetweenStrangers() {
	for _, before := range p.Primitives.before {
		after, certainty := p.Primitives.After(before)
		if certainty == Unpaired || p.Entities.hasAfter(before.Owner) || p.Entities.hasBefore(after.Owner) {
			continue
		}
		if !before.Owner.IsContainer() && !after.Owner.IsContainer() && !before.Bounds().Touches(after.Bounds()) {
			p.Primitives.link(before, after, Guessed)
		}
	}
}

// The rounds.
var (
	sameLookInPlace = primitiveRound{certainty: Sure, marks: func(b *Primitive) []hash {
		return []hash{b.look() + b.measure().placeHash}
	}}
	sameVertices = primitiveRound{certainty: Sure, marks: func(b *Primitive) []hash {
		return []hash{b.measure().placeHash}
	}}
	// The primitive is the same except for noise, or is cut differently inside the same bounds.
	sameBounds = primitiveRound{certainty: Sure, marks: func(b *Primitive) []hash { return b.boxMarks(geom.Vec{}) }}
	// One face has been dragged, or any faces have been flipped inward.
	draggedFace = primitiveRound{certainty: Sure, marks: (*Primitive).dragMarks}

	sameShapeElsewhere = primitiveRound{certainty: Guessed, marks: func(b *Primitive) []hash {
		return []hash{b.measure().shapeHash}
	}}
	sameSolidID = primitiveRound{certainty: Doubtful, marks: func(b *Primitive) []hash {
		if b.id == 0 {
			return nil
		}
		return []hash{hashOf([2]int{b.id, len(b.Brush.Faces)})}
	}}

	sameLookInEntity = primitiveRound{certainty: Sure, marks: func(b *Primitive) []hash {
		return []hash{b.look() + hashPoint(b.Bounds().Min.Sub(b.Owner.measure().at))}
	}}
	sameBoundsInEntity = primitiveRound{certainty: Sure, marks: func(b *Primitive) []hash {
		return b.boxMarks(b.Owner.measure().at)
	}}
)

// boxMarks returns two hashes of the primitive's bounds relative to a point, in whole units. They round at different
// offsets, so noise can spoil only one of the two.
func (p *Primitive) boxMarks(from geom.Vec) (marks []hash) {
	for _, x := range [...]float64{0.21, 0.71} {
		box := p.Bounds().Moved(geom.Vec{x, x, x}.Sub(from))
		marks = append(marks, hashOf(p.Kind())+hashOf(x)+hashOf([2]geom.Vec{floor(box.Min), floor(box.Max)}))
	}
	return marks
}

// dragMarks returns a hash of all a brush's planes but one, for each plane, and a hash of its planes without their
// directions. For a patch it returns the two ends of its grid.
func (p *Primitive) dragMarks() (marks []hash) {
	if p.Patch != nil {
		points := p.Patch.Points
		return []hash{hashPoint(geom.Vec(points[0][:3])), hashPoint(geom.Vec(points[len(points)-1][:3]))}
	}
	var all, either hash
	for i := range p.Brush.Faces {
		plane := p.Plane(i)
		either += hashPoint(plane.Normal.Mul(plane.Dist))
		marks = append(marks, hashPlane(plane))
		all += marks[i]
	}
	for i := range marks {
		marks[i] = all - marks[i]
	}
	return append(marks, either)
}

// Plane returns the plane of one of a brush's faces.
func (p *Primitive) Plane(face int) geom.Plane { return p.Brush.Faces[face].Plane(p.Owner.planeOrigin) }

func hashPlane(plane geom.Plane) hash {
	return hashOf([2]geom.Vec{quantizePoint(plane.Normal), quantizePoint(geom.Vec{plane.Dist})})
}
