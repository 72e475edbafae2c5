package wiring

// forecast holds the names that are given only as the level runs.
type forecast struct{ names, stems map[string]bool }

func (f *forecast) add(text string, isStem bool) {
	if f.names == nil {
		f.names = map[string]bool{}
		f.stems = map[string]bool{}
	}
	// A name also answers to each of its stems.
	for n := range min(len(text), longestStem) + 1 {
		f.names[text[:n]+"*"] = true
	}
	f.names[text] = true
	if isStem {
		f.stems[text] = true
	}
}

const longestStem = 127

// has reports whether a name may come to be. One that ends in "*" stands for all with that stem.
func (f *forecast) has(name string) bool {
	for n := range min(len(name), longestStem) + 1 {
		if f.stems[name[:n]] {
			return true
		}
	}
	return f.names[name]
}
