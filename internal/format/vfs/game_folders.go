package vfs

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"mappipe/internal/base/paths"
	"mappipe/internal/level"
)

// baseGames lists the folders of the games that mods are laid over.
var baseGames = []string{"id1", "data1", "valve", "baseq2", "baseq3", "base"}

// GameFolder is a folder on a map's search path.
type GameFolder struct {
	Path string
	// IsAmbient marks a base game that only happens to be round the map. The user has not asked for it, and it is no mod.
	IsAmbient bool
	// Order is that of the map's game.
	Order Order
}

// CheckFolders returns an error for the first path that is no folder.
func CheckFolders(paths []string) error {
	for _, path := range paths {
		if !IsFolder(path) {
			_, err := os.Stat(path)
			return DiskFile(path).WrapError(cmp.Or(err, errors.New("is not a folder")))
		}
	}
	return nil
}

// GameFolders returns a map's search path, with the highest priority first:
//
//  1. the folders that the user has named, the last first, except base games;
//  2. the pack whose maps folder the map is in, or the archive that a compiled level is in;
//  3. the mod that the map is in, unless _tb_mod gives it another place;
//  4. the mods that the map's _tb_mod names, the last first;
//  5. the base games, such as id1: those named, those in or beside the named folders, and those round the map.
//
// The map's pack always comes before the folder that holds it, and a named pack brings that folder with it.
func GameFolders(named []string, m *level.Map) []GameFolder {
	list := folderList{order: OrderOf(m.Game)}
	enclosing := EnclosingGame(filepath.Dir(m.Path()))
	archive, inner, isInArchive := SplitPath(m.Path())
	var archived []string
	if holder := holderOf(enclosing); isInArchive {
		archived, enclosing = gameFoldersIn(archive, inner)
	} else if holder != "" {
		list.ownPack = enclosing
		enclosing = holder
	}
	given := withHolders(named)
	for _, path := range given {
		if !IsBaseGame(path) {
			list.add(path, false)
		}
	}
	for _, path := range append(archived, list.ownPack) {
		list.add(path, false)
	}
	mods := findMapsMods(named, m)
	isEnclosing := func(mod string) bool { return isSameFolder(mod, enclosing) }
	if enclosing != "" && !IsBaseGame(enclosing) && !slices.ContainsFunc(mods, isEnclosing) {
		list.add(enclosing, false)
	}
	for _, path := range slices.Concat(mods, given) {
		list.add(path, false)
	}
	for _, path := range given {
		for _, base := range slices.Concat(baseGamesIn(path), baseGamesIn(filepath.Join(path, ".."))) {
			list.add(base, false)
		}
	}
	if enclosing != "" {
		list.add(enclosing, true)
		for _, base := range baseGamesIn(filepath.Join(enclosing, "..")) {
			list.add(base, true)
		}
	}
	if isInArchive {
		for _, base := range baseGamesIn(filepath.Dir(archive)) {
			list.add(base, true)
		}
	}
	return list.folders
}

// gameFoldersIn returns the search path within an archive for one of its levels, and the game folder on the disk that
// the archive is a part of, or "".
func gameFoldersIn(archive, level string) (folders []string, holder string) {
	own := filepath.Dir(filepath.Join(archive, level))
	if game := EnclosingGame(own); paths.Contains(archive, game) {
		own = game
	}
	folders = []string{own, archive}
	if own != archive && isTopLevelArchive(folderName(own)) {
		folders = []string{own, filepath.Dir(own), archive}
	}
	holder = filepath.Dir(archive)
	has := func(name string) bool { return Resolver{}.Resolve(holder, name) != "" }
	isGame := IsBaseGame(holder) || has("progs.dat") || has("pak0.pak")
	if !isGame || !isTopLevelArchive(folderName(archive)) {
		holder = ""
	}
	// A numbered PAK is one of its folder's, and a later one may override it.
	switch {
	case !isNumberedPak(own):
	case own != archive:
		return folders[1:], holder
	case holder != "" && !IsBaseGame(holder):
		return nil, holder
	}
	return folders, holder
}

// isNumberedPak reports whether a path has a name such as "pak0.pak", by which every engine loads an archive.
func isNumberedPak(path string) bool {
	isNumbered, _ := filepath.Match("pak[0-9]*.pak", folderName(path))
	return isNumbered
}

// folderList is a search path that is being built.
type folderList struct {
	folders []GameFolder
	order   Order
	ownPack string // the pack that the map is in, or ""
}

