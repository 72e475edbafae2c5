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
/** The seconds between a slow device's pictures, while light is being baked. */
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
	#isNudged = false;
	#isHeld = false;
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

	/** Asks for a picture, of which a slow device draws a rough one first. */
	hurry() {
		[this.#isHeld, this.#movedAt] = [false, performance.now() / 1000];
		this.wake();
	}

	/** Asks for a picture that can wait. */
	nudge() {
		this.#isNudged = true;
		this.#ask();
	}

	/**
	 * Leaves the processor to the server, if pictures are drawn on it.
	 * @param {boolean} isHeld
	 */
	hold(isHeld) {
		this.#isHeld = isHeld && this.screen.isSoftware;
		this.wake();
	}

	/** Whether water, sky and lights stand still when there is no run. */
	get #isStill() {
		return this.#calm.matches || this.pace.isSlow;
	}

	#ask() {
		if (!this.#isAsked) requestAnimationFrame((now) => this.#frame(now / 1000));
		this.#isAsked = true;
	}

	/** @param {number} now */
	#frame(now) {
		this.#isAsked = false;
		if (!this.parts || this.#isHeld) {
			this.#last = null;
			return;
		}
		const { viewer, controls } = this.parts;
		const { renderer } = this.screen;
		const seconds = this.#last === null ? STEP : clamp(now - this.#last, 0, LONGEST_FRAME);
		// Whether anything lively was in a picture is known only a little later.
		const isUnsure = Boolean(renderer?.listen());
		const isLively = !viewer.stage.run && !this.#isStill && Boolean(renderer?.seesLife);
		const isBusy = this.#isStale || this.#wasMoving || viewer.isPlaying || controls.isActive || viewer.camera.isMoving;
		const isDue = isBusy || isLively || (this.#isNudged && (!this.pace.isSlow || now - this.#drawnAt > LAZY_FRAME));
		if (isDue) {
			this.#update(this.parts, seconds);
			this.#isStale = this.screen.isBehind;
			if (!this.#isStale) this.#draw(this.parts, now);
		}
		if (isDue || isUnsure || this.#isNudged) this.#ask();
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
	 */
	#draw({ viewer, refresh }, now) {
		const seconds = now - this.#drawnAt;
		const { stage, lens } = viewer;
		const viewpoint = viewer.compose(this.#backlog / STEP, seconds);
		if (length(sub(viewpoint.eye, lens.eye)) + Math.abs(viewpoint.yaw - lens.yaw) + Math.abs(viewpoint.pitch - lens.pitch) > 0.01) this.#movedAt = now;
		if (this.#wasMoving) this.pace.note(seconds);
		[this.#wasMoving, this.#drawnAt, this.#isNudged] = [now - this.#movedAt < SETTLING, now, false];
		stage.clock = stage.run ? stage.time : this.#isStill ? null : now;
		viewer.lens = this.screen.draw(viewer.rays, viewpoint, this.#wasMoving ? this.pace.fineness : 1);
		refresh();
	}
}
