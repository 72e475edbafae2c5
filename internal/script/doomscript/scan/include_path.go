package scan

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"mappipe/internal/base/diag"
	"mappipe/internal/base/paths"
)

// IncludePath finds included files on the disk, and confines them to a list of folders. It follows a symbolic link
// only if the link's target is in one of those folders.
type IncludePath struct {
	// Roots are the allowed folders. They are searched in order, after the folder of the including file.
	Roots []string
	// Read returns the text of a file.
	Read func(path string) (string, error)
	// Watch, if set, is called with each path at which an included file is about to be looked for.
	Watch func(path string)

	cache map[includeKey]Source
}

// includeKey is the path that an #include names, with the folder of the including file.
type includeKey struct{ folder, path string }

// Open reads a script that the user has named, which may be outside the roots.
func (p *IncludePath) Open(path string) (Source, error) {
	text, err := p.Read(path)
	return Source{Name: path, ID: paths.Real(path), Text: text}, err
}

// Include is an [Includer].
func (p *IncludePath) Include(from Source, path string) (Source, error) {
	key := includeKey{filepath.Dir(from.Name), path}
	if source, known := p.cache[key]; known {
		return source, nil
	}
	source, err := p.search(key.folder, path)
	if err != nil {
		return source, err
	}
	if p.cache == nil {
		p.cache = map[includeKey]Source{}
	}
	p.cache[key] = source
	return source, nil
}

// search looks for an include, as the script has written it, in the including file's folder and then in the roots.
func (p *IncludePath) search(ownFolder, written string) (Source, error) {
	path := filepath.FromSlash(strings.ReplaceAll(written, `\`, "/"))
	outside := true
	for _, folder := range slices.Concat([]string{ownFolder}, p.Roots) {
		name := path
		if !filepath.IsAbs(path) {
			name = filepath.Join(folder, path)
		}
		// An os.Root refuses absolute links and links into another root, so the links are resolved first. The root is
		// chosen before the file is looked for, so that the message does not reveal whether a file outside exists.
		id := paths.Real(name)
		root, relative, ok := p.rootOf(id)
		if !ok {
			continue
		}
		if p.Watch != nil {
			p.Watch(id)
		}
		info, err := statInRoot(root, relative)
		// Only the root's own refusal is no error of the system's. It is for a dangling link that leads out.
		_, isSystemError := errors.AsType[syscall.Errno](err)
		outside = outside && err != nil && !isSystemError
		if err != nil {
			continue
		}
		if !info.Mode().IsRegular() {
			return Source{}, fmt.Errorf("%s is not a file", diag.Quote(written))
		}
		text, err := p.Read(id)
		return Source{Name: name, ID: id, Text: text}, err
	}
	quoted := diag.Quote(written)
	if outside {
		return Source{}, fmt.Errorf("%s is outside the script's folder; -I adds a folder that it may reach", quoted)
	}
	roots := diag.ListAtMost(p.Roots, 4)
	return Source{}, fmt.Errorf("%s is neither beside this file nor in %s; -I adds a folder", quoted, roots)
}

// rootOf returns the first root that contains a resolved path, and the path relative to that root.
func (p *IncludePath) rootOf(path string) (root, relative string, ok bool) {
	for _, folder := range p.Roots {
		root = paths.Real(folder)
		relative, err := filepath.Rel(root, path)
		if err == nil && path != "" && filepath.IsLocal(relative) {
			return root, relative, true
		}
	}
	return "", "", false
}

// statInRoot describes a file below a folder. It fails if the path, or a link on it, leads out of the folder.
func statInRoot(folder, relative string) (info fs.FileInfo, err error) {
	root, err := os.OpenRoot(folder)
	if err == nil {
		defer func() { _ = root.Close() }() // nothing was written
		info, err = root.Stat(relative)
	}
	if errors.Is(err, fs.ErrPermission) {
		// An os.Root cannot pass through a folder that may be entered but not listed.
		return os.Stat(filepath.Join(folder, relative))
	}
	return info, err
}
