package cli

import "slices"

// sharedError is an error that may hold for many maps, such as one in their settings.
type sharedError struct{ error }

func (e sharedError) Unwrap() error { return e.error }

// sharedKey identifies, among a job's lookups, a message that may hold for many maps.
type sharedKey string

// noteShared keeps a message among the job's lookups, for a batch to report once.
// It returns whether the message is new to the job.
func (j *Job) noteShared(message error, isError bool) (isNew bool) {
	key := sharedKey(message.Error())
	if slices.ContainsFunc(j.lookups, func(l lookup) bool { return l.key == key }) {
		return false
	}
	j.lookups = append(j.lookups, lookup{key: key, miss: message, isNo: isError})
	return true
}

// warnShared gives a warning once in a run, however many maps it holds for.
func (j *Job) warnShared(warning error) {
	if isNew := j.noteShared(warning, false); isNew && !j.app.isBatch() {
		j.Warn(warning)
	}
}
