package cli

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"unicode"

	"github.com/schollz/progressbar/v3"

	"mappipe/internal/base/parallel"
	"mappipe/internal/base/paths"
	"mappipe/internal/cli/infile"
	"mappipe/internal/format/vfs"
)

// batchItem is one input of a batch, and the result of its job.
type batchItem struct {
	input, output string
	messages      bytes.Buffer
	code          int
	lookups       []lookup
	done          chan struct{}
}

// runBatch gives each input its own job, on all cores. Messages come out in the
// order of the inputs, so that they are the same on every run.
func (a *app) runBatch(format Format) int {
	items, err := a.planBatch(format)
	if err != nil {
		return a.usageError(err)
	}
	if err := os.MkdirAll(cmp.Or(a.outDir, "."), 0o777); err != nil {
		a.console.report(infile.Error(a.outDir, "cannot be made", err))
		return exitError
	}
	go parallel.Each(len(items), func() func(int) {
		return func(i int) {
			item := &items[i]
			console := newConsole(a.Name, &item.messages, a.console.colour)
			item.code, item.lookups = a.runJob([]string{item.input}, item.output, format, console)
			close(item.done)
		}
	})
	bar := newBar(a.Name, len(items), progressbar.OptionShowCount(), progressbar.OptionSetRenderBlankState(true))
	var counts [exitError + 1]int
	var lookups []lookup
	for i := range items {
		item := &items[i]
		<-item.done
		// If standard error fails there is nowhere to say so.
		if item.messages.Len() > 0 && isTerminal(os.Stderr) {
			_ = bar.Clear()
		}
		_, _ = item.messages.WriteTo(os.Stderr)
		_ = bar.Add(1)
		counts[item.code]++
		lookups = append(lookups, item.lookups...)
	}
	a.reportMisses(lookups)
	switch {
	case counts[exitError] > 0:
		return exitError
	case counts[exitNo] == 0, a.plan.AnyYes && counts[exitYes] > 0:
		return exitYes
	}
	return exitNo
}

// planBatch names each output after its input.
func (a *app) planBatch(format Format) ([]batchItem, error) {
	items := make([]batchItem, len(a.plan.Files))
	inputOf := map[string]string{}
	for i, input := range a.plan.Files {
		output, identity, err := a.outputOf(input, format)
		if err != nil {
			return nil, err
		}
		if runtime.GOOS == "windows" || runtime.GOOS == "darwin" {
			identity = strings.ToLower(identity)
		}
		if other, taken := inputOf[identity]; taken {
			return nil, fmt.Errorf("%s and %s would both be written to %s", other, input, identity)
		}
		inputOf[identity] = input
		items[i] = batchItem{input: input, output: output, done: make(chan struct{})}
	}
	return items, nil
}

// outputOf returns the output of an input in a batch, and an identity that no other input's output may have.
func (a *app) outputOf(input string, format Format) (output, identity string, err error) {
	switch {
	case a.plan.InPlace:
		if vfs.DiskPathOf(input) != input || paths.Extension(input) == infile.BSPExtension {
			return "", "", fmt.Errorf("--in-place cannot edit %s: %w", input, errWritesBSP)
		}
		info, err := os.Stat(input)
		isSpecial := err == nil && !info.Mode().IsRegular() && !info.IsDir()
		if input == infile.Stdio || isSpecial {
			return "", "", errors.New("--in-place edits files, and not standard input, pipes or devices")
		}
		return input, paths.Canonical(input), nil
	case input == infile.Stdio:
		return "", "", errors.New("--out-dir names each output after its input, and standard input has no name; use -o")
	case a.plan.WritesParts:
		return infile.Stdio, filepath.Join(a.outDir, paths.Stem(input)+"-*"), nil
	}
	name, _ := paths.CutGzip(filepath.Base(input))
	// A tool that cannot write VMF gives the output of a .vmf file its first format, and that format's extension.
	isVMF := strings.EqualFold(filepath.Ext(name), VMF.extensions[0])
	if format.is(SameAsInput) && isVMF && !VMF.IsAmong(a.plan.Formats...) {
		format = a.formatLike(VMF.Name)
	}
	if format.is(SameAsInput) && paths.Extension(name) == infile.BSPExtension {
		format = a.formatLike(Ent.Name)
	}
	if !format.is(SameAsInput) {
		name = paths.Stem(input) + format.extensions[0]
	}
	if vfs.DiskPathOf(input) != input {
		// A stranger has chosen the name.
		name = strings.Join(strings.FieldsFunc(name, unicode.IsControl), "_")
	}
	output = filepath.Join(a.outDir, name)
	return output, output, nil
}
