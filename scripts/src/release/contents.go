package main

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"mappipe/internal/cli"
	"mappipe/internal/cli/usage"
)

// archiveFile is a file that goes into an archive.
type archiveFile struct {
	path    string // below the archive's folder, with forward slashes
	mode    fs.FileMode
	content []byte
}

const (
	readable   = 0o644
	executable = 0o755
)

// sourceTree is the path of the project's root folder.
type sourceTree string

// goTool runs the go command with the environment of a release build for a system, and returns the command's output.
func (s sourceTree) goTool(goos, goarch string, args ...string) (string, error) {
	command := exec.Command("go", args...)
	command.Dir = string(s)
	command.Stderr = os.Stderr
	// The builder's own settings must not narrow the processors that a release runs on.
	command.Env = append(os.Environ(), "GOOS="+goos, "GOARCH="+goarch, "CGO_ENABLED=0", "GOAMD64=v1", "GOARM64=v8.0")
	output, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("go %s for %s/%s: %w", args[0], goos, goarch, err)
	}
	return strings.TrimSpace(string(output)), nil
}

// withBuild builds the tools for a system in a temporary folder, and calls use for each tool.
func (s sourceTree) withBuild(goos, goarch string, use func(tool, path string) error) error {
	bin, err := os.MkdirTemp("", "mappipe")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(bin) }() // a leftover temporary folder does no harm
	if _, err := s.goTool(goos, goarch, "build", "-trimpath", "-ldflags=-s -w", "-o", bin, "./cmd/..."); err != nil {
		return err
	}
	for _, tool := range cli.Tools() {
		path := filepath.Join(bin, tool)
		if goos == "windows" {
			path += ".exe"
		}
		if err := use(tool, path); err != nil {
			return err
		}
	}
	return nil
}

func (s sourceTree) binaries(goos, goarch string) (files []archiveFile, err error) {
	err = s.withBuild(goos, goarch, func(_, path string) error {
		content, err := os.ReadFile(path)
		files = append(files, archiveFile{"bin/" + filepath.Base(path), executable, content})
		return err
	})
	return files, err
}

// commonFiles returns the files that are the same for all systems: the manual, the levels that the manual uses, and
// the man pages and completions that the tools generate.
func (s sourceTree) commonFiles() (files []archiveFile, err error) {
	tree := os.DirFS(string(s))
	for _, top := range []string{
		"README.md", "CHANGELOG.md", "LICENSE", "docs", "schemas", "defs", "testdata",
		"internal/script/doomscript/syntax/grammar.txt",
	} {
		err := fs.WalkDir(tree, top, func(path string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() || strings.HasPrefix(entry.Name(), ".") {
				return err
			}
			content, err := fs.ReadFile(tree, path)
			files = append(files, archiveFile{path, readable, content})
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	// man and the shells look in these places, relative to a prefix or to the parent of a bin folder on the PATH.
	places := map[string]string{
		"man":  "share/man/man1/%s.1",
		"bash": "share/bash-completion/completions/%s",
		"zsh":  "share/zsh/site-functions/_%s",
		"fish": "share/fish/vendor_completions.d/%s.fish",
	}
	err = s.withBuild(runtime.GOOS, runtime.GOARCH, func(tool, path string) error {
		for _, kind := range usage.Kinds() {
			content, err := exec.Command(path, "--generate", kind).Output()
			if err != nil {
				return fmt.Errorf("%s --generate %s: %w", tool, kind, err)
			}
			files = append(files, archiveFile{fmt.Sprintf(places[kind], tool), readable, content})
		}
		return nil
	})
	return files, err
}

// notices collects the licences of Go and of each module that is linked in. Those licences must ship with a binary.
func (s sourceTree) notices(goos, goarch string) (archiveFile, error) {
	goRoot, err := s.goTool(goos, goarch, "env", "GOROOT")
	if err != nil {
		return archiveFile{}, err
	}
	const moduleFormat = "{{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}{{end}}{{end}}"
	list, err := s.goTool(goos, goarch, "list", "-deps", "-f", moduleFormat, "./cmd/...")
	if err != nil {
		return archiveFile{}, err
	}
	modules := slices.Compact(slices.Sorted(strings.SplitSeq("Go "+goRoot+"\n"+list, "\n")))
	text := []byte("The programs in bin hold code from these projects.\n")
	for _, module := range modules {
		name, dir, _ := strings.Cut(module, " ")
		// The licence of the Go fonts, in golang.org/x/image, is a README.
		licences, _ := fs.Glob(os.DirFS(dir), "LICEN[CS]E*")
		fonts, _ := fs.Glob(os.DirFS(dir), "font/gofont/ttfs/README")
		if len(licences) == 0 {
			return archiveFile{}, fmt.Errorf("%s has no licence file in %s", name, dir)
		}
		for _, path := range append(licences, fonts...) {
			licence, err := os.ReadFile(filepath.Join(dir, path))
			if err != nil {
				return archiveFile{}, err
			}
			text = fmt.Appendf(text, "\n======== %s: %s\n\n%s", name, path, licence)
		}
	}
	return archiveFile{"NOTICES", readable, text}, nil
}
