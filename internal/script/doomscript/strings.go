package doomscript

import (
	"bytes"
	"math"
	"strconv"

	"mappipe/internal/base/decimal"
	"mappipe/internal/script/doomscript/code"
)

// formatValue converts a float, vector or boolean to a string. The string may overlap the value in memory.
func formatValue(to *code.InlineString, op code.Op, value []float32) {
	var room [160]byte
	text := room[:0]
	switch x := value[0]; {
	case op == code.BooleanToString:
		text = strconv.AppendBool(text, x != 0)
	case op == code.VectorToString:
		for _, part := range value[:3] {
			text = appendFixed(text, part, 2)
			text = append(bytes.TrimSuffix(bytes.TrimRight(text, "0"), []byte(".")), ' ')
		}
		text = text[:len(text)-1]
	case float32(code.ToInt32(x)) == x:
		text = strconv.AppendInt(text, int64(code.ToInt32(x)), 10)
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
		c.returnBytes(text[:c.clampedCount(text)])
	},
	"strRight": func(c *Call) {
		text := c.bytes()
		c.returnBytes(text[len(text)-c.clampedCount(text):])
	},
	"strSkip": func(c *Call) {
		text := c.bytes()
		c.returnBytes(text[c.clampedCount(text):])
	},
	"strMid": func(c *Call) {
		text := c.bytes()
		text = text[c.clampedCount(text):]
		c.returnBytes(text[:c.clampedCount(text)])
	},
	"strToFloat": func(c *Call) {
		x, _ := decimal.ParsePrefix(c.String())
		c.ReturnFloat(x)
	},
}

// clampedCount reads a count argument, and clamps it between 0 and the length of a text.
func (c *Call) clampedCount(text []byte) int {
	return max(int(code.ToInt32(min(c.Float(), float32(len(text))))), 0)
}

func (c *Call) returnBytes(text []byte) { code.StringAt(c.result[:]).Set(text) }
