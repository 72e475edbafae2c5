package scan

import "mappipe/internal/base/diag"

// Span is a token as it stands in a file's text, from the offset Pos up to End.
type Span struct {
	Token
	End int
}

// Spans cuts one file into tokens, for a program that edits it. No directive is obeyed, and no macro expanded.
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
