package mapsim

import (
	"slices"
	"strings"

	"mappipe/internal/analysis/finding"
	"mappipe/internal/analysis/finding/baseline"
	"mappipe/internal/analysis/solve"
	"mappipe/internal/base/diag"
	"mappipe/internal/cli"
	"mappipe/internal/format/record"
	"mappipe/internal/level/classes"
	"mappipe/internal/sim/play"
)

// This file writes what the search for soft-locks has found.

// searchedLevel is a map, by its name in the new baseline, and a mode in which it has been searched to the end.
type searchedLevel struct{ file, mode string }

func isSoftLock(f finding.Finding) bool { return f.Rule == finding.SoftLock.Name }

// writeSurvey writes a map's findings, and says how much has been searched.
func (s *solver) writeSurvey(doc *record.Document, loaded *levelToSolve, survey *solve.Survey) error {
	found := survey.Findings
	isWhole := !slices.ContainsFunc(found, func(f finding.Finding) bool { return !isSoftLock(f) })
	mode := classes.ModeFor(loaded.settings.Skill, loaded.settings.Deathmatch)
	pos := diag.Pos{File: doc.Map.File}
	if isWhole {
		s.job.Note(diag.Errorf(pos, "%s %s; searched %s", countSoftLocks(len(found)), mode, survey.Extent()))
	}
	switch {
	case s.typed.Baselines.Out != "" && isWhole:
		s.newBaseline.Add(found)
		s.searched = append(s.searched, searchedLevel{s.newBaseline.NameOf(doc.Map.File), mode.Names()[0]})
		return nil
	case s.typed.Baselines.Out != "":
		return diag.Errorf(pos, "cannot go into the baseline: %s", found[len(found)-1].Message)
	case s.Baselines.Known != nil && len(found) > 0:
		// Only a soft-lock can be lived with.
		softLocks := slices.DeleteFunc(slices.Clone(found), func(f finding.Finding) bool { return !isSoftLock(f) })
		found = append(s.Baselines.Known.Filter(softLocks), slices.DeleteFunc(found, isSoftLock)...)
	}
	s.job.No = s.job.No || len(found) > 0
	if s.job.Format == cli.Play.Name {
		return s.writeWayIn(doc, loaded, found)
	}
	if s.Pass {
		if err := s.records.CopyAll(doc); err != nil {
			return err
		}
	}
	for i := range found {
		if err := s.findings.Write(&found[i]); err != nil {
			return err
		}
	}
	if s.Pass && len(found) > 0 && isSoftLock(found[0]) {
		return s.playWayIn(doc, loaded, &found[0])
	}
	return nil
}

func countSoftLocks(count int) string {
	if count == 0 {
		return "no soft-lock found"
	}
	return diag.Count(count, "soft-lock", "soft-locks")
}

// writeWayIn writes the way into the first soft-lock as a play file, and tells of every finding on standard error.
func (s *solver) writeWayIn(doc *record.Document, loaded *levelToSolve, found []finding.Finding) error {
	for i := range found {
		s.deny(&found[i])
	}
	if len(found) == 0 || !isSoftLock(found[0]) {
		s.job.Discard()
		return nil
	}
	text := "# A way into a soft-lock: " + diag.Escape(found[0].Message) + ".\n" + strings.Join(found[0].Play, "\n") + "\n"
	return s.writeRoute(doc.Map, loaded, text)
}

// playWayIn writes the events of the way into a soft-lock, with the tracks that a picture needs.
func (s *solver) playWayIn(doc *record.Document, loaded *levelToSolve, f *finding.Finding) error {
	commands, err := play.Parse(diag.Pos{File: doc.Map.File, Line: 1}, strings.Join(f.Play, "\n"))
	if err != nil {
		return err
	}
	// The solver has given the level's warnings.
	out := play.Output{Event: s.records.Event, Warn: func(error) {}, Fail: s.job.Deny, Track: true}
	_, err = play.Run(doc.Map, loaded.game, loaded.settings, commands, out)
	return err
}

// writeBaseline stores the soft-locks that have been found, in place of those of the same maps and modes.
func (s *solver) writeBaseline() {
	if s.typed.Baselines.Out == "" || s.job.Failed() {
		return
	}
	s.typed.Baselines.Write(s.job, s.newBaseline, func(old baseline.Entry) bool {
		isSearched := func(mode string) bool { return slices.Contains(s.searched, searchedLevel{old.File, mode}) }
		return old.Rule == finding.SoftLock.Name && slices.ContainsFunc(old.Modes, isSearched)
	})
}
