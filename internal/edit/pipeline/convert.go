package pipeline

import (
	"mappipe/internal/base/diag"
	"mappipe/internal/edit/assemble"
	"mappipe/internal/format/dialect"
	"mappipe/internal/format/stream"
	"mappipe/internal/level"
)

// Convert makes the edits on one or more maps, and converts the maps for an output format of package stream.
// In .map or VMF the maps will be joined, so they all get the same dialect. Convert reports what the output cannot
// hold, and returns whether the maps may be written all the same.
func (p *Pipeline) Convert(maps []*level.Map, format string) (mayWrite bool, err error) {
	joins := len(maps) > 1 && stream.IsLevel(format)
	p.willConvert = joins || p.options.Dialect != nil || format == stream.VMF
	for _, m := range maps {
		if p.options.Dialect != nil && m.Compiled != nil {
			return false, m.RequireSource("--dialect")
		}
		if err := p.applyEdits(m); err != nil {
			return false, err
		}
		m.WarnOfInward(p.report.Warn)
	}
	if joins {
		if err := assemble.CheckJoin(maps); err != nil {
			return false, err
		}
	}
	p.warnOfUnmatchedEdits(maps)
	if joins || p.options.KeepApart {
		p.resolveClashes(maps)
	}
	if joins {
		p.convertDialect(format, maps...)
	} else {
		for _, m := range maps {
			p.convertDialect(format, m)
		}
	}
	return p.reportLosses(), nil
}

// resolveClashes reports the names and light styles that maps share, or changes them to keep the maps apart.
func (p *Pipeline) resolveClashes(maps []*level.Map) {
	keepApart := p.options.KeepApart
	resolver := assemble.ClashResolver{
		Catalog:   p.catalog(maps[0], keepApart),
		KeepApart: keepApart,
		Report:    p.report.Note,
		Warn:      p.report.Warn,
	}
	if keepApart {
		maps = p.scriptedFirst(maps)
	}
	resolver.Resolve(maps)
}

// scriptedFirst returns maps in the order in which they get to keep their names. A map with a script comes first,
// since the script refers to entities by name. Any further map with a script gets a warning.
func (p *Pipeline) scriptedFirst(maps []*level.Map) []*level.Map {
	var scripted, others []*level.Map
	for _, m := range maps {
		script := p.scripts[m]
		if script == nil {
			others = append(others, m)
			continue
		}
		if len(scripted) > 0 {
			p.report.Warn(diag.Errorf(m.Pos(0),
				"its script %s does not follow the names that --keep-apart changes", script.Path))
		}
		scripted = append(scripted, m)
	}
	return append(scripted, others...)
}

// convertDialect converts maps that are to share a file.
func (p *Pipeline) convertDialect(format string, maps ...*level.Map) {
	switch target := p.options.Dialect; {
	case format == stream.VMF:
		dialect.VMF.Convert(&p.losses, p.imageSize, maps...)
		for _, m := range maps {
			dialect.SetGame(m, level.Source, p.report.Warn)
		}
	case target != nil:
		target.Convert(&p.losses, p.imageSize, maps...)
		for _, m := range maps {
			target.AdoptGame(m, p.report.Warn)
		}
	default:
		if format == stream.Map {
			for _, m := range maps {
				dialect.AsMap(m, &p.losses)
			}
		}
		if len(maps) > 1 || p.isMixed[maps[0]] {
			p.unifyDialects(format, maps)
		}
	}
}

// unifyDialects converts faces that have come from several files to one dialect.
func (p *Pipeline) unifyDialects(format string, maps []*level.Map) {
	if format == stream.JSONL && maps[0].Profile().UsesVMF {
		dialect.VMF.Convert(&p.losses, p.imageSize, maps...)
	} else if common := dialect.Common(maps...); common != nil {
		common.Convert(&p.losses, p.imageSize, maps...)
	}
}

func (p *Pipeline) imageSize(m *level.Map, texture string) (size [2]float64, found bool) {
	if p.libraries[m] == nil {
		p.libraries[m] = p.options.Textures(m, p.report.Warn)
	}
	return p.libraries[m].Size(texture)
}

// reportLosses reports what the maps have lost, and returns whether all of the losses are acceptable.
func (p *Pipeline) reportLosses() (isAcceptable bool) {
	isAcceptable = true
	for _, loss := range p.losses {
		if p.options.Lossy || loss.IsEditorState() {
			p.report.Warn(loss.Warning())
		} else {
			p.report.Fail(loss.Refusal())
			isAcceptable = false
		}
	}
	return isAcceptable
}
