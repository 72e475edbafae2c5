package binfile

// Cursor reads a file's data from start to end. A read past the end gives nil or zero and sets Truncated, so a parser
// can check once after many reads.
type Cursor struct {
	Data      []byte // the bytes that have not been read yet
	Truncated bool
}

// Take returns the next count records of a size, or nil if they are not all there.
func (c *Cursor) Take(count, size int) []byte {
	if count < 0 || size < 0 || size > 0 && count > len(c.Data)/size {
		c.Data = nil
		c.Truncated = true
		return nil
	}
	taken := c.Data[:count*size]
	c.Data = c.Data[count*size:]
	return taken
}

// Int32 returns the next signed 32-bit integer.
func (c *Cursor) Int32() int {
	if data := c.Take(1, 4); data != nil {
		return Int32(data, 0)
	}
	return 0
}
