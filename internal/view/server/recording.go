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

// recording builds the play file of a game. Consecutive ticks with the same input share a line.
type recording struct {
	mapFile   string
	arguments []string // the arguments that mapsim needs to replay the game
	lines     []string
	// last is the move on the last line, and ticks is how long the move lasts. ticks is 0 if the line is not a move.
	last  play.Move
	ticks int
}

func (r *recording) addLine(line string) {
	r.lines = append(r.lines, line)
	r.ticks = 0
}

func (r *recording) addTick(m play.Move) {
	if r.ticks == 0 || !m.Continues(&r.last) {
		r.addLine("")
		r.last = m
	}
	r.ticks++
	r.lines[len(r.lines)-1] = r.last.Line(r.ticks)
}

func (r *recording) name() string { return play.FileNameFor(r.mapFile) }

// nextLine returns the line number of the next command. The file's first line is a comment.
func (r *recording) nextLine() int { return len(r.lines) + 2 }

func (r *recording) String() string {
	return strings.Join(append([]string{play.HeaderComment(r.name(), r.arguments)}, r.lines...), "\n") + "\n"
}
