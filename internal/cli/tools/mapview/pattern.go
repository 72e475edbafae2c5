package mapview

import (
	"fmt"
	"path/filepath"
	"strings"
)

// FramePattern is a path whose file name has a place for a frame's number.
type FramePattern struct {
	before, after string
	digits        int // the number is padded with zeros to this width
}

// ParseFramePattern returns nil unless the file's name has %d, or a padded form such as %04d.
func ParseFramePattern(path string) *FramePattern {
	folder, name := filepath.Split(path)
	before, rest, _ := strings.Cut(name, "%")
	if after, ok := strings.CutPrefix(rest, "d"); ok {
		return &FramePattern{before: folder + before, after: after}
	}
	rest = strings.TrimPrefix(rest, "0")
	if len(rest) >= 2 && rest[0] >= '1' && rest[0] <= '9' && rest[1] == 'd' {
		return &FramePattern{before: folder + before, after: rest[2:], digits: int(rest[0] - '0')}
	}
	return nil
}

func (p *FramePattern) path(frame int) string {
	return fmt.Sprintf("%s%0*d%s", p.before, p.digits, frame, p.after)
}
