package main

import (
	"fmt"
	"slices"

	"mappipe/internal/base/decimal"
	"mappipe/internal/base/diag"
	"mappipe/internal/base/geom"
	"mappipe/internal/format/record"
	"mappipe/internal/level"
	"mappipe/internal/view/render"
	"mappipe/internal/view/scene"
)

// This file places the camera.

// The way that the camera looks at what it frames.
const overviewYaw, overviewPitch, overviewFOV = 60, 40, 40

// cameraRig tells where the camera is at each moment.
type cameraRig struct {
	*options
	scene *scene.Scene
	fixed render.Camera
	// host is the body that it goes along with, and subjects those that it is turned to. Either may be nil.
	host     *scene.Body
	subjects []*scene.Body
}

// newCameraRig goes by the flags, and by the start in whatever they leave open.
func (s *renderJob) newCameraRig(start *level.Entity, isFramed bool) (t *cameraRig, err error) {
	t = &cameraRig{options: s.options, scene: s.scene, fixed: render.Camera{FOV: s.camera.FOV, Width: s.width, Height: s.height}}
	if start != nil {
		t.fixed.StandAt(s.doc.Map.Game, start)
	}
	at := s.moment(0)
	hosts, err := s.matches(s.from)
	if err != nil {
		return nil, err
	}
	t.subjects, err = s.matches(s.lookAt)
	if err != nil {
		return nil, err
	}
	left := slices.DeleteFunc(slices.Clone(t.subjects), func(b *scene.Body) bool { return at.Poses[b.Index].IsGone })
	if len(left) > 0 {
		t.subjects = left
	} else if t.subjects != nil {
		s.warn(diag.Errorf(s.doc.Map.Pos(t.subjects[0].Line), "%s is not there at %s s", t.subjects[0], decimal.String(at.Time)))
	}
	if s.mode == columns && s.camera.Pitch != 0 {
		s.warnf("--mode columns always looks straight ahead, whatever --pitch says")
	}
	switch {
	case s.follow && (s.run == nil || !s.run.HasPlayer()):
		return nil, diag.Errorf(s.doc.Map.Pos(0), "--follow needs a run, and the input has none; mapsim --pass writes one")
	case s.follow:
		t.host = s.scene.Player
	case s.isFloorPlan():
	case hosts != nil:
		t.host = hosts[0]
	case s.at != nil:
		t.fixed.Eye = *s.at
	case t.subjects != nil:
		s.findSpot(t, at)
		return t, nil
	case isFramed:
		s.frame(&t.fixed)
		return t, nil
	}
	if !s.isFloorPlan() {
		err = s.checkPlace(t.camera(at), at)
	}
	return t, err
}

// matches returns the bodies that a flag picks, and that are somewhere. It is an error if there is none.
func (s *renderJob) matches(p selector) (bodies []*scene.Body, err error) {
	if p.Predicate == nil {
		return nil, nil
	}
	matcher := p.MatcherFor(s.doc.Map)
	for _, b := range s.scene.Bodies {
		if b != s.scene.Player && !b.Bounds.IsEmpty() && (b.IsWorldGeometry() || s.has(b.Entity)) && matcher.Match(record.EntityRecord(b.Entity)) {
			bodies = append(bodies, b)
		}
	}
	if bodies != nil {
		return bodies, nil
	}
	why := "matches no entity"
	for _, e := range s.doc.Map.Entities {
		if matcher.Match(record.EntityRecord(e)) {
			why = fmt.Sprintf("matches %s, but that has no place in the level", e)
			if !s.has(e) {
				why = fmt.Sprintf("matches %s, but that is not there %s", e, s.modes)
			}
			break
		}
	}
	return nil, diag.Errorf(s.doc.Map.Pos(0), "--%s %s %s", p.flag, diag.Quote(p.text), why)
}

// findSpot shows all the subjects if one place sees most of them, and else the first.
func (s *renderJob) findSpot(t *cameraRig, at *scene.Frame) {
	const most = 0.7
	wish := render.SpotOptions{InColumns: s.mode == columns}
	if s.flags.Changed("yaw") {
		wish.Yaw = &s.camera.Yaw
	}
	if s.flags.Changed("pitch") {
		wish.Pitch = &s.camera.Pitch
	}
	shown := t.fixed.FindSpot(s.scene, t.subjects, at, wish)
	if count := len(t.subjects); count > 1 && shown < most {
		s.job.Note(diag.Errorf(s.doc.Map.Pos(t.subjects[0].Line), "%d entities match, and no one place sees them all, so this shows %s", count, t.subjects[0]))
		shown = t.fixed.FindSpot(s.scene, t.subjects[:1], at, wish)
		t.subjects = t.subjects[:1]
	}
	if shown == 0 {
		s.warn(diag.Errorf(s.doc.Map.Pos(t.subjects[0].Line), "found no clear spot from which %s is seen; --at places the camera", t.subjects[0]))
	}
	t.subjects = nil
}

func (s *renderJob) frame(c *render.Camera) {
	c.Yaw, c.Pitch = s.given("yaw", s.camera.Yaw, overviewYaw), s.given("pitch", s.camera.Pitch, overviewPitch)
	c.FOV = s.given("fov", s.camera.FOV, overviewFOV)
	if s.mode == columns {
		c.Pitch = 0
	}
	c.FitPoints(s.scene.Extent)
}

// checkPlace warns of a camera that is where no player can be.
func (s *renderJob) checkPlace(c render.Camera, at *scene.Frame) error {
	if !(c.Eye.Len() < scene.MaxCoord) {
		return diag.Errorf(s.doc.Map.Pos(0), "the camera is farther from the origin than the limit of %d; --at moves it", scene.MaxCoord)
	}
	place := level.FormatVector(level.Snap(c.Eye))
	switch wall, _ := s.scene.ContentsAt(c.Eye, at); {
	case wall != nil && wall.IsWorldGeometry():
		s.warnf("the camera at %s is inside a wall; --at moves it", place)
	case wall != nil && wall != c.Host:
		s.warnf("the camera at %s is inside a wall, of %s; --at moves it", place, wall)
	case s.scene.HasWorld && s.scene.IsVoid(c.Eye, s.at != nil):
		s.warnf("the camera at %s is in the void, outside the level; --at moves it", place)
	}
	return nil
}

func (t *cameraRig) camera(at *scene.Frame) render.Camera {
	c := t.fixed
	if t.host != nil {
		c.AttachTo(t.scene, t.host, at)
	}
	if t.subjects != nil {
		c.LookAt(render.Bounds(t.subjects, at).Centre())
	}
	c.Yaw, c.Pitch = t.given("yaw", t.options.camera.Yaw, c.Yaw), t.given("pitch", t.options.camera.Pitch, c.Pitch)
	if t.mode == columns {
		c.Pitch = 0
	}
	return c
}

// focus returns what a plan is to show, which is empty for all of the level.
func (t *cameraRig) focus(at *scene.Frame) geom.Box {
	const aroundPlayer, aroundSubjects = 512, 192
	if t.host != nil {
		return at.Box(t.host).Grown(geom.Vec{aroundPlayer, aroundPlayer})
	}
	box := geom.EmptyBox()
	for _, b := range t.subjects {
		box = box.Union(b.Bounds.Grown(geom.Vec{aroundSubjects, aroundSubjects}))
	}
	return box
}
