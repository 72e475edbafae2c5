package pipeline_test

import (
	"strings"
	"testing"

	"mappipe/internal/base/geom"
	"mappipe/internal/edit/pipeline"
	"mappipe/internal/format/asset"
	"mappipe/internal/format/dialect"
	"mappipe/internal/format/stream"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
	"mappipe/internal/testutil/fixture"
)

// reporter collects a pipeline's messages.
type reporter struct{ warnings, failures fixture.Messages }

func (r *reporter) Note(error)                    {}
func (r *reporter) Warn(err error)                { r.warnings.Add(err) }
func (r *reporter) Fail(err error)                { r.failures.Add(err) }
func (r *reporter) Found(any)                     {}
func (r *reporter) WarnNotFound(_ any, err error) { r.warnings.Add(err) }

// convert runs a pipeline on some maps, for a .map file.
func convert(t *testing.T, options pipeline.Options, maps ...*level.Map) (mayWrite bool, report *reporter) {
	t.Helper()
	if err := options.Edits.Compile(); err != nil {
		t.Fatal(err)
	}
	textures, err := asset.Sources{}.Open()
	if err != nil {
		t.Fatal(err)
	}
	options.Textures = textures.NewLibrary
	options.Catalog = func(*level.Map, func(error)) *classes.Catalog { return classes.NewCatalog(nil, nil) }
	report = &reporter{}
	mayWrite, err = pipeline.New(options, report).Convert(maps, stream.Map)
	if err != nil {
		t.Fatal(err)
	}
	return mayWrite, report
}

func TestEachFilterHoldsForTheEditsAfterIt(t *testing.T) {
	m := fixture.Map(t, fixture.Entities("worldspawn\nlight style=1\nlight style=2\ninfo_null"))
	var edits pipeline.Edits
	edits.Where("style=1")
	edits.Unset("style")
	edits.Set("light", "50") // the light stays selected, although it no longer matches
	edits.Where("info_null")
	edits.Delete()
	convert(t, pipeline.Options{Edits: edits}, m)
	fixture.SameLines(t, fixture.EntityLines(m), "worldspawn\nlight light=50\nlight style=2")
}

func TestALoneFilterHoldsForTheEditsBeforeItToo(t *testing.T) {
	m := fixture.Map(t, fixture.Entities("worldspawn\nlight"))
	options := pipeline.Options{}
	options.Edits.SetFlags(3)
	options.Edits.Where("light")
	options.Edits.ClearFlags(1)
	convert(t, options, m)
	fixture.SameLines(t, fixture.EntityLines(m), "worldspawn\nlight spawnflags=2")
	if err := options.Edits.Compile(); err != nil || !options.Edits.IsAmbiguous() {
		t.Errorf("a filter between two edits is not called ambiguous: %v", err)
	}
}

func TestAFilterWithNoEditIsRefused(t *testing.T) {
	var edits pipeline.Edits
	edits.Where("light")
	edits.Flatten()
	if err := edits.Compile(); err == nil || !strings.Contains(err.Error(), "has no edit") {
		t.Errorf("got the error %v", err)
	}
}

func TestConsecutiveMovesRoundNothingInBetween(t *testing.T) {
	m := fixture.Map(t, fixture.Entity("info_null origin=100.125,0,0"))
	var edits pipeline.Edits
	edits.Move(geom.Translation(geom.Vec{0, 8, 0}))
	// So far away, a float64 has no room for the origin's fraction.
	edits.Move(geom.Translation(geom.Vec{1e16, 0, 0}))
	edits.Move(geom.Translation(geom.Vec{-1e16, 0, 0}))
	convert(t, pipeline.Options{Edits: edits}, m)
	if origin := m.Entities[0].Value("origin"); origin != "100.125 8 0" {
		t.Errorf("the origin is %q", origin)
	}
}

func TestEditsThatMatchNothingAreNamed(t *testing.T) {
	var edits pipeline.Edits
	edits.Where("*")
	edits.Rename("gate", "door")
	edits.Rename("lift", "plat")
	edits.Where("monster_*")
	edits.Rename("ogre", "knight") // the warning about its filter says enough
	_, report := convert(t, pipeline.Options{Edits: edits}, fixture.Map(t, fixture.Entities("light targetname=gate")))
	fixture.SameLines(t, report.warnings.String(), `test.map: --where "monster_*" matches no entity
		test.map: --rename found no name "lift"`)
}

func TestALossStopsTheConversionUnlessItIsLossy(t *testing.T) {
	for _, lossy := range []bool{false, true} {
		m := fixture.Map(t, fixture.Dialect(t, "quake3.map"))
		mayWrite, report := convert(t, pipeline.Options{Dialect: dialect.ByName("valve220"), Lossy: lossy}, m)
		failures, warnings := report.failures.String(), report.warnings.String()
		if mayWrite != lossy || lossy != (failures == "") || lossy && warnings == "" {
			t.Errorf("lossy %v: may write %v, with the failures %q and the warnings %q", lossy, mayWrite, failures, warnings)
		}
	}
}

func TestJoinedMapsGetOneDialect(t *testing.T) {
	standard := fixture.Map(t, fixture.Entity("worldspawn", fixture.Cube()))
	valve := fixture.Map(t, fixture.Dialect(t, "valve.map"))
	convert(t, pipeline.Options{}, standard, valve)
	var text strings.Builder
	writer := stream.ExactWriter{Format: stream.Map, Warn: func(err error) { t.Error(err) }}
	if err := writer.Write(&text, standard); err != nil || !strings.Contains(text.String(), "[") {
		t.Errorf("the faces have no texture axes: %v\n%s", err, text.String())
	}
}
