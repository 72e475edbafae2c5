// The bar that plays, pauses and scrubs a run.

import { byID, typed, watcher, write } from "./dom.js";
import { countUntil } from "./run.js";
import { resize } from "./screen.js";

/** @import {Viewer} from "./viewer.js" */

export class Timeline {
	#slider = typed("scrub", HTMLInputElement);
	#marks = typed("marks", HTMLCanvasElement);
	#areNewMarks = watcher();

	/** @param {Viewer} viewer */
	constructor(viewer) {
		this.viewer = viewer;
		const speed = typed("speed", HTMLSelectElement);
		this.#slider.addEventListener("input", () => viewer.seek(this.#slider.valueAsNumber));
		speed.addEventListener("change", () => (viewer.speed = Number(speed.value)));
		byID("play").addEventListener("click", () => viewer.play(!viewer.isPlaying));
		byID("restart").addEventListener("click", () => viewer.restart());
		byID("save").addEventListener("click", () => viewer.live?.ask({ do: "save" }));
	}

	/**
	 * Goes to the next moment at which something happens, or the one before.
	 * @param {number} way 1 or -1.
	 */
	skip(way) {
		const { stage, time } = this.viewer;
		const events = stage.run?.events ?? [];
		const event = events[way > 0 ? countUntil(events, time) : countUntil(events, time - 0.002) - 1];
		this.viewer.seek(event?.t ?? way * Infinity);
	}

	refresh() {
		const { stage, live, time, isPlaying } = this.viewer;
		const end = stage.run?.end ?? 0;
		byID("timeline").hidden = !stage.run && !live;
		[byID("play").ariaPressed, byID("play").ariaLabel] = [String(isPlaying), isPlaying ? "Pause" : "Play"];
		[this.#slider.max, this.#slider.value] = [`${end}`, `${live && isPlaying ? end : time}`];
		typed("save", HTMLButtonElement).disabled = !live?.hasGame || !live.isConnected;
		write(byID("clock"), live ? `${time.toFixed(2)} s` : `${time.toFixed(2)} / ${end.toFixed(2)} s`);
		if (this.#areNewMarks(stage.run, end, stage.run?.events.length, this.#marks.clientWidth)) this.#drawMarks();
	}

	#drawMarks() {
		const { run } = this.viewer.stage;
		const pen = /** @type {CanvasRenderingContext2D} */ (this.#marks.getContext("2d"));
		resize(this.#marks, { width: this.#marks.clientWidth, height: 1 }, 1);
		const { width } = this.#marks;
		pen.clearRect(0, 0, width, 1);
		pen.fillStyle = "#ffc247";
		for (let x = 0, before = 0; run && x < width; x += 2) {
			const count = countUntil(run.events, (run.end * (x + 2)) / width);
			if (count > before) pen.fillRect(x, 0, 1, 1);
			before = count;
		}
	}
}
