// The entry point. It loads the level from the pack in the page, or from the server if the page has no pack.

import { Controls } from "./controls.js";
import { Dashboard, showError } from "./dashboard.js";
import { byID } from "./dom.js";
import { decodePack, readLevel, splitSections } from "./level.js";
import { LiveGame } from "./live.js";
import { Loop } from "./loop.js";
import { Screen } from "./screen.js";
import { Viewer } from "./viewer.js";

/** @import {Bytes} from "./level.js" */

async function start() {
	const requestRedraw = () => loop.requestRedraw();
	const screen = new Screen(requestRedraw);
	const loop = new Loop(screen);
	/** @type {LiveGame | null} */
	let live = null;

	/** @param {Bytes[]} sections */
	async function load(sections) {
		const level = await readLevel(sections, loop.session?.viewer.scene.level);
		if (loop.session) {
			loop.session.viewer.replaceLevel(level);
		} else {
			const viewer = new Viewer(level, live);
			const controls = new Controls(screen.surface, requestRedraw, (point, isTouch) => {
				dashboard.pick(point, isTouch);
				requestRedraw();
			});
			const dashboard = new Dashboard(viewer, controls, screen.overlay);
			dashboard.selectFromHash(!level.view.isPlaced);
			loop.session = { viewer, controls, refresh: () => dashboard.refresh() };
		}
		screen.show(loop.session.viewer.scene);
		loop.session.refresh();
		loop.requestQuickRedraw();
	}

	// Whatever the user does shows in the next frame.
	for (const type of ["click", "input", "change", "keydown", "pointerlockchange", "hashchange"]) {
		addEventListener(type, requestRedraw);
	}
	const pack = byID("pack").textContent;
	if (pack) {
		await load(splitSections(await decodePack(pack)));
		return;
	}
	live = new LiveGame({
		onLevel: load,
		onLoading(isLoading) {
			document.body.classList.toggle("reloading", isLoading);
			loop.suspend(isLoading);
		},
		onLight(light) {
			screen.relight(light);
			loop.requestLazyRedraw();
		},
		onUpdate(update, wasTurned) {
			loop.session?.viewer.applyUpdate(update, wasTurned);
			requestRedraw();
		},
		onError: showError,
	});
}

start().catch((error) => {
	document.body.classList.add("failed");
	showError("page", error instanceof Error ? error.message : String(error));
});
