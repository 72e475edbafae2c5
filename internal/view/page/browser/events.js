// The panel's tab for a run's events. Only the rows in view exist, so a long run costs no more than a short one.

import { button, byID, make, watcher } from "./dom.js";
import { countUntil } from "./run.js";
import { shorten } from "./words.js";

/** @import {RunEvent} from "./level.js" */
/** @import {Viewer} from "./viewer.js" */

/** In pixels, as in the style sheet. */
const ROW = 38;

export class EventList {
	#pane = byID("events");
	#sheet = byID("event-rows");
	/** @type {Map<RunEvent, HTMLElement>} */
	#rows = new Map();
	#hasMoved = watcher();

	/** @param {Viewer} viewer */
	constructor(viewer) {
		this.viewer = viewer;
		this.#pane.addEventListener("scroll", () => this.#fill());
	}

	refresh() {
		const { run, time } = this.viewer.stage;
		const events = run?.events ?? [];
		const past = countUntil(events, time);
		byID("no-events").hidden = events.length > 0;
		this.#sheet.style.height = `${events.length * ROW}px`;
		// The list follows the run, unless the user is in it.
		const top = past * ROW - this.#pane.scrollTop;
		if (this.#hasMoved(run, past) && !this.#pane.matches(":hover") && (top < ROW || top > this.#pane.clientHeight)) {
			this.#pane.scrollTop = past * ROW - this.#pane.clientHeight * 0.7;
		}
		this.#fill();
	}

	#fill() {
		const { run, time } = this.viewer.stage;
		const events = run?.events ?? [];
		const first = Math.max(Math.floor(this.#pane.scrollTop / ROW) - 4, 0);
		const shown = events.slice(first, first + Math.ceil(this.#pane.clientHeight / ROW) + 8);
		const past = countUntil(events, time);
		// A row lasts while it is in view, or a click that began on it would be lost.
		for (const [event, row] of this.#rows) {
			if (shown.includes(event)) continue;
			row.remove();
			this.#rows.delete(event);
		}
		/** @type {HTMLElement | null} */
		let next = null;
		for (let i = shown.length - 1; i >= 0; i--) {
			/** @type {HTMLElement} */
			const row = this.#rows.get(shown[i]) ?? this.#sheet.insertBefore(this.#rowOf(shown[i], first + i), next);
			row.classList.toggle("ahead", first + i >= past);
			this.#rows.set(shown[i], row);
			next = row;
		}
	}

	/**
	 * @param {RunEvent} event
	 * @param {number} place
	 */
	#rowOf(event, place) {
		const words = shorten(event.text, 500);
		const text = make("span", event.kind === "warning" ? "warning" : "", words);
		const row = button("event", () => this.viewer.visitEvent(event), make("time", "", event.t.toFixed(2)), text);
		[row.style.top, row.title, text.style.marginLeft] = [`${place * ROW}px`, words, `${7 * Math.min(event.depth ?? 0, 8)}px`];
		return row;
	}
}
