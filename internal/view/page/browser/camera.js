// Where the user looks from, and how that maps the level to the screen.

import { NEAR } from "./shaders.js";
import { add, axes, clamp, dot, length, mix, RADIANS, scale, sub } from "./vector.js";

/** @import {Wish} from "./controls.js" */
/** @import {Vec} from "./vector.js" */

/** @typedef {{eye: Vec, yaw: number, pitch: number}} Viewpoint */
/** @typedef {[number, number]} Point On the screen, in CSS pixels. */

/** The seconds of one step, as of one of the game's ticks. */
export const STEP = 1 / 72;

const SPEED = 420;
const GLIDE_TIME = 0.55;

export class Camera {
	/** @type {Vec} */
	eye = [0, 0, 0];
	yaw = 0;
	pitch = 0;
	/** @type {Vec} Where the eye was a step ago. */
	#before = [0, 0, 0];
	/** @type {Vec} */
	#velocity = [0, 0, 0];
	/** @type {{from: Viewpoint, to: Viewpoint, done: number} | null} */
	#glide = null;

	get isMoving() {
		return this.#glide !== null || length(sub(this.eye, this.#before)) > 0;
	}

	/** @param {Viewpoint} viewpoint */
	jumpTo({ eye, yaw, pitch }) {
		[this.eye, this.#before, this.#velocity, this.#glide] = [eye, eye, [0, 0, 0], null];
		this.#face(yaw, pitch);
	}

	/** @param {Viewpoint} to */
	glideTo(to) {
		const turn = ((((to.yaw - this.yaw) % 360) + 540) % 360) - 180;
		this.#glide = { from: { eye: this.eye, yaw: to.yaw - turn, pitch: this.pitch }, to, done: 0 };
	}

	/**
	 * @param {number} left Degrees.
	 * @param {number} down
	 */
	turn(left, down) {
		this.#face(this.yaw + left, this.pitch + down);
	}

	/**
	 * @param {number} yaw
	 * @param {number} pitch
	 */
	#face(yaw, pitch) {
		[this.yaw, this.pitch] = [((yaw % 360) + 360) % 360, clamp(pitch, -90, 90)];
	}

	/**
	 * Takes one step of flight.
	 * @param {Wish} wish
	 */
	fly({ forward, side, up, isShifted }) {
		this.#before = this.eye;
		if (forward || side || up) this.#glide = null;
		if (this.#glide) {
			const { from, to } = this.#glide;
			const done = (this.#glide.done = Math.min(this.#glide.done + STEP / GLIDE_TIME, 1));
			const share = done * done * (3 - 2 * done);
			this.eye = mix(from.eye, to.eye, share);
			this.#face(from.yaw + (to.yaw - from.yaw) * share, from.pitch + (to.pitch - from.pitch) * share);
			if (done === 1) this.jumpTo(to);
			return;
		}
		const view = axes(this.yaw, this.pitch);
		const way = add(add([0, 0, up], view.forward, forward), view.right, side);
		this.#velocity = mix(this.#velocity, scale(way, ((isShifted ? 3 : 1) * SPEED) / Math.max(length(way), 1)), 0.22);
		if (length(this.#velocity) < 2) this.#velocity = [0, 0, 0];
		this.eye = add(this.eye, this.#velocity, STEP);
	}

	/**
	 * Moves the eye along its line of sight.
	 * @param {number} distance
	 */
	dolly(distance) {
		if (distance) this.jumpTo({ ...this, eye: add(this.eye, axes(this.yaw, this.pitch).forward, distance) });
	}

	/**
	 * Returns the viewpoint at a share of the way through the last step.
	 * @param {number} share
	 * @returns {Viewpoint}
	 */
	between(share) {
		return { eye: mix(this.#before, this.eye, share), yaw: this.yaw, pitch: this.pitch };
	}
}

export class Lens {
	/**
	 * @param {Viewpoint} viewpoint
	 * @param {number} fov Across a screen of 16 by 9. Other shapes show about as much.
	 * @param {number} width
	 * @param {number} height
	 */
	constructor({ eye, yaw, pitch }, fov, width, height) {
		const { forward, right, up } = axes(yaw, pitch);
		this.eye = eye;
		this.yaw = yaw;
		this.pitch = pitch;
		this.forward = forward;
		this.right = right;
		this.up = up;
		this.width = width;
		this.height = height;
		/** In pixels. */
		this.focal = Math.min(Math.sqrt((width * height * 16) / 9), 1.5 * width) / 2 / Math.tan((fov / 2) * RADIANS);
	}

	/** @param {Vec} p */
	depthOf(p) {
		return dot(sub(p, this.eye), this.forward);
	}

	/**
	 * Returns where a point ahead of the eye shows.
	 * @param {Vec} p
	 * @returns {Point}
	 */
	project(p) {
		const way = scale(sub(p, this.eye), this.focal / this.depthOf(p));
		return [this.width / 2 + dot(way, this.right), this.height / 2 - dot(way, this.up)];
	}

	/**
	 * Returns the part of a line that is on the screen, if any.
	 * @param {Vec} a
	 * @param {Vec} b
	 * @returns {[Point, Point] | undefined}
	 */
	line(a, b) {
		const sides = [-1, 1].flatMap((sign) => [
			add(scale(this.forward, this.width / 2), this.right, sign * this.focal),
			add(scale(this.forward, this.height / 2), this.up, sign * this.focal),
		]);
		for (const inward of [this.forward, ...sides]) {
			const [from, to] = [a, b].map((p) => dot(sub(p, this.eye), inward) - (inward === this.forward ? NEAR : 0));
			if (from < 0 && to < 0) return undefined;
			if (from < 0) a = mix(a, b, from / (from - to));
			if (to < 0) b = mix(a, b, from / (from - to));
		}
		return [this.project(a), this.project(b)];
	}

	/**
	 * Returns where a point is on the screen, if it is.
	 * @param {Vec} p
	 */
	place(p) {
		if (this.depthOf(p) < NEAR) return undefined;
		const at = this.project(p);
		return at[0] >= 0 && at[0] <= this.width && at[1] >= 0 && at[1] <= this.height ? at : undefined;
	}

	/**
	 * Returns the way through a point of the screen, of length 1.
	 * @param {Point} point
	 */
	ray([x, y]) {
		const way = add(add(scale(this.forward, this.focal), this.right, x - this.width / 2), this.up, this.height / 2 - y);
		return scale(way, 1 / length(way));
	}
}
