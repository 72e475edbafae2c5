//go:build !unix

package main

import "os"

// peakBytes returns 0, since these systems do not report the peak memory of a process that has ended.
func peakBytes(*os.ProcessState) int64 { return 0 }
