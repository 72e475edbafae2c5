package mapsim

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"slices"
	"time"

	"mappipe/internal/analysis/finding"
	"mappipe/internal/analysis/finding/report"
	"mappipe/internal/analysis/solve"
	"mappipe/internal/analysis/wiring"
	"mappipe/internal/base/diag"
	"mappipe/internal/cli"
	"mappipe/internal/cli/toolflags"
	"mappipe/internal/format/record"
	"mappipe/internal/format/stream"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
	"mappipe/internal/script/doomscript/code"
	"mappipe/internal/sim/play"
)

// solver solves the maps of one job.
type solver struct {
	// Options are those of the map that is being solved.
	*Options
	job        *cli.Job
	findings   *toolflags.FindingWriter
	records    *record.Encoder
	routeCount int
	// heldRoutes are written only if no finding follows, since they would spoil the JSON of a finding.
	heldRoutes bytes.Buffer
}

func (o *Options) solveMaps(job *cli.Job) error {
	s := &solver{
		Options:  o,
		job:      job,
		findings: toolflags.NewFindingWriter(job, []finding.Rule{finding.Unsolvable, finding.Unsolved}),
		records:  record.NewEncoder(job.Out),
	}
	err := job.EachInput(func(in *stream.Input) error { return o.eachMap(job, in, s.solveMap) })
	switch {
	case err != nil:
		return err
	case job.No, job.Failed() && (job.Format == cli.SARIF.Name || job.Format == cli.GitHub.Name):
		return s.findings.Close()
	}
	_, err = s.heldRoutes.WriteTo(job.Out)
	return err
}

func (s *solver) solveMap(forMap *Options, doc *record.Document, program *code.Program) error {
	s.Options = forMap
	if err := stream.RequireEntities(doc.Map); err != nil {
		return err
	}
	if s.Game.HasMod(doc.Map) {
		s.job.Warn(diag.Errorf(doc.Map.Pos(0), "is for a mod, but the solver plays by the built-in rules, "+
			"and its answer holds only with --builtin"))
	}
	ctx, cancel := context.WithTimeout(context.Background(), s.Timeout)
	defer cancel()
	progress := s.job.Progress()
	defer progress.Stop()
	options := solve.Options{
		Game:     toolflags.NewGame(program),
		Settings: s.Settings,
		Goal:     s.Goal,
		Warn:     s.job.Warn,
		Progress: s.progressReporter(progress, doc.Map.File),
	}
	graph := wiring.NewWithScript(doc.Map, classes.NewCatalog(nil, nil), program)
	if s.Reach {
		reaches, err := solve.Reach(ctx, graph, options)
		progress.Stop()
		if err != nil {
			return err
		}
		return s.writeReaches(doc, reaches)
	}
	answer, err := solve.Solve(ctx, graph, options)
	progress.Stop()
	switch {
	case err != nil:
		return err
	case answer.Finding != nil:
		return s.writeFinding(doc, answer.Finding)
	}
	return s.writeRoute(doc.Map, answer.Route)
}

// progressReporter returns the solver's callback for a map. The bar shows how much of the time limit is used.
func (s *solver) progressReporter(progress *cli.Progress, file string) func(actions int, seconds float64, left int) {
	began := time.Now()
	shown := 0.0
	return func(actions int, seconds float64, left int) {
		label := fmt.Sprintf("%s, %.0f s into the level", diag.Count(actions, "step", "steps"), seconds)
		if s.Reach {
			label = fmt.Sprintf("%d left to reach", left)
		}
		share := float64(time.Since(began)) / float64(s.Timeout)
		progress.SetLabel(diag.Escape(file) + ": " + label)
		progress.Add(share - shown)
		shown = share
	}
}

// writeRoute writes a map's route as a play file, under a comment that tells how to run it.
func (s *solver) writeRoute(m *level.Map, route string) error {
	args := slices.Concat(
		s.job.ConfigArgs(m), toolflags.BuiltinArgs(m), toolflags.SettingsArgs(s.Settings), s.Scripts.Args(), []string{m.File})
	text := play.HeaderComment(play.FileNameFor(m.File), args) + "\n" + route
	if s.routeCount > 0 {
		text = "\n" + text
	}
	s.routeCount++
	out := s.job.Out
	if s.job.Format == cli.JSONL.Name || s.job.Format == cli.SARIF.Name {
		out = &s.heldRoutes
	}
	_, err := io.WriteString(out, text)
	return err
}

// writeFinding tells why a map has no route, and makes the job's answer no.
func (s *solver) writeFinding(doc *record.Document, f *finding.Finding) error {
	s.job.No = true
	if s.WritesRouteFile && s.job.Format == cli.Play.Name {
		// The last route that worked is worth more than a finding in its place.
		s.job.Discard()
		s.job.Deny(diag.Errorf(diag.Pos{File: f.File, Line: f.Line}, "%s: %s [%s]", f.Node, f.Message, f.Rule))
		return nil
	}
	if s.Pass {
		if err := s.records.CopyAll(doc); err != nil {
			return err
		}
	}
	return s.findings.Write(f)
}

func (s *solver) writeReaches(doc *record.Document, reaches []record.Reach) (err error) {
	if s.Pass {
		err = s.records.CopyAll(doc)
	}
	switch pos := doc.Map.Pos(0); {
	case len(reaches) > 0:
	case s.Goal != nil:
		s.job.Deny(diag.Errorf(pos, "nothing in the level matches the goal"))
	default:
		s.job.Deny(diag.Errorf(pos, "the level has no item, secret, button or exit to reach"))
	}
	s.job.No = s.job.No || slices.ContainsFunc(reaches, func(r record.Reach) bool { return !r.Reached })
	if s.job.Format == cli.Text.Name {
		return report.Reaches(s.job.Out, doc.Map.File, reaches)
	}
	for i := 0; i < len(reaches) && err == nil; i++ {
		err = s.records.Reach(reaches[i])
	}
	return err
}
