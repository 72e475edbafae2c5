package stream

import "bytes"

// blockList collects text whose length is not known beforehand. Unlike a growing slice, it never needs much more memory
// than the text.
type blockList struct {
	blocks [][]byte
	size   int
}

func (l *blockList) add(text []byte) {
	if last := len(l.blocks) - 1; last >= 0 && len(l.blocks[last])+len(text) <= cap(l.blocks[last]) {
		l.blocks[last] = append(l.blocks[last], text...)
	} else {
		l.blocks = append(l.blocks, append(make([]byte, 0, max(len(text), min(l.size, bufferSize))), text...))
	}
	l.size += len(text)
}

func (l *blockList) Write(text []byte) (int, error) {
	l.add(text)
	return len(text), nil
}

// take returns the text in one piece, and empties the list.
func (l *blockList) take() (text []byte) {
	if len(l.blocks) == 1 {
		text = l.blocks[0]
	} else {
		text = bytes.Join(l.blocks, nil)
	}
	clear(l.blocks)
	l.blocks = l.blocks[:0]
	l.size = 0
	return text
}
