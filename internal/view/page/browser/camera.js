// The camera, and the projection that maps the level to the screen.

import { NEAR_PLANE } from "./shaders.js";
import { add, angleVectors, clamp, dot, length, lerp, RADIANS, scale, sub } from "./vector.js";

/** @import {MoveInput} from "./controls.js" */
/** @import {Vec} from "./vector.js" */

/** @typedef {{eye: Vec, yaw: number, pitch: number}} Viewpoint */
/** @typedef {[number, number]} Point A position on the screen, in CSS pixels. */

/** The length of the page's fixed time step, which is one tick of the game. */
export const TICK_SECONDS = 1 / 72;

const FLY_SPEED = 420;
const GLIDE_SECONDS = 0.55;

export class Camera {
	/** @type {Vec} */
	eye = [0, 0, 0];
	yaw = 0;
	pitch = 0;
	/** @type {Vec} Where the eye was one tick ago. */
	#previousEye = [0, 0, 0];
	/** @type {Vec} */
	#velocity = [0, 0, 0];
	/** @type {{from: Viewpoint, to: Viewpoint, progress: number} | null} */
	#glide = null;

	get isMoving() {
		return this.#glide !== null || length(sub(this.eye, this.#previousEye)) > 0;
	}

	/** @param {Viewpoint} viewpoint */
	jumpTo({ eye, yaw, pitch }) {
		this.eye = eye;
		this.#previousEye = eye;
		this.#velocity = [0, 0, 0];
		this.#glide = null;
		this.#setAngles(yaw, pitch);
	}

	/** @param {Viewpoint} to */
	glideTo(to) {
		const turn = ((((to.yaw - this.yaw) % 360) + 540) % 360) - 180;
		this.#glide = { from: { eye: this.eye, yaw: to.yaw - turn, pitch: this.pitch }, to, progress: 0 };
	}

	/**
	 * @param {number} left In degrees.
	 * @param {number} down
	 */
	turn(left, down) {
		this.#setAngles(this.yaw + left, this.pitch + down);
	}

	/**
	 * @param {number} yaw
	 * @param {number} pitch
	 */
	#setAngles(yaw, pitch) {
		this.yaw = ((yaw % 360) + 360) % 360;
		this.pitch = clamp(pitch, -90, 90);
	}

	/**
	 * Moves the camera by one tick of free flight, or of a glide.
	 * @param {MoveInput} wish
	 */
	fly({ forward, side, up, isShiftHeld }) {
		this.#previousEye = this.eye;
		if (forward || side || up) this.#glide = null;
		if (this.#glide) {
			const { from, to } = this.#glide;
			const progress = Math.min(this.#glide.progress + TICK_SECONDS / GLIDE_SECONDS, 1);
			this.#glide.progress = progress;
			const fraction = progress * progress * (3 - 2 * progress);
			this.eye = lerp(from.eye, to.eye, fraction);
			this.#setAngles(from.yaw + (to.yaw - from.yaw) * fraction, from.pitch + (to.pitch - from.pitch) * fraction);
			if (progress === 1) this.jumpTo(to);
			return;
		}
		const view = angleVectors(this.yaw, this.pitch);
		const dir = add(add([0, 0, up], view.forward, forward), view.right, side);
		const speed = (isShiftHeld ? 3 : 1) * FLY_SPEED;
		const wishVelocity = scale(dir, speed / Math.max(length(dir), 1));
		this.#velocity = lerp(this.#velocity, wishVelocity, 0.22);
		if (length(this.#velocity) < 2) this.#velocity = [0, 0, 0];
		this.eye = add(this.eye, this.#velocity, TICK_SECONDS);
	}

	/**
	 * Moves the eye along its line of sight.
	 * @param {number} distance
	 */
	dolly(distance) {
		if (distance) this.jumpTo({ ...this, eye: add(this.eye, angleVectors(this.yaw, this.pitch).forward, distance) });
	}

	/**
	 * Returns the viewpoint at a fraction of the way through the last tick.
	 * @param {number} fraction
	 * @returns {Viewpoint}
	 */
	interpolate(fraction) {
		return { eye: lerp(this.#previousEye, this.eye, fraction), yaw: this.yaw, pitch: this.pitch };
	}
}

export class Projection {
	/**
	 * @param {Viewpoint} viewpoint
	 * @param {number} fov The horizontal field of view on a screen of 16 by 9. Other shapes show about as much.
	 * @param {number} width
	 * @param {number} height
	 */
	constructor({ eye, yaw, pitch }, fov, width, height) {
		const { forward, right, up } = angleVectors(yaw, pitch);
		this.eye = eye;
		this.yaw = yaw;
		this.pitch = pitch;
		this.forward = forward;
		this.right = right;
		this.up = up;
		this.width = width;
		this.height = height;
		/** The distance from the eye to the screen, in pixels. */
		this.focalLength = Math.min(Math.sqrt((width * height * 16) / 9), 1.5 * width) / 2 / Math.tan((fov / 2) * RADIANS);
	}

	/** @param {Vec} p */
	depthOf(p) {
		return dot(sub(p, this.eye), this.forward);
	}

	/**
	 * Returns the screen position of a point that is in front of the eye.
	 * @param {Vec} p
	 * @returns {Point}
	 */
	project(p) {
		const dir = scale(sub(p, this.eye), this.focalLength / this.depthOf(p));
		return [this.width / 2 + dot(dir, this.right), this.height / 2 - dot(dir, this.up)];
	}

	/**
	 * Clips a line to the view frustum, and returns its ends on the screen, or undefined if none of it is left.
	 * @param {Vec} a
	 * @param {Vec} b
	 * @returns {[Point, Point] | undefined}
	 */
	clipLine(a, b) {
		const frustumNormals = [-1, 1].flatMap((sign) => [
			add(scale(this.forward, this.width / 2), this.right, sign * this.focalLength),
			add(scale(this.forward, this.height / 2), this.up, sign * this.focalLength),
		]);
		for (const normal of [this.forward, ...frustumNormals]) {
			const [from, to] = [a, b].map((p) => dot(sub(p, this.eye), normal) - (normal === this.forward ? NEAR_PLANE : 0));
			if (from < 0 && to < 0) return undefined;
			if (from < 0) a = lerp(a, b, from / (from - to));
			if (to < 0) b = lerp(a, b, from / (from - to));
		}
		return [this.project(a), this.project(b)];
	}

	/**
	 * Returns the screen position of a point, or undefined if the point is outside the view frustum.
	 * @param {Vec} p
	 */
	projectIfVisible(p) {
		if (this.depthOf(p) < NEAR_PLANE) return undefined;
		const at = this.project(p);
		return at[0] >= 0 && at[0] <= this.width && at[1] >= 0 && at[1] <= this.height ? at : undefined;
	}

	/**
	 * Returns the unit direction from the eye through a point of the screen.
	 * @param {Point} point
	 */
	ray([x, y]) {
		const ahead = scale(this.forward, this.focalLength);
		const dir = add(add(ahead, this.right, x - this.width / 2), this.up, this.height / 2 - y);
		return scale(dir, 1 / length(dir));
	}
}
