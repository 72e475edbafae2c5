package e2e

// This file tests a soft-lock on the page.

// writeSoftLocks writes stuck.jsonl, which has the demo level, two soft-locks, and the run into the first.
func (s browserSuite) writeSoftLocks() {
	const findings = `{"type":"finding","file":"demo.map","rule":"soft-lock","message":"<b>ahead</b>","at":[0,238,24],` +
		`"play":["move 1.2 yaw=90 forward=400","wait 0.3"],"region":[[[-224,-192,24],[224,352,24]]]}
{"type":"finding","file":"demo.map","rule":"soft-lock","message":"aside","at":[200,-208,24],` +
		`"play":["move 0.5 yaw=0 forward=400","wait 0.5"],"region":[[[160,-224,24],[224,-192,24]],"bad"]}`
	s.shell("mapsim --no-patrol -e 'move 1.2 yaw=90 forward=400' -e 'wait 0.3' --pass demo.map > stuck.jsonl")
	s.shell("echo '" + findings + "' >> stuck.jsonl")
}

func playWayFromDisk(s browserSuite) {
	s.writeSoftLocks()
	s.shell("mapview stuck.jsonl -o stuck.html")
	p := s.open("stuck.html", desktop)
	p.waitUntilIdle()
	hatched := p.screenshot()
	p.press("4")
	p.waitUntilIdle()
	if differingFraction(hatched, p.screenshot()) < 0.05 {
		s.Error("the floor looks the same without the findings")
	}
	p.click("header [data-tab]", "Lint")
	p.waitForText("#findings .finding", "<b>ahead</b>")
	p.waitForText("#findings .finding", "aside")
	p.waitForJS(`document.querySelectorAll("#findings .way").length === 1`)
	p.click("#findings .way button", "Play the way in")
	p.waitForText("#clock", "1.50 / 1.50 s")
	p.waitUntil("the end of the way", func() bool { return p.camera().eye[1] > 150 })
}

func playWayLive(s browserSuite) {
	s.writeSoftLocks()
	p := openTab(s.browser, s.T, s.serve("--no-patrol", "stuck.jsonl"), coarseDesktop)
	p.click("header [data-tab]", "Lint")
	p.click("#findings .list > :last-child .way button", "Play the way in")
	p.waitForJS(`$("#clock").textContent === "1.00 s" && $("#play").ariaLabel === "Play"`)
	if got := p.camera(); got.eye[0] < 100 || got.yaw != 0 {
		s.Errorf("the way ends at %v", got)
	}
	// The game goes on from there.
	p.hold("KeyS", "a walk back", func() bool { return p.camera().eye[0] < 100 })
}
