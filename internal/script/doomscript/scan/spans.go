package scan

import "mappipe/internal/base/diag"

// Span is a token with its extent in a file's text, from the offset Pos up to the offset End.
type Span struct {
	Token
	End int
}

// Spans splits one file into tokens, for a program that edits the file. It obeys no directives and expands no macros.
func Spans(source Source) ([]Span, error) {
	s := scanner{text: source.Text}
	var spans []Span
	for token := s.next(false); token.Kind != End; token = s.next(false) {
		if len(spans) == maxTokens {
			return nil, diag.At(source.Name, source.Text, s.offset, "the script has more than the limit of %d tokens", maxTokens)
		}
		spans = append(spans, Span{token, s.offset})
	}
	if s.errMessage != "" {
		return nil, diag.At(source.Name, source.Text, int(s.errPos), "%s", s.errMessage)
	}
	return spans, nil
}
