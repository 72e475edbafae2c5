package settings

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"mappipe/internal/base/diag"
	"mappipe/internal/base/paths"
	"mappipe/internal/cli/infile"
	"mappipe/internal/format/project"
	"mappipe/internal/level/fgd"
)

// pathRule says what the path in a setting may lead to. A message about a text file quotes it, so such a file is
// known by its extension, even behind a symbolic link. No message quotes a WAD, an image or a game's archives.
type pathRule struct {
	isFolder bool
	// mayBeFolder tells that a folder may stand for the files in it, which are checked when they are read.
	mayBeFolder bool
	// extensions, if set, are those that the file may have.
	extensions []string
	// isConfined tells that the path must lie in the project. A folder must not be hidden either.
	isConfined bool
}

var definitionsRule = pathRule{mayBeFolder: true, extensions: fgd.Extensions}

// errElsewhere is for a path outside the project that this machine lacks, as a CI job lacks the installed game.
var errElsewhere = errors.New("is not on this machine, so the maps go without it")

var driveLetter = regexp.MustCompile(`^[A-Za-z]:/`)

// resolve turns a path as it is written into one from the current folder. An error completes "the path …".
func (f *File) resolve(written string) (string, error) {
	slashed := strings.ReplaceAll(written, `\`, "/")
	belowHome, isBelowHome := strings.CutPrefix(slashed, "~/")
	switch {
	case written == "":
		return "", errors.New("is empty")
	case strings.HasPrefix(slashed, "//"), len(filepath.VolumeName(slashed)) > len("C:"):
		// Windows would connect to that machine.
		return "", errors.New("is on another machine, which only a flag may name")
	case filepath.IsAbs(slashed):
		return filepath.Clean(slashed), nil
	case slashed[0] == '/', driveLetter.MatchString(slashed):
		// The path is absolute on another system.
		return "", errElsewhere
	case isBelowHome:
		home, err := os.UserHomeDir()
		if err != nil {
			return "", errElsewhere
		}
		return filepath.Join(home, belowHome), nil
	}
	path := spell(filepath.Join(filepath.Dir(f.Path), slashed), f.realFolder(), slashed)
	if strings.HasPrefix(path, infile.Stdio) {
		// The path must pass neither for standard input nor for a flag.
		path = "." + string(filepath.Separator) + path
	}
	return path, nil
}

// checkPath returns nil if a path leads to what its rule allows. An error completes "the path …".
func (f *File) checkPath(path string, rule *pathRule) error {
	root := project.Root(f.realFolder())
	target := paths.Real(path)
	isInside := paths.Contains(root, target)
	info, err := os.Stat(path)
	switch {
	case rule.mayBeFolder && err == nil && info.IsDir():
	case rule.mayBeFolder && errors.Is(err, fs.ErrNotExist) && !isInside && filepath.Ext(target) == "":
		return errElsewhere
	case rule.extensions != nil && !slices.Contains(rule.extensions, strings.ToLower(filepath.Ext(target))):
		return fmt.Errorf("does not lead to a %s file; only a flag may name another", strings.Join(rule.extensions, " or "))
	case rule.isConfined && !isInside:
		return errors.New("leads out of the project, which only a flag may do")
	case rule.isConfined && rule.isFolder && target != root && project.IsHidden(root, target):
		return errors.New("leads to a hidden folder, which only a flag may do")
	case err != nil && !isInside:
		return errElsewhere
	case errors.Is(err, fs.ErrNotExist):
		return errors.New("is not found")
	case err != nil:
		return errors.New(diag.WithoutPos(infile.Error(path, "cannot be read", err)))
	case rule.isFolder && !info.IsDir():
		return errors.New("is not a folder")
	case !rule.isFolder && !info.Mode().IsRegular():
		return errors.New("is not a regular file")
	}
	return nil
}

// resolveAll returns the checked paths of a setting. It warns of each path that this machine lacks, and leaves it out.
func (f *File) resolveAll(s Setting, warn func(error)) (resolved []word, err error) {
	for _, value := range s.values {
		path, err := f.resolve(value.text)
		if err == nil {
			err = f.checkPath(path, keys[s.Key].path)
		}
		if err == nil {
			resolved = append(resolved, word{path, value.offset})
			continue
		}
		failure := f.errorAt(value.offset, "%s: %s %v", s.Key, diag.Quote(value.text), err)
		if errors.Is(err, errElsewhere) {
			failure.Source = ""
			warn(failure)
			continue
		}
		if s.Key == baselineKey {
			failure.Notes = []string{"entgraph --write-baseline FILE makes a baseline"}
		}
		return nil, failure
	}
	if s.Key == defsKey {
		err = f.checkIncludes(resolved)
	}
	return resolved, err
}

// checkIncludes reads some definitions, and holds the files that they include to the rule for definitions.
func (f *File) checkIncludes(files []word) error {
	var names []string
	for _, file := range files {
		names = append(names, file.text)
	}
	sources, err := infile.DefinitionSources(names)
	if err != nil {
		return err
	}
	_, err = fgd.LoadSources(sources, func(path string) (string, error) {
		err := f.checkPath(path, &definitionsRule)
		if errors.Is(err, errElsewhere) {
			err = errors.New("is not found")
		}
		if err != nil {
			return "", diag.Errorf(diag.Pos{File: path}, "%v", err)
		}
		_, text, err := infile.ReadText(path)
		return text, err
	})
	return err
}

// NamedFiles lists the files that the settings name for any map and any tool, which must not be overwritten.
// It leaves out the baseline at the path newBaseline, which the user has asked to have written.
func (f *File) NamedFiles(newBaseline string) (files []string) {
	for _, t := range f.tables {
		for _, s := range t.settings {
			if rule := keys[s.Key].path; rule == nil || rule.isFolder {
				continue
			}
			for _, value := range s.values {
				path, err := f.resolve(value.text)
				isRewritten := s.Key == baselineKey && infile.IsSameFile(path, newBaseline)
				if err == nil && !isRewritten {
					files = append(files, path)
				}
			}
		}
	}
	return files
}
