// The frame loop: the one callback in which the page moves and draws. It runs only while something changes.

import { TICK_SECONDS } from "./camera.js";
import { DynamicResolution } from "./resolution.js";
import { clamp, length, sub } from "./vector.js";

/** @import {Controls} from "./controls.js" */
/** @import {Screen} from "./screen.js" */
/** @import {Viewer} from "./viewer.js" */

/** @typedef {{viewer: Viewer, controls: Controls, refresh: () => void}} Session */

/** The most time that one frame catches up on, as after the tab was hidden. */
const MAX_FRAME_SECONDS = 0.5;
/** How long the camera must be still before a slow device draws at full resolution. */
const SETTLE_SECONDS = 0.2;
/** The time between a slow device's frames while light is being baked. */
const LAZY_FRAME_SECONDS = 1;

export class Loop {
	/** @type {Session | null} The session is null until the first level has loaded. */
	session = null;

	#isFrameRequested = false;
	#isDirty = true;
	/** @type {number | null} When the previous frame began, or null if the loop has been idle since. */
	#lastFrameTime = null;
	/** The seconds that have passed but do not yet add up to a tick. */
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

	/** Asks for a new frame. */
	requestRedraw() {
		this.#isDirty = true;
		this.#requestFrame();
	}

	/** Asks for a new frame, which a slow device first draws at a low resolution. */
	requestQuickRedraw() {
		this.#isSuspended = false;
		this.#movedAt = performance.now() / 1000;
		this.requestRedraw();
	}

	/** Asks for a new frame, which a slow device may put off. */
	requestLazyRedraw() {
		this.#wantsLazyRedraw = true;
		this.#requestFrame();
	}

	/**
	 * Stops or resumes drawing. Only software rendering stops, so as to leave the processor to the server.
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
		// Occlusion queries tell a few frames late whether any animated surface was in sight.
		const hasPendingQueries = Boolean(renderer?.pollQueries());
		const isAnimating = !viewer.scene.run && !this.#isAnimationOff && Boolean(renderer?.seesAnimation);
		const isBusy = this.#isDirty || this.#wasMoving || viewer.isPlaying || controls.isActive || viewer.camera.isMoving;
		const isLazyRedrawDue = !this.resolution.isSlow || now - this.#drawnAt > LAZY_FRAME_SECONDS;
		const isDue = isBusy || isAnimating || (this.#wantsLazyRedraw && isLazyRedrawDue);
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
		this.#accumulator += seconds;
		while (this.#accumulator >= TICK_SECONDS) {
			viewer.step(controls.takeMove());
			this.#accumulator -= TICK_SECONDS;
		}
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
		const moved = length(sub(viewpoint.eye, projection.eye));
		const turned = Math.abs(viewpoint.yaw - projection.yaw) + Math.abs(viewpoint.pitch - projection.pitch);
		if (moved + turned > 0.01) this.#movedAt = now;
		if (this.#wasMoving) this.resolution.recordFrame(seconds);
		this.#wasMoving = now - this.#movedAt < SETTLE_SECONDS;
		this.#drawnAt = now;
		this.#wantsLazyRedraw = false;
		scene.clock = scene.run ? scene.time : this.#isAnimationOff ? null : now;
		viewer.projection = this.screen.draw(viewer.raycaster, viewpoint, this.#wasMoving ? this.resolution.renderScale : 1);
		refresh();
	}
}
