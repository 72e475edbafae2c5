package mapcat

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"mappipe/internal/base/diag"
	"mappipe/internal/cli/infile"
)

// This file sets git up to merge and compare maps with mapcat.

// gitPatterns are the files that get gitAttributes.
var gitPatterns = []string{"*.map", "*.vmf"}

const gitAttributes = "merge=mapcat diff=mapcat"

// gitSettings are the keys and values for git config. "git diff" runs the command, and "git log -p" the textconv.
var gitSettings = [][2]string{
	{"merge.mapcat.name", "a merge of levels by meaning"},
	{"merge.mapcat.driver", "mapcat --merge %O %A %B -o %A --as %P"},
	// Where branches have two common ancestors, a merge of those would hide a clash in the base.
	{"merge.mapcat.recursive", "binary"},
	{"diff.mapcat.command", "mapcat --no-config --git-diff --"},
	{"diff.mapcat.textconv", "mapcat --no-config --git-text --"},
}

func (j *editJob) printGitSetup() error {
	text := "# In .gitattributes, which is committed:\n"
	for _, pattern := range gitPatterns {
		text += pattern + " " + gitAttributes + "\n"
	}
	text += "\n# In each clone:\n"
	for _, setting := range gitSettings {
		text += fmt.Sprintf("git config %s '%s'\n", setting[0], setting[1])
	}
	_, err := io.WriteString(j.job.Out, text+"\n# mapcat --git-setup --install does both.\n")
	return err
}

// installInGit sets up the repository that the current folder is in.
func (j *editJob) installInGit() error {
	root, err := git("rev-parse", "--show-toplevel")
	if err != nil {
		return err
	}
	path := filepath.Join(root, ".gitattributes")
	var text string
	if _, err := os.Lstat(path); err == nil {
		_, text, err = infile.ReadText(path)
		if err != nil {
			return err
		}
	}
	missing, err := missingAttributes(path, text)
	if err != nil {
		return err
	}
	for _, setting := range gitSettings {
		if _, err := git("config", "--local", "--replace-all", setting[0], setting[1]); err != nil {
			return err
		}
	}
	if len(missing) > 0 {
		j.job.WriteFile(path, func(out io.Writer) error {
			_, err := io.WriteString(out, withLines(text, missing))
			return err
		})
	}
	if j.job.Failed() {
		return nil
	}
	j.job.Note(diag.Errorf(diag.Pos{File: path},
		"git now merges and compares maps with mapcat; commit this file, and run the same command in each other clone"))
	if _, err := exec.LookPath("mapcat"); err != nil {
		j.job.Warn(errors.New("git will not find mapcat until its folder is on the PATH"))
	}
	return nil
}

// missingAttributes returns the lines that the text of a .gitattributes file lacks. The last line for a pattern counts.
func missingAttributes(path, text string) (missing []string, err error) {
	for _, pattern := range gitPatterns {
		isSet := false
		for i, line := range strings.Split(text, "\n") {
			words := strings.Fields(line)
			if len(words) == 0 || words[0] != pattern {
				continue
			}
			if slices.Contains(words, "filter=lfs") {
				return nil, diag.Errorf(diag.Pos{File: path, Line: i + 1},
					"Git LFS keeps %s, so git would hand mapcat pointers and not maps; take them out of LFS first", pattern)
			}
			isSet = strings.Contains(strings.Join(words, " "), gitAttributes)
		}
		if !isSet {
			missing = append(missing, pattern+" "+gitAttributes)
		}
	}
	return missing, nil
}

// withLines returns a text with more lines at its end.
func withLines(text string, lines []string) string {
	lineEnd := "\n"
	if strings.Contains(text, "\r\n") {
		lineEnd = "\r\n"
	}
	if text != "" && diag.LineEnd(text) == "" {
		text += lineEnd
	}
	return text + strings.Join(lines, lineEnd) + lineEnd
}

// git runs git, and returns its one line of output.
func git(args ...string) (string, error) {
	var complaint bytes.Buffer
	command := exec.Command("git", args...)
	command.Stderr = &complaint
	output, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("git %s failed: %s", args[0], cmp.Or(strings.TrimSpace(complaint.String()), err.Error()))
	}
	return strings.TrimRight(string(output), "\r\n"), nil
}
