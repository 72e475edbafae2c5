package bot_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"mappipe/internal/analysis/bot"
	"mappipe/internal/analysis/nav"
	"mappipe/internal/base/diag"
	"mappipe/internal/base/geom"
	"mappipe/internal/base/pqueue"
	"mappipe/internal/format/record"
	"mappipe/internal/level"
	"mappipe/internal/sim"
	"mappipe/internal/sim/brushmodel"
	"mappipe/internal/sim/builtin"
	"mappipe/internal/sim/play"
	"mappipe/internal/testutil/fixture"
)

var settings = sim.Settings{Skill: 1, Gravity: sim.DefaultGravity}

// hall is a [fixture.Hall] with a bot at its start.
type hall struct {
	t     *testing.T
	m     *level.Map
	start *sim.World
	bot   *bot.Bot
	// landed is the run in which the player has come to rest after the start.
	landed *bot.Run
}

func newHall(t *testing.T, brushes string, entities ...string) *hall {
	t.Helper()
	m := fixture.Hall(t, brushes, entities...)
	w, err := sim.Start(m, brushmodel.New(m), builtin.New(nil), settings)
	if err != nil {
		t.Fatal(err)
	}
	b := &bot.Bot{
		Graph:       nav.New(w, nav.FindGates(t.Context(), w), nil, 16),
		IsRelevant:  func(event *record.Event) bool { return event.ID != record.Player },
		IsCancelled: func() bool { return false },
	}
	landed := b.Wait(bot.Start(w), &bot.Task{IsDone: func(*sim.World, []record.Event) bool { return false }})
	if landed == nil {
		t.Fatal("the player does not come to rest")
	}
	return &hall{t, m, w, b, landed}
}

// taskTo returns a task with the cheapest path from a run's player to any of some use points. The path takes every
// precondition to be met, and keeps off borders and hazards where it can.
func (h *hall) taskTo(from *bot.Run, points []nav.UsePoint) *bot.Task {
	h.t.Helper()
	type arrival struct {
		node  nav.NodeID
		cost  float64
		steps []bot.Step
	}
	graph := h.bot.Graph
	start := graph.PlayerNode(from.World)
	settled := map[nav.NodeID]bool{}
	var queue pqueue.Queue[arrival]
	queue.Push(0, arrival{node: start})
	for {
		here, _, ok := queue.Pop(math.MaxInt64)
		if !ok {
			h.t.Fatal("there is no path")
		}
		if settled[here.node] {
			continue
		}
		settled[here.node] = true
		if i := slices.IndexFunc(points, func(p nav.UsePoint) bool { return p.Node == here.node }); i >= 0 {
			return &bot.Task{
				From:     start,
				Steps:    here.steps,
				UsePoint: points[i],
				IsReady:  func(*sim.World) bool { return true },
				Avoids:   func(nav.NodeID) bool { return false },
			}
		}
		follow := func(edge nav.Edge) {
			if !settled[edge.To] {
				cost := here.cost + costOf(graph, edge)
				steps := append(slices.Clip(here.steps), bot.Step{Edge: edge})
				queue.Push(pqueue.Priority(cost*1000), arrival{edge.To, cost, steps})
			}
		}
		for _, edge := range graph.AppendEdges(nil, here.node) {
			follow(edge)
		}
		graph.Jumps(here.node, func(id nav.NodeID) bool { return !settled[id] }, follow)
	}
}

func costOf(graph *nav.Graph, edge nav.Edge) float64 {
	cost := float64(edge.Time)
	if to := graph.Node(edge.To); to.IsHazard() {
		cost += 10
	} else if graph.IsBorder(to) {
		cost += 0.05
	}
	if edge.Kind != nav.Walk && edge.Kind != nav.Swim && edge.Kind != nav.Ride {
		cost++
	}
	return cost
}

// taskToFarEnd returns the task of getting to the hall's far end, whose floor is at some height.
func (h *hall) taskToFarEnd(from *bot.Run, floor float64) *bot.Task {
	h.t.Helper()
	zone := geom.Box{Min: geom.Vec{940, -32, floor}, Max: geom.Vec{1000, 32, floor + 32}}
	task := h.taskTo(from, h.bot.Graph.TouchPoints(zone))
	task.IsDone = func(w *sim.World, _ []record.Event) bool { return zone.Contains(w.Player().Origin) }
	return task
}

// follow carries out a task that has to succeed.
func (h *hall) follow(from *bot.Run, task *bot.Task) *bot.Run {
	h.t.Helper()
	result := h.bot.Follow(from, task)
	if result.Run == nil || !result.Run.IsDone() {
		h.t.Fatalf("the task fails at step %d of %d", result.FailedStep, len(task.Steps))
	}
	return result.Run
}

// checkReplay writes a run as a play file, and checks that playing the file ends exactly where the run does.
func (h *hall) checkReplay(run *bot.Run) {
	h.t.Helper()
	var lines []string
	for _, command := range run.Commands() {
		lines = append(lines, command.String())
	}
	commands, err := play.Parse(diag.Pos{Line: 1}, strings.Join(lines, "\n"))
	if err != nil {
		h.t.Fatal(err)
	}
	w, err := play.Run(h.m, builtin.New(nil), settings, commands, play.Output{
		Event: func(record.Event) error { return nil },
		Warn:  func(err error) { h.t.Error(err) },
		Fail:  func(err error) { h.t.Error(err) },
	})
	if err != nil {
		h.t.Fatal(err)
	}
	got, want := w.Player().Origin, run.World.Player().Origin
	if got != want {
		h.t.Errorf("the replay ends at %v, and the run at %v", got, want)
	}
	if !run.IsRobust(h.start) {
		h.t.Error("rounding noise changes the run")
	}
}

func hasEvent(events []record.Event, kind record.EventKind, id record.EntityRef) bool {
	return slices.ContainsFunc(events, func(event record.Event) bool { return event.Event == kind && event.ID == id })
}
