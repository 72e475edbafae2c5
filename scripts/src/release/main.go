// Release builds the archives that users download. scripts/release runs it.
//
// The same commit and the same Go give the same bytes.
package main

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"mappipe/internal/cli"
)

func systems() []string {
	return []string{"linux/amd64", "linux/arm64", "darwin/amd64", "darwin/arm64", "windows/amd64", "windows/arm64"}
}

func main() {
	log.SetFlags(0)
	log.SetPrefix("release: ")
	root := pflag.String("root", ".", "the source is in `DIR`")
	outDir := pflag.String("out-dir", "", "write to `DIR` (default dist in the source)")
	pflag.Parse()
	wanted := pflag.Args()
	if len(wanted) == 0 {
		wanted = systems()
	}
	for _, system := range wanted {
		if !slices.Contains(systems(), system) {
			log.Fatalf("there is no release for %q; the systems are %s", system, strings.Join(systems(), " "))
		}
	}
	if err := release(sourceTree(*root), cmp.Or(*outDir, filepath.Join(*root, "dist")), wanted); err != nil {
		log.Fatal(err)
	}
}

func release(from sourceTree, outDir string, wanted []string) error {
	if err := os.MkdirAll(outDir, 0o777); err != nil {
		return err
	}
	manual, err := from.commonFiles()
	if err != nil {
		return err
	}
	var sums bytes.Buffer
	for _, system := range wanted {
		goos, goarch, _ := strings.Cut(system, "/")
		programs, err := from.binaries(goos, goarch)
		if err != nil {
			return err
		}
		notices, err := from.notices(goos, goarch)
		if err != nil {
			return err
		}
		folder := fmt.Sprintf("mappipe-%s-%s-%s", cli.Version, strings.Replace(goos, "darwin", "macos", 1), goarch)
		name := folder + ".tar.gz"
		pack := writeTar
		if goos == "windows" {
			name = folder + ".zip"
			pack = writeZip
		}
		var archive bytes.Buffer
		files := slices.Concat(programs, manual, []archiveFile{notices})
		if err := pack(&archive, folder, files, cli.CommitTime()); err != nil {
			return err
		}
		if err := writeAtomically(filepath.Join(outDir, name), archive.Bytes()); err != nil {
			return err
		}
		fmt.Fprintf(&sums, "%x  %s\n", sha256.Sum256(archive.Bytes()), name)
	}
	return writeAtomically(filepath.Join(outDir, "mappipe-"+cli.Version+"-SHA256SUMS"), sums.Bytes())
}

// writeAtomically writes a file under a temporary name, and renames the file once it is complete.
func writeAtomically(path string, content []byte) error {
	if err := os.WriteFile(path+".part", content, 0o666); err != nil {
		return err
	}
	fmt.Println(path)
	return os.Rename(path+".part", path)
}
