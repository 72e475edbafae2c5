package stream

import (
	"errors"
	"strings"

	"mappipe/internal/format/mapfile"
	"mappipe/internal/format/record"
	"mappipe/internal/level"
)

// This file finds out what a file holds, for a tool that is about to replace the file.

// IsLevelSource reports whether the input begins like a .map or VMF file with entities. It consumes no input.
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

// IsLevelStream reports whether the input is JSON lines that hold a worldspawn.
func (in *Input) IsLevelStream() (bool, error) {
	if in.Format != JSONL {
		return false, nil
	}
	return in.HasWorld()
}

// HasWorld reports whether the input has a worldspawn.
func (in *Input) HasWorld() (bool, error) {
	return in.has(func(m *level.Map) bool { return m.World() != nil })
}

// has reads the input until a part of a map passes the test, and reports whether any part did.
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
