// The page's state, and all that the user can do to that state. This module draws nothing and does not use the DOM.

import { Camera, Projection, TICK_SECONDS } from "./camera.js";
import { Raycaster } from "./raycaster.js";
import { Scene } from "./scene.js";
import { add, clamp, expand } from "./vector.js";
import { findViewpoint } from "./viewpoint.js";

/** @import {Viewpoint} from "./camera.js" */
/** @import {MoveInput} from "./controls.js" */
/** @import {Change, Finding, Level, RunEvent} from "./level.js" */
/** @import {LiveGame, Update} from "./live.js" */
/** @import {ViewSettings} from "./scene.js" */
/** @import {Box, Vec} from "./vector.js" */

export class Viewer {
	camera = new Camera();
	/** The seconds since the run began. */
	time = 0;
	/** The playback speed, in seconds of the run per real second. */
	speed = 1;
	isPlaying = false;
	/** Whether the eye is the player's. The user then walks in a live game, and follows the player in a recorded run. */
	isFirstPerson = false;
	/** The panel's open tab, or "". */
	tab = "";
	/** @type {{texture: string, at: Vec} | null} The face that was clicked. */
	clicked = null;
	/** Why the live game cannot go on, or "". */
	stopReason = "";
	/** Why the player cannot go on, or "". */
	playerStatus = "";
	/** The game's latest warning, and the time at which it came. */
	notice = { text: "", t: 0 };
	/** @type {{origin: Vec, yaw: number, pitch: number} | null} Where to put the player when the next game starts. */
	#respawn = null;
	/** Whether the camera takes the player's angles from the next update. */
	#adoptsAngles = false;
	/** Whether a live game is showing a finding's way in, which the server has played to its end. */
	#showsWay = false;

	/**
	 * @param {Level} level
	 * @param {LiveGame | null} live
	 */
	constructor(level, live) {
		const { view } = level;
		this.live = live;
		/** @type {ViewSettings} */
		this.settings = {
			mode: level.mode,
			selected: -1,
			triggers: view.tools,
			markers: view.tools,
			wiring: view.wiring,
			findings: true,
			chosenFinding: null,
			bright: false,
			changes: true,
			chosenChange: null,
		};
		this.scene = new Scene(level, this.settings);
		this.raycaster = new Raycaster(this.scene);
		this.camera.jumpTo(view);
		/** The projection of the last frame that was drawn. */
		this.projection = new Projection(view, view.fov, 16, 9);
		this.time = Math.min(view.time, this.scene.run?.end ?? Infinity);
		this.isFirstPerson = live ? !view.isPlaced : view.follows;
	}

	/**
	 * Switches to a new revision of the level, and keeps the camera and the settings.
	 * @param {Level} level
	 */
	replaceLevel(level) {
		const selected = this.scene.level.bodies[this.settings.selected];
		this.#endGame();
		this.scene = new Scene(level, this.settings);
		this.raycaster = new Raycaster(this.scene);
		// An edit may have renumbered the selected entity, or changed its keys.
		const isSameBody = (/** @type {Level["bodies"][0]} */ body) =>
			JSON.stringify([body.name, body.keys, body.box]) === JSON.stringify([selected.name, selected.keys, selected.box]);
		const same = selected ? level.bodies.findIndex(isSameBody) : -1;
		this.settings.selected =
			same >= 0 ? same : level.bodies.findIndex((body) => body.id === selected?.id && body.class === selected.class);
		this.clicked = null;
	}

