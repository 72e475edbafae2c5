//go:build !unix

package main

import "os"

// peakBytes is not known once a process has ended.
func peakBytes(*os.ProcessState) int64 { return 0 }
