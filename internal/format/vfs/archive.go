package vfs

import (
	"archive/zip"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"path"
	"slices"
	"strings"

	"mappipe/internal/format/binfile"
	"mappipe/internal/format/limit"
)

var archiveExtensions = []string{".pak", ".pk3", ".pk4", ".dpk"}

// packSuffix follows an archive's extension in the name of a pack.
const packSuffix = "dir"

// isPack reports whether a folder's folded name is that of a pack: a folder such as "a.pk3dir", which counts as an
// archive that has not been packed yet.
func isPack(name string) bool {
	extension, hasSuffix := strings.CutSuffix(path.Ext(name), packSuffix)
	return hasSuffix && slices.Contains(archiveExtensions, extension)
}

// readArchive calls add for each file in a PAK archive, or in a ZIP archive such as a PK3. A file of a ZIP archive
// that has more than maxSize bytes cannot be opened.
func readArchive(archive File, maxSize int64, add func(path string, member File)) error {
	const headerSize, entrySize, nameSize = 12, 64, 56
	content, err := archive.Open()
	if err != nil {
		return err
	}
	header, err := binfile.Read(content, 0, headerSize)
	if err != nil {
		return err
	}
	if string(header[:4]) != "PACK" {
		return readZip(archive, content, maxSize, add)
	}
	count := binfile.Uint32(header, 8) / entrySize
	entries, err := binfile.ReadDirectory(content, binfile.Uint32(header, 4), count, entrySize)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		path := binfile.CString(entry[:nameSize])
		add(path, archive.Member(path, content, binfile.Uint32(entry, nameSize), binfile.Uint32(entry, nameSize+4)))
	}
	return nil
}

func readZip(archive File, content *io.SectionReader, maxSize int64, add func(path string, member File)) error {
	reader, err := zip.NewReader(content, content.Size())
	// An insecure path does no harm, because a member's path is only a key and is never followed on the disk.
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return errors.New("is not a PAK or ZIP archive, or is cut short")
	}
	for _, entry := range reader.File {
		size := int64(min(entry.UncompressedSize64, math.MaxInt64))
		packedSize := int64(min(entry.CompressedSize64, uint64(content.Size())))
		add(entry.Name, File{
			Name:         archive.memberName(entry.Name),
			DiskPath:     archive.DiskPath,
			UnpackedSize: min(size, maxSize),
			size:         size,
			packedSize:   packedSize,
			open:         func() (*io.SectionReader, error) { return unzip(entry, packedSize, maxSize) },
		})
	}
	return nil
}

func unzip(entry *zip.File, packedSize, maxSize int64) (*io.SectionReader, error) {
	if entry.UncompressedSize64 > uint64(maxSize) {
		return nil, fmt.Errorf("is larger than the limit of %d MiB", maxSize>>20)
	}
	const encryptedFlag = 1
	if entry.Flags&encryptedFlag != 0 {
		return nil, errors.New("cannot be unpacked: it needs a password")
	}
	// The reader stops at the size that the entry states, which is believed only as far as it is likely.
	packed, err := entry.Open()
	likely := min(entry.UncompressedSize64, limit.MaxGzipRatio*uint64(packedSize))
	data := bytes.NewBuffer(make([]byte, 0, likely+bytes.MinRead))
	if err == nil {
		_, err = data.ReadFrom(packed)
		err = cmp.Or(err, packed.Close())
	}
	if err != nil {
		return nil, fmt.Errorf("cannot be unpacked: %w", err)
	}
	return MemoryFile(data.Bytes()).Open()
}
