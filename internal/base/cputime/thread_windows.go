package cputime

import (
	"time"
	"unsafe"

	"golang.org/x/sys/windows"
)

var getThreadTimes = windows.NewLazySystemDLL("kernel32.dll").NewProc("GetThreadTimes")

// threadTime returns the processor time that the calling thread has used.
func threadTime() time.Duration {
	const unit = 100 * time.Nanosecond
	var created, ended, inKernel, inUser int64
	// The call cannot fail for the thread's own handle.
	_, _, _ = getThreadTimes.Call(uintptr(windows.CurrentThread()), uintptr(unsafe.Pointer(&created)),
		uintptr(unsafe.Pointer(&ended)), uintptr(unsafe.Pointer(&inKernel)), uintptr(unsafe.Pointer(&inUser)))
	return time.Duration(inKernel+inUser) * unit
}
