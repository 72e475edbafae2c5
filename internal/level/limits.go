package level

import (
	"fmt"
	"os"
	"runtime/debug"
)

// The limits on single things in a map.
const (
	// MaxToken is the most bytes in a key, a value or a texture's name.
	MaxToken = 1 << 20
	// MaxPatchSide is the most control points along a side of a patch.
	MaxPatchSide = 1023
	// MaxGrids is the most grids of a displacement. Hammer has seven, and any more in a VMF stay the editor's own.
	MaxGrids = 64
)

// ErrLongToken is the refusal at [MaxToken].
var ErrLongToken = fmt.Errorf("this text is longer than the limit of %d MiB for a key, a value or a name", MaxToken>>20)

// What things count for in a [Budget], in bytes. Each has room for the lists that grow to hold it.
const (
	// TextCost is for each byte of an input: once as it is read, and once as it is written.
	TextCost       = 2
	EntityCost     = 512
	PairCost       = 80
	BrushCost      = 256
	FaceCost       = 288
	PatchCost      = 384
	PointCost      = 96
	NodeCost       = 128
	ConnectionCost = 256
	CommentCost    = 64
	NumberCost     = 16
)

// A budget's limit is a multiple of the least.
const (
	usualMemory = 1 << 30
	leastMemory = 32 << 20
)

// Budget limits the memory that what is read from one input may take. It counts
// things by their costs, so an input is refused at the same place on every run.
// One limit serves for all of them, as any mixture that is within it must fit.
type Budget struct{ limit, spent int }

// NewBudget returns one of three quarters of the process's memory limit. Unless the user has set
// that with GOMEMLIMIT, it is 1 GiB at most.
func NewBudget() Budget {
	limit := max(debug.SetMemoryLimit(-1)/4*3, leastMemory)
	if os.Getenv("GOMEMLIMIT") == "" {
		limit = min(limit, usualMemory)
	}
	return Budget{limit: int(limit - limit%leastMemory)}
}

// Spend counts some bytes, or gives them back if they are negative. It reports whether the total is within the limit.
func (b *Budget) Spend(bytes int) bool {
	b.spent += bytes
	return b.spent <= b.limit
}

// Spent returns the total so far.
func (b *Budget) Spent() int { return b.spent }

// MaxText returns the most bytes that an input can have.
func (b *Budget) MaxText() int { return b.limit / TextCost }

// Refusal completes "the map …" for one that is over the limit.
func (b *Budget) Refusal() string {
	return fmt.Sprintf("needs more than the limit of %d MiB of memory%s", b.limit>>20, b.cause())
}

// TextRefusal completes "the file is …" for one that is longer than [Budget.MaxText].
func (b *Budget) TextRefusal() string {
	return fmt.Sprintf("larger than the limit of %d MiB%s", b.MaxText()>>20, b.cause())
}

func (b *Budget) cause() string {
	if b.limit >= usualMemory {
		return ", which GOMEMLIMIT can raise"
	}
	return ", which ulimit -v or GOMEMLIMIT has lowered"
}

// Cost returns about what the map's entities count for in a [Budget], without their text.
// Each face and each key may count for more.
func (m *Map) Cost(morePerFace, morePerPair int) (cost int) {
	for _, e := range m.Entities {
		cost += EntityCost + len(e.Pairs)*(PairCost+morePerPair) + len(e.Connections)*ConnectionCost
		for i := range e.Brushes {
			cost += BrushCost + len(e.Brushes[i].Faces)*(FaceCost+morePerFace)
		}
		for i := range e.Patches {
			cost += PatchCost + len(e.Patches[i].Points)*PointCost
		}
	}
	return cost
}
