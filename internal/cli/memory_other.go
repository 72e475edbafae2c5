//go:build !linux

package cli

import "math"

// memoryAtHand knows of no limit but on Linux.
func memoryAtHand() int64 { return math.MaxInt64 }