// add appends a folder, unless its path is "" or it is in the list.
func (l *folderList) add(path string, isAmbient bool) {
	isListed := func(other GameFolder) bool { return isSameFolder(other.Path, path) }
	if path == "" || slices.ContainsFunc(l.folders, isListed) {
		return
	}
	if l.ownPack != "" && path != l.ownPack && isSameFolder(path, holderOf(l.ownPack)) {
		l.add(l.ownPack, false)
	}
	l.folders = append(l.folders, GameFolder{path, isAmbient, l.order})
}

func isSameFolder(a, b string) bool { return paths.Real(a) == paths.Real(b) }

// holderOf returns the game folder that holds a pack, or "" for a folder that is no pack.
func holderOf(folder string) string {
	if folder == "" || !isPack(folderName(folder)) {
		return ""
	}
	return filepath.Join(folder, "..")
}

// withHolders returns the named folders, the last first, and then the folders that hold those that are packs.
func withHolders(named []string) []string {
	var folders, holders []string
	for _, path := range slices.Backward(named) {
		folders = append(folders, path)
		if holder := holderOf(path); holder != "" {
			holders = append(holders, holder)
		}
	}
	return append(folders, holders...)
}

// findMapsMods returns the folders of the mods that a map names and that are at hand, the last first.
func findMapsMods(named []string, m *level.Map) (folders []string) {
	// maxMods bounds the folders that a map can have searched.
	const maxMods = 16
	mods := m.Mods()
	for _, mod := range slices.Backward(mods[:min(len(mods), maxMods)]) {
		if slices.Contains(baseGames, Fold(mod)) {
			continue
		}
		if folder := findMapsMod(named, m, mod); folder != "" {
			folders = append(folders, folder)
		}
	}
	return folders
}

// maxFoldersUp is how far above a map's folder its game is looked for, as from maps/src/episode.
const maxFoldersUp = 3

// EnclosingGame returns the game folder whose "maps" or "mapsrc" folder contains a map's folder, or "".
func EnclosingGame(folder string) string {
	for range maxFoldersUp {
		name := folderName(folder)
		folder = filepath.Join(folder, "..")
		if name == "maps" || name == "mapsrc" {
			return folder
		}
	}
	return ""
}

// folderName returns the folded name of a folder, even if its path is "." or "..".
func folderName(folder string) string {
	absolute, _ := filepath.Abs(folder)
	return Fold(filepath.Base(absolute))
}

// IsBaseGame reports whether a folder has the name of a game that mods are laid over.
func IsBaseGame(folder string) bool { return slices.Contains(baseGames, folderName(folder)) }

// baseGamesIn returns the base games in a folder where a game may be installed.
func baseGamesIn(installFolder string) (bases []string) {
	resolver := Resolver{}
	for _, name := range baseGames {
		if base := resolver.Resolve(installFolder, name); IsFolder(base) {
			bases = append(bases, base)
		}
	}
	return bases
}

// FindMod returns the folder of a mod that is in or beside one of the folders that the user has named, or "".
func FindMod(named []string, mod string) string {
	for _, folder := range slices.Backward(named) {
		if found := cmp.Or(modIn(folder, mod), modIn(filepath.Join(folder, ".."), mod)); found != "" {
			return found
		}
	}
	return ""
}

// LacksMod reports whether a map names a mod that is neither a base game nor at hand.
func LacksMod(named []string, m *level.Map) bool {
	return slices.ContainsFunc(m.Mods(), func(mod string) bool {
		return !slices.Contains(baseGames, Fold(mod)) && findMapsMod(named, m, mod) == ""
	})
}

// findMapsMod returns the folder of a mod that a map names, or "".
func findMapsMod(named []string, m *level.Map, mod string) string {
	return cmp.Or(FindMod(named, mod), findModNear(filepath.Dir(DiskPathOf(m.Path())), mod))
}

// findModNear returns the folder of a mod that is in a map's folder or in one of those above it, or "".
func findModNear(folder, mod string) string {
	// The mod may be beside the game that the map is in, or beside the one that holds the map's pack.
	for range maxFoldersUp + 2 {
		if found := modIn(folder, mod); found != "" {
			return found
		}
		folder = filepath.Join(folder, "..")
	}
	return ""
}

// modIn returns the subfolder with a mod's name in any letter case, or "". A name cannot lead anywhere else.
func modIn(folder, mod string) string {
	if strings.ContainsAny(mod, `/\:`) || strings.HasPrefix(mod, ".") {
		return ""
	}
	if found := (Resolver{}).Resolve(folder, mod); IsFolder(found) {
		return found
	}
	return ""
}
