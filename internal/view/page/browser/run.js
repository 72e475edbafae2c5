// The history of a run of the simulator, indexed so that the state at any time can be looked up.

import { addToGroup } from "./groups.js";

/** @import {Appearance, Flash, Level, RunChunk, RunEvent, Switch, Track} from "./level.js" */

/** Rounding can make an event's time later than its tick by up to this many seconds. */
const TIME_TOLERANCE = 0.00051;

/**
 * Returns how many of the items, which are sorted by time, have happened by the time t.
 * @param {{t: number}[]} items
 * @param {number} t
 */
export function countUntil(items, t) {
	let low = 0;
	let high = items.length;
	while (low < high) {
		const middle = (low + high) >> 1;
		if (items[middle].t > t + TIME_TOLERANCE) high = middle;
		else low = middle + 1;
	}
	return low;
}

/**
 * @template {{t: number}} T
 * @param {T[] | undefined} items
 * @param {number} t
 * @returns {T | undefined}
 */
export function latest(items, t) {
	return items?.[countUntil(items, t) - 1];
}

/**
 * Returns the items of the last few seconds before t, each with an intensity that falls from 1 to 0 with age.
 * @template {{t: number}} T
 * @param {T[]} items
 * @param {number} t
 * @param {number} seconds
 * @returns {[T, number][]}
 */
export function recent(items, t, seconds) {
	const maxItems = 2000;
	const end = countUntil(items, t);
	return items
		.slice(Math.max(countUntil(items, t - seconds), end - maxItems), end)
		.map((item) => [item, Math.min(1 - (t - item.t) / seconds, 1)]);
}

export class Run {
	/** The run's length in seconds. */
	end = 0;
	/** @type {Map<number, Track[]>} The movements of each body. */
	tracks = new Map();
	/** @type {Map<number, Appearance[]>} The changes in each body's appearance. */
	appearances = new Map();
	/** @type {Map<number, Switch[]>} The times at which each light style is switched. */
	switches = new Map();
	/** @type {Flash[]} */
	flashes = [];
	/** @type {RunEvent[]} */
	events = [];
	/** @type {RunEvent[]} The events that put text on the screen. */
	messages = [];

	/** @param {Level} level */
	constructor(level) {
		this.level = level;
	}

	/** @param {RunChunk} chunk */
	add({ end, cues, events }) {
		this.end = Math.max(this.end, end);
		for (const track of cues.tracks) addToGroup(this.tracks, track.body, track);
		for (const appearance of cues.looks) addToGroup(this.appearances, appearance.body, appearance);
		for (const flash of cues.flashes) this.flashes.push(flash);
		for (const change of cues.switches) {
			const { style } = this.level.bodies[change.body];
			if (style) addToGroup(this.switches, style, change);
		}
		for (const event of events) {
			this.events.push(event);
			if (event.message !== undefined) this.messages.push(event);
		}
	}

	/** @param {number} t */
	messageAt(t) {
		const messageSeconds = 2;
		const shown = latest(this.messages, t);
		return shown?.message && t - shown.t < messageSeconds ? shown.message : "";
	}
}
