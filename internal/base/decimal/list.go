package decimal

import "iter"

// wordRanges yields the start and end offsets of each word of a list. Blanks and brackets separate the words.
func wordRanges(text string) iter.Seq2[int, int] {
	return func(yield func(start, end int) bool) {
		start := 0
		for i := range len(text) + 1 {
			if i < len(text) && text[i] > ' ' && text[i] != '(' && text[i] != ')' && text[i] != '[' && text[i] != ']' {
				continue
			}
			if start < i && !yield(start, i) {
				return
			}
			start = i + 1
		}
	}
}

// ParseList reads a value that is nothing but numbers, such as "[0 1 0 16] 0.25".
func ParseList(text string) (numbers []float64, ok bool) {
	for start, end := range wordRanges(text) {
		number, ok := Parse(text[start:end])
		if !ok {
			return nil, false
		}
		numbers = append(numbers, number)
	}
	return numbers, true
}

// ReplaceList returns the list in text with its numbers replaced by the given numbers. It keeps the brackets,
// the spacing and the spelling of each number that is unchanged. If the counts differ, it returns the new
// numbers separated by spaces.
func ReplaceList(text string, numbers ...float64) string {
	var out []byte
	done, count := 0, 0
	for start, end := range wordRanges(text) {
		if old, ok := Parse(text[start:end]); count < len(numbers) && (!ok || old != numbers[count]) {
			out = Append(append(out, text[done:start]...), numbers[count])
			done = end
		}
		count++
	}
	if count == len(numbers) {
		return string(out) + text[done:]
	}
	out = out[:0]
	for i, x := range numbers {
		if i > 0 {
			out = append(out, ' ')
		}
		out = Append(out, x)
	}
	return string(out)
}
