package main

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"testing"
	"time"
)

// The end-to-end tests unpack only the tar archive for Linux, so the zip archive for Windows is tested here.
func TestAZipArchiveHoldsItsFilesInOneFolder(t *testing.T) {
	files := []archiveFile{{"bin/mapcat.exe", executable, []byte("MZ")}, {"README.md", readable, []byte("# mappipe")}}
	var data bytes.Buffer
	if err := writeZip(&data, "mappipe", files, time.Unix(1e9, 0)); err != nil {
		t.Fatal(err)
	}
	archive, err := zip.NewReader(bytes.NewReader(data.Bytes()), int64(data.Len()))
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range files {
		if content, err := fs.ReadFile(archive, "mappipe/"+file.path); err != nil || !bytes.Equal(content, file.content) {
			t.Errorf("%s has %q: %v", file.path, content, err)
		}
	}
}
