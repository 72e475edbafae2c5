package export

import (
	"path"
	"strings"

	"mappipe/internal/surface/material"
)

var alphaModes = map[material.Blend]string{material.Masked: "MASK", material.Translucent: "BLEND"}

// material returns the index of a look's, or for nil of the colliders', which is wholly masked.
func (b *gltfBuilder) material(l *exportedMaterial) int {
	index, known := b.materials[l]
	if known {
		return index
	}
	m := materialJSON{Name: collisionMaterial, AlphaMode: alphaModes[material.Masked]}
	m.PBR.Factor = [4]float64{1, 1, 1, 0}
	if l != nil {
		m.Name = l.name
		m.AlphaMode = alphaModes[l.blend]
		m.DoubleSided = l.twoSided
		m.PBR.Texture = b.texture(l.colour, l.isPixelArt)
		m.PBR.Factor[3] = l.opacity
		if l.glow != nil {
			m.EmissiveTexture = b.texture(l.glow, l.isPixelArt)
			m.EmissiveFactor = [3]float64{1, 1, 1}
		}
		// The games' walls are matt. Even a rough sheen would grey their dark textures.
		extension := specularExtension
		fields := map[string]float64{"specularFactor": 0}
		if l.isUnlit {
			extension = unlitExtension
			fields = map[string]float64{}
		}
		m.Extensions = map[string]map[string]float64{extension: fields}
		appendUnique(&b.doc.ExtensionsUsed, extension)
	}
	b.materials[l] = push(&b.doc.Materials, m)
	return b.materials[l]
}

func (b *gltfBuilder) texture(p *imageFile, isPixelArt bool) *textureUse {
	filters := sampler{glLinear, glTrilinear}
	if isPixelArt {
		filters.MagFilter = glNearest
	}
	if _, known := b.images[p]; !known {
		b.images[p] = push(&b.doc.Images, imageJSON{Name: strings.TrimSuffix(p.name, path.Ext(p.name)), MIMEType: "image/" + p.format})
		b.imageFiles = append(b.imageFiles, p)
	}
	t := textureJSON{appendUnique(&b.doc.Samplers, filters), b.images[p]}
	if _, known := b.textures[t]; !known {
		b.textures[t] = push(&b.doc.Textures, t)
	}
	return &textureUse{b.textures[t]}
}
