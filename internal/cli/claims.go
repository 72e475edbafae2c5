package cli

import (
	"strings"
	"sync"
)

// claims knows which job each part and sidecar of a batch is written for, so that no two jobs write the same file.
type claims struct {
	mutex sync.Mutex
	owner map[string]*Job
}

// claim returns the job that owns a file's name, which is the asking job if no other has asked before.
// Names are compared without regard to case, as Windows and macOS do.
func (c *claims) claim(name string, job *Job) (owner *Job, isNew bool) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.owner == nil {
		c.owner = map[string]*Job{}
	}
	key := strings.ToLower(name)
	if owner := c.owner[key]; owner != nil {
		return owner, false
	}
	c.owner[key] = job
	return job, true
}
