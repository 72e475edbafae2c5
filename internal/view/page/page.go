// Package page makes the page on which a level is explored in a browser.
//
// A scene, its wiring and perhaps a run go in. Out comes a [Level]: geometry,
// textures, lightmaps and records, in one pack of bytes, which [Page.Write] puts
// into a file and a server sends over a socket. The script in page/ draws it. That
// knows no class and simulates nothing: it is told how each body moves and looks.
// Text from a map travels only inside the pack, and is shown only as text.
package page

import (
	"cmp"
	"path/filepath"

	"mappipe/internal/base/geom"
	"mappipe/internal/level/classes"
	"mappipe/internal/view/overlay"
	"mappipe/internal/view/replay"
	"mappipe/internal/view/scene"
)

// Source is what a page shows.
type Source struct {
	// Scene has the tools, and the entities of every mode.
	Scene  *scene.Scene
	Wiring *Wiring
	Run    *replay.Run // or nil
	Mode   classes.Modes
	View   View
	// Fullbright leaves out the light.
	Fullbright bool
	// Previous is an edition whose images may serve again, or nil.
	Previous *Level
	Warn     func(error)
}

// View is how a page opens.
type View struct {
	Eye   geom.Vec `json:"eye"`
	Yaw   float64  `json:"yaw"`
	Pitch float64  `json:"pitch"`
	FOV   float64  `json:"fov"`
	Gamma float64  `json:"gamma"`
	Time  float64  `json:"time"`
	// IsPlaced tells that the eye is somewhere other than at the player's start.
	IsPlaced bool `json:"isPlaced"`
	Follows  bool `json:"follows"`
	Wiring   bool `json:"wiring"`
	Tools    bool `json:"tools"`
}

// header is all of a level but its arrays. The typedefs in page/level.js explain the fields.
type header struct {
	Title     string          `json:"title"`
	File      string          `json:"file"`
	View      View            `json:"view"`
	Mode      int             `json:"mode"`
	EyeHeight float64         `json:"eyeHeight"`
	Fog       [4]float64      `json:"fog"`
	Player    int             `json:"player"`
	Bodies    []*packedBody   `json:"bodies"`
	Inputs    [][]string      `json:"inputs"`
	Links     []packedLink    `json:"links"`
	Findings  []packedFinding `json:"findings"`
	Textures  []packedTexture `json:"skins"`
	Models    []packedModel   `json:"figures"`
	Styles    []packedStyle   `json:"styles"`
	Atlas     [2]int          `json:"atlas"`
	Run       *RunChunk       `json:"run"`
}

// Level is a source made ready for the page. Its light is baked apart, as that takes longest.
type Level struct {
	Light *Lightmap

	header   header
	geometry geometry
	textures textureTable
}

// New prepares a level, with no light baked yet.
func New(source Source) *Level {
	s := source.Scene
	l := &Level{Light: newLightmap(source), textures: textureTable{indexes: map[*scene.Skin]int{}}}
	h := &l.header
	h.Title, h.File, h.View, h.Player, h.EyeHeight = overlay.Title(s.Map), filepath.Base(s.Map.File), source.View, s.Player.Index, classes.EyeHeight
	density, colour := s.Fog()
	h.Fog, h.Styles, h.Atlas = [4]float64{colour[0], colour[1], colour[2], density}, l.Light.styles(), l.Light.size
	if source.Run != nil {
		source.Mode = inferMode(source)
		h.Run = new(NewRunEncoder(s, source.Mode).Encode(source.Run))
	}
	h.Mode = source.Mode.Index()
	l.addBodies(s)
	l.addGeometry(source)
	h.Textures, h.Findings = l.textures.pack(cmp.Or(source.Previous, l).textures.cache), packFindings(source)
	l.addLinks(source)
	return l
}
