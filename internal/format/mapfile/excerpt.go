package mapfile

import (
	"iter"
	"strings"

	"mappipe/internal/base/diag"
	"mappipe/internal/level"
)

// Excerpt is a line of a map's source. Line is 0 if the line number is not known.
type Excerpt struct {
	Line int
	Text string
}

// excerpt returns the line that holds the first token of text, given the number of the line on which text begins.
func excerpt(text string, line int) Excerpt {
	at := newReparser(text, nil).pos
	start := strings.LastIndexAny(text[:at], "\r\n") + 1
	return Excerpt{line + diag.CountLines(text[:at]), strings.TrimSpace(text[start : at+diag.LineLength(text[at:])])}
}

// linesAfterToken counts the line ends from the first token of text on.
func linesAfterToken(text string) int { return diag.CountLines(text[newReparser(text, nil).pos:]) }

func nodeSource(n *level.Node) Excerpt { return Excerpt{n.Line, `"` + n.Name + `" "` + n.Value + `"`} }

// PairSource returns the source line of one of an entity's pairs. A pair that was not read from a file is formatted.
func PairSource(e *level.Entity, index int) Excerpt {
	pair := e.Pairs[index]
	if read := e.VMF.Last(pair.Key); read != nil {
		return nodeSource(read)
	}
	if pair.Text == "" {
		return Excerpt{Text: `"` + pair.Key + `" "` + pair.Value + `"`}
	}
	line := 0
	for i, begins := range pairStarts(e) {
		line = begins
		if i == index {
			break
		}
	}
	return excerptAt(pair.Text, line)
}

// excerptAt is like [excerpt], but accepts a line of 0 for unknown.
func excerptAt(text string, line int) Excerpt {
	if line == 0 {
		return Excerpt{Text: excerpt(text, 0).Text}
	}
	return excerpt(text, line)
}

// KeyLines returns the line of each of an entity's keys. For a repeated key it is the last line.
func KeyLines(e *level.Entity) map[string]int {
	lines := map[string]int{}
	for i, line := range pairLines(e) {
		lines[e.Pairs[i].Key] = line
	}
	return lines
}

// pairLines returns the line numbers that [PairSource] gives, for all of an entity's pairs at once.
func pairLines(e *level.Entity) []int {
	lines := make([]int, len(e.Pairs))
	read := map[string]int{}
	if e.VMF != nil {
		for _, item := range e.VMF.Items {
			if !item.IsBlock {
				read[strings.ToLower(item.Name)] = item.Line
			}
		}
	}
	for i, begins := range pairStarts(e) {
		if line, isRead := read[strings.ToLower(e.Pairs[i].Key)]; isRead {
			lines[i] = line
		} else if e.Pairs[i].Text != "" {
			lines[i] = excerptAt(e.Pairs[i].Text, begins).Line
		}
	}
	return lines
}

// pairStarts yields the line on which each pair's text begins, including the comments above it, or 0 if unknown.
func pairStarts(e *level.Entity) iter.Seq2[int, int] {
	return func(yield func(index, line int) bool) {
		// Lines are counted from the entity's brace, or from the brace of the last brush before the pair.
		line := e.Line + linesAfterToken(e.Text.Open)
		after := 0
		for i, pair := range e.Pairs {
			if pair.After > after {
				line = 0
				after = pair.After
				if len(e.Patches) == 0 && after <= len(e.Brushes) {
					brush := &e.Brushes[after-1]
					line = lineOfFace(brush, len(brush.Faces)) + diag.CountLines(brush.Text.Close)
				}
			}
			if !yield(i, line) {
				return
			}
			if line > 0 {
				line += diag.CountLines(pair.Text)
			}
		}
	}
}

// FaceSource returns the source line of one of a brush's faces. A face that was not read from a file is formatted.
func FaceSource(brush *level.Brush, index int) Excerpt {
	face := &brush.Faces[index]
	if plane := face.VMF.Last("plane"); plane != nil {
		return nodeSource(plane)
	}
	if face.Text == "" {
		return Excerpt{Text: string(appendFace(nil, face, face.Texture))}
	}
	return excerpt(face.Text, lineOfFace(brush, index))
}

// lineOfFace returns the line on which a face's text begins, including the comments above it.
func lineOfFace(brush *level.Brush, index int) int {
	line := brush.Line + linesAfterToken(brush.Text.Open)
	for i := range index {
		line += diag.CountLines(brush.Faces[i].Text)
	}
	for _, note := range brush.Notes {
		if note.After <= index {
			line += diag.CountLines(note.Text)
		}
	}
	return line
}
