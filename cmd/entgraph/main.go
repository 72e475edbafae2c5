// Entgraph shows and checks the links between a level's entities.
package main

import (
	"errors"
	"slices"

	"github.com/spf13/pflag"

	"mappipe/internal/cli"
	"mappipe/internal/graph"
	"mappipe/internal/lint"
	"mappipe/internal/stream"
)

type options struct{ lint, strict, pass bool }

func main() {
	var o options
	cli.Main(cli.Tool{
		Name:      "entgraph",
		Arguments: "[FILE...]",
		Summary:   "List the links between entities, draw them with Graphviz, or check them.",
		Notes: `
Links are written as jsonl (the default) or dot, and findings as text (the default) or jsonl.
With --lint the exit code is 1 if there is an error among the findings.`,
		Examples: `
  entgraph --to dot level.map | dot -Tsvg > wiring.svg
  entgraph level.map | mapgrep --to text kind=kill
  entgraph --lint maps/*.map`,
		Formats: []cli.Format{cli.JSONL, cli.DOT, cli.Text},
		Flags: func(flags *pflag.FlagSet) {
			flags.BoolVar(&o.lint, "lint", false, "write findings instead of links")
			flags.BoolVar(&o.strict, "strict", false, "with --lint, exit with 1 on warnings too")
			cli.PassFlag(flags, &o.pass)
		},
		Prepare: o.prepare,
		Run:     o.run,
	})
}

func (o *options) prepare(plan *cli.Plan) error {
	switch {
	case o.strict && !o.lint:
		return errors.New("--strict goes with --lint")
	case o.pass:
		plan.Formats = []cli.Format{cli.JSONL}
	case o.lint:
		plan.Formats = []cli.Format{cli.Text, cli.JSONL}
	default:
		plan.Formats = []cli.Format{cli.JSONL, cli.DOT}
	}
	return nil
}

func (o *options) run(job *cli.Job) error {
	records := stream.NewEncoder(job.Out)
	var drawn []*graph.Graph
	err := job.EachMap(func(doc *stream.Document) error {
		if o.pass {
			if err := records.CopyAll(doc); err != nil {
				return err
			}
		}
		switch g := graph.New(doc.Map); {
		case o.lint:
			return o.report(job, records, lint.Check(g))
		case job.Format == cli.DOT.Name:
			drawn = append(drawn, g)
			return nil
		default:
			return g.WriteRecords(records)
		}
	})
	if err != nil || job.Format != cli.DOT.Name || job.Failed() && len(drawn) == 0 {
		return err
	}
	return graph.WriteDOT(job.Out, drawn)
}

func (o *options) report(job *cli.Job, records *stream.Encoder, findings []stream.Finding) error {
	job.No = job.No || slices.ContainsFunc(findings, func(f stream.Finding) bool { return o.strict || f.Severity == stream.Error })
	write := records.Finding
	if job.Format == cli.Text.Name {
		write = func(f stream.Finding) error { return lint.WriteText(job.Out, f) }
	}
	for _, finding := range findings {
		if err := write(finding); err != nil {
			return err
		}
	}
	return nil
}
