// Starts the page: from the pack that is in it, or else from its server.

import { Controls } from "./controls.js";
import { complain, Dashboard } from "./dashboard.js";
import { byID } from "./dom.js";
import { readLevel, sectionsOf, unzip } from "./level.js";
import { Live } from "./live.js";
import { Loop } from "./loop.js";
import { Screen } from "./screen.js";
import { Viewer } from "./viewer.js";

/** @import {Bytes} from "./level.js" */

async function start() {
	const wake = () => loop.wake();
	const screen = new Screen(wake);
	const loop = new Loop(screen);
	/** @type {Live | null} */
	let live = null;

	/** @param {Bytes[]} sections */
	async function load(sections) {
		const level = await readLevel(sections, loop.parts?.viewer.stage.level);
		if (loop.parts) {
			loop.parts.viewer.replace(level);
		} else {
			const viewer = new Viewer(level, live);
			const controls = new Controls(screen.surface, wake, (point, isFinger) => [dashboard.pick(point, isFinger), wake()]);
			const dashboard = new Dashboard(viewer, controls, screen.overlay);
			dashboard.followAddress(!level.view.isPlaced);
			loop.parts = { viewer, controls, refresh: () => dashboard.refresh() };
		}
		screen.show(loop.parts.viewer.stage);
		loop.parts.refresh();
		loop.hurry();
	}

	// Whatever the user does shows in the next frame.
	for (const type of ["click", "input", "change", "keydown", "pointerlockchange", "hashchange"]) addEventListener(type, wake);
	const pack = byID("pack").textContent;
	if (pack) {
		await load(sectionsOf(await unzip(pack)));
		return;
	}
	live = new Live({
		load,
		expect: (isLoading) => [document.body.classList.toggle("reloading", isLoading), loop.hold(isLoading)],
		relight: (light) => [screen.relight(light), loop.nudge()],
		hear: (news, hasTurned) => [loop.parts?.viewer.hear(news, hasTurned), wake()],
		complain,
	});
}

start().catch((error) => {
	document.body.classList.add("failed");
	complain("page", error instanceof Error ? error.message : String(error));
});
