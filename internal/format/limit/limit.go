// Package limit states how large a map or a stream may be, and counts an input against those bounds.
//
// A Go program cannot recover from running out of memory, so the readers refuse an input as soon as it passes a
// limit. The limits are fixed: an input is refused at the same place on every machine. They lie well above the
// largest real maps, which have about 100,000 brushes and 20,000 entities. docs/limits.md lists them for users.
package limit

import (
	"cmp"
	"fmt"

	"mappipe/internal/level"
)

// The limits on text, in bytes after unzipping.
const (
	// MaxText is the limit for one map or one record.
	MaxText = 512 << 20
	// MaxStreamText is the limit for the records of a stream that are in memory at one time.
	MaxStreamText int64 = 8 << 30
	// MaxToken is the limit for a key, a value or a texture name.
	MaxToken = 1 << 20
)

// Gzip data may expand to UncheckedGzipSize bytes, or to MaxGzipRatio times its own size if that is more. Most maps
// and events expand 8 to 25 times. A record that has a type and a file, as the tools write them, does not count.
const (
	UncheckedGzipSize = 8 << 20
	MaxGzipRatio      = 100
)

// The limits on single objects.
const (
	// MaxItems is the most items directly inside one VMF block, JSON array or JSON object.
	MaxItems = 500_000
	// MaxPatchSide is the most control points along a side of a patch.
	MaxPatchSide = 1023
	// MaxGrids is the most grids in a displacement. Hammer writes seven. Further grids in a VMF are kept as plain blocks.
	MaxGrids = 64
)

// The errors for the limits above. ErrText and ErrStreamText complete "the file is …", and ErrItems "the block has …".
var (
	ErrText       = fmt.Errorf("larger than the limit of %d MiB", MaxText>>20)
	ErrStreamText = fmt.Errorf("larger than the limit of %d GiB", MaxStreamText>>30)
	ErrToken      = fmt.Errorf("this text is longer than the limit of %d MiB for a key, a value or a name", MaxToken>>20)
	ErrItems      = fmt.Errorf("more than the limit of %d items", MaxItems)
	ErrGzipRatio  = fmt.Errorf("it unzips to more than the limit of %d times its size", MaxGzipRatio)
)

// Kind is a kind of object whose number is limited.
type Kind uint8

// The kinds that are counted in a map, in a record, or among the records of a stream that are in memory.
const (
	Entities Kind = iota
	Brushes       // patches count as brushes
	Faces
	Keys     // connections, and the notes of brushes and patches, count as keys
	Comments // in .map text
	VMFBlocks
	VMFPairs
	Values // the JSON values of a record, apart from its brushes and patches
	Records
	UntypedRecords // records that have no type and are not entities
	kindCount
)

var kinds = [kindCount]struct {
	max  int
	unit string
}{
	Entities:       {250_000, "entities"},
	Brushes:        {500_000, "brushes and patches"},
	Faces:          {3_000_000, "faces"},
	Keys:           {4_000_000, "keys"},
	Comments:       {4_000_000, "lines of comments"},
	VMFBlocks:      {3_000_000, "blocks"},
	VMFPairs:       {20_000_000, "pairs"},
	Values:         {2_000_000, "values"},
	Records:        {25_000_000, "records"},
	UntypedRecords: {250_000, "records without a type"},
}

// Max returns how many objects of the kind are allowed.
func (k Kind) Max() int { return kinds[k].max }

// exceeded is the error for too many objects of a kind.
type exceeded Kind

func (e exceeded) Error() string {
	return fmt.Sprintf("more than the limit of %d %s", kinds[e].max, kinds[e].unit)
}

// Counter counts objects by their kind. Its zero value is ready to use. Its errors complete "the map has …".
type Counter [kindCount]int

// Add counts n objects of a kind, and returns an error if the total is past the limit.
func (c *Counter) Add(kind Kind, n int) error {
	c[kind] += n
	if c[kind] > kinds[kind].max {
		return exceeded(kind)
	}
	return nil
}

// AddEntities counts entities with their keys, brushes, patches and faces.
func (c *Counter) AddEntities(entities ...*level.Entity) error {
	for _, e := range entities {
		faces := 0
		keys := len(e.Pairs) + len(e.Connections)
		for i := range e.Brushes {
			faces += len(e.Brushes[i].Faces)
			keys += len(e.Brushes[i].Notes)
		}
		for i := range e.Patches {
			keys += len(e.Patches[i].Notes)
		}
		brushes := len(e.Brushes) + len(e.Patches)
		err := cmp.Or(c.Add(Entities, 1), c.Add(Brushes, brushes), c.Add(Faces, faces), c.Add(Keys, keys))
		if err != nil {
			return err
		}
	}
	return nil
}
