package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"mappipe/internal/analysis/finding"
	"mappipe/internal/analysis/finding/report"
	"mappipe/internal/analysis/solve"
	"mappipe/internal/analysis/wiring"
	"mappipe/internal/base/diag"
	"mappipe/internal/cli"
	"mappipe/internal/cli/toolflags"
	"mappipe/internal/edit/query"
	"mappipe/internal/format/record"
	"mappipe/internal/format/stream"
	"mappipe/internal/level/classes"
	"mappipe/internal/script/doomscript/code"
	"mappipe/internal/sim/play"
)

// solverFlags is the flags that go with --solve.
type solverFlags struct {
	solve, reach bool
	goals        []string
	timeout      float64

	goal *query.Predicate
	// isForFile tells that the output is to be a play file, and nothing else.
	isForFile bool
}

// In seconds.
const defaultTimeout, maxTimeout = 60, 24 * 60 * 60

func (s *solverFlags) declare(flags *pflag.FlagSet) {
	flags.BoolVar(&s.solve, "solve", false, "find a way to an exit, and write it as a play file")
	flags.StringArrayVar(&s.goals, "goal", nil, "solve for an entity that matches `PRED` instead")
	flags.BoolVar(&s.reach, "reach", false, "tell which items, secrets, buttons and exits he gets to")
	s.timeout = defaultTimeout
	cli.NumberFlag(flags, &s.timeout, "timeout", 0.001, maxTimeout, "give up on a map after `SECONDS` (default 60)")
}

func (o *options) prepareSolving(plan *cli.Plan) (err error) {
	o.solve = o.solve || o.reach || o.goals != nil
	switch {
	case !o.solve && o.flags.Changed("timeout"):
		return errors.New("--timeout goes with --solve or --reach")
	case !o.solve && slices.Contains([]string{cli.Play.Name, cli.GitHub.Name, cli.SARIF.Name}, plan.To):
		return fmt.Errorf("--to %s goes with --solve", plan.To)
	case !o.solve:
		plan.Formats = runFormats
		return nil
	case len(o.sources) > 0 || o.check || o.disasm:
		return errors.New("the solver finds the commands itself, so -e, --play, --check and --disasm cannot be used with it")
	case o.settings.God || o.settings.NoTarget || o.settings.NoPatrol:
		return errors.New("the solver plays with no cheat, so --god, --notarget and --no-patrol cannot be used with it")
	case o.isEmpty:
		return errors.New("the solver needs a map")
	case o.pass:
	case o.reach:
		plan.Formats = []cli.Format{cli.JSONL, cli.Text}
	default:
		plan.Formats = append([]cli.Format{cli.Play}, toolflags.FindingFormats...)
		plan.OnTerminal = nil
		o.isForFile = plan.Batch || plan.Output != "" && plan.Output != "-"
	}
	if o.goals != nil {
		o.goal, err = query.Compile(o.goals, false)
	}
	return err
}

// solver solves the maps of one job.
type solver struct {
	*options
	job      *cli.Job
	findings *toolflags.FindingWriter
	records  *record.Encoder
	routes   int
	// held has the routes that would spoil the JSON of a later finding.
	held bytes.Buffer
}

func (o *options) runSolver(job *cli.Job) error {
	s := &solver{options: o, job: job, findings: toolflags.NewFindingWriter(job, []finding.Rule{finding.Unsolvable, finding.Unsolved}), records: record.NewEncoder(job.Out)}
	err := job.EachInput(func(in *stream.Input) error { return o.scripts.EachMap(in, job.Warn, s.level) })
	switch {
	case err != nil:
		return err
	case job.No, job.Failed() && (job.Format == cli.SARIF.Name || job.Format == cli.GitHub.Name):
		return s.findings.Close()
	}
	_, err = s.held.WriteTo(job.Out)
	return err
}

func (s *solver) level(doc *record.Document, program *code.Program) error {
	if err := stream.RequireEntities(doc.Map); err != nil {
		return err
	}
	began := time.Now()
	limit := time.Duration(s.timeout * float64(time.Second))
	ctx, end := context.WithTimeout(context.Background(), limit)
	defer end()
	progress := s.job.Progress()
	shown := 0.0
	defer progress.Stop()
	options := solve.Options{Game: toolflags.NewGame(program), Settings: s.settings, Goal: s.goal, Warn: s.job.Warn, Progress: func(deeds int, seconds float64, left int) {
		words := fmt.Sprintf("%s, %.0f s into the level", diag.Count(deeds, "step", "steps"), seconds)
		if s.reach {
			words = fmt.Sprintf("%d left to reach", left)
		}
		share := float64(time.Since(began)) / float64(limit)
		progress.SetLabel(diag.Escape(doc.Map.File) + ": " + words)
		progress.Add(share - shown)
		shown = share
	}}
	g := wiring.NewWithScript(doc.Map, classes.NewCatalog(nil, nil), program)
	if s.reach {
		reaches, err := solve.Reach(ctx, g, options)
		progress.Stop()
		if err != nil {
			return err
		}
		return s.writeReaches(doc, reaches)
	}
	answer, err := solve.Solve(ctx, g, options)
	progress.Stop()
	switch {
	case err != nil:
		return err
	case answer.Finding != nil:
		return s.deny(doc, answer.Finding)
	}
	arguments := slices.Concat(toolflags.SettingsArgs(s.settings), s.scripts.Args(), []string{doc.Map.File})
	out := s.job.Out
	if s.job.Format == cli.JSONL.Name || s.job.Format == cli.SARIF.Name {
		out = &s.held
	}
	_, err = io.WriteString(out, strings.Repeat("\n", min(s.routes, 1))+play.HeaderComment(play.FileNameFor(doc.Map.File), arguments)+"\n"+answer.Route)
	s.routes++
	return err
}

func (s *solver) deny(doc *record.Document, f *finding.Finding) error {
	s.job.No = true
	if s.isForFile && s.job.Format == cli.Play.Name {
		// The last route that worked is worth more than a finding in its place.
		s.job.Discard()
		s.job.Deny(diag.Errorf(diag.Pos{File: f.File, Line: f.Line}, "%s: %s [%s]", f.Node, f.Message, f.Rule))
		return nil
	}
	if s.pass {
		if err := s.records.CopyAll(doc); err != nil {
			return err
		}
	}
	return s.findings.Write(f)
}

func (s *solver) writeReaches(doc *record.Document, reaches []record.Reach) (err error) {
	if s.pass {
		err = s.records.CopyAll(doc)
	}
	switch place := doc.Map.Pos(0); {
	case len(reaches) > 0:
	case s.goal != nil:
		s.job.Deny(diag.Errorf(place, "nothing in the level matches the goal"))
	default:
		s.job.Deny(diag.Errorf(place, "the level has no item, secret, button or exit to reach"))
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
