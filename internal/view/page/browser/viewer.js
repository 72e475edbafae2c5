// The page's state, and all that the user can do to it. It draws nothing, and knows no element.

import { Camera, Lens, STEP } from "./camera.js";
import { Rays } from "./rays.js";
import { findSpot } from "./spot.js";
import { Stage } from "./stage.js";
import { add, clamp, grown } from "./vector.js";

/** @import {Viewpoint} from "./camera.js" */
/** @import {Wish} from "./controls.js" */
/** @import {Finding, Level, RunEvent} from "./level.js" */
/** @import {Live, News} from "./live.js" */
/** @import {Choices} from "./stage.js" */
/** @import {Box, Vec} from "./vector.js" */

export class Viewer {
	camera = new Camera();
	/** Seconds into the run, and how many of them pass in one. */
	time = 0;
	speed = 1;
	isPlaying = false;
	/** The eye is the player's: in a live game the user walks, and in a run he rides along. */
	isRiding = false;
	/** The panel's open tab, or "". */
	tab = "";
	/** @type {{skin: string, at: Vec} | null} The face that was clicked. */
	clicked = null;
	/** Why the live game cannot go on, or "". */
	ending = "";
	/** Why the player cannot, or "". */
	plight = "";
	/** The game's latest warning, and the time at which it came. */
	notice = { text: "", t: 0 };
	/** @type {{origin: Vec, yaw: number, pitch: number} | null} How the player is to be put when the next game starts. */
	#comeback = null;
	#takesAngles = false;

	/**
	 * @param {Level} level
	 * @param {Live | null} live
	 */
	constructor(level, live) {
		const { view } = level;
		this.live = live;
		/** @type {Choices} */
		this.choices = { mode: level.mode, selected: -1, triggers: view.tools, markers: view.tools, wiring: view.wiring, findings: true, bright: false };
		this.stage = new Stage(level, this.choices);
		this.rays = new Rays(this.stage);
		this.camera.jumpTo(view);
		/** That of the last picture. */
		this.lens = new Lens(view, view.fov, 16, 9);
		[this.time, this.isRiding] = [Math.min(view.time, this.stage.run?.end ?? Infinity), live ? !view.isPlaced : view.follows];
	}

	/**
	 * Takes a new edition of the level, and keeps the camera and the choices.
	 * @param {Level} level
	 */
	replace(level) {
		const chosen = this.stage.level.bodies[this.choices.selected];
		this.#dropGame();
		this.stage = new Stage(level, this.choices);
		this.rays = new Rays(this.stage);
		// An edit may have renumbered it, or changed its keys.
		const isTwin = (/** @type {Level["bodies"][0]} */ body) => JSON.stringify([body.name, body.keys, body.box]) === JSON.stringify([chosen.name, chosen.keys, chosen.box]);
		const twin = chosen ? level.bodies.findIndex(isTwin) : -1;
		this.choices.selected = twin >= 0 ? twin : level.bodies.findIndex((body) => body.id === chosen?.id && body.class === chosen.class);
		this.clicked = null;
	}

