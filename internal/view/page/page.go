// Package page makes the page on which a level is explored in a browser.
//
// A scene, its wiring and perhaps a run or changes go in. Out comes a [Level]: geometry, textures, lightmaps and
// records, in one pack of bytes. [Template.Write] embeds the pack in an HTML file, and the server sends the pack over a
// socket. The JavaScript in browser/ draws the level. That script knows no entity class and simulates nothing: the pack
// says how each body moves and looks. Text from a map travels only inside the pack, and is shown only as text.
//
// The page embeds bundle.js, which esbuild makes from browser/*.js. Run go generate after changing the JavaScript.
package page

import (
	"cmp"
	"path/filepath"

	"mappipe/internal/base/geom"
	"mappipe/internal/level/classes"
	"mappipe/internal/view/changes"
	"mappipe/internal/view/overlay"
	"mappipe/internal/view/replay"
	"mappipe/internal/view/scene"
)

// Source is what a page shows.
type Source struct {
	// Scene must include the tool brushes, and the entities of every game mode.
	Scene   *scene.Scene
	Wiring  *Wiring
	Run     *replay.Run // or nil
	Changes changes.Set
	Mode    classes.Modes
	View    View
	// Fullbright leaves out the light.
	Fullbright bool
	// Previous is an earlier revision of the level whose encoded images can be reused, or nil.
	Previous *Level
	Warn     func(error)
}

// View is the camera and the settings with which a page opens.
type View struct {
	Eye   geom.Vec `json:"eye"`
	Yaw   float64  `json:"yaw"`
	Pitch float64  `json:"pitch"`
	FOV   float64  `json:"fov"`
	Gamma float64  `json:"gamma"`
	Time  float64  `json:"time"`
	// IsPlaced is set if the eye is somewhere other than at the player's start, or no player can stand there.
	IsPlaced bool `json:"isPlaced"`
	Follows  bool `json:"follows"`
	Wiring   bool `json:"wiring"`
	Tools    bool `json:"tools"`
}

// header is the JSON section of a pack: all of a level but its arrays and images. The typedefs in browser/level.js
// explain the fields.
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
	Diff      packedDiff      `json:"diff"`
	Textures  []packedTexture `json:"skins"`
	Models    []packedModel   `json:"figures"`
	Styles    []packedStyle   `json:"styles"`
	Atlas     [2]int          `json:"atlas"`
	Run       *RunChunk       `json:"run"`
}

// Level is a Source that has been prepared for the page. Its light is baked in a separate step, since baking takes
// longest.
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
	h.Title = overlay.Title(s.Map)
	h.File = filepath.Base(s.Map.File)
	h.View = source.View
	h.Player = s.Player.Index
	h.EyeHeight = classes.EyeHeight
	density, colour := s.Fog()
	h.Fog = [4]float64{colour[0], colour[1], colour[2], density}
	h.Styles = l.Light.styles()
	h.Atlas = l.Light.size
	if source.Run != nil {
		source.Mode = inferMode(source)
		h.Run = new(NewRunEncoder(s, source.Mode).Encode(source.Run))
	}
	h.Mode = source.Mode.Index()
	l.addBodies(s)
	l.addGeometry(source)
	h.Textures = l.textures.pack(cmp.Or(source.Previous, l).textures.cache)
	h.Findings = packFindings(source)
	h.Diff = packDiff(source)
	l.addLinks(source)
	return l
}
