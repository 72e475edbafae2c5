package export

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"mappipe/internal/base/paths"

	"github.com/go-json-experiment/json"
)

// This file recognises the files of an earlier export, so that a new export can remove them and touch nothing else.

// PartMark returns the text that identifies the files of a split export, given the input's stem and the unit of
// the split.
func PartMark(stem, unit string) string {
	return fmt.Sprintf("%s, one %s of %08x", generator, unit, crc32.ChecksumIEEE([]byte(stem)))
}

// headLength is how far into a file its mark and its material library are looked for.
const headLength = 1024

// HasMark reports whether a file was written with a [PartMark].
func HasMark(file, mark string) (found bool) {
	withContent(file, func(content io.Reader) { found = bytes.Contains(headOf(content), []byte(mark)) })
	return found
}

func headOf(content io.Reader) []byte {
	// A file that is shorter than headLength is read whole.
	head, _ := io.ReadAll(io.LimitReader(content, headLength))
	return head
}

// ListSidecars lists the files that an OBJ or glTF file refers to, and that are named as an export names its
// sidecar files. Stem and shared are as in [Sidecars].
func ListSidecars(file, stem, shared string) []string {
	var names []string
	switch paths.Extension(file) {
	case ".gltf":
		names = gltfSidecars(file)
	case ".obj":
		names = objSidecars(file, libraryName(stem))
	}
	return slices.DeleteFunc(names, func(name string) bool {
		folder, image := path.Split(name)
		isImage := folder == imageFolder(shared) && filepath.IsLocal(image) && image == filepath.Base(image) && image != "."
		return !isImage && name != libraryName(stem) && name != bufferName(stem)
	})
}

func gltfSidecars(file string) (names []string) {
	type link struct {
		URI string `json:"uri"`
	}
	var doc struct {
		Buffers []link `json:"buffers"`
		Images  []link `json:"images"`
	}
	// The references of a damaged file are unknown, so its sidecar files stay.
	withContent(file, func(content io.Reader) { _ = json.UnmarshalRead(content, &doc) })
	for _, l := range slices.Concat(doc.Buffers, doc.Images) {
		names = append(names, l.URI)
	}
	return names
}

func objSidecars(file, library string) (names []string) {
	withContent(file, func(content io.Reader) {
		if bytes.Contains(headOf(content), []byte("mtllib "+library+"\n")) {
			names = []string{library}
		}
	})
	if names == nil {
		return nil
	}
	withContent(filepath.Join(filepath.Dir(file), library), func(content io.Reader) {
		for lines := bufio.NewScanner(content); lines.Scan(); {
			keyword, image, _ := strings.Cut(lines.Text(), " ")
			if keyword == "map_Kd" || keyword == "map_d" || keyword == "map_Ke" {
				names = append(names, image)
			}
		}
	})
	return names
}

// withContent calls read with the content of a regular file, decompressed if it is gzipped. It does nothing if
// the file cannot be opened.
func withContent(name string, read func(io.Reader)) {
	if info, err := os.Stat(name); err != nil || !info.Mode().IsRegular() {
		return
	}
	file, err := os.Open(name)
	if err != nil {
		return
	}
	defer func() { _ = file.Close() }() // nothing was written
	if !strings.EqualFold(filepath.Ext(name), ".gz") {
		read(file)
	} else if unzipped, err := gzip.NewReader(file); err == nil {
		read(unzipped)
	}
}
