//go:build !linux

package cli

// roomUnderCap finds none, as only Linux holds a process to ulimit -v.
func roomUnderCap() (room int64, isCapped bool) { return 0, false }
