package cli

import (
	"errors"

	"mappipe/internal/base/diag"
)

// lookup is the result of looking in a job's input for something that the command line names. A batch collects the
// lookups of all its jobs, and reports only what none of them has found.
type lookup struct {
	key  any   // the same in each job that looks for the same thing
	miss error // what to report, or nil if the thing was found
	isNo bool  // the miss makes the answer no, and is not only a warning
}

// Found notes that the job's input has something that the command line names.
func (j *Job) Found(key any) { j.lookups = append(j.lookups, lookup{key: key}) }

// WarnNotFound warns that the job's input lacks something. A batch warns once, and only if no job has found it.
func (j *Job) WarnNotFound(key any, warning error) {
	if j.app.isBatch() {
		j.lookups = append(j.lookups, lookup{key: key, miss: warning})
	} else {
		j.Warn(warning)
	}
}

// DenyNotFound is like [Job.WarnNotFound], but the miss makes the job's answer no.
func (j *Job) DenyNotFound(key any, why error) {
	if j.app.isBatch() {
		j.No = true
		j.lookups = append(j.lookups, lookup{key: key, miss: why, isNo: true})
	} else {
		j.Deny(why)
	}
}

// reportMisses reports each thing that none of a batch's jobs has found.
func (a *app) reportMisses(lookups []lookup) {
	isSettled := map[any]bool{}
	for _, l := range lookups {
		isSettled[l.key] = isSettled[l.key] || l.miss == nil
	}
	for _, l := range lookups {
		if isSettled[l.key] {
			continue
		}
		isSettled[l.key] = true
		_, isShared := l.key.(sharedKey)
		if positioned, ok := errors.AsType[*diag.Error](l.miss); ok && !isShared && len(a.plan.Files) > 1 {
			// The miss holds for all the files, so the message names none of them.
			l.miss = errors.New(positioned.Message)
		}
		if l.isNo {
			a.console.report(l.miss)
		} else {
			a.console.warn(l.miss)
		}
	}
}
