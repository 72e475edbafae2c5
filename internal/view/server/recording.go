package server

import (
	"strings"

	"mappipe/internal/sim/play"
)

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
	last  play.Move
	ticks int
}

func (r *recording) addLine(line string) { r.lines, r.ticks = append(r.lines, line), 0 }

func (r *recording) addTick(m play.Move) {
	if r.ticks == 0 || !m.Continues(&r.last) {
		r.addLine("")
		r.last = m
	}
	r.ticks++
	r.lines[len(r.lines)-1] = r.last.Line(r.ticks)
}

func (r *recording) name() string { return play.FileNameFor(r.mapFile) }

// nextLine counts the comment that comes first.
func (r *recording) nextLine() int { return len(r.lines) + 2 }

func (r *recording) String() string {
	return strings.Join(append([]string{play.HeaderComment(r.name(), r.arguments)}, r.lines...), "\n") + "\n"
}
