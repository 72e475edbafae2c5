// The state of a level at one moment: each body's pose, and which bodies are drawn.

import { addToGroup } from "./groups.js";
import { Mesh } from "./mesh.js";
import { latest, Run } from "./run.js";
import { add, centreOf, contains, sub } from "./vector.js";

/** @import {Change, Finding, Level, Link} from "./level.js" */
/** @import {Polygon} from "./mesh.js" */
/** @import {Box, Vec} from "./vector.js" */

/** @typedef {{offset: Vec, yaw: number, pitch: number, isGone: boolean, isAlternate: boolean}} Pose */

/**
 * @typedef {object} ViewSettings What the user wants to see.
 * @property {number} mode
 * @property {number} selected The index of the selected body, or -1.
 * @property {boolean} triggers
 * @property {boolean} markers
 * @property {boolean} wiring
 * @property {boolean} findings
 * @property {Finding | null} chosenFinding
 * @property {boolean} bright
 * @property {boolean} changes
 * @property {Change | null} chosenChange
 */

export class Scene {
	/** @type {Run | null} */
	run = null;
	/** The seconds since the run began. */
	time = 0;
	/** @type {number | null} The time that animates textures and light styles, or null if they stand still. */
	clock = null;
	/** @type {Pose[]} */
	poses = [];
	/** @type {Map<number, Link[]>} */
	linksFrom = new Map();
	/** @type {Map<number, Link[]>} */
	linksTo = new Map();

	/**
	 * @param {Level} level
	 * @param {ViewSettings} settings
	 */
	constructor(level, settings) {
		this.level = level;
		this.settings = settings;
		this.mesh = new Mesh(level);
		/** For each body, whether it is drawn. */
		this.visible = new Uint8Array(level.bodies.length);
		for (const link of level.links) {
			addToGroup(this.linksFrom, link.from, link);
			addToGroup(this.linksTo, link.to, link);
		}
		this.reset();
		if (level.run) this.beginRun().add(level.run);
	}

	/** Drops the run, and puts every body back where the map has it. */
	reset() {
		this.run = null;
		this.poses = this.level.bodies.map((_, index) => this.#poseAt(index));
	}

	beginRun() {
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
		const appearance = latest(this.run?.appearances.get(body), this.time);
		const [yaw, pitch] = track?.angles ?? [this.level.bodies[body].yaw ?? 0, 0];
		const offset = track
			? add(track.offset, track.velocity ?? [0, 0, 0], Math.max(this.time - track.t, 0))
			: /** @type {Vec} */ ([0, 0, 0]);
		return {
			offset,
			yaw,
			pitch,
			isGone: appearance?.gone ?? (body === this.level.player && !track),
			isAlternate: appearance?.alternate ?? false,
		};
	}

	/** @param {number} time */
	setTime(time) {
		this.time = time;
		for (const changed of [this.run?.tracks, this.run?.appearances]) {
			for (const body of changed?.keys() ?? []) this.poses[body] = this.#poseAt(body);
		}
	}

	/**
	 * Decides which bodies are drawn. A model is hidden while the eye is inside it.
	 * @param {Vec} eye
	 * @param {boolean} isFirstPerson The eye is the player's.
	 */
	updateVisibility(eye, isFirstPerson) {
		const { markers, selected } = this.settings;
		this.level.bodies.forEach((body, index) => {
			const isWanted =
				this.isPresent(index) &&
				(!body.isMarker || markers || index === selected) &&
				!(isFirstPerson && index === this.level.player);
			const hasEyeInside = body.figure !== undefined && body.box && contains(body.box, sub(eye, this.poses[index].offset));
			this.visible[index] = Number(isWanted && !hasEyeInside);
		});
	}

	/** @param {{modes: number}} item */
	isInMode(item) {
		return (item.modes >> this.settings.mode) % 2 === 1;
	}

	/** @param {number} body */
	isPresent(body) {
		return this.isInMode(this.level.bodies[body]) && !this.poses[body].isGone;
	}

	/** @param {Polygon} polygon */
	isDrawn({ body, texture }) {
		const { triggers, selected } = this.settings;
		return (
			this.visible[body] === 1 &&
			(triggers || this.level.skins[texture].kind !== "tool" || (body === selected && !this.level.bodies[body].isWall))
		);
	}

	/**
	 * Returns a body's current bounds, or undefined for the world and for a player who has not spawned.
	 * @param {number} body
	 * @returns {Box | undefined}
	 */
	boxOf(body) {
		const { box, class: name } = this.level.bodies[body] ?? {};
		const isSomewhere = box && name !== "worldspawn" && !(body === this.level.player && this.poses[body].isGone);
		return isSomewhere ? [add(box[0], this.poses[body].offset), add(box[1], this.poses[body].offset)] : undefined;
	}

	/** @param {number} body */
	positionOf(body) {
		const box = this.boxOf(body);
		return box && centreOf(box);
	}

	/** Returns the current brightness of each light style. */
	styleWeights() {
		return this.level.styles.map(({ weights, steady, startsOff }, style) => {
			if (!(latest(this.run?.switches.get(style), this.time)?.on ?? !startsOff)) return 0;
			return this.clock === null ? steady : weights[Math.floor(10 * this.clock + 1e-6) % weights.length];
		});
	}
}
