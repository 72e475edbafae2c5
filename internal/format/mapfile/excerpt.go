package mapfile

import (
	"iter"
	"strings"

	"mappipe/internal/base/diag"
	"mappipe/internal/level"
)

// Excerpt is a line of a map's source. Its number is 0 if that is not known.
type Excerpt struct {
	Line int
	Text string
}

// excerpt returns the line on which the first token of text is, given the line on which text begins.
func excerpt(text string, line int) Excerpt {
	at := newReparser(text, nil).pos
	start := strings.LastIndexAny(text[:at], "\r\n") + 1
	return Excerpt{line + diag.CountLines(text[:at]), strings.TrimSpace(text[start : at+diag.LineLength(text[at:])])}
}

// linesAfterToken counts the line ends from the first token of text on.
func linesAfterToken(text string) int { return diag.CountLines(text[newReparser(text, nil).pos:]) }

func nodeSource(n *level.Node) Excerpt { return Excerpt{n.Line, `"` + n.Name + `" "` + n.Value + `"`} }

// PairSource returns the line of one of an entity's pairs. One that was not read
// from a file is spelled afresh.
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

// excerptAt is [excerpt] for text whose line may be 0, for unknown.
func excerptAt(text string, line int) Excerpt {
	if line == 0 {
		return Excerpt{Text: excerpt(text, 0).Text}
	}
	return excerpt(text, line)
}

// PairLines returns the lines that [PairSource] gives, for all of an entity's pairs at once.
func PairLines(e *level.Entity) []int {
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

// pairStarts yields the line on which the text of each pair begins, comments and all, or 0.
func pairStarts(e *level.Entity) iter.Seq2[int, int] {
	return func(yield func(index, line int) bool) {
		// Count on from the entity's brace, or from that of the last brush before the pair.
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

// FaceSource returns the line of one of a brush's faces, likewise.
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

// lineOfFace returns the line on which the text of a face begins, comments and all.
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
