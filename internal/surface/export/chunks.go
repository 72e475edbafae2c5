package export

import (
	"io"
	"slices"
)

// chunkSize is how many bytes are gathered before they are passed on.
const chunkSize = 32 << 10

// chunks is a byte buffer that is kept in pieces, since one growing slice would need over twice the memory.
type chunks struct {
	pieces [][]byte
	size   int
}

// add appends a piece without copying, so the piece must not change afterwards.
func (c *chunks) add(piece []byte) {
	c.pieces = append(c.pieces, piece)
	c.size += len(piece)
}

// Write appends a copy of the piece.
func (c *chunks) Write(piece []byte) (int, error) {
	c.add(slices.Clone(piece))
	return len(piece), nil
}

func (c *chunks) writeTo(out io.Writer) error {
	for _, piece := range c.pieces {
		if _, err := out.Write(piece); err != nil {
			return err
		}
	}
	return nil
}

func (c *chunks) joined() []byte { return slices.Concat(c.pieces...) }

// byteCounter is a writer that only counts bytes.
type byteCounter int

func (c *byteCounter) Write(piece []byte) (int, error) {
	*c += byteCounter(len(piece))
	return len(piece), nil
}
