package level

import (
	"fmt"
	"math"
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

// The limits of budgets, in bytes. Any is a multiple of the least.
const (
	usualMemory = 1 << 30
	// streamMemory is more, for a stream may hold many maps, or the events of a long run.
	streamMemory = 16 << 30
	// askedMemory is the least that GOMEMLIMIT leaves, which may have been set for other programs.
	askedMemory = 256 << 20
	leastMemory = 32 << 20
)

// Budget limits the memory that what is read from one input may take. It counts
// things by their costs, so an input is refused at the same place on every run.
// One limit serves for all of them, as any mixture that is within it must fit.
type Budget struct {
	whole, record allowance
	spent, before int // before the record
}

// allowance is a limit, and whether it is below the usual one.
type allowance struct {
	limit     int
	isLowered bool
}

// allow returns three quarters of the process's memory limit. Unless the user has set that with GOMEMLIMIT, it is no more than usual.
func allow(usual int64) allowance {
	limit := max(debug.SetMemoryLimit(-1)/4*3, leastMemory)
	if os.Getenv("GOMEMLIMIT") == "" {
		limit = min(limit, usual)
	} else {
		limit = max(limit, askedMemory)
	}
	return allowance{int(min(limit-limit%leastMemory, math.MaxInt)), limit < usual}
}

// NewBudget returns that of a map.
func NewBudget() Budget { return Budget{whole: allow(usualMemory), record: allow(usualMemory)} }

// NewStreamBudget returns that of a stream, in which each record may take as much as a map.
func NewStreamBudget() Budget { return Budget{whole: allow(streamMemory), record: allow(usualMemory)} }

// BeginRecord starts the count for a record, and returns the total so far.
func (b *Budget) BeginRecord() int {
	b.before = b.spent
	return b.spent
}

// Spend counts some bytes, or gives them back if they are negative. It reports whether they are within the limits.
func (b *Budget) Spend(bytes int) bool {
	b.spent += bytes
	return b.spent <= b.whole.limit && b.spent-b.before <= b.record.limit
}

// Spent returns the total so far.
func (b *Budget) Spent() int { return b.spent }

// MaxText returns the most bytes that a map or a record can have.
func (b *Budget) MaxText() int { return b.record.limit / TextCost }

// Refusal completes "the map …" for one that is over the limit.
func (b *Budget) Refusal() string {
	passed := b.record
	if b.spent > b.whole.limit {
		passed = b.whole
	}
	return fmt.Sprintf("needs more than the limit of %d MiB of memory%s", passed.limit>>20, passed.cause())
}

// TextRefusal completes "the file is …" for one that is longer than [Budget.MaxText].
func (b *Budget) TextRefusal() string {
	return fmt.Sprintf("larger than the limit of %d MiB%s", b.MaxText()>>20, b.record.cause())
}

func (a allowance) cause() string {
	if a.isLowered {
		return ", lowered to fit the memory at hand or GOMEMLIMIT"
	}
	return ", which GOMEMLIMIT can raise"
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
