package cli

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
)

// Beside is the folder of an output file, for further files that go with it.
type Beside struct {
	// Stem is the file's name without its extension. Shared is that too, but for a part it is the input's.
	Stem, Shared string

	job  *Job
	main string
}

// Beside returns the place of the job's output or of one of its parts, or nil if that is not a regular file.
func (j *Job) Beside(out io.Writer) *Beside {
	o, ok := out.(*output)
	if !ok || o.replacement == nil {
		return nil
	}
	b := &Beside{Stem: stemOf(o.name), Shared: stemOf(o.name), job: j, main: o.name}
	if j.app.plan.parts {
		b.Shared = stemOf(j.files[0])
	}
	return b
}

// Write writes a file whole, given its path from the folder, with forward slashes.
func (b *Beside) Write(name string, content []byte) error {
	j, path := b.job, filepath.Join(filepath.Dir(b.main), filepath.FromSlash(name))
	switch owner, _ := j.app.claims.claim(name, j); {
	case !filepath.IsLocal(name):
		return fmt.Errorf("%s is not a name that a file beside %s can have", name, b.main)
	case owner != j:
		return fmt.Errorf("files of %s and %s would both be written to %s", owner.files[0], j.files[0], path)
	case path == filepath.Clean(b.main):
		return fmt.Errorf("%s is also the name of a file that goes with it; give it another extension", b.main)
	case j.app.isInput(path):
		return fmt.Errorf("a file that goes with %s would be written over the input %s", b.main, path)
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return FileError(filepath.Dir(path), "cannot be made", err)
	}
	return j.app.writeFile(path, func(out io.Writer) error {
		_, err := out.Write(content)
		return err
	})
}

func (a *app) isInput(path string) bool {
	return slices.ContainsFunc(a.plan.Files, func(input string) bool {
		return filepath.Base(input) == filepath.Base(path) && IsSameFile(input, path)
	})
}
