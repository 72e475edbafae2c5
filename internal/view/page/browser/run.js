// What has happened in a run, kept so that any moment of it can be looked up.

/** @import {Flash, Level, Appearance, RunEvent, RunChunk, Switch, Track} from "./level.js" */

/** How much an event's time may be after the tick that it stands for. */
const TIME_TOLERANCE = 0.00051;

/**
 * Returns how many of some things in order have happened at a time.
 * @param {{t: number}[]} items
 * @param {number} t
 */
export function countUntil(items, t) {
	let [low, high] = [0, items.length];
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
 * Returns those of some seconds up to a time, each with a freshness that falls from 1 to 0.
 * @template {{t: number}} T
 * @param {T[]} items
 * @param {number} t
 * @param {number} seconds
 * @returns {[T, number][]}
 */
export function recent(items, t, seconds) {
	const maxItems = 2000;
	const end = countUntil(items, t);
	return items.slice(Math.max(countUntil(items, t - seconds), end - maxItems), end).map((item) => [item, Math.min(1 - (t - item.t) / seconds, 1)]);
}

/**
 * Adds a thing to the list of a key.
 * @template K, T
 * @param {Map<K, T[]>} groups
 * @param {K} key
 * @param {T} item
 */
export function addToGroup(groups, key, item) {
	const list = groups.get(key);
	if (list) list.push(item);
	else groups.set(key, [item]);
}

export class Run {
	/** Its length in seconds. */
	end = 0;
	/** @type {Map<number, Track[]>} By body. */
	tracks = new Map();
	/** @type {Map<number, Appearance[]>} By body. */
	looks = new Map();
	/** @type {Map<number, Switch[]>} By style. */
	switches = new Map();
	/** @type {Flash[]} */
	flashes = [];
	/** @type {RunEvent[]} */
	events = [];
	/** @type {RunEvent[]} Those that put text on the screen. */
	messages = [];

	/** @param {Level} level */
	constructor(level) {
		this.level = level;
	}

	/** @param {RunChunk} stretch */
	add({ end, cues, events }) {
		this.end = Math.max(this.end, end);
		for (const track of cues.tracks) addToGroup(this.tracks, track.body, track);
		for (const look of cues.looks) addToGroup(this.looks, look.body, look);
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
