package binfile_test

import (
	"errors"
	"io"
	"math"
	"strings"
	"testing"

	"mappipe/internal/format/binfile"
)

func TestReadChecksItsRange(t *testing.T) {
	content := io.NewSectionReader(strings.NewReader("abcd"), 0, 4)
	if data, err := binfile.Read(content, 1, 3); string(data) != "bcd" || err != nil {
		t.Errorf("got %q, %v", data, err)
	}
	for _, r := range [][2]int64{{2, 3}, {-1, 2}, {0, -1}, {0, 1 << 40}} {
		if _, err := binfile.Read(content, r[0], r[1]); !errors.Is(err, binfile.ErrTruncated) {
			t.Errorf("%v: got %v", r, err)
		}
	}
	huge := io.NewSectionReader(strings.NewReader(""), 0, 1<<40)
	if _, err := binfile.Read(huge, 0, binfile.MaxSize+1); !errors.Is(err, binfile.ErrTooLarge) {
		t.Errorf("got %v", err)
	}
	if _, err := binfile.ReadDirectory(huge, 0, binfile.MaxEntries+1, 32); !errors.Is(err, binfile.ErrTooManyEntries) {
		t.Errorf("got %v", err)
	}
}

func TestACursorRemembersThatItRanOut(t *testing.T) {
	c := binfile.Cursor{Data: []byte("\xfe\xff\xff\xffabcdefgh")}
	if c.Int32() != -2 || string(c.Take(2, 2)) != "abcd" || c.Truncated {
		t.Fatalf("got %+v", c)
	}
	if c.Take(math.MaxInt, 4) != nil || c.Int32() != 0 || !c.Truncated {
		t.Errorf("got %+v", c)
	}
}

func TestRecord(t *testing.T) {
	for index, want := range map[int]string{-1: "", 0: "ab", 1: "cd", 2: ""} {
		if got := binfile.Record([]byte("abcde"), index, 2); string(got) != want {
			t.Errorf("record %d is %q", index, got)
		}
	}
}

func TestCString(t *testing.T) {
	for _, field := range []string{"café", "café\x00\xff", "caf\xe9\x00garbage"} {
		if got := binfile.CString([]byte(field)); got != "café" {
			t.Errorf("%q gives %q", field, got)
		}
	}
}
