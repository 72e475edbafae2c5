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
	m := fixture.Map(t, fixture.Entity("worldspawn", fixture.Cube()), fixture.Entity("func_door", fixture.Cube()))
	return qbsp.Compiler{}.BSP(m)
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
	if _, err := read(lumps.BSP("29")); err == nil || !strings.Contains(err.Error(), "the limit of 1000000 corners") {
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
		line := fmt.Sprintf(`{"file":%q,%s"props":{"classname":"worldspawn"}}`, path, mark)
		got := fixture.Document(t, strings.NewReader(line)).Map
		err := got.RequireModels()
		hasModel := got.World().Model != nil
		if !strings.Contains(fmt.Sprint(err), want) || hasModel != strings.Contains(mark, m.Compiled.Checksum) {
			t.Errorf("with %s: got %v, want %s", mark, err, want)
		}
	}
	t.Chdir(filepath.Dir(path))
	doc := fixture.Document(t, strings.NewReader(`{"file":"a.bsp","props":{"model":"*1"}}`))
	if doc.Map.Entities[0].Model == nil {
		t.Error("a hand-made record gets no model from a level in the project")
	}
}

func TestWhatCountsAsALevelInAnArchive(t *testing.T) {
	compile := func(isSealed bool, keys string, brushes ...string) string {
		m := fixture.Map(t, fixture.Entity("worldspawn", brushes...), fixture.Entities(keys))
		return qbsp.Compiler{FillsVoid: isSealed, NoLight: true}.BSP(m)
	}
	door := compiledDoor(t)
	entry := fixture.Files{"pak0.pak": fixture.Files{"maps/deep.bsp": door, "deeper.pak": fixture.Files{}.PAK()}.PAK()}
	path := filepath.Join(fixture.Files{"a.zip": fixture.Files{
		"Start.bsp": door, "start.bsp": door, "entry.zip": entry.ZIP(), "broken.zip": "7z", "cut.bsp": door[:200],
		"unsafe.pak":  fixture.Files{"maps/a.bsp": door, "../a": ""}.PAK(),
		"box.bsp":     compile(false, "light\ninfo_player_start", fixture.Cube()),
		"rubble.bsp":  compile(false, "light", fixture.Floor()),
		"open.bsp":    compile(false, "info_player_start origin=9999,0,0", fixture.Floor()),
		"nostart.bsp": compile(true, "light", fixture.Room(128, 128)...),
	}.ZIP()}.Write(t), "a.zip")
	for folder, want := range map[string]string{
		"": "broken.zip cut.bsp entry.zip/pak0.pak/deeper.pak entry.zip/pak0.pak/maps/deep.bsp nostart.bsp open.bsp " +
			"Start.bsp start.bsp unsafe.pak",
		"ENTRY.zip/pak0.pak/maps": "entry.zip/pak0.pak/maps/deep.bsp",
	} {
		levels, err := stream.LevelsIn(path, folder)
		got := strings.ReplaceAll(strings.Join(levels, " "), path+string(filepath.Separator), "")
		if filepath.ToSlash(got) != want {
			t.Errorf("got %s, %v", got, err)
		}
	}
	for name, want := range map[string]string{"unsafe.pak": "climbs out", "entry.zip/pak0.pak/deeper.pak": "limit is 3"} {
		if _, err := vfs.Locate(filepath.Join(path, name)); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}
