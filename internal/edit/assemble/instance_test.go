package assemble_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"mappipe/internal/base/geom"
	"mappipe/internal/cli/infile"
	"mappipe/internal/edit/assemble"
	"mappipe/internal/format/dialect"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
	"mappipe/internal/testutil/fixture"
)

// vmfOf returns a VMF with a world that has a cube, and an entity for each line. A line has keys as in
// [fixture.Entity], and then after each " | " a connection's output, a blank and its value.
func vmfOf(lines string) string {
	text := `world { "id" "1" "classname" "worldspawn" solid { "id" "2" `
	for _, plane := range []string{
		"(0 0 0) (0 1 0) (0 0 1)", "(64 0 0) (64 0 1) (64 1 0)", "(0 0 0) (0 0 1) (1 0 0)",
		"(0 64 0) (1 64 0) (0 64 1)", "(0 0 0) (1 0 0) (0 1 0)", "(0 0 64) (0 1 64) (1 0 64)",
	} {
		text += `side { "plane" "` + plane + `" "material" "DEV/A" "uaxis" "[1 1 0 0] 1" "vaxis" "[0 1 1 0] 1" } `
	}
	text += "} }\n"
	for line := range strings.Lines(lines) {
		parts := strings.Split(strings.TrimSpace(line), " | ")
		text += "entity " + strings.TrimSuffix(fixture.Entity(parts[0]), "}\n") + "connections {\n"
		for _, connection := range parts[1:] {
			output, value, _ := strings.Cut(connection, " ")
			text += fmt.Sprintf("%q %q\n", output, value)
		}
		text += "} }\n"
	}
	return text
}

// expandInstances writes pairs of a path and lines for [vmfOf], and expands the first file.
func expandInstances(t *testing.T, then *geom.Affine, files ...string) (*level.Map, error) {
	t.Helper()
	t.Chdir(t.TempDir())
	for i := 0; i < len(files); i += 2 {
		err := os.MkdirAll(filepath.Dir(files[i]), 0o777)
		if err != nil || os.WriteFile(files[i], []byte(vmfOf(files[i+1])), 0o666) != nil {
			t.Fatal("cannot write", files[i])
		}
	}
	m, err := infile.ReadMap(files[0])
	if err != nil {
		t.Fatal(err)
	}
	expander := assemble.Expander{
		Catalog: classes.NewCatalog(nil, nil),
		Read:    infile.ReadMap,
		Then:    then,
		Losses:  new(dialect.Losses),
		Warn:    func(error) {},
	}
	_, err = expander.Expand(m)
	return m, err
}

// wiredLines is [fixture.EntityLines] for all but the world, with the connections as in [vmfOf].
func wiredLines(m *level.Map) (text string) {
	for _, e := range m.Entities[1:] {
		text += strings.TrimSpace(fixture.EntityLines(m.With([]*level.Entity{e})))
		for _, c := range e.Connections {
			value, _ := c.Value()
			text += " | " + c.Output + " " + value
		}
		text += "\n"
	}
	return text
}

func TestInstancesFixUpNames(t *testing.T) {
	const lamp = `light targetname=lamp parentname=@lift
		logic_relay targetname=r | OnTrigger lamp,SetParent,r,0,-1 | OnTrigger !self,Kill,,0,-1`
	m, err := expandInstances(t, nil, "maps/sub/a.vmf", `func_instance file=Parts\LAMP targetname=a
		func_instance file=parts/lamp.vmf targetname=b fixup_style=1
		func_instance file=parts/lamp.vmf fixup_style=2
		func_instance file=parts/lamp.vmf
		func_instance file=`, "maps/parts/lamp.vmf", lamp)
	if err != nil {
		t.Fatal(err)
	}
	want := ""
	for _, form := range []string{"a-%s", "%s-b", "%s", "InstanceAuto4-%s"} {
		name := func(name string) string { return fmt.Sprintf(form, name) }
		want += strings.NewReplacer("lamp", name("lamp"), "=r ", "="+name("r")+" ").Replace(lamp) + "\n"
	}
	fixture.SameLines(t, wiredLines(m), want+"func_instance file=")
}

