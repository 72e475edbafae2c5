package quake

import (
	"testing"

	"mappipe/internal/level/classes"
)

func TestEveryRowOfTheClassTableCanSpawn(t *testing.T) {
	for def := range classes.Defs() {
		isInGame := def.Role != classes.Compiled && def.Role != classes.Unknown
		if IsClass(def.Name) != isInGame {
			t.Errorf("%s: having a spawn function is %v", def.Name, !isInGame)
		}
	}
}

func TestEverySpawnFunctionHasARow(t *testing.T) {
	for _, f := range families {
		for class := range f {
			if classes.DefOf(class) == nil {
				t.Errorf("%s is not in the class table", class)
			}
		}
	}
}
