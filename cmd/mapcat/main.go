// Mapcat converts between .map files and JSON lines.
package main

import (
	"io"

	"github.com/spf13/pflag"

	"mappipe/internal/cli"
	"mappipe/internal/mapfile"
	"mappipe/internal/stats"
	"mappipe/internal/stream"
)

func main() {
	var showStats bool
	cli.Main(cli.Tool{
		Name:      "mapcat",
		Arguments: "[FILE...]",
		Summary:   "Convert between .map and JSON lines. The output has the input's format unless told otherwise.",
		Examples: `
  mapcat --stats level.map
  mapcat -j level.map | jq -r .props.classname | sort -u
  mapcat -j level.map | jq -c 'del(.props.wad)' | mapcat -o clean.map
  mapcat -j --out-dir json maps/*.map`,
		Formats: []cli.Format{cli.Map, cli.JSONL},
		Flags: func(flags *pflag.FlagSet) {
			flags.BoolVar(&showStats, "stats", false, "show a table of entities by class, brushes, textures and bounds")
		},
		Prepare: func(plan *cli.Plan) error {
			if plan.Default = &cli.SameAsInput; showStats {
				plan.Formats, plan.Default = []cli.Format{cli.Text}, nil
			}
			return nil
		},
		Run: func(job *cli.Job) error {
			if showStats {
				return summarize(job)
			}
			return convert(job)
		},
	})
}

func summarize(job *cli.Job) error {
	gap := ""
	return job.EachMap(func(doc *stream.Document) error {
		_, err := io.WriteString(job.Out, gap+stats.Table(doc.Map, job.Warn))
		gap = "\n"
		return err
	})
}

func convert(job *cli.Job) error {
	records, text := stream.NewEncoder(job.Out), mapfile.NewWriter(job.Out, job.Warn)
	err := job.EachInput(func(in *stream.Input) error {
		if job.Format == cli.Map.Name {
			return in.EachMap(func(doc *stream.Document) error { return text.Write(doc.Map) })
		}
		return in.Each(stream.ByRecord, records.CopyAll)
	})
	if err != nil {
		return err
	}
	return text.Close()
}
