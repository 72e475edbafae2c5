package mod

import (
	"math"

	"mappipe/internal/base/geom"
	"mappipe/internal/script/quakec"
	"mappipe/internal/sim"
)

// This file converts between the machine's words and the engine's values.

func word(x float64) quakec.Word { return quakec.FloatWord(float32(x)) }

func handleOf(e *sim.Entity) quakec.Word { return quakec.Word(e.Ref) }

func vector(v geom.Vec) quakec.Vector { return quakec.Vector{word(v[0]), word(v[1]), word(v[2])} }

// finite returns a float that the engine can work with. What is not a number counts as 0.
func finite(w quakec.Word) float64 {
	switch x := float64(w.Float()); {
	case x >= -sim.MaxNumber && x <= sim.MaxNumber:
		return x
	case math.IsNaN(x):
		return 0
	default:
		return math.Copysign(sim.MaxNumber, x)
	}
}

func finiteVec(v quakec.Vector) geom.Vec { return geom.Vec{finite(v[0]), finite(v[1]), finite(v[2])} }

// rawVec returns a vector as it is, finite or not.
func rawVec(v quakec.Vector) geom.Vec {
	return geom.Vec{float64(v[0].Float()), float64(v[1].Float()), float64(v[2].Float())}
}

// shown returns a float as events show it.
func shown(w quakec.Word) float64 { return sim.Round(finite(w)) }

// small returns a float that stands for one of a few numbers, such as a movetype. Any other float gives 255.
func small(w quakec.Word) uint8 { return uint8(min(uint32(w.Int()), math.MaxUint8)) }
