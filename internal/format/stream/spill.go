package stream

import (
	"bufio"
	"encoding/binary"
	"io"
	"os"
)

// rawRecord is a record's text, and the line on which it begins.
type rawRecord struct {
	text []byte
	line int
}

// spillFile keeps records in a temporary file, which is made when it is first needed.
type spillFile struct {
	file    *os.File
	size    int64
	pending int // how many batches have not been read back
}

// spillBatch locates a run of records in a spill file.
type spillBatch struct {
	offset int64
	count  int
}

// rawHeader precedes each record's text in a spill file.
type rawHeader struct{ Line, Length int64 }

func (s *spillFile) write(records []rawRecord) (b spillBatch, err error) {
	if s.file == nil {
		s.file, err = os.CreateTemp("", "mappipe-")
		if err != nil {
			return b, err
		}
		// On systems that can unlink an open file, this leaves nothing behind even if the process is killed.
		_ = os.Remove(s.file.Name())
	}
	if s.pending == 0 {
		s.size = 0
	}
	b = spillBatch{s.size, len(records)}
	out := bufio.NewWriter(io.NewOffsetWriter(s.file, s.size))
	for _, record := range records {
		header := rawHeader{int64(record.line), int64(len(record.text))}
		// Flush reports any error from these writes.
		_ = binary.Write(out, binary.LittleEndian, header)
		_, _ = out.Write(record.text)
		s.size += int64(binary.Size(header)) + header.Length
	}
	s.pending++
	return b, out.Flush()
}

func (s *spillFile) read(b spillBatch) ([]rawRecord, error) {
	in := bufio.NewReader(io.NewSectionReader(s.file, b.offset, s.size-b.offset))
	records := make([]rawRecord, b.count)
	for i := range records {
		var header rawHeader
		if err := binary.Read(in, binary.LittleEndian, &header); err != nil {
			return nil, err
		}
		records[i] = rawRecord{make([]byte, header.Length), int(header.Line)}
		if _, err := io.ReadFull(in, records[i].text); err != nil {
			return nil, err
		}
	}
	s.pending--
	return records, nil
}

func (s *spillFile) close() {
	if s.file != nil {
		// The file's content is no longer needed, so errors do not matter.
		_ = s.file.Close()
		_ = os.Remove(s.file.Name())
	}
}
