package wiring

// prefixSet holds the names that are given only as the level runs.
type prefixSet struct{ names, prefixes map[string]bool }

func (s *prefixSet) add(text string, isPrefix bool) {
	if s.names == nil {
		s.names = map[string]bool{}
		s.prefixes = map[string]bool{}
	}
	// A name also answers to each of its stems.
	for n := range min(len(text), maxPrefixLength) + 1 {
		s.names[text[:n]+"*"] = true
	}
	s.names[text] = true
	if isPrefix {
		s.prefixes[text] = true
	}
}

const maxPrefixLength = 127

// has reports whether a name may come to be. One that ends in "*" stands for all with that stem.
func (s *prefixSet) has(name string) bool {
	for n := range min(len(name), maxPrefixLength) + 1 {
		if s.prefixes[name[:n]] {
			return true
		}
	}
	return s.names[name]
}
