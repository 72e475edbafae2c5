package mapfile

import (
	"mappipe/internal/format/limit"
	"mappipe/internal/level"
)

// patchKeyword reads "patchDef2" or "patchDef3", if it comes next, and reports whether the patch states its steps.
func (p *parser) patchKeyword() (steps, isPatch bool) {
	steps = p.keyword("patchDef3")
	return steps, steps || p.keyword("patchDef2")
}

// patchWithBraces reads a patch's whole source text, from its outer opening brace.
func (p *parser) patchWithBraces() level.Patch {
	p.expect('{')
	steps, _ := p.patchKeyword()
	return p.patch(steps)
}

// patch reads from after a patch's keyword to its outer closing brace.
func (p *parser) patch(steps bool) (patch level.Patch) {
	p.expect('{')
	p.peek()
	patch.Texture = p.texture()
	p.expect('(')
	patch.Width = p.patchSize()
	patch.Height = p.patchSize()
	if steps {
		patch.Steps = &[2]float64{p.number(), p.number()}
	}
	for i := range patch.Extras {
		patch.Extras[i] = p.number()
	}
	p.expect(')')
	p.grid(&patch)
	for p.peek() == '"' {
		patch.Notes = append(patch.Notes, p.note())
	}
	p.expect('}')
	p.expect('}')
	patch.Text = p.take()
	return patch
}

func (p *parser) patchSize() int {
	p.peek()
	start := p.pos
	size := p.number()
	if size > limit.MaxPatchSide {
		p.fail(start, "this patch has more than the limit of %d points on a side", limit.MaxPatchSide)
	} else if float64(int32(size)) != size || !level.IsPatchSize(int(size)) {
		p.fail(start, "a patch needs an odd number of points on each side, 3 or more, not %g", size)
	}
	return int(size)
}

func (p *parser) grid(patch *level.Patch) {
	p.expect('(')
	for i := 0; i < patch.Width && p.err == nil; i++ {
		if p.peek() == ')' {
			p.fail(p.pos, "this patch has %d rows, but its header says %d", i, patch.Width)
			return
		}
		start := p.pos
		patch.Points = p.row(patch.Points, patch.Height)
		if p.err != nil {
			p.relocateShortLine(start, "patch row", func(probe *parser) { probe.row(nil, patch.Height) })
		}
	}
	if p.peek() == '(' {
		p.fail(p.pos, "this patch has more rows than the %d that its header says", patch.Width)
	}
	p.expect(')')
}

func (p *parser) row(points [][5]float64, count int) [][5]float64 {
	p.expect('(')
	for i := 0; i < count && p.err == nil; i++ {
		if p.peek() == ')' {
			p.fail(p.pos, "this patch row has %d points, but the patch's header says %d", i, count)
		}
		var point [5]float64
		p.numbers('(', point[:], ')')
		points = append(points, point)
	}
	p.expect(')')
	return points
}

// note reads a key-value pair inside a patch. The pair's text stays part of the patch's text.
func (p *parser) note() level.Pair {
	taken := p.taken
	pair := p.pair(0)
	p.taken = taken
	pair.Text = ""
	return pair
}
