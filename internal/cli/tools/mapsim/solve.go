package mapsim

import (
	"bytes"
	"fmt"
	"io"
	"slices"

	"mappipe/internal/analysis/finding"
	"mappipe/internal/analysis/finding/baseline"
	"mappipe/internal/analysis/finding/report"
	"mappipe/internal/analysis/solve"
	"mappipe/internal/analysis/wiring"
	"mappipe/internal/base/cputime"
	"mappipe/internal/base/diag"
	"mappipe/internal/cli"
	"mappipe/internal/cli/toolflags"
	"mappipe/internal/format/record"
	"mappipe/internal/format/stream"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
	"mappipe/internal/script/doomscript/code"
	"mappipe/internal/sim"
	"mappipe/internal/sim/play"
)

// solver solves the maps of one job.
type solver struct {
	// Options are those of the map that is being solved, and typed those of the command line alone.
	*Options
	typed      *Options
	job        *cli.Job
	findings   *toolflags.FindingWriter
	records    *record.Encoder
	routeCount int
	// heldRoutes are written only if no finding follows, since they would spoil the JSON of a finding.
	heldRoutes bytes.Buffer
	// newBaseline gathers the soft-locks of the levels that have been searched.
	newBaseline *baseline.Baseline
	searched    []searchedLevel
}

func (o *Options) solveMaps(job *cli.Job) error {
	rules := []finding.Rule{finding.Unsolvable, finding.Unsolved}
	if o.Stuck {
		rules = append(rules, finding.SoftLock, finding.Unsearched)
	}
	s := &solver{
		newBaseline: baseline.New(o.Baselines.Out),
		Options:     o,
		typed:       o,
		job:         job,
		findings:    toolflags.NewFindingWriter(job, rules),
		records:     record.NewEncoder(job.Out),
	}
	err := job.EachInput(func(in *stream.Input) error { return o.eachMap(job, in, s.solveMap) })
	switch {
	case err != nil:
		return err
	case o.Stuck:
		s.writeBaseline()
		return s.findings.Close()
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
	loaded, err := s.prepareLevel(doc.Map, program)
	if err != nil {
		return err
	}
	ctx := cputime.WithLimit(s.Timeout)
	defer ctx.Stop()
	progress := s.job.Progress()
	defer progress.Stop()
	options := solve.Options{
		Game:     loaded.game,
		Settings: loaded.settings,
		Goal:     s.Goal,
		Warn:     s.job.Warn,
		Progress: s.progressReporter(ctx, progress, doc.Map.File),
	}
	if s.Reach {
		reaches, err := solve.Reach(ctx, loaded.graph, options)
		progress.Stop()
		if err != nil {
			return err
		}
		return s.writeReaches(doc, reaches)
	}
	if s.Stuck {
		survey, err := solve.Stuck(ctx, loaded.graph, options)
		progress.Stop()
		if err != nil {
			return err
		}
		return s.writeSurvey(doc, loaded, &survey)
	}
	answer, err := solve.Solve(ctx, loaded.graph, options)
	progress.Stop()
	switch {
	case err != nil:
		return err
	case answer.Finding != nil:
		return s.writeFinding(doc, answer.Finding)
	}
	return s.writeRoute(doc.Map, loaded, answer.Route)
}

// levelToSolve is the rules by which a map is solved.
type levelToSolve struct {
	game     sim.Game
	settings sim.Settings
	graph    *wiring.Graph
}

// prepareLevel chooses a map's game, and works out the map's wiring in that game. A mod is played in peace.
func (s *solver) prepareLevel(m *level.Map, script *code.Program) (*levelToSolve, error) {
	mod, err := s.typed.chooseMod(s.job, &s.Game, m, script)
	if err != nil {
		return nil, err
	}
	if mod == nil && s.Game.LacksRules(m) {
		return nil, diag.Errorf(m.Pos(0), "%s", noRulesFor(m, "a route"))
	}
	settings := s.Settings
	settings.Peaceful = mod != nil
	catalog := classes.NewCatalog(nil, nil)
	if mod == nil {
		return &levelToSolve{toolflags.NewGame(script), settings, wiring.NewWithScript(m, catalog, script)}, nil
	}
	// The wiring is only a hint, so the solver can do without the code's.
	if definitions, err := mod.Definitions(); err == nil {
		catalog = catalog.WithCode(definitions)
	} else {
		catalog = catalog.ForUnknownMod()
	}
	return &levelToSolve{s.Game.NewGame(mod), settings, wiring.New(m, catalog)}, nil
}

// progressReporter returns the solver's callback for a map. The bar shows how much of the time limit is used.
func (s *solver) progressReporter(
	limit *cputime.Limit, progress *cli.Progress, file string,
) func(actions int, seconds float64, left int) {
	shown := 0.0
	return func(actions int, seconds float64, left int) {
		label := fmt.Sprintf("%s, %.0f s into the level", diag.Count(actions, "step", "steps"), seconds)
		if s.Reach {
			label = fmt.Sprintf("%d left to reach", left)
		} else if s.Stuck {
			label = "looking for soft-locks"
		}
		share := limit.Used()
		progress.SetLabel(diag.Escape(file) + ": " + label)
		progress.Add(share - shown)
		shown = share
	}
}

// writeRoute writes a map's route as a play file, under a comment that tells how to run it.
func (s *solver) writeRoute(m *level.Map, loaded *levelToSolve, route string) error {
	args := slices.Concat(
		s.job.ConfigArgs(m), s.Game.Args(m), toolflags.SettingsArgs(loaded.settings), s.Scripts.Args(), []string{m.File})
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
		s.deny(f)
		return nil
	}
	if s.Pass {
		if err := s.records.CopyAll(doc); err != nil {
			return err
		}
	}
	return s.findings.Write(f)
}

// deny tells of a finding on standard error.
func (s *solver) deny(f *finding.Finding) {
	s.job.Deny(diag.Errorf(diag.Pos{File: f.File, Line: f.Line}, "%s: %s [%s]", f.Node, f.Message, f.Rule))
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
