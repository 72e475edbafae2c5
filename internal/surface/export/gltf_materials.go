package export

import (
	"path"
	"strings"

	"mappipe/internal/surface/material"
)

var alphaModes = map[material.Blend]string{material.Masked: "MASK", material.Translucent: "BLEND"}

// material returns the index of a material in the document, and adds the material if it is new. Nil stands for
// the collision material, which is fully transparent.
func (b *gltfBuilder) material(mat *exportedMaterial) int {
	index, known := b.materials[mat]
	if known {
		return index
	}
	m := materialJSON{Name: collisionMaterial, AlphaMode: alphaModes[material.Masked]}
	m.PBR.Factor = [4]float64{1, 1, 1, 0}
	if mat != nil {
		m.Name = mat.name
		m.AlphaMode = alphaModes[mat.blend]
		m.DoubleSided = mat.twoSided
		m.PBR.Texture = b.texture(mat.colour, mat.isPixelArt)
		m.PBR.Factor[3] = mat.opacity
		if mat.glow != nil {
			m.EmissiveTexture = b.texture(mat.glow, mat.isPixelArt)
			m.EmissiveFactor = [3]float64{1, 1, 1}
		}
		// The games' walls are matt. Even a rough sheen would grey their dark textures.
		extension := specularExtension
		fields := map[string]float64{"specularFactor": 0}
		if mat.isUnlit {
			extension = unlitExtension
			fields = map[string]float64{}
		}
		m.Extensions = map[string]map[string]float64{extension: fields}
		appendUnique(&b.doc.ExtensionsUsed, extension)
	}
	b.materials[mat] = push(&b.doc.Materials, m)
	return b.materials[mat]
}

func (b *gltfBuilder) texture(file *imageFile, isPixelArt bool) *textureUse {
	filters := sampler{glLinear, glTrilinear}
	if isPixelArt {
		filters.MagFilter = glNearest
	}
	if _, known := b.images[file]; !known {
		b.images[file] = push(&b.doc.Images, imageJSON{
			Name:     strings.TrimSuffix(file.name, path.Ext(file.name)),
			MIMEType: "image/" + file.format,
		})
		b.imageFiles = append(b.imageFiles, file)
	}
	t := textureJSON{appendUnique(&b.doc.Samplers, filters), b.images[file]}
	if _, known := b.textures[t]; !known {
		b.textures[t] = push(&b.doc.Textures, t)
	}
	return &textureUse{b.textures[t]}
}
