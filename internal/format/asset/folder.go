package asset

import (
	"cmp"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
)

// folder is an index of the files below a folder and in its archives. It does not change once built.
type folder struct {
	isGame bool
	files  map[string]file     // by folded path
	images map[string][]string // their paths, by the textures that they may be for
	faults []error             // of what could not be indexed
	stamps map[string]string   // of the folders and archives that were listed, by their paths

	scripts func() (map[string]Script, []error)
}

// gameFolders are those of a game in which something of a texture can be.
var gameFolders = []string{"textures", "gfx", "pics", "scripts", "materials", "models", "env", "wads"}

var archiveExtensions = []string{".pak", ".pk3", ".pk4", ".dpk"}

// imageExtensions are in the order in which they are preferred.
var imageExtensions = []string{".png", ".tga", ".jpg", ".jpeg", ".wal"}

const maxDepth = 16

// readFolder indexes a folder of textures or of a game. As in the games,
// a later archive wins over an earlier one, and all win over loose files.
func readFolder(root string, isGame bool) *folder {
	f := &folder{isGame: isGame, files: map[string]file{}, images: map[string][]string{}, stamps: map[string]string{}}
	f.scripts = sync.OnceValues(f.readScripts)
	w := walker{folder: f, followed: map[string]bool{}, left: maxEntries}
	w.walk(root, "", 0)
	if w.left < 0 {
		f.faults = append(f.faults, onDisk(root).fault(errTooMany))
	}
	for _, name := range f.having(func(name string) bool {
		return !strings.Contains(name, "/") && slices.Contains(archiveExtensions, path.Ext(name))
	}) {
		archive := f.files[name]
		f.stamps[archive.disk] = stampOf(archive.disk)
		if err := readArchive(archive, func(name string, member file) { f.files[fold(name)] = member }); err != nil {
			f.faults = append(f.faults, archive.fault(err))
		}
		if len(f.files) > maxEntries {
			f.faults = append(f.faults, onDisk(root).fault(errTooMany))
			break
		}
	}
	for _, name := range f.having(func(name string) bool { return slices.Contains(imageExtensions, path.Ext(name)) }) {
		stem := withoutExtension(path.Base(name))
		f.images[stem] = append(f.images[stem], name)
		if textureOf(stem) != stem {
			f.images[textureOf(stem)] = append(f.images[textureOf(stem)], name)
		}
	}
	return f
}

func (f *folder) isStale() bool {
	for path, stamp := range f.stamps {
		if stampOf(path) != stamp {
			return true
		}
	}
	return false
}

// having returns the paths that pass a test, in order.
func (f *folder) having(passes func(string) bool) []string {
	names := slices.DeleteFunc(slices.Collect(maps.Keys(f.files)), func(name string) bool { return !passes(name) })
	slices.Sort(names)
	return names
}

type walker struct {
	*folder
	followed map[string]bool // the folders that links have led to
	left     int
}

func (w *walker) walk(dir, prefix string, depth int) {
	w.stamps[dir] = stampOf(dir)
	entries, _ := os.ReadDir(dir) // what cannot be listed has nothing
	for _, entry := range entries {
		w.left--
		if w.left < 0 {
			return
		}
		at := filepath.Join(dir, entry.Name())
		name := fold(entry.Name())
		isLink := entry.Type()&fs.ModeSymlink != 0
		switch {
		case !entry.IsDir() && (!isLink || !isFolder(at)):
			w.files[prefix+name] = onDisk(at)
		case depth == maxDepth, name[0] == '.', isLink && !w.follows(at):
		case prefix == "" && slices.Contains(archiveExtensions, strings.TrimSuffix(path.Ext(name), "dir")):
			// It is an archive that has not been packed yet.
			w.walk(at, "", depth+1)
		case prefix != "" || !w.isGame || slices.Contains(gameFolders, name):
			w.walk(at, prefix+name+"/", depth+1)
		}
	}
}

// follows reports whether a link leads somewhere new.
func (w *walker) follows(link string) bool {
	target, err := filepath.EvalSymlinks(link)
	isNew := err == nil && !w.followed[target]
	w.followed[target] = true
	return isNew
}

func withoutExtension(name string) string {
	if extension := path.Ext(name); slices.Contains(imageExtensions, extension) {
		return strings.TrimSuffix(name, extension)
	}
	return name
}

// fullbrightSuffix ends the name of a file whose texture has fullbright colours.
const fullbrightSuffix = "_fbr"

// textureOf undoes the ways in which a texture's name is spelled to suit a file system.
func textureOf(stem string) string {
	for _, spelling := range [][2]string{{"#", "*"}, {"star_", "*"}, {"plus_", "+"}, {"minu_", "-"}} {
		if rest, found := strings.CutPrefix(stem, spelling[0]); found {
			stem = spelling[1] + rest
			break
		}
	}
	return strings.TrimSuffix(stem, fullbrightSuffix)
}

// imagesFor returns the paths of the images for a texture, the best first.
func (f *folder) imagesFor(texture string) []string {
	dir, stem := path.Split("/" + withoutExtension(texture))
	// fit is 0 for a file that is not the texture's, and else how well its folder agrees.
	fit := func(name string) int {
		switch at, _ := path.Split("/" + name); {
		case at == "/textures"+dir, at == "/materials"+dir, at == dir:
			return 3
		case f.isGame && !strings.HasPrefix(at, "/textures/"):
		case strings.HasSuffix(at, dir):
			return 2
		case !f.isGame && strings.HasSuffix(dir, at):
			return 1
		}
		return 0
	}
	rank := func(name string) int { return slices.Index(imageExtensions, path.Ext(name)) }
	names := slices.DeleteFunc(slices.Clone(f.images[stem]), func(name string) bool { return fit(name) == 0 })
	slices.SortStableFunc(names, func(a, b string) int { return cmp.Or(fit(b)-fit(a), rank(a)-rank(b)) })
	return names
}
