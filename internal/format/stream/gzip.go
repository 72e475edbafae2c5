package stream

import (
	"compress/gzip"
	"io"

	"mappipe/internal/format/limit"
)

// gzipReader decompresses gzip data, and fails once the data has expanded by more than [limit.MaxGzipRatio].
type gzipReader struct {
	compressed, expanded countingReader
	// exempt is how many of the expanded bytes do not count toward the ratio.
	exempt int64
}

func newGzipReader(r io.Reader) (*gzipReader, error) {
	z := &gzipReader{compressed: countingReader{reader: r}}
	var err error
	z.expanded.reader, err = gzip.NewReader(&z.compressed)
	return z, err
}

func (z *gzipReader) Read(buffer []byte) (int, error) {
	if z.expanded.count-z.exempt > max(limit.UncheckedGzipSize, limit.MaxGzipRatio*z.compressed.count) {
		return 0, limit.ErrGzipRatio
	}
	return z.expanded.Read(buffer)
}

// countingReader counts the bytes that are read through it.
type countingReader struct {
	reader io.Reader
	count  int64
}

func (c *countingReader) Read(buffer []byte) (int, error) {
	n, err := c.reader.Read(buffer)
	c.count += int64(n)
	return n, err
}
