package mod

import (
	"math"

	"mappipe/internal/base/geom"
	"mappipe/internal/script/quakec/progs"
)

// onFloat returns the builtin that applies a function to a float.
func onFloat(apply func(float64) float64) builtin {
	return func(g *Game, _ int) { g.returnWord(word(apply(float64(g.parameter(0).Float())) + 0)) }
}

// builtinRandom gives one of 32768 numbers between 0 and 1. The real engine can give 1, which some games do not
// survive.
func (g *Game) builtinRandom(int) {
	const count = 1 << 15
	g.returnWord(word((math.Floor(g.w.Random()*count) + 0.5) / count))
}

// builtinMakeVectors works in single precision, as the engine does. A right angle so gives a direction that is very
// slightly off its axis, which decides whether a short move takes a tenth of a second or less.
func (g *Game) builtinMakeVectors(int) {
	var sines, cosines [3]float32
	for k, degrees := range finiteVec(g.vectorParameter(0)) {
		sin, cos := math.Sincos(float64(float32(degrees * (math.Pi / 180))))
		sines[k] = float32(sin)
		cosines[k] = float32(cos)
	}
	// level is the direction of the yaw. The pitch tips it into forward, and the vertical into top.
	level := geom.Vec{float64(cosines[1]), float64(sines[1]), 0}
	side := geom.Vec{level[1], -level[0], 0}
	forward := level.Mul(float64(cosines[0])).Sub(geom.Vec{2: float64(sines[0])})
	top := level.Mul(float64(sines[0])).Add(geom.Vec{2: float64(cosines[0])})
	sinRoll, cosRoll := float64(sines[2]), float64(cosines[2])
	g.m.SetVector(progs.GlobalForward, vector(forward))
	g.m.SetVector(progs.GlobalRight, vector(side.Mul(cosRoll).Sub(top.Mul(sinRoll))))
	g.m.SetVector(progs.GlobalUp, vector(side.Mul(sinRoll).Add(top.Mul(cosRoll))))
}

// normalized returns a vector's direction, or zero for zero.
func normalized(v geom.Vec) geom.Vec {
	if length := v.Len(); length != 0 {
		return v.Mul(1 / length)
	}
	return geom.Vec{}
}

func (g *Game) builtinNormalize(int) { g.returnVector(normalized(rawVec(g.vectorParameter(0)))) }

func (g *Game) builtinLength(int) { g.returnWord(word(rawVec(g.vectorParameter(0)).Len())) }

// wholeBearing returns the angle of a direction in a plane, cut toward zero to whole degrees and then brought into 0 to
// 359.
func wholeBearing(x, y float64) float64 {
	if x == 0 && y == 0 {
		return 0
	}
	degrees := int(math.Atan2(y, x) * 180 / math.Pi)
	return float64((degrees + 360) % 360)
}

func (g *Game) builtinVectorToYaw(int) {
	v := finiteVec(g.vectorParameter(0))
	g.returnWord(word(wholeBearing(v[0], v[1])))
}

// builtinVectorToAngles gives a pitch that is positive upward, unlike that of a view.
func (g *Game) builtinVectorToAngles(int) {
	v := finiteVec(g.vectorParameter(0))
	if v == (geom.Vec{}) {
		v[2] = -1
	}
	g.returnVector(geom.Vec{wholeBearing(math.Hypot(v[0], v[1]), v[2]), wholeBearing(v[0], v[1]), 0})
}
