// Package levelflags holds the groups of flags that say what goes with a level, and how it is divided: its entity
// definitions, its textures and its parts.
//
// A group declares its flags, and then opens the files that they name and adds them to the [cli.Plan]. The package is
// apart from toolflags so that mapcat and brushmesh do not link the simulator.
package levelflags

import (
	"github.com/spf13/pflag"

	"mappipe/internal/cli"
	"mappipe/internal/format/asset"
)

// DeclareGame declares --game, the search path in which a tool looks for something.
func DeclareGame(flags *pflag.FlagSet, folders *[]string, sought string) {
	flags.StringArrayVar(folders, "game", nil, GameUsage(sought))
}

// GameUsage returns the help for --game.
func GameUsage(sought string) string {
	return "look for " + sought + " in a game's `DIR` and its paks; the later DIR wins"
}

// DeclareTextureSources declares --wad and --textures.
func DeclareTextureSources(flags *pflag.FlagSet, sources *asset.Sources) {
	flags.StringArrayVar(&sources.WADs, "wad", nil, "take textures from a `FILE`: a WAD2, a WAD3 or a compiled level")
	flags.StringArrayVar(&sources.Folders, "textures", nil,
		"take textures from the PNG, TGA, JPEG, WebP, BMP and WAL files below `DIR`")
}

// DeclareTextures declares --wad, --textures, --game and --palette.
func DeclareTextures(flags *pflag.FlagSet, sources *asset.Sources) {
	DeclareTextureSources(flags, sources)
	DeclareGame(flags, &sources.Games, "textures")
	flags.StringVar(&sources.Palette, "palette", "", "take the colours from `FILE`: palette.lmp or colormap.pcx")
}

// OpenTextures opens the sources that the flags of [DeclareTextures] name.
func OpenTextures(plan *cli.Plan, sources asset.Sources) (*asset.Cache, error) {
	plan.Resources = append(plan.Resources, sources.WADs...)
	plan.Resources = append(plan.Resources, sources.Palette)
	return sources.Open()
}
