package dialect

import (
	"fmt"

	"mappipe/internal/base/diag"
)

// LossKind is a kind of data that a target format cannot hold.
type LossKind struct {
	singular, plural string
	// remedy tells the user how to keep the data, and outcome tells what becomes of the data otherwise.
	remedy, outcome string
}

// The kinds of loss. Each gives the singular, the plural, the remedy and the outcome.
//
//nolint:lll // a table
var (
	LostSkew = &LossKind{"face whose texture is skewed", "faces whose textures are skewed",
		"a dialect with axes can, such as valve220", "each got the nearest alignment"}

	lostMatrix = &LossKind{"texture matrix whose image size is unknown", "texture matrices whose image sizes are unknown",
		"--textures or --game tells where the images are", "the images were taken to be 64 x 64"}
	lostPatch = &LossKind{"patch", "patches", "quake3 can", "they were left out"}
	lostSteps = &LossKind{"patch with fixed subdivisions", "patches with fixed subdivisions", "", "the subdivisions were left out"}
	lostFlags = &LossKind{"face with contents or surface flags", "faces with contents or surface flags",
		"the dialects of Quake 2 and 3 can", "the flags were left out"}
	lostLight        = &LossKind{"face with a Hexen 2 light level", "faces with a Hexen 2 light level", "hexen2 can", "the levels were left out"}
	lostNumbers      = &LossKind{"face with a colour or other extra numbers", "faces with a colour or other extra numbers", "", "the numbers were left out"}
	lostDisplacement = &LossKind{"displacement", "displacements", "", "the faces were left flat"}
	lostConnection   = &LossKind{"connection", "connections", "", "they became keys, as in a compiled level"}
	lostHidden       = &LossKind{"hidden entity or solid", "hidden entities or solids", "mapcat --flatten leaves those out", "they are no longer hidden"}

	lostLightmapScale = &LossKind{"side with its own lightmap scale", "sides with their own lightmap scales", "", "the scales were left out"}
	lostSmoothing     = &LossKind{"side in a smoothing group", "sides in smoothing groups", "", "the groups were left out"}
	lostSideList      = &LossKind{"list of sides, as an overlay has", "lists of sides, as overlays have", "", "the sides that they name have lost their ids"}
	lostVisgroup      = &LossKind{"visgroup", "visgroups", "", "they were left out"}
	lostGroup         = &LossKind{"group of Hammer's", "groups of Hammer's", "", "their members were ungrouped"}
	lostCordon        = &LossKind{"cordon", "cordons", "", "they were left out"}
	lostEditorComment = &LossKind{"comment from Hammer's properties", "comments from Hammer's properties", "", "they were left out"}
	lostOther         = &LossKind{"further block or pair of VMF", "further blocks or pairs of VMF", "", "they were left out"}
	lostCamera        = &LossKind{"camera of the editor", "cameras of the editor", "", "they were left out"}
	lostSettings      = &LossKind{"block of the editor's settings", "blocks of the editor's settings", "", "they were left out"}
)

// IsEditorState reports whether the lost data is only the editor's state, and no part of the mapper's work.
func (k *LossKind) IsEditorState() bool { return k == lostCamera || k == lostSettings }

// Loss counts all the losses of one kind in one file.
type Loss struct {
	*LossKind
	First diag.Pos
	Count int
	// Target completes "… cannot hold".
	Target string
}

// Losses counts the data that conversions could not keep. Its zero value is ready to use.
type Losses []Loss

// Add counts one loss of a kind at a position.
func (l *Losses) Add(kind *LossKind, target string, at diag.Pos) {
	// Files are converted one after another, so in a long list only the latest entries can match.
	const latest = 256
	for i := len(*l) - 1; i >= max(len(*l)-latest, 0); i-- {
		if loss := &(*l)[i]; loss.LossKind == kind && loss.First.File == at.File {
			loss.Count++
			return
		}
	}
	*l = append(*l, Loss{LossKind: kind, First: at, Count: 1, Target: target})
}

func (l Loss) what() string {
	return fmt.Sprintf("%s cannot hold %s", l.Target, diag.Count(l.Count, l.singular, l.plural))
}

// Refusal returns the error for a loss that the user has not accepted, at the position of its first case.
func (l Loss) Refusal() error {
	if l.remedy == "" {
		return diag.Errorf(l.First, "%s; --lossy goes on all the same", l.what())
	}
	return diag.Errorf(l.First, "%s; %s, and --lossy goes on all the same", l.what(), l.remedy)
}

// Warning returns the warning for a loss that is accepted.
func (l Loss) Warning() error { return diag.Errorf(l.First, "%s; %s", l.what(), l.outcome) }
