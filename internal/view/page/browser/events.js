// The panel's tab for a run's events. Only the rows in view exist, so a long run costs no more than a short one.

import { button, byID, changeDetector, make } from "./dom.js";
import { truncate } from "./labels.js";
import { countUntil } from "./run.js";

/** @import {RunEvent} from "./level.js" */
/** @import {Viewer} from "./viewer.js" */

/** The height of an event's row in pixels, which must match page.css. */
const ROW_HEIGHT = 38;

export class EventList {
	#pane = byID("events");
	#content = byID("event-rows");
	/** @type {Map<RunEvent, HTMLElement>} */
	#rows = new Map();
	#hasMoved = changeDetector();

	/** @param {Viewer} viewer */
	constructor(viewer) {
		this.viewer = viewer;
		this.#pane.addEventListener("scroll", () => this.#renderRows());
	}

	refresh() {
		const { run, time } = this.viewer.scene;
		const events = run?.events ?? [];
		const pastCount = countUntil(events, time);
		byID("no-events").hidden = events.length > 0;
		this.#content.style.height = `${events.length * ROW_HEIGHT}px`;
		// The list scrolls along with the run, unless the pointer is over the list.
		const top = pastCount * ROW_HEIGHT - this.#pane.scrollTop;
		const isOutOfView = top < ROW_HEIGHT || top > this.#pane.clientHeight;
		if (this.#hasMoved(run, pastCount) && !this.#pane.matches(":hover") && isOutOfView) {
			this.#pane.scrollTop = pastCount * ROW_HEIGHT - this.#pane.clientHeight * 0.7;
		}
		this.#renderRows();
	}

	#renderRows() {
		const { run, time } = this.viewer.scene;
		const events = run?.events ?? [];
		const first = Math.max(Math.floor(this.#pane.scrollTop / ROW_HEIGHT) - 4, 0);
		const shown = events.slice(first, first + Math.ceil(this.#pane.clientHeight / ROW_HEIGHT) + 8);
		const pastCount = countUntil(events, time);
		// A row's element is kept while the row is in view, or a click that began on the element would be lost.
		for (const [event, row] of this.#rows) {
			if (shown.includes(event)) continue;
			row.remove();
			this.#rows.delete(event);
		}
		/** @type {HTMLElement | null} */
		let next = null;
		for (let i = shown.length - 1; i >= 0; i--) {
			/** @type {HTMLElement} */
			const row = this.#rows.get(shown[i]) ?? this.#content.insertBefore(this.#createRow(shown[i], first + i), next);
			row.classList.toggle("ahead", first + i >= pastCount);
			this.#rows.set(shown[i], row);
			next = row;
		}
	}

	/**
	 * @param {RunEvent} event
	 * @param {number} index
	 */
	#createRow(event, index) {
		const label = truncate(event.text, 500);
		const text = make("span", event.kind === "warning" ? "warning" : "", label);
		const row = button("event", () => this.viewer.flyToEvent(event), make("time", "", event.t.toFixed(2)), text);
		row.style.top = `${index * ROW_HEIGHT}px`;
		row.title = label;
		text.style.marginLeft = `${7 * Math.min(event.depth ?? 0, 8)}px`;
		return row;
	}
}
