package dialect

import (
	"fmt"

	"mappipe/internal/base/diag"
)

// Kind is a kind of thing that a target cannot hold.
type Kind struct {
	one, many string
	// remedy is how to keep it, and outcome what becomes of it otherwise.
	remedy, outcome string
}

// The kinds of loss.
var (
	Skew = &Kind{"face whose texture is skewed", "faces whose textures are skewed",
		"a dialect with axes can, such as valve220", "each got the nearest alignment"}

	lostMatrix = &Kind{"texture matrix whose image size is unknown", "texture matrices whose image sizes are unknown",
		"--textures or --game tells where the images are", "the images were taken to be 64 x 64"}
	lostPatch = &Kind{"patch", "patches", "quake3 can", "they were left out"}
	lostSteps = &Kind{"patch with fixed subdivisions", "patches with fixed subdivisions", "", "the subdivisions were left out"}
	lostFlags = &Kind{"face with contents or surface flags", "faces with contents or surface flags",
		"the dialects of Quake 2 and 3 can", "the flags were left out"}
	lostLight        = &Kind{"face with a Hexen 2 light level", "faces with a Hexen 2 light level", "hexen2 can", "the levels were left out"}
	lostNumbers      = &Kind{"face with a colour or other extra numbers", "faces with a colour or other extra numbers", "", "the numbers were left out"}
	lostDisplacement = &Kind{"displacement", "displacements", "", "the faces were left flat"}
	lostConnection   = &Kind{"connection", "connections", "", "they became keys, as in a compiled level"}
	lostHiding       = &Kind{"hidden entity or solid", "hidden entities or solids", "mapcat --flatten leaves those out", "they are no longer hidden"}

	lostLightmapScale = &Kind{"side with its own lightmap scale", "sides with their own lightmap scales", "", "the scales were left out"}
	lostSmoothing     = &Kind{"side in a smoothing group", "sides in smoothing groups", "", "the groups were left out"}
	lostSideList      = &Kind{"list of sides, as an overlay has", "lists of sides, as overlays have", "", "the sides that they name have lost their ids"}
	lostVisgroup      = &Kind{"visgroup", "visgroups", "", "they were left out"}
	lostGroup         = &Kind{"group of Hammer's", "groups of Hammer's", "", "their members were ungrouped"}
	lostCordon        = &Kind{"cordon", "cordons", "", "they were left out"}
	lostRemark        = &Kind{"comment from Hammer's properties", "comments from Hammer's properties", "", "they were left out"}
	lostOther         = &Kind{"further block or pair of VMF", "further blocks or pairs of VMF", "", "they were left out"}
	lostCamera        = &Kind{"camera of the editor", "cameras of the editor", "", "they were left out"}
	lostSettings      = &Kind{"block of the editor's settings", "blocks of the editor's settings", "", "they were left out"}
)

// IsSlight reports whether what is lost is only how the editor was left, and no part of anybody's work.
func (k *Kind) IsSlight() bool { return k == lostCamera || k == lostSettings }

// Loss is all that was lost of one kind in one file.
type Loss struct {
	*Kind
	First diag.Pos
	Count int
	// Target completes "… cannot hold".
	Target string
}

// Losses counts what could not be kept. Its zero value is ready to use.
type Losses []Loss

// Add counts one more.
func (l *Losses) Add(kind *Kind, target string, at diag.Pos) {
	// Files are dealt with in turn, so of very many only the latest can get more.
	const latest = 256
	for i := len(*l) - 1; i >= max(len(*l)-latest, 0); i-- {
		if loss := &(*l)[i]; loss.Kind == kind && loss.First.File == at.File {
			loss.Count++
			return
		}
	}
	*l = append(*l, Loss{Kind: kind, First: at, Count: 1, Target: target})
}

func (l Loss) what() string {
	return fmt.Sprintf("%s cannot hold %s", l.Target, diag.Count(l.Count, l.one, l.many))
}

// Refusal words a loss that is not accepted, at the place of its first case.
func (l Loss) Refusal() error {
	if l.remedy == "" {
		return diag.Errorf(l.First, "%s; --lossy goes on all the same", l.what())
	}
	return diag.Errorf(l.First, "%s; %s, and --lossy goes on all the same", l.what(), l.remedy)
}

// Warning words one that is.
func (l Loss) Warning() error { return diag.Errorf(l.First, "%s; %s", l.what(), l.outcome) }
