package overlay

import (
	"cmp"
	"iter"
	"slices"

	"mappipe/internal/analysis/wiring/present"
	"mappipe/internal/base/diag"
	"mappipe/internal/format/record"
	"mappipe/internal/level/classes"
	"mappipe/internal/view/canvas"
	"mappipe/internal/view/replay"
	"mappipe/internal/view/scene"
)

// link is a link of the wiring, between two bodies.
type link struct {
	from, to *scene.Body // to is nil if the link dangles
	name     string
	kind     classes.LinkKind
	style    *linkStyle
}

// linkStyle is the line for one kind of link, and its name in the legend. Its lengths are multiples of [Sheet.Unit].
type linkStyle struct {
	kind        classes.LinkKind
	name        string
	width, dash float64
}

var linkStyles = [...]linkStyle{
	{classes.Fire, "Fires", 1.9, 0},
	{classes.Kill, "Removes", 1.9, 0},
	{classes.Teleport, "Teleports to", 1.9, 0},
	{classes.Unlock, "Unlocks", 1.9, 0},
	{classes.Path, "Path", 1.4, 4.5},
	{classes.Aim, "Aims at", 1.2, 3},
	{classes.Strike, "Strikes", 1.4, 4.5},
	{classes.Group, "Moves with", 3, 0},
	{present.Dead, "Never sent", 1.4, 3},
	{present.Dangling, "Leads nowhere", 1.9, 3},
}

func (s *linkStyle) pen() canvas.Pen {
	return canvas.Pen{Colour: canvas.RGB(present.StyleOf(s.kind).OnLight), Width: s.width, Dash: s.dash}
}

// MaxLinks limits the links in one picture.
const MaxLinks = 5000

// LinksIn yields the links among some records.
func LinksIn(records []record.Record) iter.Seq[record.Link] {
	return func(yield func(record.Link) bool) {
		for _, r := range records {
			if r.Type != "link" {
				continue
			}
			l := record.Link{
				From: int(replay.ParseID(r.Fields.Get("from"))),
				Name: r.Fields.Get("name").Text,
				Kind: r.Fields.Get("kind").Text,
				Dead: r.Fields.Get("dead").Text == "true",
				Late: r.Fields.Get("late").Text == "true",
			}
			if r.Fields.Get("to").Kind == record.Number {
				l.To = new(int(replay.ParseID(r.Fields.Get("to"))))
			}
			if !yield(l) {
				return
			}
		}
	}
}

// AddLinks adds the links whose ends have a position in the scene, and reports whether there was room for all of
// them.
func (o *Overlay) AddLinks(links iter.Seq[record.Link]) bool {
	tried := 0
	for rec := range links {
		tried++
		if len(o.links) == MaxLinks || tried > 100*MaxLinks {
			return false
		}
		l := link{
			from: o.placedBody(rec.From),
			name: diag.Shorten(rec.Name, maxLabelLength),
			kind: classes.LinkKind(rec.Kind),
		}
		styleKind := l.kind
		if rec.To == nil {
			styleKind = present.Dangling
		} else {
			l.to = o.placedBody(*rec.To)
			if rec.Dead {
				styleKind = present.Dead
			}
		}
		if l.from != nil && (l.to != nil || rec.To == nil && !rec.Late) {
			styleIndex := slices.IndexFunc(linkStyles[:], func(s linkStyle) bool { return s.kind == styleKind })
			l.style = &linkStyles[max(styleIndex, 0)]
			o.links = append(o.links, l)
			o.ends[l.from] = true
			o.ends[l.to] = true
		}
	}
	return true
}

// flashTime is how many seconds a link flashes after it has fired.
const flashTime = 0.7

var flashColour = canvas.RGB(0xffb400)

// shownLink is a link in one picture.
type shownLink struct {
	*link
	line []canvas.Point
	// flash falls from 1 to 0 after the link has fired.
	flash float64
}

// flashes returns the brightness, from 1 down to 0, of the signals that flash in a frame. The keys of sent are as
// link.signal returns them, and used has the bodies that have just been used.
func (o *Overlay) flashes(frame *scene.Frame) (sent map[replay.Signal]float64, used map[*scene.Body]float64) {
	sent = map[replay.Signal]float64{}
	used = map[*scene.Body]float64{}
	if o.Run == nil || !frame.IsTimed {
		return sent, used
	}
	for _, signal := range o.Run.Signals(frame.Time, flashTime) {
		freshness := min(1-(frame.Time-signal.T)/flashTime, 1)
		signal.T = 0
		if signal.Kind == classes.Fire {
			used[o.scene.BodyByID(int(signal.To))] = freshness
			signal.To = replay.NoEntity
		}
		sent[signal] = freshness
	}
	return sent, used
}

// signal returns the signal that shows in a run that the link has acted. It names the receiver of a kill, and else
// the sender.
func (l *link) signal() replay.Signal {
	if l.kind == classes.Kill && l.to != nil {
		return replay.Signal{Kind: l.kind, From: replay.NoEntity, To: record.EntityRef(l.to.ID)}
	}
	return replay.Signal{Kind: l.kind, From: record.EntityRef(l.from.ID), To: replay.NoEntity}
}

func (o *Overlay) drawLinks(s *Sheet, frame *scene.Frame) {
	// With up to maxUnculledLinks links, all are drawn, whether their ends are in sight or not.
	const maxUnculledLinks = 16
	sent, used := o.flashes(frame)
	var shown []shownLink
	ends := map[*scene.Body]bool{}
	for i := range o.links {
		l := shownLink{link: &o.links[i]}
		if l.style.kind != present.Dead && (l.kind != classes.Path || o.ShowsLinks) {
			l.flash = sent[l.signal()]
		}
		if l.flash <= 0 && !o.ShowsLinks {
			continue
		}
		if len(o.links) > maxUnculledLinks && !s.Sees(frame.Box(l.from)) && (l.to == nil || !s.Sees(frame.Box(l.to))) {
			continue
		}
		l.line = s.linkPath(l.link, frame)
		if l.line != nil {
			shown = append(shown, l)
			ends[l.from] = true
			ends[l.to] = true
		}
	}
	slices.SortStableFunc(shown, func(a, b shownLink) int { return cmp.Compare(a.flash, b.flash) })
	for _, l := range shown {
		title := Describe(l.from) + " " + string(l.kind) + " " + diag.Quote(l.name)
		s.Group("link", title, func() { s.drawLink(l) })
	}
	var captions []func()
	for _, b := range o.scene.Bodies {
		if !ends[b] && used[b] == 0 {
			continue
		}
		if p, ok := s.MarkerPosition(b, frame); ok && (ends[b] || s.Sees(frame.Box(b))) {
			s.drawEnd(b, p, used[b])
			if b.Family == classes.Markers {
				continue
			}
			captions = append(captions, func() {
				font := canvas.Font{Size: 10.5 * s.Unit, Colour: white}
				caption := label{diag.Shorten(b.String(), maxLabelLength), font, canvas.Faded(dark, 0.78)}
				s.placeLabelBeside(caption, p, s.MarkerRadius)
			})
		}
	}
	s.labelLinks(shown)
	// The ends get captions only if there are at most maxCaptions of them.
	const maxCaptions = 16
	if o.ShowsLinks && len(captions) <= maxCaptions {
		for _, place := range captions {
			place()
		}
	}
}
