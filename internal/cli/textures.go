package cli

import (
	"github.com/spf13/pflag"

	"mappipe/internal/format/asset"
)

// OpenTextures opens what the [TextureFlags] name.
func OpenTextures(plan *Plan, sources asset.Sources) (*asset.Cache, error) {
	plan.Resources = append(plan.Resources, sources.WADs...)
	plan.Resources = append(plan.Resources, sources.Palette)
	return sources.Open()
}

// TextureFlags declares --wad, --textures, --game and --palette.
func TextureFlags(flags *pflag.FlagSet, sources *asset.Sources) {
	flags.StringArrayVar(&sources.WADs, "wad", nil, "take textures from a WAD2 or WAD3 `FILE`")
	flags.StringArrayVar(&sources.Folders, "textures", nil, "take textures from the PNG, TGA, JPEG and WAL files below `DIR`")
	flags.StringArrayVar(&sources.Games, "game", nil, "take textures from a game's `DIR`, with its PAK and PK3 files")
	flags.StringVar(&sources.Palette, "palette", "", "take the colours from `FILE`: palette.lmp or colormap.pcx")
}
