package doomscript

import (
	"bytes"
	"math"
	"strconv"

	"mappipe/internal/base/decimal"
	"mappipe/internal/script/doomscript/code"
)

// spell converts a float, vector or boolean to a string, which may lie where the value does.
func spell(to *code.Text, op code.Op, value []float32) {
	var room [160]byte
	text := room[:0]
	switch x := value[0]; {
	case op == code.BooleanText:
		text = strconv.AppendBool(text, x != 0)
	case op == code.VectorText:
		for _, part := range value[:3] {
			text = appendFixed(text, part, 2)
			text = append(bytes.TrimSuffix(bytes.TrimRight(text, "0"), []byte(".")), ' ')
		}
		text = text[:len(text)-1]
	case float32(code.Whole(x)) == x:
		text = strconv.AppendInt(text, int64(code.Whole(x)), 10)
	default:
		text = appendFixed(text, x, 6)
	}
	to.Set(text)
}

// appendFixed writes a number as C's %f does.
func appendFixed(text []byte, x float32, decimals int) []byte {
	switch x := float64(x); {
	case math.IsNaN(x):
		return append(text, "nan"...)
	case math.IsInf(x, 1):
		return append(text, "inf"...)
	case math.IsInf(x, -1):
		return append(text, "-inf"...)
	default:
		return strconv.AppendFloat(text, x, 'f', decimals, 64)
	}
}

var stringEvents = map[string]func(*Call){
	"strLength": func(c *Call) { c.ReturnFloat(float64(len(c.bytes()))) },
	"strLeft": func(c *Call) {
		text := c.bytes()
		c.returnBytes(text[:c.within(text)])
	},
	"strRight": func(c *Call) {
		text := c.bytes()
		c.returnBytes(text[len(text)-c.within(text):])
	},
	"strSkip": func(c *Call) {
		text := c.bytes()
		c.returnBytes(text[c.within(text):])
	},
	"strMid": func(c *Call) {
		text := c.bytes()
		text = text[c.within(text):]
		c.returnBytes(text[:c.within(text)])
	},
	"strToFloat": func(c *Call) {
		x, _ := decimal.ParsePrefix(c.String())
		c.ReturnFloat(x)
	},
}

// within reads a count, and holds it between 0 and the length of a text.
func (c *Call) within(text []byte) int {
	return max(int(code.Whole(min(c.Float(), float32(len(text))))), 0)
}

func (c *Call) returnBytes(text []byte) { code.TextIn(c.result[:]).Set(text) }
