package asset

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"sync"

	"mappipe/internal/format/shader"
	"mappipe/internal/format/texture"
	"mappipe/internal/format/vfs"
)

// folderIndex is the index of a folder's files, with its images and shaders by name. Goroutines can share it.
type folderIndex struct {
	*vfs.Index
	isGame bool
	// images lists the paths of image files by the texture names, without folders, that they can stand for.
	images map[string][]string
	// shaders reads the shader scripts on first use.
	shaders func() (map[string]shader.Shader, []error)
}

// textureSubfolders are the subfolders of a game that can hold images, palettes, WADs or shader scripts.
var textureSubfolders = []string{"textures", "gfx", "pics", "scripts", "materials", "models", "env", "wads"}

func newFolderIndex(folder searchFolder) *folderIndex {
	var subfolders []string
	switch {
	case folder.subfolders != "":
		subfolders = strings.Split(folder.subfolders, "/")
	case folder.isGame:
		subfolders = textureSubfolders
	}
	files := vfs.NewIndex(folder.path, subfolders, folder.order)
	x := &folderIndex{Index: files, isGame: folder.isGame, images: map[string][]string{}}
	x.shaders = sync.OnceValues(x.readShaders)
	for _, name := range x.withExtension(texture.Extensions...) {
		stem := texture.TrimExtension(path.Base(name))
		x.images[stem] = append(x.images[stem], name)
		if unescaped := unescapeName(stem); unescaped != stem {
			x.images[unescaped] = append(x.images[unescaped], name)
		}
	}
	return x
}

// withExtension returns the paths that have one of the extensions, in sorted order.
func (x *folderIndex) withExtension(extensions ...string) []string {
	return x.Match(func(name string) bool { return slices.Contains(extensions, path.Ext(name)) })
}

// fullbrightSuffix ends the name of an image file whose texture has fullbright colours.
const fullbrightSuffix = "_fbr"

// unescapeName returns the texture name for a file's stem, in which characters may be respelled to suit a file system.
func unescapeName(stem string) string {
	for _, spelling := range [][2]string{{"#", "*"}, {"star_", "*"}, {"plus_", "+"}, {"minu_", "-"}} {
		if rest, found := strings.CutPrefix(stem, spelling[0]); found {
			stem = spelling[1] + rest
			break
		}
	}
	return strings.TrimSuffix(stem, fullbrightSuffix)
}

// imagesFor returns the paths of the image files for a texture, with the best match first.
func (x *folderIndex) imagesFor(name string) []string {
	wantedDir, stem := path.Split("/" + texture.TrimExtension(name))
	// score tells how well a file's folder matches the folder in the texture's name. A score of 0 is no match.
	score := func(file string) int {
		switch dir, _ := path.Split("/" + file); {
		case dir == "/textures"+wantedDir, dir == "/materials"+wantedDir, dir == wantedDir:
			return 3
		case x.isGame && !strings.HasPrefix(dir, "/textures/"):
		case strings.HasSuffix(dir, wantedDir):
			return 2
		case !x.isGame && strings.HasSuffix(wantedDir, dir):
			return 1
		}
		return 0
	}
	rank := func(file string) int { return slices.Index(texture.Extensions, path.Ext(file)) }
	files := slices.DeleteFunc(slices.Clone(x.images[stem]), func(file string) bool { return score(file) == 0 })
	slices.SortStableFunc(files, func(a, b string) int { return cmp.Or(score(b)-score(a), rank(a)-rank(b)) })
	return files
}

// glowsFor returns the glow images that Quake's later engines look for beside an image, in order of preference.
func (x *folderIndex) glowsFor(stem string) (glows []vfs.File) {
	for _, suffix := range []string{"_glow", "_luma"} {
		for _, extension := range texture.Extensions {
			if glow, ok := x.Files[stem+suffix+extension]; ok {
				glows = append(glows, glow)
			}
		}
	}
	return glows
}
