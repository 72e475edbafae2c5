package cli

import (
	"errors"

	"mappipe/internal/base/diag"
)

// This file holds back the news that something was not found, until all the jobs of a batch have looked for it.

// lookup is what has come of looking for something in a job's input.
type lookup struct {
	key  any   // the same in each job that looks for the same thing
	miss error // what to say, or nil if it was found
	isNo bool  // the miss is the reason for a no, and not only a warning
}

// Found notes that the job's input has something that the command line asks for.
func (j *Job) Found(sought any) { j.lookups = append(j.lookups, lookup{key: sought}) }

// WarnNotFound warns that the job's input lacks something. A batch warns once, and only if no job has found it.
func (j *Job) WarnNotFound(sought any, warning error) {
	if j.app.isBatch() {
		j.lookups = append(j.lookups, lookup{key: sought, miss: warning})
	} else {
		j.Warn(warning)
	}
}

// DenyNotFound is [Job.WarnNotFound] for a miss that makes the job's answer no.
func (j *Job) DenyNotFound(sought any, why error) {
	if j.app.isBatch() {
		j.No = true
		j.lookups = append(j.lookups, lookup{key: sought, miss: why, isNo: true})
	} else {
		j.Deny(why)
	}
}

// reportMisses tells of each thing that none of a batch's jobs has found.
func (a *app) reportMisses(searches []lookup) {
	isSettled := map[any]bool{}
	for _, s := range searches {
		isSettled[s.key] = isSettled[s.key] || s.miss == nil
	}
	for _, s := range searches {
		if isSettled[s.key] {
			continue
		}
		isSettled[s.key] = true
		if placed, ok := errors.AsType[*diag.Error](s.miss); ok && len(a.plan.Files) > 1 {
			// It holds for all the files, so it is not laid at the door of one.
			s.miss = errors.New(placed.Message)
		}
		if s.isNo {
			a.console.report(s.miss)
		} else {
			a.console.warn(s.miss)
		}
	}
}
