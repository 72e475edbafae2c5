package mod

import "mappipe/internal/script/quakec"

// contentsMemo remembers what pointcontents has answered. The world never changes, and mods ask about the same few
// points of every standing monster many times a second.
type contentsMemo struct {
	// answers is made only after memoAfter questions, so that a clone that runs for a moment does not pay for it.
	answers   *[memoLength]contentsAnswer
	questions int
}

const memoBits, memoLength, memoAfter = 13, 1 << memoBits, 4096

// contentsAnswer is a point and its contents, which are never the float 0.
type contentsAnswer struct {
	point    quakec.Vector
	contents quakec.Word
}

// slotFor returns where the answer for a point is kept, which may hold another point's.
func (c *contentsMemo) slotFor(point quakec.Vector) *contentsAnswer {
	// goldenRatio spreads the bits of a word over the top of the product.
	const goldenRatio = 0x9e3779b97f4a7c15
	hash := uint64(0)
	for _, part := range point {
		hash = (hash>>32 ^ hash ^ uint64(part)) * goldenRatio
	}
	return &c.answers[hash>>(64-memoBits)]
}

func (g *Game) builtinPointContents(int) {
	c := &g.contents
	point := g.vectorParameter(0)
	answer := &contentsAnswer{}
	c.questions++
	if c.questions == memoAfter {
		c.answers = new([memoLength]contentsAnswer)
	}
	if c.answers != nil {
		answer = c.slotFor(point)
	}
	if answer.point != point || answer.contents == 0 {
		*answer = contentsAnswer{point, contentsWord(g.w.PointContents(finiteVec(point)))}
	}
	g.m.Charge(stepsToTrace / 4)
	g.returnWord(answer.contents)
}
