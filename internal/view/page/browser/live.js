// The WebSocket connection to mapview --serve, which runs the game. The Go package server has the other end.

import { splitSections } from "./level.js";

/** @import {Viewpoint} from "./camera.js" */
/** @import {MoveInput} from "./controls.js" */
/** @import {Bytes, RunChunk} from "./level.js" */
/** @import {Vec} from "./vector.js" */

/**
 * @typedef {object} Player
 * @property {number} [health]
 * @property {number} [armor]
 * @property {string[]} [items]
 * @property {number} [kills]
 * @property {number} [secrets]
 * @property {number} [waterlevel]
 * @property {number} [yaw]
 * @property {number} [pitch]
 */

/**
 * @typedef {object} Update What has happened in the game since the previous update.
 * @property {RunChunk} stretch
 * @property {Player} player
 * @property {number} turns How many times the level has turned the player, as a teleporter does.
 * @property {string[]} warnings
 * @property {string} [plight] Why the player cannot go on.
 * @property {string} [ending] Why the game has stopped.
 */

/**
 * @typedef {object} Reply A text message from the server.
 * @property {{isLoading: boolean, fault: string}} [status] The state of reloading the level.
 * @property {number} [run] The number of the game that the reply is about.
 * @property {Update} [news]
 * @property {{name: string, text: string}} [play] A play file to save.
 */

/**
 * @typedef {object} LiveCallbacks
 * @property {(sections: Bytes[]) => Promise<void>} onLevel A new revision of the level has come, which ends any game.
 * @property {(isLoading: boolean) => void} onLoading The server has begun or finished loading the level.
 * @property {(light: Bytes) => void} onLight
 * @property {(update: Update, wasTurned: boolean) => void} onUpdate
 * @property {(topic: string, text: string) => void} onError An empty text clears the topic's error.
 */

/** The most ticks in one request. */
const MAX_STEPS = 72;
/** The most requests that may be waiting for their replies before further ticks are held back. */
const MAX_PENDING = 12;
/** The ticks between two shots. */
const SHOT_INTERVAL = 37;

/** @type {(x: number) => number} */
const roundAngle = (x) => Math.round(x * 100) / 100;

export class LiveGame {
	/** Whether a game has begun. */
	hasGame = false;
	/** @type {Player} */
	player = {};
	/** @type {WebSocket | undefined} */
	#socket;
	#run = 0;
	#forcedTurns = 0;
	#pendingRequests = 0;
	#ticksSinceShot = SHOT_INTERVAL;
	/** @type {object[]} */
	#steps = [];
	/** Messages are handled in order, though decoding a level is asynchronous. */
	#queue = Promise.resolve();

	/** @param {LiveCallbacks} callbacks */
	constructor(callbacks) {
		this.callbacks = callbacks;
		this.#connect();
	}

	get isConnected() {
		return this.#socket?.readyState === WebSocket.OPEN;
	}

	/** Whether a request has had no reply yet. */
	get isWaiting() {
		return this.#pendingRequests > 0;
	}

	#connect() {
		const socket = new WebSocket(new URL("socket", location.href).href.replace(/^http/, "ws"));
		this.#socket = socket;
		socket.binaryType = "arraybuffer";
		socket.addEventListener("open", () => ["socket", "map"].forEach((topic) => this.callbacks.onError(topic, "")));
		socket.addEventListener("message", ({ data }) => {
			this.#queue = this.#queue
				.then(() => this.#onMessage(data))
				.catch((error) => this.callbacks.onError("page", String(error)));
		});
		socket.addEventListener("close", ({ reason }) => {
			this.callbacks.onLoading(false);
			this.callbacks.onError("socket", reason || "mapview has stopped. The page will go on when it is started again.");
			setTimeout(() => this.#connect(), 2000);
		});
	}

	/** @param {ArrayBuffer | string} message */
	async #onMessage(message) {
		if (typeof message !== "string") {
			const sections = splitSections(message);
			return sections.length === 1 ? this.callbacks.onLight(sections[0]) : this.callbacks.onLevel(sections);
		}
		const { status, run, news: update, play } = /** @type {Reply} */ (JSON.parse(message));
		if (status) {
			this.callbacks.onLoading(status.isLoading);
			this.callbacks.onError("map", status.fault);
		}
		if (play) download(play.name, play.text);
		if (!update || run !== this.#run || !this.hasGame) return;
		const wasTurned = update.turns !== this.#forcedTurns;
		this.#forcedTurns = update.turns;
		this.player = update.player;
		this.#pendingRequests--;
		this.callbacks.onUpdate(update, wasTurned);
	}

	/** @param {number} mode */
	start(mode) {
		this.stop();
		this.hasGame = true;
		this.#forcedTurns = 0;
		this.#pendingRequests = 0;
		this.#run++;
		this.request({ do: "start", mode });
	}

	stop() {
		this.hasGame = false;
		this.player = {};
		this.#steps = [];
	}

	/**
	 * Queues one tick of input. If the server is behind, the tick is dropped and the game runs slow.
	 * @param {MoveInput | null} input The input, or null if the user is flying and not controlling the player.
	 * @param {Viewpoint} view
	 */
	step(input, { yaw, pitch }) {
		if (this.#steps.length === MAX_STEPS) return;
		this.#ticksSinceShot++;
		if (!input) {
			this.#steps.push({ isAway: true });
			return;
		}
		const speed = input.isShiftHeld ? 200 : 400;
		const shoot = input.shoots && this.#ticksSinceShot >= SHOT_INTERVAL;
		if (shoot) this.#ticksSinceShot = 0;
		const forward = Math.round(input.forward * speed);
		const side = Math.round(input.side * speed);
		const up = Math.round(Math.min(input.up, 0) * speed);
		this.#steps.push({ yaw: roundAngle(yaw), pitch: roundAngle(pitch), forward, side, up, jump: input.up > 0, shoot });
	}

	/**
	 * Moves the player to a position.
	 * @param {Vec} origin
	 * @param {number} yaw
	 */
	place(origin, yaw) {
		this.request({ do: "place", at: origin, yaw: roundAngle(yaw) });
	}

	/** Sends the queued ticks, unless too many requests are pending. */
	flush() {
		if (this.#steps.length > 0 && this.#pendingRequests < MAX_PENDING) {
			this.#send({ do: "steps", steps: this.#steps.splice(0), turns: this.#forcedTurns });
		}
	}

	/** @param {{do: string} & Record<string, unknown>} request */
	request(request) {
		this.flush();
		this.#send(request);
	}

	/** @param {{do: string} & Record<string, unknown>} request */
	#send(request) {
		if (!this.isConnected) return;
		if (request.do !== "save") this.#pendingRequests++;
		this.#socket?.send(JSON.stringify({ ...request, run: this.#run }));
	}
}

/**
 * @param {string} name
 * @param {string} text
 */
function download(name, text) {
	const link = document.createElement("a");
	link.download = name;
	// A browser would add .txt to the name of a file of the type text/plain.
	link.href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
	link.click();
	setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
