package cli

import (
	"fmt"
	"io"
	"path/filepath"

	"mappipe/internal/base/paths"
	"mappipe/internal/cli/outfile"
)

// SidecarDir is the folder of an output file, where its sidecars go: the images, buffers and materials that the file
// refers to.
type SidecarDir struct {
	// Stem is the output file's name without its extension.
	Stem string
	// Shared is the same as Stem, except that for a part it is the input's stem.
	Shared string

	job      *Job
	mainPath string
}

// SidecarDir returns the folder of the job's output or of one of its parts, or nil if out is not a regular file.
func (j *Job) SidecarDir(out io.Writer) *SidecarDir {
	file, ok := out.(*outfile.File)
	if !ok || !file.IsRegular() {
		return nil
	}
	return &SidecarDir{Stem: paths.Stem(file.Name()), Shared: j.SharedStem(), job: j, mainPath: file.Name()}
}

// SharedStem returns what the names of all the job's files begin with.
func (j *Job) SharedStem() string {
	if j.app.plan.WritesParts {
		return paths.Stem(j.files[0])
	}
	return paths.Stem(j.output.Name())
}

// Write stages a sidecar. Its name is its path from the folder, with forward slashes.
func (d *SidecarDir) Write(name string, content []byte) error {
	j := d.job
	path := filepath.Join(filepath.Dir(d.mainPath), filepath.FromSlash(name))
	owner, _ := j.app.claims.claim(name, j)
	switch {
	case !filepath.IsLocal(name):
		return fmt.Errorf("%s is not a name that a file beside %s can have", name, d.mainPath)
	case owner != j:
		return fmt.Errorf("files of %s and %s would both be written to %s", owner.files[0], j.files[0], path)
	case path == filepath.Clean(d.mainPath):
		return fmt.Errorf("%s is also the name of a file that goes with it; give it another extension", d.mainPath)
	}
	if err := j.transaction.MakeFolder(filepath.Dir(path)); err != nil {
		return err
	}
	return j.app.stage(j.transaction, path, sidecarFile, func(out io.Writer) error {
		_, err := out.Write(content)
		return err
	})
}

// sidecarsOf returns the paths of the sidecars of a file that exists in the job's folder.
func (j *Job) sidecarsOf(path string) (sidecars []string) {
	for _, name := range j.ListSidecars(path, paths.Stem(path)) {
		sidecars = append(sidecars, filepath.Join(filepath.Dir(path), filepath.FromSlash(name)))
	}
	return sidecars
}
