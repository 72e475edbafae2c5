package export

import "mappipe/internal/base/geom"

// This file declares the part of glTF 2.0's JSON that is written. glTF does not allow an empty list, so empty
// lists are omitted.

type document struct {
	Asset          assetInfo      `json:"asset"`
	ExtensionsUsed []string       `json:"extensionsUsed,omitempty"`
	Extensions     *lightList     `json:"extensions,omitempty"`
	Scene          int            `json:"scene"`
	Scenes         [1]sceneJSON   `json:"scenes"`
	Nodes          []node         `json:"nodes,omitempty"`
	Meshes         []meshJSON     `json:"meshes,omitempty"`
	Materials      []materialJSON `json:"materials,omitempty"`
	Textures       []textureJSON  `json:"textures,omitempty"`
	Samplers       []sampler      `json:"samplers,omitempty"`
	Images         []imageJSON    `json:"images,omitempty"`
	Accessors      []accessor     `json:"accessors,omitempty"`
	BufferViews    []bufferView   `json:"bufferViews,omitempty"`
	Buffers        []buffer       `json:"buffers,omitempty"`
}

type assetInfo struct {
	Version   string `json:"version"`
	Generator string `json:"generator"`
}

type sceneJSON struct {
	Nodes []int `json:"nodes,omitempty"`
}

type node struct {
	Name        string         `json:"name"`
	Translation [3]float64     `json:"translation,omitzero"`
	Rotation    [4]float64     `json:"rotation,omitzero"`
	Mesh        *int           `json:"mesh,omitempty"`
	Children    []int          `json:"children,omitempty"`
	Extensions  *lightUse      `json:"extensions,omitempty"`
	Extras      map[string]any `json:"extras,omitempty"`
}

type meshJSON struct {
	Name       string         `json:"name"`
	Primitives []primitive    `json:"primitives"`
	Extras     map[string]int `json:"extras,omitempty"`
}

type primitive struct {
	Attributes attributes `json:"attributes"`
	Indices    int        `json:"indices"`
	Material   int        `json:"material"`
}

// attributes holds indices of accessors. The accessor for positions is added first, so no other index is 0.
type attributes struct {
	Normal   int `json:"NORMAL,omitzero"`
	Position int `json:"POSITION"`
	UV       int `json:"TEXCOORD_0,omitzero"`
	Lightmap int `json:"TEXCOORD_1,omitzero"`
}

type materialJSON struct {
	Name string `json:"name"`
	PBR  struct {
		Factor   [4]float64  `json:"baseColorFactor,omitzero"`
		Texture  *textureUse `json:"baseColorTexture,omitempty"`
		Metallic float64     `json:"metallicFactor"`
	} `json:"pbrMetallicRoughness"`
	EmissiveFactor  [3]float64                    `json:"emissiveFactor,omitzero"`
	EmissiveTexture *textureUse                   `json:"emissiveTexture,omitempty"`
	AlphaMode       string                        `json:"alphaMode,omitempty"`
	DoubleSided     bool                          `json:"doubleSided,omitempty"`
	Extensions      map[string]map[string]float64 `json:"extensions,omitempty"`
}

type textureUse struct {
	Index int `json:"index"`
}

type textureJSON struct {
	Sampler int `json:"sampler"`
	Source  int `json:"source"`
}

type sampler struct {
	MagFilter int `json:"magFilter"`
	MinFilter int `json:"minFilter"`
}

type imageJSON struct {
	Name       string `json:"name"`
	URI        string `json:"uri,omitempty"`
	MIMEType   string `json:"mimeType"`
	BufferView *int   `json:"bufferView,omitempty"`
}

type accessor struct {
	BufferView    int       `json:"bufferView"`
	ComponentType int       `json:"componentType"`
	Count         int       `json:"count"`
	Type          string    `json:"type"`
	Min           *geom.Vec `json:"min,omitempty"`
	Max           *geom.Vec `json:"max,omitempty"`
}

type bufferView struct {
	Buffer     int `json:"buffer"`
	ByteOffset int `json:"byteOffset,omitempty"`
	ByteLength int `json:"byteLength"`
	Target     int `json:"target,omitempty"`
}

type buffer struct {
	URI        string `json:"uri,omitempty"`
	ByteLength int    `json:"byteLength"`
}

// The names of the glTF extensions that are used.
const (
	lightsExtension   = "KHR_lights_punctual"
	unlitExtension    = "KHR_materials_unlit"
	specularExtension = "KHR_materials_specular"
)

type lightList struct {
	Punctual struct {
		Lights []light `json:"lights"`
	} `json:"KHR_lights_punctual"`
}

type lightUse struct {
	Punctual struct {
		Light int `json:"light"`
	} `json:"KHR_lights_punctual"`
}

type light struct {
	Name      string             `json:"name"`
	Type      string             `json:"type"`
	Colour    [3]float64         `json:"color"`
	Intensity float64            `json:"intensity"`
	Range     float64            `json:"range,omitempty"`
	Spot      *spot              `json:"spot,omitempty"`
	Extras    map[string]float64 `json:"extras,omitempty"`
}

type spot struct {
	Inner float64 `json:"innerConeAngle"`
	Outer float64 `json:"outerConeAngle"`
}

// The OpenGL constants that glTF uses for component types, filters and buffer targets.
const (
	glUnsignedShort = 5123
	glUnsignedInt   = 5125
	glFloat         = 5126
	glNearest       = 9728
	glLinear        = 9729
	glTrilinear     = 9987
	glVertices      = 34962
	glIndices       = 34963
)
