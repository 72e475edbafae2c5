// How a level stands at one moment, and what of it is on show.

import { Mesh } from "./mesh.js";
import { fileUnder, latest, Run } from "./run.js";
import { add, centreOf, holds } from "./vector.js";

/** @import {Level, Link} from "./level.js" */
/** @import {Polygon} from "./mesh.js" */
/** @import {Box, Vec} from "./vector.js" */

/** @typedef {{offset: Vec, yaw: number, pitch: number, isGone: boolean, isAlternate: boolean}} Pose */

/**
 * @typedef {object} Choices What the user wants to see.
 * @property {number} mode
 * @property {number} selected A body, or -1.
 * @property {boolean} triggers
 * @property {boolean} markers
 * @property {boolean} wiring
 * @property {boolean} findings
 * @property {boolean} bright
 */

export class Stage {
	/** @type {Run | null} */
	run = null;
	/** Seconds into the run. */
	time = 0;
	/** The seconds by which textures move and lights flicker, or null if they stand still. @type {number | null} */
	clock = null;
	/** @type {Pose[]} */
	poses = [];
	/** @type {Map<number, Link[]>} */
	linksFrom = new Map();
	/** @type {Map<number, Link[]>} */
	linksTo = new Map();

	/**
	 * @param {Level} level
	 * @param {Choices} choices
	 */
	constructor(level, choices) {
		this.level = level;
		this.choices = choices;
		this.mesh = new Mesh(level);
		/** For each body, whether it is drawn. */
		this.shown = new Uint8Array(level.bodies.length);
		for (const link of level.links) {
			fileUnder(this.linksFrom, link.from, link);
			fileUnder(this.linksTo, link.to, link);
		}
		this.reset();
		if (level.run) this.begin().add(level.run);
	}

	/** Drops the run, and puts all back where the map has it. */
	reset() {
		this.run = null;
		this.poses = this.level.bodies.map((_, number) => this.#poseAt(number));
	}

	begin() {
		this.reset();
		this.run = new Run(this.level);
		return this.run;
	}

	/**
	 * @param {number} body
	 * @returns {Pose}
	 */
	#poseAt(body) {
		const track = latest(this.run?.tracks.get(body), this.time);
		const look = latest(this.run?.looks.get(body), this.time);
		const [yaw, pitch] = track?.angles ?? [this.level.bodies[body].yaw ?? 0, 0];
		const offset = track ? add(track.offset, track.velocity ?? [0, 0, 0], Math.max(this.time - track.t, 0)) : /** @type {Vec} */ ([0, 0, 0]);
		return { offset, yaw, pitch, isGone: look?.gone ?? (body === this.level.player && !track), isAlternate: look?.alternate ?? false };
	}

	/** @param {number} time */
	goTo(time) {
		this.time = time;
		for (const changed of [this.run?.tracks, this.run?.looks]) {
			for (const body of changed?.keys() ?? []) this.poses[body] = this.#poseAt(body);
		}
	}

	/**
	 * Settles which bodies are drawn. A figure is not if the eye is in it.
	 * @param {Vec} eye
	 * @param {boolean} isRiding The eye is the player's.
	 */
	cast(eye, isRiding) {
		const { markers, selected } = this.choices;
		this.level.bodies.forEach((body, number) => {
			const isWanted = this.isPresent(number) && (!body.isMarker || markers || number === selected) && !(isRiding && number === this.level.player);
			this.shown[number] = Number(isWanted && !(body.figure !== undefined && body.box && holds(body.box, add(eye, this.poses[number].offset, -1))));
		});
	}

	/** @param {{modes: number}} thing */
	isInMode(thing) {
		return (thing.modes >> this.choices.mode) % 2 === 1;
	}

	/** @param {number} body */
	isPresent(body) {
		return this.isInMode(this.level.bodies[body]) && !this.poses[body].isGone;
	}

	/** @param {Polygon} polygon */
	shows({ body, skin }) {
		const { triggers, selected } = this.choices;
		return this.shown[body] === 1 && (triggers || this.level.skins[skin].kind !== "tool" || (body === selected && !this.level.bodies[body].isWall));
	}

	/**
	 * Returns a body's bounds now. The world has none.
	 * @param {number} body
	 * @returns {Box | undefined}
	 */
	boxOf(body) {
		const { box, class: name } = this.level.bodies[body] ?? {};
		const isSomewhere = box && name !== "worldspawn" && !(body === this.level.player && this.poses[body].isGone);
		return isSomewhere ? [add(box[0], this.poses[body].offset), add(box[1], this.poses[body].offset)] : undefined;
	}

	/** @param {number} body */
	placeOf(body) {
		const box = this.boxOf(body);
		return box && centreOf(box);
	}

	/** Returns what multiplies each style's light. */
	weights() {
		return this.level.styles.map(({ weights, steady, startsOff }, style) => {
			if (!(latest(this.run?.switches.get(style), this.time)?.on ?? !startsOff)) return 0;
			return this.clock === null ? steady : weights[Math.floor(10 * this.clock + 1e-6) % weights.length];
		});
	}
}
