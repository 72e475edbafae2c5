package merge

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"mappipe/internal/base/diag"
	"mappipe/internal/base/geom"
	"mappipe/internal/edit"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
)

// This file makes the entities that hold their side of each clash.

// markerClass is the class of an entity that only carries keys. Every game removes it as it loads.
const markerClass = "info_null"

// parking collects the parked entities.
type parking struct {
	*merger
	parked []*level.Entity
	// reasons holds what each parked entity is there for.
	reasons map[*level.Entity][]string
}

// park adds their side of each clash to the result, and lists the clashes.
func (m *merger) park() {
	lot := &parking{merger: m, reasons: map[*level.Entity][]string{}}
	// A primitive that only we have is parked nowhere, but its entity tells of the clash.
	held := map[*entity][]*primitive{}
	for _, p := range m.primitives.all {
		if p.isHeld && (p.in[theirs] != nil || p.in[ours] != nil) {
			home := cmp.Or(m.primitiveHome(p, theirs), p.home)
			held[home] = append(held[home], p)
		}
	}
	for _, e := range m.entities.all {
		switch isLoose := e.isOpen() || classes.IsWorldGeometry(e.any().ClassName) && len(e.clashes) == 0; {
		case isLoose:
			lot.parkKeys(e)
			lot.parkLoose(e, held[e])
		case len(e.clashes) > 0 || slices.ContainsFunc(held[e], lot.needsListing):
			lot.parkWhole(e, held[e])
		}
	}
	if m.hammer != nil {
		lot.mendHammerReferences()
	}
	if len(lot.parked) == 0 {
		return
	}
	for _, e := range lot.parked {
		edit.Set(m.result.Map, e, level.KeyConflict, asValue(lot.reasons[e], m.result.Map))
	}
	if m.hammer != nil {
		lot.addToVisgroup()
	} else {
		lot.addToLayer()
	}
}

// needsListing reports whether a held primitive is listed as a clash. It is not if its entity is held as a whole, on
// the side from which it would be parked.
func (lot *parking) needsListing(p *primitive) bool {
	isHeldWhole := func(e *entity) bool { return e != nil && e.isHeld && !e.isOpen() }
	if isHeldWhole(cmp.Or(lot.primitiveHome(p, theirs), p.home)) {
		return false
	}
	if len(p.clashes) > 0 || p.in[theirs] == nil {
		return len(p.clashes) > 0
	}
	// The primitive is only held along with our entity, but what they have done to it must not be lost.
	return lot.primitiveHome(p, base) != lot.primitiveHome(p, theirs) || !sameContent(p.in[base], p.in[theirs])
}

// list adds a clash to the result. The subject is nil if we have no version of what clashes.
func (lot *parking) list(clash *Clash, subject, parked *level.Entity) {
	clash.subject = cmp.Or(subject, parked)
	clash.parked = parked
	if lot.reasons[parked] == nil {
		lot.parked = append(lot.parked, parked)
	}
	lot.reasons[parked] = append(lot.reasons[parked], clash.Message)
	lot.result.clashes = append(lot.result.clashes, clash)
}

func (lot *parking) listEntity(e *entity, parked *level.Entity) {
	for _, clash := range e.clashes {
		if version := e.any(); version.IsPlaced() {
			clash.At = new(level.Snap(version.Position()))
		}
		var subject *level.Entity
		if e.exists() {
			subject = e.merged
		}
		// A marker does not show what it stands for, and nor does the class of a layer or a group.
		plain := clash.Message
		if parked.Class() != e.any().ClassName {
			clash.Message = e.describe() + ": " + plain
		}
		lot.list(clash, subject, parked)
		if subject != nil && !subject.IsContainer() {
			clash.Message = plain
		}
	}
}

// listPrimitive lists a held primitive's clash. Index is that of their version in the parked entity.
func (lot *parking) listPrimitive(p *primitive, parked *level.Entity, index int) {
	clash := newClash(p.any().Kind(), lot.reasonOf(p))
	clash.At = new(level.Snap(p.any().Position()))
	clash.Index = &index
	var subject *level.Entity
	if p.exists() {
		subject = p.home.merged
		clash.Index = &p.index
	}
	clash.Message = fmt.Sprintf("the %s at %s: %s", clash.What, level.FormatPlace(*clash.At), clash.Message)
	lot.list(clash, subject, parked)
}

func (lot *parking) reasonOf(p *primitive) string {
	if len(p.clashes) > 0 {
		return p.clashes[0].Message
	}
	if home := lot.primitiveHome(p, theirs); home != p.home {
		const format = "theirs put it into %s, and ours keeps it in %s, which clashes"
		return fmt.Sprintf(format, home.describe(), p.home.describe())
	}
	return "theirs changed it, and its entity clashes"
}

