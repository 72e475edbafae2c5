package export

import (
	"fmt"

	"mappipe/internal/base/decimal"
)

// writeMTL writes the materials of an OBJ file, and their images.
func writeMTL(sidecars *Sidecars, name string, materials []*exportedMaterial) error {
	var text []byte
	for _, mat := range materials {
		text = fmt.Appendf(text, "newmtl %s\nKd 1 1 1\nKs 0 0 0\nillum 1\n", mat.name)
		if mat.opacity < 1 {
			text = fmt.Appendf(text, "d %s\n", decimal.AppendRounded(nil, mat.opacity))
		}
		glow := mat.glow
		if mat.isUnlit {
			glow = mat.colour
		}
		for _, image := range []struct {
			keywords string
			*imageFile
		}{{"map_Kd", mat.colour}, {"map_d", mat.mask}, {"Ke 1 1 1\nmap_Ke", glow}} {
			if image.imageFile == nil {
				continue
			}
			path, err := sidecars.pathOf(image.imageFile)
			if err != nil {
				return err
			}
			text = fmt.Appendf(text, "%s %s\n", image.keywords, path)
		}
		text = append(text, '\n')
	}
	return sidecars.Write(name, text)
}
