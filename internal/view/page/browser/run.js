// What has happened in a run, kept so that any moment of it can be looked up.

/** @import {Flash, Level, Look, RunEvent, Stretch, Switch, Track} from "./level.js" */

/** How much an event's time may be after the tick that it stands for. */
const ROUNDING = 0.00051;

/**
 * Returns how many of some things in order have happened at a time.
 * @param {{t: number}[]} things
 * @param {number} t
 */
export function countUntil(things, t) {
	let [low, high] = [0, things.length];
	while (low < high) {
		const middle = (low + high) >> 1;
		if (things[middle].t > t + ROUNDING) high = middle;
		else low = middle + 1;
	}
	return low;
}

/**
 * @template {{t: number}} T
 * @param {T[] | undefined} things
 * @param {number} t
 * @returns {T | undefined}
 */
export function latest(things, t) {
	return things?.[countUntil(things, t) - 1];
}

/**
 * Returns those of some seconds up to a time, each with a freshness that falls from 1 to 0.
 * @template {{t: number}} T
 * @param {T[]} things
 * @param {number} t
 * @param {number} seconds
 * @returns {[T, number][]}
 */
export function recent(things, t, seconds) {
	const most = 2000;
	const end = countUntil(things, t);
	return things.slice(Math.max(countUntil(things, t - seconds), end - most), end).map((thing) => [thing, Math.min(1 - (t - thing.t) / seconds, 1)]);
}

/**
 * Adds a thing to the list of a key.
 * @template K, T
 * @param {Map<K, T[]>} lists
 * @param {K} key
 * @param {T} thing
 */
export function fileUnder(lists, key, thing) {
	const list = lists.get(key);
	if (list) list.push(thing);
	else lists.set(key, [thing]);
}

export class Run {
	/** Its length in seconds. */
	end = 0;
	/** @type {Map<number, Track[]>} By body. */
	tracks = new Map();
	/** @type {Map<number, Look[]>} By body. */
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

	/** @param {Stretch} stretch */
	add({ end, cues, events }) {
		this.end = Math.max(this.end, end);
		for (const track of cues.tracks) fileUnder(this.tracks, track.body, track);
		for (const look of cues.looks) fileUnder(this.looks, look.body, look);
		for (const flash of cues.flashes) this.flashes.push(flash);
		for (const change of cues.switches) {
			const { style } = this.level.bodies[change.body];
			if (style) fileUnder(this.switches, style, change);
		}
		for (const event of events) {
			this.events.push(event);
			if (event.message !== undefined) this.messages.push(event);
		}
	}

	/** @param {number} t */
	messageAt(t) {
		const lasts = 2;
		const shown = latest(this.messages, t);
		return shown?.message && t - shown.t < lasts ? shown.message : "";
	}
}
