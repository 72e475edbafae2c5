// The one callback in which the page moves and draws. It runs only while something changes.

import { TICK_SECONDS } from "./camera.js";
import { DynamicResolution } from "./resolution.js";
import { clamp, length, sub } from "./vector.js";

/** @import {Controls} from "./controls.js" */
/** @import {Screen} from "./screen.js" */
/** @import {Viewer} from "./viewer.js" */

/** @typedef {{viewer: Viewer, controls: Controls, refresh: () => void}} Session */

/** The most seconds that one frame makes up for, as after a tab was hidden. */
const MAX_FRAME_SECONDS = 0.5;
/** How many seconds the camera must be still before a slow device draws every pixel. */
const SETTLE_SECONDS = 0.2;
/** The seconds between a slow device's pictures, while light is being baked. */
const LAZY_FRAME_SECONDS = 1;

export class Loop {
	/** @type {Session | null} They come with the level. */
	session = null;

	#isFrameRequested = false;
	#isDirty = true;
	/** @type {number | null} When the last frame began, if it asked for this one. */
	#lastFrameTime = null;
	/** Seconds that have passed, and are not yet a step. */
	#accumulator = 0;
	#movedAt = -Infinity;
	#drawnAt = 0;
	#wantsLazyRedraw = false;
	#isSuspended = false;
	#wasMoving = false;
	#reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

	/** @param {Screen} screen */
	constructor(screen) {
		this.screen = screen;
		this.resolution = new DynamicResolution(screen.isSoftware);
	}

	/** Asks for a picture. */
	requestRedraw() {
		this.#isDirty = true;
		this.#requestFrame();
	}

	/** Asks for a picture, of which a slow device draws a rough one first. */
	requestQuickRedraw() {
		[this.#isSuspended, this.#movedAt] = [false, performance.now() / 1000];
		this.requestRedraw();
	}

	/** Asks for a picture that can wait. */
	requestLazyRedraw() {
		this.#wantsLazyRedraw = true;
		this.#requestFrame();
	}

	/**
	 * Leaves the processor to the server, if pictures are drawn on it.
	 * @param {boolean} isSuspended
	 */
	suspend(isSuspended) {
		this.#isSuspended = isSuspended && this.screen.isSoftware;
		this.requestRedraw();
	}

	/** Whether water, sky and lights stand still when there is no run. */
	get #isAnimationOff() {
		return this.#reducedMotion.matches || this.resolution.isSlow;
	}

	#requestFrame() {
		if (!this.#isFrameRequested) requestAnimationFrame((now) => this.#frame(now / 1000));
		this.#isFrameRequested = true;
	}

	/** @param {number} now */
	#frame(now) {
		this.#isFrameRequested = false;
		if (!this.session || this.#isSuspended) {
			this.#lastFrameTime = null;
			return;
		}
		const { viewer, controls } = this.session;
		const { renderer } = this.screen;
		const seconds = this.#lastFrameTime === null ? TICK_SECONDS : clamp(now - this.#lastFrameTime, 0, MAX_FRAME_SECONDS);
		// Whether anything lively was in a picture is known only a little later.
		const hasPendingQueries = Boolean(renderer?.pollQueries());
		const isAnimating = !viewer.scene.run && !this.#isAnimationOff && Boolean(renderer?.seesAnimation);
		const isBusy = this.#isDirty || this.#wasMoving || viewer.isPlaying || controls.isActive || viewer.camera.isMoving;
		const isDue = isBusy || isAnimating || (this.#wantsLazyRedraw && (!this.resolution.isSlow || now - this.#drawnAt > LAZY_FRAME_SECONDS));
		if (isDue) {
			this.#update(this.session, seconds);
			this.#isDirty = this.screen.isStillDrawing;
			if (!this.#isDirty) this.#draw(this.session, now);
		}
		if (isDue || hasPendingQueries || this.#wantsLazyRedraw) this.#requestFrame();
		this.#lastFrameTime = this.#isFrameRequested ? now : null;
	}

	/**
	 * @param {Session} parts
	 * @param {number} seconds
	 */
	#update({ viewer, controls }, seconds) {
		const { left, down, ahead } = controls.takeLook(seconds);
		if (!viewer.live && (left || down || ahead)) viewer.setFirstPerson(false);
		viewer.camera.turn(left, down);
		if (!viewer.isFirstPerson) viewer.camera.dolly(ahead);
		for (this.#accumulator += seconds; this.#accumulator >= TICK_SECONDS; this.#accumulator -= TICK_SECONDS) viewer.step(controls.takeMove());
		viewer.live?.flush();
	}

	/**
	 * @param {Session} parts
	 * @param {number} now
	 */
	#draw({ viewer, refresh }, now) {
		const seconds = now - this.#drawnAt;
		const { scene, projection } = viewer;
		const viewpoint = viewer.prepareFrame(this.#accumulator / TICK_SECONDS, seconds);
		if (length(sub(viewpoint.eye, projection.eye)) + Math.abs(viewpoint.yaw - projection.yaw) + Math.abs(viewpoint.pitch - projection.pitch) > 0.01) this.#movedAt = now;
		if (this.#wasMoving) this.resolution.recordFrame(seconds);
		[this.#wasMoving, this.#drawnAt, this.#wantsLazyRedraw] = [now - this.#movedAt < SETTLE_SECONDS, now, false];
		scene.clock = scene.run ? scene.time : this.#isAnimationOff ? null : now;
		viewer.projection = this.screen.draw(viewer.raycaster, viewpoint, this.#wasMoving ? this.resolution.renderScale : 1);
		refresh();
	}
}
