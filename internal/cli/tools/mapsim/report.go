package mapsim

import (
	"fmt"

	"mappipe/internal/analysis/census"
	"mappipe/internal/base/diag"
	"mappipe/internal/cli"
	"mappipe/internal/format/record"
	"mappipe/internal/format/stream"
	"mappipe/internal/script/doomscript/code"
	"mappipe/internal/sim"
	"mappipe/internal/sim/brushmodel"
)

// reporter counts what the maps of one job hold.
type reporter struct {
	*Options
	job     *cli.Job
	records *record.Encoder
	// reports holds those of all the maps so far, for the totals.
	reports []record.Report
	// roundDamages holds what has been measured of each game, by its name.
	roundDamages map[string]sim.AmmoAmounts
	tableCount   int
}

func (o *Options) reportMaps(job *cli.Job) error {
	r := &reporter{Options: o, job: job, records: record.NewEncoder(job.Out), roundDamages: map[string]sim.AmmoAmounts{}}
	err := job.EachInput(func(in *stream.Input) error { return o.eachMap(job, in, r.reportMap) })
	if err != nil || len(r.reports) <= len(o.ReportSkills) {
		return err
	}
	return r.writeTotals(census.Totals(r.reports))
}

func (r *reporter) reportMap(forMap *Options, doc *record.Document, script *code.Program) error {
	if err := stream.RequireEntities(doc.Map); err != nil {
		return err
	}
	game, gameName, err := r.chooseGame(r.job, &forMap.Game, doc.Map, script)
	if err != nil {
		return err
	}
	if _, isMeasured := r.roundDamages[gameName]; !isMeasured {
		r.roundDamages[gameName] = census.RoundDamage(game)
	}
	options := census.Options{
		Game:        game,
		Geometry:    brushmodel.New(doc.Map),
		Settings:    forMap.Settings,
		RoundDamage: r.roundDamages[gameName],
		Warn:        r.job.WarnOnce(),
	}
	reports := make([]record.Report, len(r.ReportSkills))
	for i, skill := range r.ReportSkills {
		options.Settings.Skill = skill
		reports[i], err = census.Take(doc.Map, options)
		if err != nil {
			return err
		}
	}
	r.reports = append(r.reports, reports...)
	return r.writeReports(doc, reports)
}

func (r *reporter) writeReports(doc *record.Document, reports []record.Report) (err error) {
	if r.job.Format == cli.Text.Name {
		var skills []record.Stock
		for _, report := range reports {
			skills = append(skills, report.Stock)
		}
		return r.writeTable(doc.Map.File, skills)
	}
	if r.Pass {
		err = r.records.CopyAll(doc)
	}
	for i := 0; i < len(reports) && err == nil; i++ {
		err = r.records.Report(reports[i])
	}
	return err
}

func (r *reporter) writeTotals(totals []record.Total) (err error) {
	if r.job.Format == cli.Text.Name {
		var skills []record.Stock
		for _, total := range totals {
			skills = append(skills, total.Stock)
		}
		return r.writeTable("total of "+diag.Count(totals[0].Maps, "map", "maps"), skills)
	}
	for i := 0; i < len(totals) && err == nil; i++ {
		err = r.records.Total(totals[i])
	}
	return err
}

func (r *reporter) writeTable(title string, skills []record.Stock) error {
	r.tableCount++
	if r.tableCount > 1 {
		if _, err := fmt.Fprintln(r.job.Out); err != nil {
			return err
		}
	}
	bold := func(text string) string { return cli.Bold.Paint(text, r.job.Colour) }
	return census.WriteTable(r.job.Out, title, skills, bold)
}
