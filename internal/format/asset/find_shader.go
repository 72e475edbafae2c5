package asset

import (
	"bytes"
	"fmt"
	"io"
	"maps"
	"strings"

	"mappipe/internal/format/binfile"
	"mappipe/internal/format/shader"
	"mappipe/internal/format/vfs"
	"mappipe/internal/level"
)

// maxShaderBytes limits the total size of a folder's shader scripts, and so the memory that the shaders take.
const maxShaderBytes = 16 << 20

// Shader returns the game's shader for a texture, and whether there is such a shader.
func (l *Library) Shader(name string) (shader.Shader, bool) {
	if !l.m.Profile().HasShaders && !strings.Contains(name, "/") {
		return shader.Shader{}, false
	}
	name = vfs.Fold(redecode(l.m, name))
	for index := range l.indexes(l.folders) {
		shaders, errs := index.shaders()
		l.report(errs...)
		for _, key := range []string{"textures/" + name, name} {
			if found, ok := shaders[key]; ok {
				return found, true
			}
		}
	}
	return shader.Shader{}, false
}

// readShaders parses all the shader scripts in the folder. A later script overrides an earlier script's shaders.
func (x *folderIndex) readShaders() (shaders map[string]shader.Shader, errs []error) {
	shaders = map[string]shader.Shader{}
	bytesLeft := maxShaderBytes
	for _, name := range x.withExtension(".shader", ".mtr") {
		file := x.Files[name]
		text, err := file.ReadAll()
		bytesLeft -= len(text)
		if bytesLeft < 0 || len(shaders) > binfile.MaxEntries {
			const format = "and the scripts after it are not read: the limit is %d MiB and %d blocks in all"
			return shaders, append(errs, file.WrapError(fmt.Errorf(format, maxShaderBytes>>20, binfile.MaxEntries)))
		}
		if err != nil {
			errs = append(errs, file.WrapError(err))
		}
		text, _ = io.ReadAll(level.NewTextReader(bytes.NewReader(text))) // bad UTF-16 is replaced, so this cannot fail
		maps.Copy(shaders, shader.Parse(string(text)))
	}
	return shaders, errs
}
