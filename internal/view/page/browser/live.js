// The talk with mapview --serve, which runs the game. The Go package live has the other end.

import { splitSections } from "./level.js";

/** @import {Viewpoint} from "./camera.js" */
/** @import {MoveInput} from "./controls.js" */
/** @import {Bytes, RunChunk} from "./level.js" */
/** @import {Vec} from "./vector.js" */

/** @typedef {{health?: number, armor?: number, items?: string[], kills?: number, secrets?: number, waterlevel?: number, yaw?: number, pitch?: number}} Player */
/** @typedef {{stretch: RunChunk, player: Player, turns: number, warnings: string[], plight?: string, ending?: string}} Update */
/** @typedef {{status?: {isLoading: boolean, fault: string}, run?: number, news?: Update, play?: {name: string, text: string}}} Reply */

/**
 * @typedef {object} LiveCallbacks
 * @property {(sections: Bytes[]) => Promise<void>} onLevel A new edition of the level has come. Any game is over.
 * @property {(isLoading: boolean) => void} onLoading The server has begun to load the level, or is done.
 * @property {(light: Bytes) => void} onLight
 * @property {(update: Update, wasTurned: boolean) => void} onUpdate
 * @property {(topic: string, text: string) => void} onError An empty text takes the complaint back.
 */

/** The most steps in a request, and requests that may wait for their answers. */
const MAX_STEPS = 72;
const MAX_PENDING = 12;
/** The steps between two shots. */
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
	/** Loading a level takes a while, and what comes after it must wait. */
	#queue = Promise.resolve();

	/** @param {LiveCallbacks} callbacks */
	constructor(callbacks) {
		this.callbacks = callbacks;
		this.#connect();
	}

	get isConnected() {
		return this.#socket?.readyState === WebSocket.OPEN;
	}

	#connect() {
		const socket = new WebSocket(new URL("socket", location.href).href.replace(/^http/, "ws"));
		this.#socket = socket;
		socket.binaryType = "arraybuffer";
		socket.addEventListener("open", () => ["socket", "map"].forEach((topic) => this.callbacks.onError(topic, "")));
		socket.addEventListener("message", ({ data }) => {
			this.#queue = this.#queue.then(() => this.#onMessage(data)).catch((error) => this.callbacks.onError("page", String(error)));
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
		if (status) this.callbacks.onLoading(status.isLoading);
		if (status) this.callbacks.onError("map", status.fault);
		if (play) download(play.name, play.text);
		if (!update || run !== this.#run || !this.hasGame) return;
		const wasTurned = update.turns !== this.#forcedTurns;
		[this.#forcedTurns, this.player] = [update.turns, update.player];
		this.#pendingRequests--;
		this.callbacks.onUpdate(update, wasTurned);
	}

	/** @param {number} mode */
	start(mode) {
		this.stop();
		[this.hasGame, this.#forcedTurns, this.#pendingRequests] = [true, 0, 0];
		this.#run++;
		this.request({ do: "start", mode });
	}

	stop() {
		[this.hasGame, this.player, this.#steps] = [false, {}, []];
	}

	/**
	 * Adds a tick. If the server is behind, the game runs slow.
	 * @param {MoveInput | null} input It is null if the user is not the player.
	 * @param {Viewpoint} view
	 */
	step(input, { yaw, pitch }) {
		if (this.#steps.length === MAX_STEPS) return;
		this.#ticksSinceShot++;
		if (!input) {
			this.#steps.push({ isAway: true });
			return;
		}
		const [speed, shoot] = [input.isShiftHeld ? 200 : 400, input.shoots && this.#ticksSinceShot >= SHOT_INTERVAL];
		if (shoot) this.#ticksSinceShot = 0;
		const [forward, side, up] = [input.forward, input.side, Math.min(input.up, 0)].map((fraction) => Math.round(fraction * speed));
		this.#steps.push({ yaw: roundAngle(yaw), pitch: roundAngle(pitch), forward, side, up, jump: input.up > 0, shoot });
	}

	/**
	 * Puts the player somewhere.
	 * @param {Vec} origin
	 * @param {number} yaw
	 */
	place(origin, yaw) {
		this.request({ do: "place", at: origin, yaw: roundAngle(yaw) });
	}

	/** Sends the ticks of a frame. */
	flush() {
		if (this.#steps.length > 0 && this.#pendingRequests < MAX_PENDING) this.#send({ do: "steps", steps: this.#steps.splice(0), turns: this.#forcedTurns });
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
	// A browser adds .txt to the name of plain text.
	[link.download, link.href] = [name, URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }))];
	link.click();
	setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
