package mapfile

import (
	"strings"

	"mappipe/internal/diag"
	"mappipe/internal/level"
)

// Excerpt is a line of a map's source. Its number is 0 if that is not known.
type Excerpt struct {
	Line int
	Text string
}

// excerpt returns the line on which the first token of text is, given the line on which text begins.
func excerpt(text string, line int) Excerpt {
	at := rereader(text, nil).pos
	start := strings.LastIndexAny(text[:at], "\r\n") + 1
	return Excerpt{line + diag.CountLines(text[:at]), strings.TrimSpace(text[start : at+diag.LineLength(text[at:])])}
}

// linesAfterToken counts the line ends from the first token of text on.
func linesAfterToken(text string) int { return diag.CountLines(text[rereader(text, nil).pos:]) }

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
	// Count on from the entity's brace, or from that of the last brush before the pair.
	line := e.Line + linesAfterToken(e.Text.Open)
	if pair.After > 0 {
		if len(e.Patches) > 0 {
			return Excerpt{Text: excerpt(pair.Text, 0).Text}
		}
		brush := &e.Brushes[pair.After-1]
		line = lineOfFace(brush, len(brush.Faces)) + diag.CountLines(brush.Text.Close)
	}
	for _, earlier := range e.Pairs[:index] {
		if earlier.After == pair.After {
			line += diag.CountLines(earlier.Text)
		}
	}
	return excerpt(pair.Text, line)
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
