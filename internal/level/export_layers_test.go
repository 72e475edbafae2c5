package level_test

import (
	"testing"

	"mappipe/internal/testutil/fixture"
)

func TestOmittedLayersAreNotExported(t *testing.T) {
	const layers = `
		func_group _tb_type=_tb_layer _tb_id=1 _tb_layer_omit_from_export=1 @0
		func_group _tb_type=_tb_group _tb_id=2 _tb_layer=1
		in_omitted_group _tb_group=2
		func_group _tb_type=_tb_layer _tb_id=3 @0
		in_layer _tb_layer=3
		in_default
		in_unknown _tb_layer=9`
	const kept = "\nfunc_group _tb_type=_tb_layer _tb_id=3 @1\nin_layer _tb_layer=3"
	for world, want := range map[string]string{
		"worldspawn @0": "worldspawn @1" + kept + "\nin_default\nin_unknown _tb_layer=9",
		"worldspawn _tb_layer_omit_from_export=1 @0": "worldspawn _tb_layer_omit_from_export=0" + kept,
	} {
		m := fixture.Map(t, fixture.Entities(world+layers))
		before := fixture.EntityLines(m)
		exported := m.Exported()
		fixture.SameLines(t, fixture.EntityLines(exported), want)
		fixture.SameLines(t, fixture.EntityLines(m), before)
		if exported.Exported() != exported {
			t.Error("a map with no omitted layer is copied")
		}
	}
}

func TestALayerAndAGroupMayShareAnID(t *testing.T) {
	m := fixture.Map(t, fixture.Entities(`worldspawn
		func_group _tb_type=_tb_layer _tb_name=scraps _tb_id=1 _tb_layer_omit_from_export=1
		func_group _tb_type=_tb_group _tb_name=lamps _tb_id=1
		light _tb_group=1
		monster_dog _tb_layer=1`))
	fixture.SameLines(t, fixture.EntityLines(m.Exported()), `worldspawn
		func_group _tb_type=_tb_group _tb_name=lamps _tb_id=1
		light _tb_group=1`)
}

func TestOmittedBrushesDoNotShip(t *testing.T) {
	m := fixture.Map(t, fixture.Entities("worldspawn @0\nfunc_group _omitbrushes=1 @64"))
	exported := m.Exported()
	fixture.SameLines(t, fixture.EntityLines(exported), "worldspawn @1\nfunc_group _omitbrushes=1")
	if exported.Exported() != exported || !m.Entities[1].HasGeometry() {
		t.Error("the export is not a view that stays as it is")
	}
}
