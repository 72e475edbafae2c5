// The one callback in which the page moves and draws. It runs only while something changes.

import { STEP } from "./camera.js";
import { clamp } from "./vector.js";

/** @import {Controls} from "./controls.js" */
/** @import {Screen} from "./screen.js" */
/** @import {Viewer} from "./viewer.js" */

/** The most seconds that one frame makes up for, as after a tab was hidden. */
const LONGEST_FRAME = 0.4;

export class Loop {
	#isAsked = false;
	#isStale = true;
	/** @type {number | null} When the last frame began, if it asked for this one. */
	#last = null;
	/** Seconds that have passed, and are not yet a step. */
	#backlog = 0;
	/** The seconds by which textures move when there is no run. */
	#idleClock = 0;
	#isCalm = matchMedia("(prefers-reduced-motion: reduce)");

	/** @type {{viewer: Viewer, screen: Screen, controls: Controls, refresh: () => void} | null} */
	parts = null;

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
		const { viewer, screen, controls, refresh } = this.parts;
		const { camera, stage } = viewer;
		const seconds = this.#last === null ? STEP : clamp(now - this.#last, 0, LONGEST_FRAME);
		const unanswered = screen.renderer?.listen() ?? 0;
		const isLively = () => !stage.run && !this.#isCalm.matches && Boolean(screen.renderer?.seesLife);
		const isBusy = () => viewer.isPlaying || controls.isActive || camera.isMoving;
		if (this.#isStale || isBusy() || isLively()) {
			this.#isStale = false;
			this.#update(viewer, controls, seconds);
			const viewpoint = viewer.compose(this.#backlog / STEP, seconds);
			this.#idleClock += seconds;
			stage.clock = stage.run ? stage.time : this.#isCalm.matches ? null : this.#idleClock;
			viewer.lens = screen.draw(viewer.rays, viewpoint, 1);
			refresh();
			// Whether anything lively is in this picture is known only later.
			this.#ask();
		} else if (unanswered > 0) {
			this.#ask();
		}
		this.#last = this.#isAsked ? now : null;
	}

	/**
	 * @param {Viewer} viewer
	 * @param {Controls} controls
	 * @param {number} seconds
	 */
	#update(viewer, controls, seconds) {
		const { left, down, ahead } = controls.takeLook(seconds);
		if (!viewer.live && (left || down || ahead)) viewer.ride(false);
		viewer.camera.turn(left, down);
		if (!viewer.isRiding) viewer.camera.dolly(ahead);
		for (this.#backlog += seconds; this.#backlog >= STEP; this.#backlog -= STEP) viewer.step(controls.takeWish());
		viewer.live?.flush();
	}
}
