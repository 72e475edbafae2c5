package cli

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync/atomic"

	"github.com/schollz/progressbar/v3"
)

// batchItem is one input of a batch, and how it went.
type batchItem struct {
	input, output string
	messages      bytes.Buffer
	code          int
	done          chan struct{}
}

// runBatch gives each input its own job, on all cores. Messages come out in the
// order of the inputs, so that they are the same on every run.
func (a *app) runBatch(format Format) int {
	items, err := a.planBatch(format)
	if err != nil {
		return a.refuse(err)
	}
	if err := os.MkdirAll(a.outDir, 0o777); err != nil {
		a.console.report(FileError(a.outDir, "cannot be made", err))
		return exitError
	}
	var next atomic.Int64
	for range runtime.GOMAXPROCS(0) {
		go func() {
			for i := next.Add(1) - 1; int(i) < len(items); i = next.Add(1) - 1 {
				item := &items[i]
				console := newConsole(a.Name, &item.messages, a.console.colour)
				item.code = a.runJob([]string{item.input}, item.output, format, console)
				close(item.done)
			}
		}()
	}
	bar := progressbar.NewOptions(len(items),
		progressbar.OptionSetWriter(os.Stderr), progressbar.OptionSetVisibility(isTerminal(os.Stderr)),
		progressbar.OptionSetDescription(a.Name), progressbar.OptionShowCount(),
		progressbar.OptionSetRenderBlankState(true), progressbar.OptionClearOnFinish())
	var counts [exitError + 1]int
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
	}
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
		if input == standardStream {
			return nil, errors.New("--out-dir names each output after its input, and standard input has no name; use -o")
		}
		name, _ := cutGzip(filepath.Base(input))
		if !format.is(SameAsInput) {
			name = strings.TrimSuffix(name, filepath.Ext(name)) + format.extensions[0]
		}
		output := filepath.Join(a.outDir, name)
		if runtime.GOOS == "windows" || runtime.GOOS == "darwin" {
			name = strings.ToLower(name)
		}
		if other, taken := inputOf[name]; taken {
			return nil, fmt.Errorf("%s and %s would both be written to %s", other, input, output)
		}
		inputOf[name] = input
		items[i] = batchItem{input: input, output: output, done: make(chan struct{})}
	}
	return items, nil
}
