package cli

import (
	"fmt"
	"io"
	"path/filepath"
)

// CompanionDir is the folder of an output file, for further files that go with it.
type CompanionDir struct {
	// Stem is the file's name without its extension. Shared is that too, but for a part it is the input's.
	Stem, Shared string

	job  *Job
	main string
}

// CompanionDir returns the place of the job's output or of one of its parts, or nil if that is not a regular file.
func (j *Job) CompanionDir(out io.Writer) *CompanionDir {
	o, ok := out.(*output)
	if !ok || o.replacement == nil {
		return nil
	}
	return &CompanionDir{Stem: stemOf(o.name), Shared: j.SharedStem(), job: j, main: o.name}
}

// SharedStem returns what the names of all the job's files begin with.
func (j *Job) SharedStem() string {
	if j.app.plan.writesParts {
		return stemOf(j.files[0])
	}
	return stemOf(j.output.name)
}

// Write stages a file, given its path from the folder, with forward slashes.
func (b *CompanionDir) Write(name string, content []byte) error {
	j, path := b.job, filepath.Join(filepath.Dir(b.main), filepath.FromSlash(name))
	switch owner, _ := j.app.claims.claim(name, j); {
	case !filepath.IsLocal(name):
		return fmt.Errorf("%s is not a name that a file beside %s can have", name, b.main)
	case owner != j:
		return fmt.Errorf("files of %s and %s would both be written to %s", owner.files[0], j.files[0], path)
	case path == filepath.Clean(b.main):
		return fmt.Errorf("%s is also the name of a file that goes with it; give it another extension", b.main)
	}
	if err := j.changes.makeFolder(filepath.Dir(path)); err != nil {
		return err
	}
	return j.stage(path, companionFile, func(out io.Writer) error {
		_, err := out.Write(content)
		return err
	})
}

// companionsOf returns the paths of the files that go with one that is in the job's folder now.
func (j *Job) companionsOf(path string) (paths []string) {
	for _, name := range j.Companions(path, stemOf(path)) {
		paths = append(paths, filepath.Join(filepath.Dir(path), filepath.FromSlash(name)))
	}
	return paths
}
