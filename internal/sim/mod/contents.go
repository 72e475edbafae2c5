package mod

import (
	"mappipe/internal/level"
	"mappipe/internal/script/quakec"
	"mappipe/internal/script/quakec/progs"
	"mappipe/internal/sim"
)

// contentsByNumber has the contents that QuakeC numbers -1, -2 and so on.
var contentsByNumber = [...]level.Contents{
	0, level.ContentsSolid, level.ContentsWater, level.ContentsSlime, level.ContentsLava, level.ContentsSky,
}

func contentsWord(contents level.Contents) quakec.Word {
	for i, numbered := range contentsByNumber {
		if numbered == contents {
			return word(float64(-1 - i))
		}
	}
	return word(-1)
}

func contentsOf(w quakec.Word) level.Contents {
	if i := -1 - int(finite(w)); i >= 0 && i < len(contentsByNumber) {
		return contentsByNumber[i]
	}
	return 0
}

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

// contentsAt returns the number of the contents at a point.
func (g *Game) contentsAt(point quakec.Vector) quakec.Word {
	c := &g.contents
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
	return answer.contents
}

func (g *Game) builtinPointContents(int) {
	g.m.Charge(stepsToTrace / 4)
	g.returnWord(g.contentsAt(g.vectorParameter(0)))
}

// TestLiquid sets an entity's watertype and waterlevel. Out of liquid the level is the number of the contents, but
// for the first time.
func (g *Game) TestLiquid(e *sim.Entity) {
	waterType := g.contentsAt(vector(e.Origin))
	waterLevel := word(1)
	isFirst := g.m.Field(int(e.Ref), progs.FieldWaterType).Float() == 0
	if !isFirst && contentsOf(waterType)&(level.ContentsLiquid|level.ContentsSky) == 0 {
		waterLevel = waterType
		waterType = contentsWord(0)
	}
	// An assignment would ask for another test.
	set := g.m.SetOwnField
	if e.IsPlayer() {
		set = g.m.SetField
	}
	set(int(e.Ref), progs.FieldWaterType, waterType)
	set(int(e.Ref), progs.FieldWaterLevel, waterLevel)
}
