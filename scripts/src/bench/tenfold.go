package main

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
)

var extentPattern = regexp.MustCompile(`\((\d+)\S* x (\d+)`)

// tenfold writes a map with ten copies of a level, in three rows, into a folder. It returns the new map's path.
func tenfold(path, dir string) (string, error) {
	const copies, perRow, tile = 10, 4, 1024
	stats, err := exec.Command("mapcat", "--stats", path).Output()
	size := extentPattern.FindSubmatch(stats)
	if err != nil || size == nil {
		return "", fmt.Errorf("%s is not a map with brushes", path)
	}
	var step [2]int
	for k := range step {
		units, _ := strconv.Atoi(string(size[k+1]))
		step[k] = (units/tile + 2) * tile
	}
	joined := filepath.Join(dir, "tenfold.map")
	join := command{"mapcat", "--keep-apart", "-o", joined}
	for i := range copies {
		part := filepath.Join(dir, fmt.Sprintf("copy%d.map", i))
		shift := fmt.Sprintf("%d %d 0", i%perRow*step[0], i/perRow*step[1])
		if _, err := (command{"mapcat", "--lossy", "--translate", shift, "-o", part, path}).run(); err != nil {
			return "", err
		}
		join = join.withInput(part)
	}
	_, err = join.run()
	return joined, err
}