// newMarker returns an entity that stands where a clash is, for a clash in which they have nothing to park.
func newMarker(at geom.Vec) *level.Entity {
	return &level.Entity{Pairs: []level.Pair{
		{Key: "classname", Value: markerClass},
		{Key: "origin", Value: level.FormatPlace(at)},
	}}
}

// parkKeys parks their keys of the world, a layer or a group. A second such entity would be taken for the real one, so
// a marker carries the keys in which theirs differs.
func (lot *parking) parkKeys(e *entity) {
	if len(e.clashes) == 0 {
		return
	}
	marker := newMarker(e.any().Position())
	their := e.contested
	if e.isHeld && e.in[theirs] != nil {
		their = e.in[theirs].Entity
	}
	if their != nil {
		for _, pair := range level.Props(their.Pairs) {
			isSame := e.exists() && e.merged.Value(pair.Key) == pair.Value
			isStructure := pair.Key == "classname" || pair.Key == "id" || pair.Key == "origin" ||
				level.IsContainerKey(pair.Key) && pair.Key != level.KeyContainerName
			if !isSame && !isStructure {
				marker.Pairs = append(marker.Pairs, level.Pair{Key: pair.Key, Value: pair.Value})
			}
		}
		marker.Connections = their.Connections
	}
	lot.listEntity(e, marker)
}

// parkLoose parks their version of some primitives of the world, a layer, a group or a func_detail. Those that clash
// for one reason share an entity.
func (lot *parking) parkLoose(e *entity, held []*primitive) {
	holders := map[string]*level.Entity{}
	for _, p := range held {
		if !lot.needsListing(p) {
			continue
		}
		if p.in[theirs] == nil {
			lot.listPrimitive(p, newMarker(p.any().Position()), 0)
			continue
		}
		reason := lot.reasonOf(p)
		if holders[reason] == nil {
			holders[reason] = lot.newHolder(e)
		}
		holder := holders[reason]
		lot.listPrimitive(p, holder, lot.parkContent(contentOf(p.in[theirs]), holder, p.in[ours] != nil))
	}
}

// newHolder returns an entity for brushes that were in the world, a layer, a group or a func_detail.
func (lot *parking) newHolder(e *entity) *level.Entity {
	switch {
	case !e.isOpen():
		return lot.copyOf(e.in[theirs].Entity, true)
	case lot.hammer != nil:
		return &level.Entity{Pairs: []level.Pair{{Key: "classname", Value: "func_detail"}}}
	}
	return &level.Entity{Pairs: []level.Pair{{Key: "classname", Value: "func_group"}}}
}

// parkWhole parks an entity as it would be if they had won each of its clashes.
func (lot *parking) parkWhole(e *entity, held []*primitive) {
	var parked *level.Entity
	switch {
	case e.in[theirs] == nil:
		parked = newMarker(e.any().Position())
	case e.isHeld:
		parked = lot.copyOf(e.in[theirs].Entity, e.in[ours] != nil)
	default:
		parked = lot.copyOf(cmp.Or(e.contested, e.merged), true)
	}
	indexes := map[*primitive]int{}
	for _, s := range [...]side{theirs, ours} {
		for _, version := range inFileOrder(e.in[s]) {
			p := lot.primitives.of(s, version)
			_, isParked := indexes[p]
			switch {
			case p.isHeld && s == theirs:
				indexes[p] = lot.parkContent(contentOf(version), parked, p.in[ours] != nil)
			case !p.isHeld && !isParked && p.exists() && p.home == e:
				indexes[p] = lot.parkContent(p.merged, parked, true)
			}
		}
	}
	if len(indexes) == 0 && e.any().HasGeometry() && e.in[theirs] != nil && e.in[theirs].HasGeometry() {
		// All that they have left of the entity's brushes is gone, and an editor drops a brush entity with none.
		parked.Set("classname", markerClass)
		parked.Set("origin", level.FormatPlace(e.any().Position()))
	}
	lot.listEntity(e, parked)
	for _, p := range held {
		if lot.needsListing(p) {
			lot.listPrimitive(p, parked, indexes[p])
		}
	}
}

// asValue returns the reasons for which an entity is parked, as a value that every editor and compiler can read.
func asValue(reasons []string, m *level.Map) string {
	const maxLength = 250
	text := reasons[0]
	if len(reasons) > 1 {
		text = fmt.Sprintf("%d clashes: %s", len(reasons), strings.Join(reasons[:min(len(reasons), maxLength)], "; "))
	}
	return strings.Map(func(r rune) rune {
		switch {
		case r == '"':
			return '\''
		case r == '\\':
			return '/'
		case unicode.IsControl(r), m.Latin1 && r > unicode.MaxLatin1:
			return '.'
		}
		return r
	}, diag.Shorten(text, maxLength))
}
