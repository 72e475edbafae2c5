package server

import "testing"

func TestAWayInHasOnlyAPlayersCommands(t *testing.T) {
	if err := checkWay([]string{"move 1 yaw=90 forward=400", "impulse 2", "shoot 0 0", "wait 3"}); err != nil {
		t.Error(err)
	}
	for _, lines := range [][]string{
		nil, {""}, {"wait"}, {"fire gate"}, {"wait 1\nfire gate"}, {"wait NaN"}, {"wait -1"}, {"wait 600", "move 600"},
	} {
		if checkWay(lines) == nil {
			t.Errorf("%q is let through", lines)
		}
	}
}
