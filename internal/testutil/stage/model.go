package stage

import (
	"testing"

	"mappipe/internal/base/geom"
	"mappipe/internal/format/model"
)

// CheckDrawable fails the test unless each triangle of a model has a skin with pixels, and only finite numbers.
func CheckDrawable(t testing.TB, m *model.Model) {
	t.Helper()
	for _, pose := range m.Poses {
		for _, triangle := range pose.Triangles {
			sum := pose.EndTime
			for k, vertex := range triangle.Vertices {
				sum += vertex.Len() + triangle.Normals[k].Len() + triangle.UV[k][0] + triangle.UV[k][1]
			}
			if m.Skins[triangle.Skin].Image.Bounds().Empty() || !geom.IsFinite(sum) {
				t.Fatalf("the pose that ends at %v has the triangle %v", pose.EndTime, triangle)
			}
		}
	}
}
