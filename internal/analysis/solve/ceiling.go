package solve

import (
	"context"
	"math"
	"slices"

	"mappipe/internal/analysis/nav"
	"mappipe/internal/base/geom"
	"mappipe/internal/sim"
)

// This file proves how high the player can get, which is what shuts him in a pit.

// findCeiling returns a height above which the player's origin cannot get in the bound's state. It is infinite unless
// he has nothing to jump with, and nothing but the brushes is near.
func (b *upperBound) findCeiling(ctx context.Context) float64 {
	// spare allows for a jump out of water, and for the speed that a slope turns upward.
	const spare, maxRounds = 96, 32
	none := math.Inf(1)
	player, gravity := b.now.Player(), b.now.PlayerGravity()
	if b.now.Inspect().PlayerInfo().HasMissiles || gravity <= 0 || !player.OnGround() && b.now.Client.WaterLevel == 0 {
		return none
	}
	rise := b.navGraph.JumpSpeed*b.navGraph.JumpSpeed/(2*gravity) + sim.StepHeight
	ceiling := player.Origin[2] + rise
	for range maxRounds {
		region := b.navGraph.NewRegion(nil, ceiling)
		if !region.FillFrom(ctx, player.Origin) || b.hasHelpIn(region) {
			return none
		}
		raised := ceiling
		for _, f := range b.footholds() {
			zone := f.zone
			top := zone.Max[2] + rise
			if f.isClimbable {
				top += spare
			}
			if top > raised && (f.isClimbable || zone.Max[2] <= ceiling) && region.Touches(zone.Grown(geom.Vec{1, 1, 1})) {
				raised = top
			}
		}
		if raised == ceiling {
			return ceiling
		}
		ceiling = raised
	}
	return none
}

// hasHelpIn reports whether a region has anything in it that may take the player higher.
func (b *upperBound) hasHelpIn(region *nav.Region) bool {
	for i := range b.gates {
		g := &b.gates[i]
		isFixed := g.Kind == nav.GateHurt || g.Kind == nav.GateSolid && len(g.Poses) == 1 && g.Poses[0] == geom.Vec{}
		if !isFixed && region.Touches(g.Range()) {
			return true
		}
	}
	for e := range b.now.After(sim.Player) {
		isHelp := e.IsSolidBox() || e.IsItem() && b.probeItem(e.ClassName) == itemWeapon
		if isHelp && region.Touches(nav.TouchZone(e)) {
			return true
		}
	}
	return slices.ContainsFunc(b.tracks, region.Touches)
}
