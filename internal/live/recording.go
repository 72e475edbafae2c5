package live

import (
	"path/filepath"
	"strings"

	"mappipe/internal/decimal"
	"mappipe/internal/diag"
	"mappipe/internal/geom"
	"mappipe/internal/sim"
)

// motion is the keys that are held in a tick, and those of the angles that change.
type motion struct {
	keys       sim.Keys
	yaw, pitch *float64
}

func ifChanged(from, to float64) *float64 {
	if from == to {
		return nil
	}
	return &to
}

// turned returns the player's angles as the motion sets them.
func (m *motion) turned(angles geom.Vec) geom.Vec {
	for k, given := range [2]*float64{m.pitch, m.yaw} {
		if given != nil {
			angles[k] = *given
		}
	}
	return angles
}

// line returns the command for some ticks of it.
func (m *motion) line(ticks int) string {
	words := ""
	names := [...]string{"yaw", "pitch", "forward", "side", "up"}
	for i, x := range [...]*float64{m.yaw, m.pitch, ifChanged(0, m.keys.Forward), ifChanged(0, m.keys.Side), ifChanged(0, m.keys.Up)} {
		if x != nil {
			words += " " + names[i] + "=" + decimal.String(*x)
		}
	}
	if m.keys.Jump {
		words += " jump"
	}
	seconds := decimal.String(sim.Seconds(ticks))
	if words == "" {
		return "wait " + seconds
	}
	return "move " + seconds + words
}

// playFile is a recording, for a page to save.
type playFile struct {
	Name string `json:"name"`
	Text string `json:"text"`
}

// recording is the play file of a game. Ticks that are alike share a line.
type recording struct {
	mapFile   string
	arguments []string // that mapsim needs
	lines     []string
	// last is the motion on the last line, if it lasts any ticks.
	last  motion
	ticks int
}

func (r *recording) addLine(line string) { r.lines, r.ticks = append(r.lines, line), 0 }

func (r *recording) addTick(m motion) {
	if r.ticks == 0 || m != (motion{keys: r.last.keys}) {
		r.addLine("")
		r.last = m
	}
	r.ticks++
	r.lines[len(r.lines)-1] = r.last.line(r.ticks)
}

func (r *recording) name() string {
	stem, _, _ := strings.Cut(filepath.Base(r.mapFile), ".")
	return strings.Trim(stem, "<>") + ".play"
}

// nextLine counts the comment that comes first.
func (r *recording) nextLine() int { return len(r.lines) + 2 }

func (r *recording) String() string {
	words := append([]string{"mapsim", "--play", r.name()}, r.arguments...)
	for i, word := range words {
		if strings.ContainsFunc(word, func(c rune) bool { return c <= ' ' || strings.ContainsRune("!\"#$&'()*;<>?[\\]`{|}~", c) }) {
			words[i] = "'" + strings.ReplaceAll(diag.Escape(word), "'", `'\''`) + "'"
		}
	}
	return "# " + strings.Join(append([]string{strings.Join(words, " ")}, r.lines...), "\n") + "\n"
}
