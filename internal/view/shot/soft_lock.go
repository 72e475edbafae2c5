package shot

import (
	"mappipe/internal/base/geom"
	"mappipe/internal/format/record"
	"mappipe/internal/view/overlay"
	"mappipe/internal/view/render"
	"mappipe/internal/view/scene"
)

// This file has what a soft-lock among the records changes in a shot.

// warnOfRegions warns of the findings' regions that are not marked in full.
func (s *Shot) warnOfRegions() {
	count := 0
	areWhole := true
	for _, rec := range s.doc.Records {
		if rec.Type != "finding" {
			continue
		}
		boxes, isWhole := overlay.ParseRegion(rec.Fields.Get("region"))
		areWhole = areWhole && isWhole
		count += min(len(boxes), 1)
	}
	if !areWhole {
		s.warnf("left out some of a finding's region: it may have %d boxes, each [[x,y,z],[x,y,z]] within %d units",
			record.MaxRegionBoxes, scene.MaxCoord)
	}
	if count > overlay.MaxRegions {
		s.warnf("only the first %d regions are marked, which is the limit; mapgrep picks findings", overlay.MaxRegions)
	}
}

// aimAtSoftLock makes a camera that the user has left alone look at the first soft-lock, if there is one. In a run the
// camera first follows the player there.
func (s *Shot) aimAtSoftLock() {
	const closingSeconds, maxClosingShare = 1.5, 0.4
	options := &s.options.Camera
	at, ok := s.overlay.SoftLock()
	if !ok || s.options.IsFloorPlan() || options.isPlaced() || options.Yaw != nil || options.Pitch != nil {
		return
	}
	spot, isFound := s.spotOver(at)
	if s.times == nil || s.run == nil || !s.run.HasPlayer() {
		s.rig.base = spot
		return
	}
	s.rig.host = s.scene.Player
	if isFound {
		s.rig.closing = &spot
		s.rig.closingTime = s.run.End - min(closingSeconds, maxClosingShare*s.run.End)
	}
}

// spotOver returns a camera that sees a player's origin and the floor round it, as the level is at the end. If there
// is none, it returns the rig's own camera and false.
func (s *Shot) spotOver(origin geom.Vec) (_ render.Camera, isFound bool) {
	const surroundings = 48 // map units on each side of the player
	frame := s.scene.AtRest()
	if s.times != nil && s.run != nil {
		frame = s.run.FrameAt(s.scene, s.run.End)
	}
	frame.Poses[s.scene.Player.Index].Offset = origin
	subject := *s.scene.Player
	subject.Bounds = subject.Bounds.Grown(geom.Vec{surroundings, surroundings})
	// A camera that looks down shows more of the hatched floor.
	for _, pitch := range []*float64{new(30.0), nil} {
		spot := s.rig.base
		options := render.SpotOptions{InColumns: s.options.Mode == ModeColumns, Pitch: pitch}
		if spot.FindSpot(s.scene, []*scene.Body{&subject}, frame, options) > 0 {
			return spot, true
		}
	}
	return s.rig.base, false
}
