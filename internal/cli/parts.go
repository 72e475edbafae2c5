package cli

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"mappipe/internal/base/diag"
	"mappipe/internal/base/paths"
)

// maxPartName is the most characters that a part's name adds to the name of its file.
const maxPartName = 48

// WritePart stages one of the files of a job whose plan writes parts, as INPUT-NAME in the output folder.
// The name may be any text, and gets a number if it comes again.
func (j *Job) WritePart(name string, write func(io.Writer) error) {
	stem := paths.Stem(j.files[0]) + "-" + safePartName(name)
	key := strings.ToLower(stem)
	format := j.app.formatLike(j.Format)
	extension := format.extensions[0]
	if j.partCounts == nil {
		j.partCounts = map[string]int{}
	}
	for {
		file := stem + extension
		j.partCounts[key]++
		if count := j.partCounts[key]; count > 1 {
			file = fmt.Sprintf("%s-%d%s", stem, count, extension)
		}
		path := filepath.Join(j.app.outDir, file)
		switch owner, isNew := j.app.claims.claim(file, j); {
		case owner != j:
			j.Fail(fmt.Errorf("parts of %s and %s would both be written to %s", owner.files[0], j.files[0], path))
		case !isNew:
			continue
		case j.app.outputs.IsInput(path):
			j.Fail(fmt.Errorf("a part of %s would be written over the input %s", j.files[0], path))
		default:
			j.stageOrFail(j.transaction, path, format, write)
		}
		return
	}
}

// safePartName joins the words of a name with hyphens, and cuts the result to [maxPartName] characters.
func safePartName(name string) string {
	isSeparator := func(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	letters := []rune(strings.Join(strings.FieldsFunc(name, isSeparator), "-"))
	return string(letters[:min(len(letters), maxPartName)])
}

// removeOldParts deals with the files that are named like the job's parts, but are not among them. A file that is known
// to be from an earlier run is removed. Any other file may be somebody's work, and is only named in a warning.
func (j *Job) removeOldParts() {
	written := j.transaction.Changed()
	entries, err := os.ReadDir(j.folder())
	if err != nil || len(written) == 0 {
		return
	}
	var doubtful []string
	for _, entry := range entries {
		switch path := filepath.Join(j.folder(), entry.Name()); {
		case written[path], !j.isNamedAsPart(entry.Name()), j.app.outputs.IsInput(path):
		case j.IsOldPart == nil:
			doubtful = append(doubtful, entry.Name())
		case j.IsOldPart(path):
			j.RemoveOnCommit(path)
		}
	}
	if len(doubtful) > 0 {
		const maxShown = 4
		j.Warn(diag.Errorf(diag.Pos{File: j.folder()},
			"also holds %s, named like parts of %s but not written now; remove what is left from an earlier split",
			diag.ListAtMost(doubtful, maxShown), j.files[0]))
	}
}

// isNamedAsPart reports whether a file's name fits the job's parts, and does not fit another input's parts better.
func (j *Job) isNamedAsPart(name string) bool {
	own := paths.Stem(j.files[0]) + "-"
	if !strings.HasPrefix(name, own) || filepath.Ext(name) != j.app.formatLike(j.Format).extensions[0] {
		return false
	}
	return !slices.ContainsFunc(j.app.plan.Files, func(input string) bool {
		other := paths.Stem(input) + "-"
		return len(other) > len(own) && strings.HasPrefix(name, other)
	})
}
