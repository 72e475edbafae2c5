package vfs

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"mappipe/internal/level"
	"mappipe/internal/level/profile"
)

// Order is a game's order of archives and loose files. The zero value is Quake's.
type Order profile.FileOrder

// OrderOf returns the order of a game's engine.
func OrderOf(game level.Game) Order { return Order(game.Profile().Files) }

// sort puts the folded names of archives and packs in the order of loading, in which a later one overrides an earlier
// one. PAKs come first, by their numbers, and then all others by their names.
func (o Order) sort(names []string) {
	slices.SortFunc(names, func(a, b string) int {
		return cmp.Or(cmp.Compare(loadRound(a), loadRound(b)), cmp.Compare(o.sortKey(a), o.sortKey(b)), cmp.Compare(a, b))
	})
}

// loadRound returns 0 for a PAK, and 1 for any other archive.
func loadRound(name string) int {
	if strings.TrimSuffix(path.Ext(name), packSuffix) == ".pak" {
		return 0
	}
	return 1
}

// sortKey returns the form in which a folded name is sorted. In it pak10.pak comes after pak9.pak.
func (o Order) sortKey(name string) string {
	digits := strings.TrimSuffix(strings.TrimPrefix(name, "pak"), ".pak")
	if number, err := strconv.ParseUint(digits, 10, 32); err == nil {
		name = fmt.Sprintf("pak%010d.pak", number)
	}
	if o.SortsInUpperCase {
		return strings.ToUpper(name)
	}
	return name
}
