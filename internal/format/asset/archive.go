package asset

import (
	"archive/zip"
	"errors"
	"fmt"
	"io"
	"slices"
)

// maxEntries is the most files in a PAK or a WAD, or in a folder with all that it holds.
const maxEntries = 1 << 19

var errTooMany = fmt.Errorf("has more than the limit of %d entries", maxEntries)

// readDirectory returns the entries of a PAK or a WAD.
func readDirectory(content *io.SectionReader, offset, count int64, entrySize int) ([][]byte, error) {
	if !holds(content, offset, count*int64(entrySize)) {
		return nil, errors.New("is cut short: its directory lies beyond its end")
	}
	if count > maxEntries {
		return nil, errTooMany
	}
	data, err := read(content, offset, count*int64(entrySize))
	return slices.Collect(slices.Chunk(data, entrySize)), err
}

// readArchive calls add for each file of a PAK, or of a ZIP such as a PK3.
func readArchive(f file, add func(path string, member file)) error {
	const headerSize, entrySize, nameSize = 12, 64, 56
	content, err := f.open()
	if err != nil {
		return err
	}
	header, err := read(content, 0, headerSize)
	if err != nil {
		return err
	}
	if string(header[:4]) != "PACK" {
		return readZip(f, content, add)
	}
	entries, err := readDirectory(content, uint32At(header, 4), uint32At(header, 8)/entrySize, entrySize)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		path := cString(entry[:nameSize])
		add(path, f.member(path, content, uint32At(entry, nameSize), uint32At(entry, nameSize+4)))
	}
	return nil
}

func readZip(f file, content *io.SectionReader, add func(string, file)) error {
	archive, err := zip.NewReader(content, content.Size())
	// No path in it is ever followed.
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return errors.New("is not a PAK or ZIP archive, or is cut short")
	}
	for _, entry := range archive.File {
		open := func() (*io.SectionReader, error) { return unzip(entry) }
		add(entry.Name, file{f.name + "(" + entry.Name + ")", f.disk, open, int64(min(entry.UncompressedSize64, maxFile))})
	}
	return nil
}

func unzip(entry *zip.File) (*io.SectionReader, error) {
	if entry.UncompressedSize64 > maxFile {
		return nil, errTooLarge
	}
	// The reader stops at the size that the entry states.
	packed, err := entry.Open()
	var data []byte
	if err == nil {
		data, err = io.ReadAll(packed)
		err = errors.Join(err, packed.Close())
	}
	if err != nil {
		return nil, fmt.Errorf("cannot be unpacked: %w", err)
	}
	return inMemory(data).open()
}
