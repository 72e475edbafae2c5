package dialect

import (
	"cmp"
	"slices"
	"strings"

	"mappipe/internal/base/decimal"
	"mappipe/internal/format/vmf"
	"mappipe/internal/level"
)

// defaultLightmapScale is the lightmap scale of a side that has not been given another.
const defaultLightmapScale = 16

// StripVMF removes from a map the data that only a VMF file can hold, and counts it as lost. Comments are moved to
// before their entity.
func StripVMF(m *level.Map, losses *Losses) {
	if !m.Profile().UsesVMF {
		return
	}
	s := vmfStripper{m: m, losses: losses}
	if len(m.Entities) > 0 {
		s.entity = m.Entities[0]
		s.stripBlock(m.VMF, 0, s.countFileItem)
	}
	m.VMF = nil
	for _, e := range m.Entities {
		s.entity = e
		s.stripEntity()
	}
}

// vmfStripper holds the state of [StripVMF].
type vmfStripper struct {
	m      *level.Map
	losses *Losses
	entity *level.Entity // the entity that is being stripped
}

func (s *vmfStripper) lose(kind *LossKind, line int) {
	s.losses.Add(kind, "a .map file", s.m.Pos(line))
}

func (s *vmfStripper) stripEntity() {
	e := s.entity
	if e.Hidden {
		s.lose(lostHidden, e.Line)
	}
	if e.VMF != nil && e.Value("sides")+e.Value("sides2") != "" {
		s.lose(lostSideList, e.Line)
	}
	for _, c := range e.Connections {
		value, _ := c.Value()
		e.Pairs = append(e.Pairs, level.Pair{Key: c.Output, Value: value})
		s.lose(lostConnection, c.Line)
	}
	s.stripBlock(e.VMF, e.Line, s.countObjectItem)
	e.Hidden = false
	e.Connections = nil
	e.VMF = nil
	e.SetPairs(e.Pairs)
	for i := range e.Brushes {
		s.stripBrush(&e.Brushes[i])
	}
}

func (s *vmfStripper) stripBrush(b *level.Brush) {
	if b.Hidden {
		s.lose(lostHidden, b.Line)
	}
	s.stripBlock(b.VMF, b.Line, s.countObjectItem)
	b.Hidden = false
	b.VMF = nil
	for k := range b.Faces {
		f := &b.Faces[k]
		if f.Displacement != nil {
			s.lose(lostDisplacement, b.Line)
		}
		s.stripBlock(f.VMF, b.Line, s.countObjectItem)
		f.Displacement = nil
		f.VMF = nil
	}
}

// stripBlock calls count for each item of a block that is not in the model. The block may be nil. Line is used for an
// item that has no line of its own because it has come through JSON lines.
func (s *vmfStripper) stripBlock(block *level.Node, line int, count func(item *level.Node, line int)) {
	if block == nil {
		return
	}
	for _, comment := range vmf.Comments(block) {
		s.entity.Comments = append(s.entity.Comments, "//"+comment.Value)
	}
	for i := range block.Items {
		switch item := &block.Items[i]; {
		case item.IsComment():
			s.entity.Comments = append(s.entity.Comments, "//"+item.Value)
		case !item.InModel:
			count(item, cmp.Or(item.Line, line))
		}
	}
}

// countFileItem counts the losses for a block at the top level of the file.
func (s *vmfStripper) countFileItem(item *level.Node, line int) {
	switch strings.ToLower(item.Name) {
	case "versioninfo", "viewsettings", "quickhide":
		// These blocks only say which editor saved the file, and how its windows were set.
	case "visgroups":
		s.loseEach(lostVisgroup, item, "visgroup", line)
	case "cameras":
		s.loseEach(lostCamera, item, "camera", line)
	case "cordons":
		s.loseEach(lostCordon, item, "cordon", line)
	case "cordon":
		// Hammer writes a cordon block whether or not the cordon is used.
		if isSet(item.Last("active"), 0) {
			s.lose(lostCordon, line)
		}
	default:
		if len(item.Items) > 0 {
			s.lose(lostSettings, line)
		}
	}
}

// loseEach counts a loss for each block with this name in a list, at any depth.
func (s *vmfStripper) loseEach(kind *LossKind, list *level.Node, name string, line int) {
	for i := range list.Items {
		if item := &list.Items[i]; item.IsBlock && item.Is(name) {
			s.lose(kind, cmp.Or(item.Line, line))
			s.loseEach(kind, item, name, line)
		}
	}
}

// countObjectItem counts the loss for a pair or a block inside an entity, a solid or a side.
func (s *vmfStripper) countObjectItem(item *level.Node, line int) {
	switch strings.ToLower(item.Name) {
	case "id", "vertices_plus":
		// The editor regenerates these items.
	case "lightmapscale":
		if isSet(item, defaultLightmapScale) {
			s.lose(lostLightmapScale, line)
		}
	case "smoothing_groups":
		if isSet(item, 0) {
			s.lose(lostSmoothing, line)
		}
	case "group":
		s.lose(lostGroup, line)
	case "editor":
		if slices.ContainsFunc(item.Items, func(n level.Node) bool { return n.Is("comments") && n.Value != "" }) {
			s.lose(lostEditorComment, line)
		}
	default:
		if len(item.Items) > 0 || item.Value != "" && item.Value != "0" {
			s.lose(lostOther, line)
		}
	}
}

// isSet reports whether a pair, which may be nil, has a number other than its default.
func isSet(pair *level.Node, defaultValue float64) bool {
	if pair == nil {
		return false
	}
	number, _ := decimal.ParsePrefix(pair.Value)
	return number != defaultValue
}
