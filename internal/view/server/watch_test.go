package server

import (
	"path/filepath"
	"testing"
)

func TestAFileIsWatchedOnceHoweverItIsSpelled(t *testing.T) {
	whole, err := filepath.Abs("a.script")
	w := watchList{}
	for _, path := range []string{whole, "a.script", "./b/../a.script"} {
		w.add(path)
	}
	if err != nil || len(w) != 1 {
		t.Errorf("got %v, %v", w, err)
	}
}
