package mapview

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"slices"
	"syscall"

	"mappipe/internal/base/diag"
	"mappipe/internal/cli"
	"mappipe/internal/cli/infile"
	"mappipe/internal/cli/toolflags"
	"mappipe/internal/cli/toolflags/levelflags"
	"mappipe/internal/format/record"
	"mappipe/internal/format/stream"
	"mappipe/internal/format/vfs"
	"mappipe/internal/level"
	"mappipe/internal/script/doomscript/code"
	"mappipe/internal/sim"
	"mappipe/internal/view/server"
	"mappipe/internal/view/shot"
)

func (o *Options) serve(job *cli.Job) error {
	files := &servedFiles{path: o.ServedFile}
	// The map is read ahead of the server, since a stream's records tell whose settings hold.
	doc, err := files.readMap(func(string) {}, func(error) {})
	if err != nil {
		return err
	}
	forMap, err := cli.OptionsFor(job, doc.Map, o)
	if err != nil {
		return err
	}
	files.scripts = &forMap.Scripts
	return forMap.serveFiles(job, files)
}

func (o *Options) serveFiles(job *cli.Job, files *servedFiles) error {
	loader := shot.NewLoader(files.read, o.shotOptions(job, job.Progress()))
	levelServer, err := server.New(server.Options{
		Load:     loader.Load,
		Settings: o.Settings,
		Report:   job.Warn,
		Arguments: func(m *level.Map, s sim.Settings) []string {
			return slices.Concat(
				job.ConfigArgs(m), toolflags.BuiltinArgs(m), toolflags.SettingsArgs(s), o.Scripts.Args(), []string{o.ServedFile})
		},
	})
	if err != nil {
		return err
	}
	listener, err := o.Address.Listen()
	if err != nil {
		return err
	}
	if !listener.IsLocal {
		job.Warn(errors.New("whoever can reach this machine can see and play the level"))
	}
	// The job's progress bar has set a handler that exits on an interrupt. The server must shut down by itself.
	signal.Reset(os.Interrupt, syscall.SIGTERM)
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	line := listener.URL
	if job.OnTerminal {
		line = fmt.Sprintf("Open %s to play %s. Ctrl+C stops.", line, diag.Escape(files.input.Name))
	}
	_, _ = fmt.Fprintln(job.Out, line) // the level is served even if nobody reads this
	job.Flush()
	return levelServer.Serve(ctx, listener)
}

// servedFiles reads the served map and its scripts, as often as they change.
type servedFiles struct {
	path    string
	scripts *toolflags.Scripts
	// input is the input that the map was last read from.
	input *stream.Input
	// behind lists the files that the latest compiled level was made from, or would be if they were there.
	behind []string
	// piped holds a map that came through a pipe, and so cannot be read again.
	piped *record.Document
}

// read is a [shot.ReadFunc].
func (f *servedFiles) read(watch func(path string), warn func(error)) (*record.Document, *code.Program, error) {
	doc, err := f.readMap(watch, warn)
	if err != nil {
		return nil, nil, err
	}
	doc, err = levelflags.Expanded(doc, watch, warn)
	if err != nil {
		return nil, nil, err
	}
	script, err := f.scripts.Recompile(f.input, doc.Map, watch, warn)
	return doc, script, err
}

func (f *servedFiles) readMap(watch func(path string), warn func(error)) (*record.Document, error) {
	if f.piped != nil {
		return f.piped, nil
	}
	info, _ := os.Stat(f.path)
	isPiped := f.path == infile.Stdio || info != nil && !info.Mode().IsRegular()
	if !isPiped {
		for _, path := range append(f.behind, vfs.DiskPathOf(f.path)) {
			watch(path)
		}
	}
	doc, in, err := readOnlyMap(func(use func(*stream.Input) error) error {
		return infile.WithInput(f.path, func(in *stream.Input) error {
			in.Warn = warn
			return use(in)
		})
	})
	if err != nil {
		return nil, err
	}
	f.input = in
	if c := doc.Map.Compiled; c != nil {
		f.behind = stream.FilesBehind(c.File)
	}
	if isPiped {
		f.piped = doc
	}
	return doc, nil
}
