// Package mix hashes numbers one at a time, quickly and alike on every run. It is for telling states apart, and no
// defence against chosen input.
package mix

// Add returns a hash with one more number in it.
func Add(sum, x uint64) uint64 {
	const multiplier = 0x9e3779b97f4a7c15
	sum = (sum ^ x) * multiplier
	return sum ^ sum>>29
}
