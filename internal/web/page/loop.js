// The one callback in which the page moves and draws. It runs only while something changes.

import { STEP } from "./camera.js";
import { Pace } from "./pace.js";
import { clamp, length, sub } from "./vector.js";

/** @import {Controls} from "./controls.js" */
/** @import {Screen} from "./screen.js" */
/** @import {Viewer} from "./viewer.js" */

/** @typedef {{viewer: Viewer, controls: Controls, refresh: () => void}} Parts */

/** The most seconds that one frame makes up for, as after a tab was hidden. */
const LONGEST_FRAME = 0.5;
/** How many seconds the camera must be still before a slow device draws every pixel. */
const SETTLING = 0.2;
/** The seconds between a slow device's pictures, if only water, sky or a light changes. */
const LAZY_FRAME = 1;

export class Loop {
	/** @type {Parts | null} They come with the level. */
	parts = null;

	#isAsked = false;
	#isStale = true;
	/** @type {number | null} When the last frame began, if it asked for this one. */
	#last = null;
	/** Seconds that have passed, and are not yet a step. */
	#backlog = 0;
	#movedAt = -Infinity;
	#drawnAt = 0;
	#wasMoving = false;
	#calm = matchMedia("(prefers-reduced-motion: reduce)");

	/** @param {Screen} screen */
	constructor(screen) {
		this.screen = screen;
		this.pace = new Pace(screen.isSoftware);
	}

	/** Asks for a picture. */
	wake() {
		this.#isStale = true;
		this.#ask();
	}

	#ask() {
		if (!this.#isAsked) requestAnimationFrame((now) => this.#frame(now / 1000));
		this.#isAsked = true;
	}

	/** @param {number} now */
	#frame(now) {
		this.#isAsked = false;
		if (!this.parts) return;
		const { viewer, controls } = this.parts;
		const { renderer } = this.screen;
		const seconds = this.#last === null ? STEP : clamp(now - this.#last, 0, LONGEST_FRAME);
		// Whether anything lively was in a picture is known only a little later.
		const isUnsure = Boolean(renderer?.listen());
		const isLively = !viewer.stage.run && !this.#calm.matches && Boolean(renderer?.seesLife);
		const isBusy = this.#isStale || this.#wasMoving || viewer.isPlaying || controls.isActive || viewer.camera.isMoving;
		const isDue = isBusy || (isLively && (this.pace.fineness === 1 || now - this.#drawnAt > LAZY_FRAME));
		if (isDue) {
			this.#isStale = false;
			this.#update(this.parts, seconds);
			this.#draw(this.parts, now, seconds);
		}
		if (isDue || isLively || isUnsure) this.#ask();
		this.#last = this.#isAsked ? now : null;
	}

	/**
	 * @param {Parts} parts
	 * @param {number} seconds
	 */
	#update({ viewer, controls }, seconds) {
		const { left, down, ahead } = controls.takeLook(seconds);
		if (!viewer.live && (left || down || ahead)) viewer.ride(false);
		viewer.camera.turn(left, down);
		if (!viewer.isRiding) viewer.camera.dolly(ahead);
		for (this.#backlog += seconds; this.#backlog >= STEP; this.#backlog -= STEP) viewer.step(controls.takeWish());
		viewer.live?.flush();
	}

	/**
	 * @param {Parts} parts
	 * @param {number} now
	 * @param {number} seconds
	 */
	#draw({ viewer, refresh }, now, seconds) {
		const { stage, lens } = viewer;
		const viewpoint = viewer.compose(this.#backlog / STEP, seconds);
		if (length(sub(viewpoint.eye, lens.eye)) + Math.abs(viewpoint.yaw - lens.yaw) + Math.abs(viewpoint.pitch - lens.pitch) > 0.01) this.#movedAt = now;
		if (this.#wasMoving) this.pace.note(seconds);
		[this.#wasMoving, this.#drawnAt] = [now - this.#movedAt < SETTLING, now];
		stage.clock = stage.run ? stage.time : this.#calm.matches ? null : now;
		viewer.lens = this.screen.draw(viewer.rays, viewpoint, this.#wasMoving ? this.pace.fineness : 1);
		refresh();
	}
}