func TestAnInstancePassesItsNameAndVariablesDown(t *testing.T) {
	m, err := expandInstances(t, nil,
		"a.vmf", `func_instance file=b targetname=o origin=100,0,0 angles=0,90,0 `+
			`replace01=$c,red replace02=$colour,1,0,0 replace03=$inner,c replace04=#dev/a,DEV/B`,
		"b.vmf", `func_instance file=$inner targetname=i fixup_style=1 origin=8,0,0 replace01=$tint,$COLOUR`,
		"c.vmf", `prop_static targetname=p origin=1,0,0 angles=0,0,0 rendercolor=$tint skin=$c`)
	if err != nil {
		t.Fatal(err)
	}
	fixture.SameLines(t, wiredLines(m),
		"prop_static targetname=p-o-i origin=100,9,0 angles=0,90,0 rendercolor=1,0,0 skin=$c")
	world := m.World()
	bounds := new(level.BrushBuilder).Bounds(m, world)
	if len(world.Brushes) != 3 || bounds.Max != (geom.Vec{100, 72, 64}) || world.Brushes[1].Faces[0].Texture != "DEV/B" {
		t.Errorf("the world has %d brushes, as far as %v", len(world.Brushes), bounds.Max)
	}
}

func TestConnectionsPassThroughAProxy(t *testing.T) {
	m, err := expandInstances(t, nil,
		"a.vmf", `logic_auto | OnMapSpawn gate,instance:door;Open,,1,-1
			func_instance file=b targetname=gate | instance:door;OnFullyOpen bell,PlaySound,,2,-1`,
		"b.vmf", `func_instance_io_proxy targetname=proxy | OnProxyRelay door,Open,fast,0.5,1
			func_instance_parms parm1=$speed,float
			func_door targetname=door | OnFullyOpen proxy,ProxyRelay,,0.25,-1`)
	if err != nil {
		t.Fatal(err)
	}
	fixture.SameLines(t, wiredLines(m), `logic_auto | OnMapSpawn gate-door,Open,fast,1.5,1
		func_door targetname=gate-door | OnFullyOpen bell,PlaySound,,2.25,-1`)
}

func TestAnInstanceIsMirroredOnce(t *testing.T) {
	m, err := expandInstances(t, new(geom.Scaling(geom.Vec{-1, 1, 1})),
		"a.vmf", "func_instance file=b origin=100,0,0",
		"b.vmf", "func_instance file=c origin=10,0,0",
		"c.vmf", "prop_static origin=1,2,0 angles=0,30,0")
	if err != nil {
		t.Fatal(err)
	}
	fixture.SameLines(t, wiredLines(m), "prop_static origin=-111,2,0 angles=0,150,0")
}

func TestInstancesThatAreRefused(t *testing.T) {
	for want, files := range map[string][]string{
		"closes a cycle":         {"a.vmf", "func_instance file=b", "b.vmf", "func_instance file=a"},
		"b.vmf -> b.vmf":         {"a.vmf", "func_instance file=b replace1=$f,b", "b.vmf", "func_instance file=$f"},
		"but there is no file":   {"a.vmf", "func_instance file=b"},
		"is on another machine":  {"a.vmf", `func_instance file=\\host\b`},
		"each of 1024 bytes":     {"a.vmf", "func_instance file=b replace1=$a," + strings.Repeat("x", 2000), "b.vmf", ""},
		"is nested in more than": chainOfInstances(40),
	} {
		if _, err := expandInstances(t, nil, files...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func chainOfInstances(count int) (files []string) {
	for i := range count {
		files = append(files, fmt.Sprint(i, ".vmf"), fmt.Sprint("func_instance file=", i+1))
	}
	return files
}