	/** Ends the live game. The next game starts at the player's position, unless the player could not go on. */
	#endGame() {
		const { offset, yaw, isGone } = this.scene.poses[this.scene.level.player];
		if (!isGone) this.#respawn = this.playerStatus ? null : { origin: offset, yaw, pitch: 0 };
		this.live?.stop();
		this.scene.reset();
		this.#showsWay = false;
		this.time = 0;
		this.isPlaying = false;
		this.stopReason = "";
		this.playerStatus = "";
		this.notice.text = "";
	}

	#ensureGame() {
		if (!this.live?.isConnected || this.live.hasGame) return;
		this.scene.beginRun();
		this.live.start(this.settings.mode);
		if (this.#respawn) this.live.place(this.#respawn.origin, this.#respawn.yaw);
		this.#respawn = null;
	}

	restart() {
		this.#endGame();
		this.#respawn = null;
		this.#adoptsAngles = this.isFirstPerson;
		this.#ensureGame();
	}

	/** @param {number} mode */
	setMode(mode) {
		this.settings.mode = mode;
		if (this.live) this.#endGame();
	}

	/** Whether the user's input drives the run. */
	get isLive() {
		return this.live !== null && !this.#showsWay;
	}

	/** @param {boolean} isPlaying */
	play(isPlaying) {
		if (this.#showsWay) {
			this.isPlaying = isPlaying;
			return;
		}
		if (isPlaying) this.#ensureGame();
		const end = this.scene.run?.end ?? 0;
		if (isPlaying && !this.isPlaying && (this.live || this.time >= end)) this.time = this.live ? end : 0;
		this.isPlaying = isPlaying && this.scene.run !== null && !this.stopReason && (this.live?.isConnected ?? true);
	}

	/** @param {number} time */
	seek(time) {
		this.time = clamp(time, 0, this.scene.run?.end ?? 0);
		this.isPlaying = false;
	}

	/** @param {boolean} isFirstPerson */
	setFirstPerson(isFirstPerson) {
		const hasPlayer = this.live || this.scene.run?.tracks.has(this.scene.level.player);
		if (isFirstPerson === this.isFirstPerson || !hasPlayer) return;
		this.isFirstPerson = isFirstPerson;
		if (!isFirstPerson) return;
		const pose = this.scene.poses[this.scene.level.player];
		const facing = this.#respawn ?? (pose.isGone ? null : pose);
		if (facing) this.camera.jumpTo({ eye: this.camera.eye, yaw: facing.yaw, pitch: facing.pitch });
		this.#adoptsAngles = !facing;
		this.#ensureGame();
	}

	/** Puts the player where the camera is. */
	placePlayerAtCamera() {
		this.#leaveWay();
		this.isFirstPerson = true;
		this.#respawn = null;
		this.play(true);
		this.live?.place(add(this.camera.eye, [0, 0, -this.scene.level.eyeHeight]), this.camera.yaw);
	}

	/**
	 * Uses, touches or damages an entity in the live game, or sends it an input.
	 * @param {string} action
	 * @param {number} body
	 * @param {{input: string, value: string}} [details]
	 */
	actOn(action, body, details) {
		this.#leaveWay();
		this.play(true);
		this.live?.request({ do: action, id: this.scene.level.bodies[body].id, ...details });
	}

	/**
	 * @param {Update} news
	 * @param {boolean} wasTurned
	 */
	applyUpdate({ stretch: chunk, player, warnings, plight: playerStatus = "", ending: stopReason = "" }, wasTurned) {
		const { run } = this.scene;
		const wasAtEnd = this.time === run?.end;
		run?.add(chunk);
		for (const text of warnings) run?.events.push({ t: run.end, kind: "warning", body: -1, text });
		if (warnings.length > 0) this.notice = { text: warnings[warnings.length - 1], t: chunk.end };
		this.playerStatus = playerStatus;
		if (this.#showsWay) {
			this.stopReason = stopReason;
			return;
		}
		if (this.isFirstPerson && (wasTurned || this.#adoptsAngles)) {
			this.camera.jumpTo({ eye: this.camera.eye, yaw: player.yaw ?? 0, pitch: player.pitch ?? 0 });
		}
		this.#adoptsAngles = false;
		this.stopReason = stopReason;
		this.isPlaying = this.isPlaying && !stopReason;
		if (!this.isPlaying && (wasAtEnd || stopReason)) this.time = run?.end ?? 0;
	}

	/** @param {number} body */
	select(body) {
		this.settings.selected = body;
		this.settings.chosenFinding = null;
		this.settings.chosenChange = null;
		this.clicked = null;
	}

	/**
	 * Selects a body, and flies the camera to the body, or to a position if that is given.
	 * @param {number} body
	 * @param {Vec} [position]
	 */
	flyTo(body, position) {
		this.select(body);
		this.scene.setTime(this.time);
		this.#flyToBox(position ? expand([position, position], 24) : this.scene.boxOf(body), body);
	}

	/**
	 * @param {Box | undefined} box
	 * @param {number} body The body that is in the box, or -1.
	 */
	#flyToBox(box, body) {
		this.scene.updateVisibility(this.camera.eye, false);
		if (!box) return;
		this.isFirstPerson = false;
		this.camera.glideTo(findViewpoint(this.raycaster, box, body, this.projection));
	}

	/** @param {Change} change */
	chooseChange(change) {
		this.select(change.isPart || !change.box ? -1 : change.body);
		this.settings.changes = true;
		this.settings.chosenChange = change;
	}

	/** @param {Change} change */
	flyToChange(change) {
		this.chooseChange(change);
		this.#flyToBox(change.box, this.scene.level.bodies[change.body]?.isWall ? -1 : change.body);
	}

	/** @param {Finding} finding */
	flyToFinding(finding) {
		const { body, at, modes } = finding;
		// A change of skill would end the game.
		if (!this.scene.isInMode({ modes }) && !this.live?.hasGame) this.setMode(Math.log2(modes & -modes));
		this.flyTo(body, at);
		this.settings.chosenFinding = finding;
	}

	/** @param {Finding} finding */
	canPlayWay({ hasWay, hasRun }) {
		return Boolean(this.live ? hasWay : hasRun);
	}

	/**
	 * Plays the way into a finding from its start, through the player's eyes. A live game begins afresh.
	 * @param {Finding} finding
	 */
	playWay(finding) {
		const { live, scene } = this;
		if (live && !live.isConnected) return;
		if (live) {
			if (!scene.isInMode(finding)) this.settings.mode = Math.log2(finding.modes & -finding.modes);
			this.restart();
			live.request({ do: "way", finding: scene.level.findings.indexOf(finding) });
			this.#showsWay = true;
		}
		this.settings.findings = true;
		this.settings.chosenFinding = finding;
		this.isFirstPerson = true;
		this.time = 0;
		this.isPlaying = true;
	}

	/** Goes to the end of the way that is being shown, from where the live game goes on. */
	#leaveWay() {
		if (!this.#showsWay) return;
		this.#showsWay = false;
		this.seek(Infinity);
	}

	/** @param {RunEvent} event */
	flyToEvent({ t, body, spark }) {
		this.seek(t);
		if (body >= 0) this.flyTo(body, spark);
	}

	/**
	 * Advances the camera and the run by one tick.
	 * @param {MoveInput} input
	 */
	step(input) {
		const wantsToGo = Boolean(input.forward || input.side || input.up);
		if (this.isFirstPerson && !this.live && wantsToGo) this.isFirstPerson = false;
		if (this.isFirstPerson && this.live && (wantsToGo || input.shoots)) {
			this.#leaveWay();
			this.play(true);
		}
		if (!this.isFirstPerson) this.camera.fly(input);
		if (!this.isPlaying) return;
		const end = this.scene.run?.end ?? 0;
		this.time = Math.min(this.time + TICK_SECONDS * this.speed, end);
		if (this.#showsWay) {
			if (this.time === end && !this.live?.isWaiting) this.#leaveWay();
			return;
		}
		if (this.live) this.live.step(this.isFirstPerson ? input : null, this.camera);
		this.isPlaying = this.live ? this.live.isConnected : this.time < end;
	}

	/**
	 * Updates the scene for a frame, and returns the frame's viewpoint.
	 * @param {number} fraction How far the frame is between the last two ticks.
	 * @param {number} seconds The time since the previous frame.
	 * @returns {Viewpoint}
	 */
	prepareFrame(fraction, seconds) {
		const { scene, camera } = this;
		const maxLagSeconds = 0.08;
		if (this.isLive && this.isPlaying) this.time = Math.max(this.time, (scene.run?.end ?? 0) - maxLagSeconds);
		scene.setTime(this.isPlaying ? Math.max(this.time - (1 - fraction) * TICK_SECONDS * this.speed, 0) : this.time);
		const pose = scene.poses[scene.level.player];
		if (this.isFirstPerson && !pose.isGone) {
			const eye = add(pose.offset, [0, 0, scene.level.eyeHeight]);
			// On stairs the eye rises smoothly, as in the game.
			const stepHeight = 18;
			const rise = eye[2] - camera.eye[2];
			if (this.isPlaying && rise > 0 && rise < 2 * stepHeight) {
				eye[2] -= Math.min(rise * Math.exp(-25 * seconds), stepHeight);
			}
			const { yaw, pitch } = this.isLive ? camera : pose;
			camera.jumpTo({ eye, yaw, pitch });
		}
		const viewpoint = camera.interpolate(fraction);
		scene.updateVisibility(viewpoint.eye, this.isFirstPerson);
		return viewpoint;
	}
}
