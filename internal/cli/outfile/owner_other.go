//go:build !unix

package outfile

import (
	"io/fs"
	"os"
)

// keepOwner does nothing where a new file takes its owner from its folder.
func keepOwner(*os.File, fs.FileInfo) {}