	/** Ends the live game. The next one puts the player where he is, unless that was the end of him. */
	#dropGame() {
		const { offset, yaw, isGone } = this.stage.poses[this.stage.level.player];
		if (!isGone) this.#comeback = this.plight ? null : { origin: offset, yaw, pitch: 0 };
		this.live?.stop();
		this.stage.reset();
		[this.time, this.isPlaying, this.ending, this.plight, this.notice.text] = [0, false, "", "", ""];
	}

	#needGame() {
		if (!this.live?.isConnected || this.live.hasGame) return;
		this.stage.begin();
		this.live.start(this.choices.mode);
		if (this.#comeback) this.live.place(this.#comeback.origin, this.#comeback.yaw);
		this.#comeback = null;
	}

	restart() {
		this.#dropGame();
		[this.#comeback, this.#takesAngles] = [null, this.isRiding];
		this.#needGame();
	}

	/** @param {number} mode */
	setMode(mode) {
		this.choices.mode = mode;
		if (this.live) this.#dropGame();
	}

	/** @param {boolean} isPlaying */
	play(isPlaying) {
		if (isPlaying) this.#needGame();
		const end = this.stage.run?.end ?? 0;
		if (isPlaying && !this.isPlaying && (this.live || this.time >= end)) this.time = this.live ? end : 0;
		this.isPlaying = isPlaying && this.stage.run !== null && !this.ending && (this.live?.isConnected ?? true);
	}

	/** @param {number} time */
	seek(time) {
		[this.time, this.isPlaying] = [clamp(time, 0, this.stage.run?.end ?? 0), false];
	}

	/** @param {boolean} isRiding */
	ride(isRiding) {
		if (isRiding === this.isRiding || !(this.live || this.stage.run?.tracks.has(this.stage.level.player))) return;
		this.isRiding = isRiding;
		if (!isRiding) return;
		const pose = this.stage.poses[this.stage.level.player];
		const facing = this.#comeback ?? (pose.isGone ? null : pose);
		if (facing) this.camera.jumpTo({ eye: this.camera.eye, yaw: facing.yaw, pitch: facing.pitch });
		this.#takesAngles = !facing;
		this.#needGame();
	}

	/** Puts the player where the camera is. */
	land() {
		[this.isRiding, this.#comeback] = [true, null];
		this.play(true);
		this.live?.place(add(this.camera.eye, [0, 0, -this.stage.level.eyeHeight]), this.camera.yaw);
	}

	/**
	 * Does something to an entity in the live game.
	 * @param {string} deed
	 * @param {number} body
	 * @param {{input: string, value: string}} [details]
	 */
	act(deed, body, details) {
		this.play(true);
		this.live?.ask({ do: deed, id: this.stage.level.bodies[body].id, ...details });
	}

	/**
	 * @param {News} news
	 * @param {boolean} hasTurned
	 */
	hear({ stretch, player, warnings, plight = "", ending = "" }, hasTurned) {
		const { run } = this.stage;
		const wasAtEnd = this.time === run?.end;
		run?.add(stretch);
		for (const text of warnings) run?.events.push({ t: run.end, kind: "warning", body: -1, text });
		if (warnings.length > 0) this.notice = { text: warnings[warnings.length - 1], t: stretch.end };
		this.plight = plight;
		if (this.isRiding && (hasTurned || this.#takesAngles)) this.camera.jumpTo({ eye: this.camera.eye, yaw: player.yaw ?? 0, pitch: player.pitch ?? 0 });
		[this.#takesAngles, this.ending, this.isPlaying] = [false, ending, this.isPlaying && !ending];
		if (!this.isPlaying && (wasAtEnd || ending)) this.time = run?.end ?? 0;
	}

	/** @param {number} body */
	select(body) {
		[this.choices.selected, this.clicked] = [body, null];
	}

	/**
	 * Chooses a body, and flies to it unless the user has a better place in mind.
	 * @param {number} body
	 * @param {Vec} [place]
	 */
	visit(body, place) {
		this.select(body);
		this.stage.goTo(this.time);
		this.stage.cast(this.camera.eye, false);
		/** @type {Box | undefined} */
		const box = place ? grown([place, place], 24) : this.stage.boxOf(body);
		if (!box) return;
		this.isRiding = false;
		this.camera.glideTo(findSpot(this.rays, box, body, this.lens));
	}

	/** @param {Finding} finding */
	visitFinding({ body, at, modes }) {
		// A change of skill would end the game.
		if (!this.stage.isInMode({ modes }) && !this.live?.hasGame) this.setMode(Math.log2(modes & -modes));
		this.visit(body, at);
	}

	/** @param {RunEvent} event */
	visitEvent({ t, body, spark }) {
		this.seek(t);
		if (body >= 0) this.visit(body, spark);
	}

	/**
	 * Takes one fixed step.
	 * @param {Wish} wish
	 */
	step(wish) {
		const wantsToGo = Boolean(wish.forward || wish.side || wish.up);
		if (this.isRiding && !this.live && wantsToGo) this.isRiding = false;
		if (this.isRiding && this.live && (wantsToGo || wish.shoots)) this.play(true);
		if (!this.isRiding) this.camera.fly(wish);
		if (!this.isPlaying) return;
		const end = this.stage.run?.end ?? 0;
		this.time = Math.min(this.time + STEP * this.speed, end);
		if (this.live) this.live.step(this.isRiding ? wish : null, this.camera);
		this.isPlaying = this.live ? this.live.isConnected : this.time < end;
	}

	/**
	 * Sets the stage for a picture, and returns where that is taken from.
	 * @param {number} share How far the present is between the last two steps.
	 * @param {number} seconds Since the last picture.
	 * @returns {Viewpoint}
	 */
	compose(share, seconds) {
		const { stage, camera } = this;
		const longestLag = 0.08;
		if (this.live && this.isPlaying) this.time = Math.max(this.time, (stage.run?.end ?? 0) - longestLag);
		stage.goTo(this.isPlaying ? Math.max(this.time - (1 - share) * STEP * this.speed, 0) : this.time);
		const pose = stage.poses[stage.level.player];
		if (this.isRiding && !pose.isGone) {
			const eye = add(pose.offset, [0, 0, stage.level.eyeHeight]);
			// On stairs the eye rises smoothly, as in the game.
			const [stair, rise] = [18, eye[2] - camera.eye[2]];
			if (this.isPlaying && rise > 0 && rise < 2 * stair) eye[2] -= Math.min(rise * Math.exp(-25 * seconds), stair);
			const { yaw, pitch } = this.live ? camera : pose;
			camera.jumpTo({ eye, yaw, pitch });
		}
		const viewpoint = camera.between(share);
		stage.cast(viewpoint.eye, this.isRiding);
		return viewpoint;
	}
}
