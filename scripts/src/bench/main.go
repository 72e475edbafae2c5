// Bench measures the tools on the PATH beside a baseline program, and writes Markdown tables. scripts/bench runs it.
package main

import (
	"fmt"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/pflag"
)

// command is a program and its arguments, without the input.
type command []string

func (c command) withInput(path string) command { return append(c[:len(c):len(c)], path) }

func (c command) String() string {
	var words []string
	for _, word := range c {
		if strings.ContainsAny(word, " *") {
			word = "'" + word + "'"
		}
		words = append(words, word)
	}
	return strings.Join(words, " ")
}

func mapCommands() []command {
	return []command{
		{"mapgrep", "-c", "monster_*"},
		{"mapcat", "-j"},
		{"mapcat", "--diff", "BASE", "OURS"},
		{"mapcat", "--diff", "BASE", "MOVED"},
		{"mapcat", "--merge", "BASE", "OURS", "THEIRS"},
		{"mapcat", "--merge", "BASE", "MOVED", "PAINTED"},
		{"brushmesh", "--all", "--to", "obj"},
		{"brushmesh", "--to", "glb"},
		{"entgraph", "--to", "dot"},
		{"entgraph", "--lint", "-j"},
		{"mapsim", "-j", "--notarget", "-e", "wait 1"},
		{"mapsim", "-j", "--notarget", "-e", "wait 600"},
		{"mapview", "--size", "1280x720", "--to", "ppm"},
		{"mapview", "--mode", "columns", "--size", "1280x720", "--to", "ppm"},
		{"mapview", "--mode", "plan"},
		{"mapview", "--to", "html"},
		{"mapsim", "--solve"},
	}
}

type bench struct {
	runs      int
	only      string
	isTenfold bool
	// work is the folder for the maps that are made from the one being measured.
	work string
}

func main() {
	log.SetFlags(0)
	log.SetPrefix("bench: ")
	var b bench
	pflag.IntVar(&b.runs, "runs", 20, "take the least of `N` runs, or of as many as fit in 10 seconds")
	pflag.StringVar(&b.only, "only", "", "measure only the commands that have `TEXT` in them")
	pflag.BoolVar(&b.isTenfold, "tenfold", false, "tell how time and memory grow on ten copies of each map, side by side")
	pflag.Parse()
	if pflag.NArg() == 0 {
		log.Fatal("name some maps or scripts; --help lists the flags")
	}
	b.printStartupTimes()
	for _, path := range pflag.Args() {
		if _, err := os.Stat(path); err != nil {
			log.Fatal(err)
		}
		if stem, isScript := strings.CutSuffix(path, ".script"); isScript {
			commands := []command{{"mapsim", "--to", "print", "--script"}}
			b.printTable(path, command{"lua5.4", stem + ".lua"}, "lua5.4", commands, "")
		} else if err := b.measureMap(path); err != nil {
			log.Fatal(err)
		}
	}
}

func (b bench) measureMap(path string) (err error) {
	b.work, err = os.MkdirTemp("", "mappipe")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(b.work) }() // a leftover temporary folder does no harm
	commands := mapCommands()
	if strings.EqualFold(filepath.Ext(path), ".bsp") {
		// The other versions of a level are made by editing its brushes.
		commands = slices.DeleteFunc(commands, func(c command) bool { return slices.Contains(c, "BASE") })
	}
	large := ""
	if b.isTenfold {
		large, err = tenfold(path, b.work)
		if err != nil {
			return err
		}
	}
	b.printTable(path, command{"gzip", "-6", "-c", path}, "gzip -6", commands, large)
	return nil
}

// printTable measures commands on the input at path, and also on the input at large unless large is "".
func (b bench) printTable(path string, baseline command, unit string, commands []command, large string) {
	fmt.Printf("\n%s\n\n", filepath.Base(path))
	header := []string{"Command", "Time", "CPU", "× " + unit, "Memory"}
	if large != "" {
		header = append(header, "Tenfold CPU", "Tenfold memory")
	}
	fmt.Printf("| %s |\n|%s\n", strings.Join(header, " | "), strings.Repeat(" --- |", len(header)))
	for _, c := range commands {
		if !strings.Contains(c.String(), b.only) {
			continue
		}
		costs, err := b.measure(b.on(c, path), baseline)
		if err != nil {
			fmt.Printf("| `%s` | %v |\n", c, err)
			continue
		}
		ours := costs[0]
		ratio := ours.cpu.Seconds() / costs[1].cpu.Seconds()
		fmt.Printf("| `%s` | %s | %s | %.2f | %d MiB |",
			c, formatDuration(ours.wall), formatDuration(ours.cpu), ratio, ours.peakBytes>>20)
		if large != "" {
			fmt.Print(b.growthColumns(b.on(c, large), ours))
		}
		fmt.Println()
	}
}

func (b bench) growthColumns(c command, small cost) string {
	costs, err := b.measure(c)
	if err != nil {
		return fmt.Sprintf(" %v | |", err)
	}
	cpuGrowth := costs[0].cpu.Seconds() / small.cpu.Seconds()
	memoryGrowth := float64(costs[0].peakBytes) / float64(max(small.peakBytes, 1))
	return fmt.Sprintf(" × %.1f | × %.1f |", cpuGrowth, memoryGrowth)
}

func (b bench) printStartupTimes() {
	var times []string
	seen := map[string]bool{}
	for _, c := range mapCommands() {
		if seen[c[0]] {
			continue
		}
		seen[c[0]] = true
		costs, err := b.measure(command{c[0], "--version"})
		if err != nil {
			log.Fatal(err)
		}
		times = append(times, c[0]+" "+formatDuration(costs[0].wall))
	}
	fmt.Printf("Start-up, by --version: %s.\n", strings.Join(times, ", "))
}
