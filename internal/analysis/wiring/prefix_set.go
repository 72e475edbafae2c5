package wiring

// prefixSet is a set of strings, some of which are known only by a prefix. It holds the names that entities get as the
// level runs, and a script's string literals.
type prefixSet struct{ names, prefixes map[string]bool }

func (s *prefixSet) add(text string, isPrefix bool) {
	if s.names == nil {
		s.names = map[string]bool{}
		s.prefixes = map[string]bool{}
	}
	// A name also matches the wildcard for each of its prefixes.
	for n := range min(len(text), maxPrefixLength) + 1 {
		s.names[text[:n]+"*"] = true
	}
	s.names[text] = true
	if isPrefix {
		s.prefixes[text] = true
	}
}

// maxPrefixLength is the length in bytes of the longest prefix that is matched.
const maxPrefixLength = 127

// has reports whether a name may be in the set. A name that ends in "*" stands for all names with that prefix.
func (s *prefixSet) has(name string) bool {
	for n := range min(len(name), maxPrefixLength) + 1 {
		if s.prefixes[name[:n]] {
			return true
		}
	}
	return s.names[name]
}
