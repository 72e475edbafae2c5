// The bar that plays, pauses and scrubs a run.

import { byID, byIDAs, changeDetector, setText } from "./dom.js";
import { countUntil } from "./run.js";
import { resize } from "./screen.js";

/** @import {Viewer} from "./viewer.js" */

export class Timeline {
	#slider = byIDAs("scrub", HTMLInputElement);
	#marks = byIDAs("marks", HTMLCanvasElement);
	#haveMarksChanged = changeDetector();

	/** @param {Viewer} viewer */
	constructor(viewer) {
		this.viewer = viewer;
		const speed = byIDAs("speed", HTMLSelectElement);
		this.#slider.addEventListener("input", () => viewer.seek(this.#slider.valueAsNumber));
		speed.addEventListener("change", () => (viewer.speed = Number(speed.value)));
		byID("play").addEventListener("click", () => viewer.play(!viewer.isPlaying));
		byID("restart").addEventListener("click", () => viewer.restart());
		byID("save").addEventListener("click", () => viewer.live?.request({ do: "save" }));
	}

	/**
	 * Seeks to the next event, or to the previous event.
	 * @param {number} dir 1 for the next event, or -1 for the previous event.
	 */
	skip(dir) {
		const { scene, time } = this.viewer;
		const events = scene.run?.events ?? [];
		const event = events[dir > 0 ? countUntil(events, time) : countUntil(events, time - 0.002) - 1];
		this.viewer.seek(event?.t ?? dir * Infinity);
	}

	refresh() {
		const { scene, live, isLive, time, isPlaying } = this.viewer;
		const end = scene.run?.end ?? 0;
		byID("timeline").hidden = !scene.run && !live;
		byID("play").ariaPressed = String(isPlaying);
		byID("play").ariaLabel = isPlaying ? "Pause" : "Play";
		this.#slider.max = `${end}`;
		this.#slider.value = `${isLive && isPlaying ? end : time}`;
		byIDAs("save", HTMLButtonElement).disabled = !live?.hasGame || !live.isConnected;
		setText(byID("clock"), isLive ? `${time.toFixed(2)} s` : `${time.toFixed(2)} / ${end.toFixed(2)} s`);
		if (this.#haveMarksChanged(scene.run, end, scene.run?.events.length, this.#marks.clientWidth)) this.#drawMarks();
	}

	#drawMarks() {
		const { run } = this.viewer.scene;
		const ctx = /** @type {CanvasRenderingContext2D} */ (this.#marks.getContext("2d"));
		resize(this.#marks, { width: this.#marks.clientWidth, height: 1 }, 1);
		const { width } = this.#marks;
		ctx.clearRect(0, 0, width, 1);
		ctx.fillStyle = "#ffc247";
		for (let x = 0, before = 0; run && x < width; x += 2) {
			const count = countUntil(run.events, (run.end * (x + 2)) / width);
			if (count > before) ctx.fillRect(x, 0, 1, 1);
			before = count;
		}
	}
}
