// The talk with mapview --serve, which runs the game. The Go package live has the other end.

import { sectionsOf } from "./level.js";

/** @import {Viewpoint} from "./camera.js" */
/** @import {Wish} from "./controls.js" */
/** @import {Bytes, Stretch} from "./level.js" */
/** @import {Vec} from "./vector.js" */

/** @typedef {{health?: number, armor?: number, items?: string[], kills?: number, secrets?: number, waterlevel?: number, yaw?: number, pitch?: number}} Player */
/** @typedef {{stretch: Stretch, player: Player, turns: number, warnings: string[], plight?: string, ending?: string}} News */
/** @typedef {{status?: {isLoading: boolean, fault: string}, run?: number, news?: News, play?: {name: string, text: string}}} Reply */

/**
 * @typedef {object} Listener
 * @property {(sections: Bytes[]) => Promise<void>} load A new edition of the level has come. Any game is over.
 * @property {(isLoading: boolean) => void} expect The server has begun to load the level, or is done.
 * @property {(light: Bytes) => void} relight
 * @property {(news: News, hasTurned: boolean) => void} hear
 * @property {(topic: string, text: string) => void} complain An empty text takes the complaint back.
 */

/** The most steps in a request, and requests that may wait for their answers. */
const MOST_STEPS = 72;
const MOST_WAITING = 12;
/** The steps between two shots. */
const RELOAD = 37;

/** @type {(x: number) => number} */
const rounded = (x) => Math.round(x * 100) / 100;

export class Live {
	/** Whether a game has begun. */
	hasGame = false;
	/** @type {Player} */
	player = {};
	/** @type {WebSocket | undefined} */
	#socket;
	#run = 0;
	#turns = 0;
	#waiting = 0;
	#sinceShot = RELOAD;
	/** @type {object[]} */
	#steps = [];
	/** Loading a level takes a while, and what comes after it must wait. */
	#queue = Promise.resolve();

	/** @param {Listener} listener */
	constructor(listener) {
		this.listener = listener;
		this.#connect();
	}

	get isConnected() {
		return this.#socket?.readyState === WebSocket.OPEN;
	}

	#connect() {
		const socket = new WebSocket(new URL("socket", location.href).href.replace(/^http/, "ws"));
		this.#socket = socket;
		socket.binaryType = "arraybuffer";
		socket.addEventListener("open", () => ["socket", "map"].forEach((topic) => this.listener.complain(topic, "")));
		socket.addEventListener("message", ({ data }) => {
			this.#queue = this.#queue.then(() => this.#take(data)).catch((error) => this.listener.complain("page", String(error)));
		});
		socket.addEventListener("close", ({ reason }) => {
			this.listener.expect(false);
			this.listener.complain("socket", reason || "mapview has stopped. The page will go on when it is started again.");
			setTimeout(() => this.#connect(), 2000);
		});
	}

	/** @param {ArrayBuffer | string} message */
	async #take(message) {
		if (typeof message !== "string") {
			const sections = sectionsOf(message);
			return sections.length === 1 ? this.listener.relight(sections[0]) : this.listener.load(sections);
		}
		const { status, run, news, play } = /** @type {Reply} */ (JSON.parse(message));
		if (status) this.listener.expect(status.isLoading);
		if (status) this.listener.complain("map", status.fault);
		if (play) download(play.name, play.text);
		if (!news || run !== this.#run || !this.hasGame) return;
		const hasTurned = news.turns !== this.#turns;
		[this.#turns, this.player] = [news.turns, news.player];
		this.#waiting--;
		this.listener.hear(news, hasTurned);
	}

	/** @param {number} mode */
	start(mode) {
		this.stop();
		[this.hasGame, this.#turns, this.#waiting] = [true, 0, 0];
		this.#run++;
		this.ask({ do: "start", mode });
	}

	stop() {
		[this.hasGame, this.player, this.#steps] = [false, {}, []];
	}

	/**
	 * Adds a tick. If the server is behind, the game runs slow.
	 * @param {Wish | null} wish It is null if the user is not the player.
	 * @param {Viewpoint} view
	 */
	step(wish, { yaw, pitch }) {
		if (this.#steps.length === MOST_STEPS) return;
		this.#sinceShot++;
		if (!wish) {
			this.#steps.push({ isAway: true });
			return;
		}
		const [speed, shoot] = [wish.isShifted ? 200 : 400, wish.shoots && this.#sinceShot >= RELOAD];
		if (shoot) this.#sinceShot = 0;
		const [forward, side, up] = [wish.forward, wish.side, Math.min(wish.up, 0)].map((share) => Math.round(share * speed));
		this.#steps.push({ yaw: rounded(yaw), pitch: rounded(pitch), forward, side, up, jump: wish.up > 0, shoot });
	}

	/**
	 * Puts the player somewhere.
	 * @param {Vec} origin
	 * @param {number} yaw
	 */
	place(origin, yaw) {
		this.ask({ do: "place", at: origin, yaw: rounded(yaw) });
	}

	/** Sends the ticks of a frame. */
	flush() {
		if (this.#steps.length > 0 && this.#waiting < MOST_WAITING) this.#send({ do: "steps", steps: this.#steps.splice(0), turns: this.#turns });
	}

	/** @param {{do: string} & Record<string, unknown>} request */
	ask(request) {
		this.flush();
		this.#send(request);
	}

	/** @param {{do: string} & Record<string, unknown>} request */
	#send(request) {
		if (!this.isConnected) return;
		if (request.do !== "save") this.#waiting++;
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
