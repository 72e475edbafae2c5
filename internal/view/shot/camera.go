package shot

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

// defaultFOV is the horizontal field of view in degrees, as in Quake.
const defaultFOV = 90

// The camera's angles, in degrees, for an overview of the whole level.
const overviewYaw, overviewPitch, overviewFOV = 60, 40, 40

// cameraRig gives the camera of each frame.
type cameraRig struct {
	options *Options
	scene   *scene.Scene
	// base is the camera before it is attached to the host or turned to the subjects.
	base render.Camera
	// host is the body that the camera moves with, or nil.
	host *scene.Body
	// subjects are the bodies that the camera is turned to, or nil.
	subjects []*scene.Body
	// closing is the camera that takes over at closingTime, or nil.
	closing     *render.Camera
	closingTime float64
}

// placeCamera makes the rig that the options ask for. The player's start, which may be nil, fills in the rest.
func (s *Shot) placeCamera(start *level.Entity, isOverview bool) (*cameraRig, error) {
	options := &s.options.Camera
	rig := &cameraRig{
		options: &s.options,
		scene:   s.scene,
		base:    render.Camera{FOV: valueOr(options.FOV, defaultFOV), Width: s.width, Height: s.height},
	}
	if start != nil {
		rig.base.StandAt(s.doc.Map.Game, start)
	}
	frame := s.frame(0)
	hosts, err := s.selectBodies("--from", options.From)
	if err != nil {
		return nil, err
	}
	rig.subjects, err = s.selectSubjects(frame)
	if err != nil {
		return nil, err
	}
	if s.options.Mode == ModeColumns && valueOr(options.Pitch, 0) != 0 {
		s.warnf("--mode columns always looks straight ahead, whatever --pitch says")
	}
	switch {
	case options.Follow && (s.run == nil || !s.run.HasPlayer()):
		return nil, s.errorf("--follow needs a run, and the input has none; mapsim --pass writes one")
	case options.Follow:
		rig.host = s.scene.Player
	case s.options.IsFloorPlan():
	case hosts != nil:
		rig.host = hosts[0]
	case options.At != nil:
		rig.base.Eye = *options.At
	case rig.subjects != nil:
		// The spot that is found faces the subjects already.
		s.findSpot(&rig.base, rig.subjects, frame)
		rig.subjects = nil
		return rig, nil
	case isOverview:
		s.fitOverview(&rig.base)
		return rig, nil
	}
	if !s.options.IsFloorPlan() {
		err = s.checkPosition(rig.camera(frame), frame)
	}
	return rig, err
}

// selectSubjects returns the bodies to look at. It leaves out the bodies that are gone in a frame, unless all are.
func (s *Shot) selectSubjects(frame *scene.Frame) ([]*scene.Body, error) {
	subjects, err := s.selectBodies("--look-at", s.options.Camera.LookAt)
	if subjects == nil {
		return nil, err
	}
	present := slices.DeleteFunc(slices.Clone(subjects), func(b *scene.Body) bool { return frame.Poses[b.Index].IsGone })
	if len(present) > 0 {
		return present, nil
	}
	first := subjects[0]
	s.options.Warn(diag.Errorf(s.doc.Map.Pos(first.Line), "%s is not there at %s s", first, decimal.String(frame.Time)))
	return subjects, nil
}

// selectBodies returns the bodies that a flag's selector matches and that have a place in the level. It is an error
// if there are none, unless the selector is nil.
func (s *Shot) selectBodies(flag string, selector *Selector) (bodies []*scene.Body, err error) {
	if selector == nil {
		return nil, nil
	}
	matcher := selector.predicate.MatcherFor(s.doc.Map)
	for _, b := range s.scene.Bodies {
		hasPlace := b != s.scene.Player && !b.Bounds.IsEmpty() && (b.IsWorldGeometry() || s.includes(b.Entity))
		if hasPlace && matcher.Match(record.EntityRecord(b.Entity)) {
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
			if !s.includes(e) {
				why = fmt.Sprintf("matches %s, but that is not there %s", e, s.options.GameModes)
			}
			break
		}
	}
	return nil, s.errorf("%s %s %s", flag, diag.Quote(selector.text), why)
}

