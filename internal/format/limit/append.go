package limit

import "slices"

// Append is the built-in append for a list that may grow until it meets a limit. It doubles a full list, where the
// built-in adds only a quarter to a long one and so leaves four times the list's final size behind as garbage.
func Append[T any](list []T, item T) []T {
	if len(list) == cap(list) {
		list = slices.Grow(list, len(list)+1)
	}
	return append(list, item)
}
