package stream

import (
	"errors"
	"strings"

	"mappipe/internal/format/mapfile"
	"mappipe/internal/format/record"
	"mappipe/internal/level"
)

// This file tells what a file holds, for a tool that is about to replace it.

// IsLevelSource reports whether the input begins as a .map or VMF file with entities does. It uses up nothing.
func (in *Input) IsLevelSource() bool {
	start, _ := in.reader.Peek(bufferSize)
	text := strings.TrimPrefix(string(start), level.ByteOrderMark)
	hasClass := strings.Contains(text, `"classname"`)
	switch in.Format {
	case Map:
		return hasClass && mapfile.BeginsWithEntity(text)
	case VMF:
		return hasClass || strings.HasPrefix(text, "versioninfo")
	}
	return false
}

// HasEntity reports whether the input has an entity. It reads as little as it can.
func (in *Input) HasEntity() (bool, error) {
	if in.Format == Map && in.IsLevelSource() {
		return true, nil
	}
	return in.has(func(m *level.Map) bool { return len(m.Entities) > 0 })
}

// IsLevelStream reports whether the input is JSON lines that hold a world.
func (in *Input) IsLevelStream() (bool, error) {
	if in.Format != JSONL {
		return false, nil
	}
	return in.has(func(m *level.Map) bool { return m.World() != nil })
}

// has reads up to the first stretch of a map that passes a test.
func (in *Input) has(passes func(*level.Map) bool) (bool, error) {
	errFound := errors.New("found")
	err := in.Each(ByRecord, func(doc *record.Document) error {
		if passes(doc.Map) {
			return errFound
		}
		return nil
	})
	if errors.Is(err, errFound) {
		return true, nil
	}
	return false, err
}

// CountEntities reads the input, and returns how many entities it has.
func (in *Input) CountEntities() (count int, err error) {
	err = in.Each(ByRecord, func(doc *record.Document) error {
		count += len(doc.Map.Entities)
		return nil
	})
	return count, err
}
