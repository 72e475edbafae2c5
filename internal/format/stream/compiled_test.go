package stream_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"mappipe/internal/format/bsp"
	"mappipe/internal/format/stream"
	"mappipe/internal/format/vfs"
	"mappipe/internal/level"
	"mappipe/internal/testutil/fixture"
	"mappipe/internal/testutil/qbsp"
)

func compiledDoor(t *testing.T) string {
	t.Helper()
	return qbsp.Compiler{}.BSP(fixture.Map(t, fixture.Entity("worldspawn", fixture.Cube()), fixture.Entity("func_door", fixture.Cube())))
}

func readFile(path string) (*level.Map, error) {
	in, err := stream.OpenFile(vfs.DiskFile(path))
	if err != nil {
		return nil, err
	}
	return in.OnlyMap()
}

func TestTheEntitiesBesideALevelReplaceItsOwn(t *testing.T) {
	data := compiledDoor(t)
	file, _ := bsp.Read([]byte(data))
	ent := fixture.Entities("func_wall model=*1\nworldspawn\nfunc_wall model=*1\nfunc_wall model=*2\nlight")
	for name, files := range map[string]fixture.Files{
		"plain":                 {"a.ent": ent},
		"as Windows saves it":   {"A.ENT": level.ByteOrderMark + "// a note\r\n" + strings.ReplaceAll(ent, "\n", "\r\n")},
		"as it was in the lump": {"a.ent": ent + "\x00junk"},
		"for this very compile": {"a.ent": fixture.Entities("light"), "a@" + file.EntitiesTag() + ".ent": ent},
	} {
		files["a.bsp.gz"] = zipped(t, data)
		m, err := readFile(filepath.Join(files.Write(t), "a.bsp.gz"))
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		got := ""
		for _, e := range m.Entities {
			if e.Model != nil {
				got += fmt.Sprintf("%d has %d. ", e.ID, e.Model.Number)
			}
		}
		if got != "0 has 1. 1 has 0. 2 has 1. " || len(m.Entities) != 5 {
			t.Errorf("%s: got %s", name, got)
		}
	}
}

func TestAModelCountsForEachEntityThatHasIt(t *testing.T) {
	lumps := qbsp.Compiler{}.Lumps(fixture.Map(t, fixture.Entity("worldspawn", strings.Repeat(fixture.Cube(), 100))))
	lumps[qbsp.LumpEntities] = strings.Repeat(fixture.Entities("worldspawn"), 6000)
	if _, err := read(lumps.BSP("29")); err == nil || !strings.Contains(err.Error(), "more than the limit of 3000000 faces") {
		t.Errorf("got %v", err)
	}
}

func TestOnlyItsChecksumLeadsAStreamToALevelOutsideTheProject(t *testing.T) {
	path := filepath.Join(fixture.Files{"a.bsp": compiledDoor(t)}.Write(t), "a.bsp")
	m, err := readFile(path)
	if err != nil {
		t.Fatal(err)
	}
	for mark, want := range map[string]string{
		`"bsp_checksum":"` + m.Compiled.Checksum + `",`: "<nil>",
		`"bsp_checksum":"00000000",`:                    "is gone, or is not the level",
		"":                                              "<nil>",
	} {
		doc := fixture.Document(t, strings.NewReader(fmt.Sprintf(`{"file":%q,%s"props":{"classname":"worldspawn"}}`, path, mark)))
		if err := doc.Map.RequireModels(); !strings.Contains(fmt.Sprint(err), want) || strings.Contains(mark, m.Compiled.Checksum) != (doc.Map.World().Model != nil) {
			t.Errorf("with %s: got %v, want %s", mark, err, want)
		}
	}
	t.Chdir(filepath.Dir(path))
	if doc := fixture.Document(t, strings.NewReader(`{"file":"a.bsp","props":{"model":"*1"}}`)); doc.Map.Entities[0].Model == nil {
		t.Error("a hand-made record gets no model from a level in the project")
	}
}
