package doomscript

import (
	"math"

	"mappipe/internal/script/doomscript/code"
)

// wordsPerStep is how many words can be cleared in the time of an instruction.
const wordsPerStep = 16

// interpret is the interpreter's inner loop. It makes no calls that are not inlined, so that its state stays in
// registers. It stops before an instruction that needs a call, which [Machine.slowStep] then executes, or when it
// has no steps left. It returns the number of steps left.
func (m *Machine) interpret(t *thread, steps int) int {
	program := m.program.Code
	pc := t.pc
	r := t.stack[t.base:]
	for ; steps > 0; steps-- {
		in := &program[pc]
		pc++
		switch in.Op {
		case code.Constant:
			r[in.A] = in.K
		case code.ConstantVector:
			*vectorAt(r, in.A) = m.program.Vectors[in.J]
		case code.Move:
			r[in.A] = r[in.B]
		case code.MoveWords:
			// If source and destination overlap, the destination is the lower, so a forward copy is safe.
			move(r[in.A:], r[in.B:], in.C)
		case code.Zero:
			for i := int(in.A); i < int(in.A)+int(in.C); i++ {
				r[i] = 0
			}
			steps -= int(in.C) / wordsPerStep
		case code.Load:
			r[in.A] = m.globals[in.J]
		case code.LoadWords:
			move(r[in.A:], m.globals[in.J:], in.C)
		case code.Store:
			m.globals[in.J] = r[in.B]
		case code.StoreWords:
			move(m.globals[in.J:], r[in.B:], in.C)
		case code.GetField:
			e := m.entity(wordToHandle(r[in.B]))
			if e == nil {
				goto stop
			}
			move(r[in.A:], e.fields[in.J:], in.C)
		case code.SetField:
			if e := m.entity(wordToHandle(r[in.B])); e != nil {
				move(e.fields[in.J:], r[in.A:], in.C)
			}

		case code.Add:
			r[in.A] = r[in.B] + r[in.C]
		case code.AddK:
			r[in.A] = r[in.B] + in.K
		case code.Subtract:
			r[in.A] = r[in.B] - r[in.C]
		case code.Multiply:
			r[in.A] = r[in.B] * r[in.C]
		case code.MultiplyK:
			r[in.A] = r[in.B] * in.K
		case code.Divide:
			if r[in.C] == 0 {
				goto stop
			}
			r[in.A] = r[in.B] / r[in.C]
		case code.DivideK:
			r[in.A] = r[in.B] / in.K
		case code.Remainder:
			by := code.ToInt32(r[in.C])
			if by == 0 {
				goto stop
			}
			r[in.A] = float32(code.ToInt32(r[in.B]) % by)
		case code.BitAnd:
			r[in.A] = float32(code.ToInt32(r[in.B]) & code.ToInt32(r[in.C]))
		case code.BitOr:
			r[in.A] = float32(code.ToInt32(r[in.B]) | code.ToInt32(r[in.C]))
		case code.Complement:
			r[in.A] = float32(^code.ToInt32(r[in.B]))
		case code.Truncate:
			x := r[in.B]
			if whole := code.ToInt32(x); whole != math.MinInt32 {
				x = float32(whole)
			}
			r[in.A] = x
		case code.And:
			r[in.A] = code.FromBool(r[in.B] != 0 && r[in.C] != 0)
		case code.Or:
			r[in.A] = code.FromBool(r[in.B] != 0 || r[in.C] != 0)

		case code.Less:
			r[in.A] = code.FromBool(r[in.B] < r[in.C] == in.When)
		case code.LessOrEqual:
			r[in.A] = code.FromBool(r[in.B] <= r[in.C] == in.When)
		case code.Equal:
			r[in.A] = code.FromBool(r[in.B] == r[in.C] == in.When)
		case code.LessK:
			r[in.A] = code.FromBool(r[in.B] < in.K == in.When)
		case code.LessOrEqualK:
			r[in.A] = code.FromBool(r[in.B] <= in.K == in.When)
		case code.GreaterK:
			r[in.A] = code.FromBool(r[in.B] > in.K == in.When)
		case code.GreaterOrEqualK:
			r[in.A] = code.FromBool(r[in.B] >= in.K == in.When)
		case code.EqualK:
			r[in.A] = code.FromBool(r[in.B] == in.K == in.When)

		case code.JumpLess:
			if r[in.B] < r[in.C] == in.When {
				goto jump
			}
		case code.JumpLessOrEqual:
			if r[in.B] <= r[in.C] == in.When {
				goto jump
			}
		case code.JumpEqual:
			if r[in.B] == r[in.C] == in.When {
				goto jump
			}
		case code.JumpLessK:
			if r[in.B] < in.K == in.When {
				goto jump
			}
		case code.JumpLessOrEqualK:
			if r[in.B] <= in.K == in.When {
				goto jump
			}
		case code.JumpGreaterK:
			if r[in.B] > in.K == in.When {
				goto jump
			}
		case code.JumpGreaterOrEqualK:
			if r[in.B] >= in.K == in.When {
				goto jump
			}
		case code.JumpEqualK:
			if r[in.B] == in.K == in.When {
				goto jump
			}
		case code.Jump:
			goto jump

		case code.AddVectors:
			to := vectorAt(r, in.A)
			a := vectorAt(r, in.B)
			b := vectorAt(r, in.C)
			setVector(to, a[0]+b[0], a[1]+b[1], a[2]+b[2])
		case code.SubtractVectors:
			to := vectorAt(r, in.A)
			a := vectorAt(r, in.B)
			b := vectorAt(r, in.C)
			setVector(to, a[0]-b[0], a[1]-b[1], a[2]-b[2])
		case code.Scale:
			to := vectorAt(r, in.A)
			a := vectorAt(r, in.B)
			x := r[in.C]
			setVector(to, a[0]*x, a[1]*x, a[2]*x)
		case code.ScaleK:
			to := vectorAt(r, in.A)
			a := vectorAt(r, in.B)
			setVector(to, a[0]*in.K, a[1]*in.K, a[2]*in.K)
		case code.Dot:
			r[in.A] = dot(vectorAt(r, in.B), vectorAt(r, in.C))
		case code.EqualEntities:
			r[in.A] = code.FromBool(m.entity(wordToHandle(r[in.B])) == m.entity(wordToHandle(r[in.C])) == in.When)

		case code.Call:
			depth := len(t.frames)
			if int(in.A)+int(in.B) > len(r) || depth >= min(cap(t.frames), maxCallDepth-1) {
				goto stop
			}
			t.frames = t.frames[:depth+1]
			t.frames[depth] = frame{int32(pc), int32(t.base)}
			t.base += int(in.A)
			pc = int(in.J)
			r = r[in.A:]
		case code.ReturnWord:
			r[0] = r[in.B]
			goto leave
		case code.Return:
			if len(t.frames) == 0 {
				goto stop
			}
			move(r, r[in.B:], in.C)
			goto leave
		default:
			goto stop
		}
		continue
	jump:
		pc = int(in.J)
		continue
	leave:
		if depth := len(t.frames) - 1; depth >= 0 {
			caller := t.frames[depth]
			t.frames = t.frames[:depth]
			t.base = int(caller.base)
			pc = int(caller.pc)
			r = t.stack[caller.base:]
			continue
		}
	stop:
		pc--
		break
	}
	t.pc = pc
	return steps
}

func vectorAt(r []float32, offset uint16) *[3]float32 {
	return (*[3]float32)(r[offset : int(offset)+3 : int(offset)+3])
}

// setVector stores three components. All three are computed first, so the destination may overlap an operand.
func setVector(to *[3]float32, x, y, z float32) {
	to[0] = x
	to[1] = y
	to[2] = z
}

// move copies words from first to last. Unlike the built-in copy, it compiles to no call.
func move(to, from []float32, words uint16) {
	for i := range words {
		to[i] = from[i]
	}
}

// dot returns the dot product. The conversions keep the products from being fused with the sums, which would round
// differently on some processors.
func dot(a, b *[3]float32) float32 {
	return float32(a[0]*b[0]) + float32(a[1]*b[1]) + float32(a[2]*b[2])
}