// findSpot moves a camera to where it sees all the subjects, if one spot sees most of them, and else the first subject.
func (s *Shot) findSpot(c *render.Camera, subjects []*scene.Body, frame *scene.Frame) {
	const minShareShown = 0.7
	options := render.SpotOptions{
		InColumns: s.options.Mode == ModeColumns,
		Yaw:       s.options.Camera.Yaw,
		Pitch:     s.options.Camera.Pitch,
	}
	first := subjects[0]
	pos := s.doc.Map.Pos(first.Line)
	shown := c.FindSpot(s.scene, subjects, frame, options)
	if count := len(subjects); count > 1 && shown < minShareShown {
		s.options.Note(diag.Errorf(pos, "%d entities match, and no one place sees them all, so this shows %s", count, first))
		shown = c.FindSpot(s.scene, subjects[:1], frame, options)
	}
	if shown == 0 {
		s.options.Warn(diag.Errorf(pos, "found no clear spot from which %s is seen; --at places the camera", first))
	}
}

// fitOverview moves a camera back until it sees the whole level.
func (s *Shot) fitOverview(c *render.Camera) {
	c.Yaw = valueOr(s.options.Camera.Yaw, overviewYaw)
	c.Pitch = valueOr(s.options.Camera.Pitch, overviewPitch)
	c.FOV = valueOr(s.options.Camera.FOV, overviewFOV)
	if s.options.Mode == ModeColumns {
		c.Pitch = 0
	}
	c.FitPoints(s.scene.Extent)
}

// checkPosition warns of a camera that is where no player can be, and refuses a camera that is too far away.
func (s *Shot) checkPosition(c render.Camera, frame *scene.Frame) error {
	if !(c.Eye.Len() < scene.MaxCoord) {
		return s.errorf("the camera is farther from the origin than the limit of %d; --at moves it", scene.MaxCoord)
	}
	position := level.FormatVector(level.Snap(c.Eye))
	switch wall, _ := s.scene.ContentsAt(c.Eye, frame); {
	case wall != nil && wall.IsWorld() && wall.Model != nil:
		s.warnf("the camera at %s is inside a wall, or in the void; --at moves it", position)
	case wall != nil && wall.IsWorldGeometry():
		s.warnf("the camera at %s is inside a wall; --at moves it", position)
	case wall != nil && wall != c.Host:
		s.warnf("the camera at %s is inside a wall, of %s; --at moves it", position, wall)
	case s.scene.HasWorld && s.scene.IsVoid(c.Eye, s.options.Camera.At != nil):
		s.warnf("the camera at %s is in the void, outside the level; --at moves it", position)
	}
	return nil
}

func (r *cameraRig) camera(frame *scene.Frame) render.Camera {
	if r.closing != nil && frame.Time >= r.closingTime {
		return *r.closing
	}
	c := r.base
	if r.host != nil {
		c.AttachTo(r.scene, r.host, frame)
	}
	if r.subjects != nil {
		c.LookAt(render.Bounds(r.subjects, frame).Centre())
	}
	c.Yaw = valueOr(r.options.Camera.Yaw, c.Yaw)
	c.Pitch = valueOr(r.options.Camera.Pitch, c.Pitch)
	if r.options.Mode == ModeColumns {
		c.Pitch = 0
	}
	return c
}

// focus returns the box that a floor plan is to show. An empty box means the whole level.
func (r *cameraRig) focus(frame *scene.Frame) geom.Box {
	const playerMargin, subjectMargin = 512, 192 // in map units
	if r.host != nil {
		return frame.Box(r.host).Grown(geom.Vec{playerMargin, playerMargin})
	}
	box := geom.EmptyBox()
	for _, b := range r.subjects {
		box = box.Union(b.Bounds.Grown(geom.Vec{subjectMargin, subjectMargin}))
	}
	return box
}
