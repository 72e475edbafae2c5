// Draws over the picture what explains it: the chosen entity, the wiring, findings and a run's signals.

import { recent } from "./run.js";
import { add, clamp, grown, length, sub } from "./vector.js";
import { shorten, titleOf } from "./words.js";

/** @import {Lens, Point} from "./camera.js" */
/** @import {Finding, Link} from "./level.js" */
/** @import {Rays} from "./rays.js" */
/** @import {Box, Vec} from "./vector.js" */

/** @typedef {{from: Point, to: Point, body?: number, link?: Link, finding?: Finding}} Target A line or a point that can be clicked. */

const FLASH_TIME = 0.7;
const AMBER = "#ffc247";
const SHADOW = "#0b0d11c0";
/** So many links are all drawn, in sight or not. */
const FEW_LINKS = 16;
/** These bound the work of one picture. */
const MOST_RAYS = 600;
const MOST_LABELS = 14;

export class Overlay {
	/** @type {Target[]} */
	#targets = [];

	/** @param {HTMLCanvasElement} canvas */
	constructor(canvas) {
		this.pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
	}

	/**
	 * @param {Rays} rays
	 * @param {Lens} lens
	 */
	draw(rays, lens) {
		const { pen } = this;
		pen.setTransform(pen.canvas.width / lens.width, 0, 0, pen.canvas.height / lens.height, 0, 0);
		pen.clearRect(0, 0, lens.width, lens.height);
		// Chromium may keep the old picture of a canvas that is only cleared.
		pen.fillStyle = "#00000001";
		pen.fillRect(0, 0, 1, 1);
		this.#targets = new Sheet(pen, rays, lens).draw();
	}

	/**
	 * Returns what is within some pixels of a point: a mark, or else a line.
	 * @param {Point} point
	 * @param {number} reach
	 */
	targetAt([x, y], reach) {
		let [best, nearest] = [/** @type {Target | undefined} */ (undefined), reach];
		for (const target of this.#targets) {
			const { from, to, link } = target;
			const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
			const along = clamp(((x - from[0]) * dx + (y - from[1]) * dy) / (dx * dx + dy * dy || 1), 0, 1);
			const distance = Math.hypot(from[0] + along * dx - x, from[1] + along * dy - y) + (link ? 0 : -6);
			if (distance < nearest) [best, nearest] = [target, distance];
		}
		return best;
	}
}

/** One picture's overlay. */
class Sheet {
	/** @type {Target[]} */
	#targets = [];
	/** @type {Map<number, boolean>} */
	#seen = new Map();
	#raysLeft = MOST_RAYS;
	/** @type {{text: string, at: Point, colour: string, rank: number}[]} */
	#labels = [];

	/**
	 * @param {CanvasRenderingContext2D} pen
	 * @param {Rays} rays
	 * @param {Lens} lens
	 */
	constructor(pen, rays, lens) {
		this.pen = pen;
		this.rays = rays;
		this.lens = lens;
		this.stage = rays.stage;
	}

	draw() {
		const { stage, pen } = this;
		pen.lineCap = pen.lineJoin = "round";
		const box = stage.boxOf(stage.choices.selected);
		if (box) this.#outline(box);
		if (stage.choices.findings) this.#findings();
		this.#wiring();
		for (const [{ spark }, freshness] of recent(stage.run?.events ?? [], stage.time, 0.3)) {
			if (spark && this.#sees([spark, spark])) this.#ring(this.lens.place(spark), 12 - 9 * freshness, "#fff3d0", freshness);
		}
		this.#writeLabels();
		return this.#targets;
	}

	/** @param {Box} box */
	#sees(box) {
		return this.#raysLeft-- > 0 && this.rays.sees(this.lens.eye, box);
	}

	/** @param {number} body */
	#seesBody(body) {
		if (!this.#seen.has(body)) {
			const place = this.stage.placeOf(body);
			this.#seen.set(body, Boolean(place && this.lens.place(place) && this.#sees(/** @type {Box} */ (this.stage.boxOf(body)))));
		}
		return this.#seen.get(body);
	}

	/**
	 * Strokes the present path on a dark rim, so that it shows on any wall.
	 * @param {string} colour
	 * @param {number} width
	 * @param {boolean} isDashed
	 */
	#stroke(colour, width, isDashed = false) {
		const { pen } = this;
		pen.setLineDash(isDashed ? [5, 6] : []);
		for (const [style, more] of /** @type {const} */ ([[SHADOW, 2], [colour, 0]])) {
			[pen.strokeStyle, pen.lineWidth] = [style, width + more];
			pen.stroke();
		}
	}

	/** @param {[Vec, Vec][]} lines */
	#trace(lines) {
		this.pen.beginPath();
		for (const [a, b] of lines) {
			const line = this.lens.line(a, b);
			if (!line) continue;
			this.pen.moveTo(...line[0]);
			this.pen.lineTo(...line[1]);
		}
	}

	/** @param {Box} box */
	#outline(box) {
		const corner = (/** @type {number} */ i) => /** @type {Vec} */ ([box[i & 1][0], box[(i >> 1) & 1][1], box[i >> 2][2]]);
		this.#trace([0, 1, 2, 3, 4, 5, 6, 7].flatMap((i) => [1, 2, 4].filter((bit) => !(i & bit)).map((bit) => /** @type {[Vec, Vec]} */ ([corner(i), corner(i | bit)]))));
		this.#stroke(AMBER, 1.2, !this.stage.isPresent(this.stage.choices.selected));
	}

	/**
	 * @param {Point | undefined} at
	 * @param {number} radius
	 * @param {string} colour
	 * @param {number} opacity
	 */
	#ring(at, radius, colour, opacity) {
		if (!at) return;
		this.pen.globalAlpha = opacity;
		this.pen.beginPath();
		this.pen.arc(at[0], at[1], radius, 0, 2 * Math.PI);
		this.#stroke(colour, 2);
		this.pen.globalAlpha = 1;
	}

	/** Returns how freshly links have acted, and bodies been used. */
	#signals() {
		const { run, time, linksFrom, linksTo } = this.stage;
		/** @type {Map<Link, number>} */
		const fired = new Map();
		/** @type {Map<number, number>} */
		const used = new Map();
		for (const [{ kind, from, to }, freshness] of recent(run?.flashes ?? [], time, FLASH_TIME)) {
			if (kind === "fire" && to >= 0) used.set(to, freshness);
			for (const link of (to >= 0 ? linksTo.get(to) : linksFrom.get(from)) ?? []) {
				if (link.kind === kind && !link.isDead && (from < 0 || link.from === from) && (kind !== "path" || this.stage.choices.wiring)) fired.set(link, freshness);
			}
		}
		return { fired, used };
	}

	#wiring() {
		const { stage, lens } = this;
		const { selected, wiring } = stage.choices;
		const { fired, used } = this.#signals();
		const chosen = selected < 0 ? [] : [...(stage.linksFrom.get(selected) ?? []), ...(stage.linksTo.get(selected) ?? [])].slice(0, MOST_RAYS);
		const isSeen = (/** @type {Link} */ link) => stage.level.links.length <= FEW_LINKS || this.#seesBody(link.from) || this.#seesBody(link.to);
		const ends = new Set([selected, ...used.keys()]);
		for (const link of new Set([...(wiring ? stage.level.links.filter(isSeen).slice(0, MOST_RAYS) : []), ...chosen, ...fired.keys()])) {
			if (stage.isInMode(link) && this.#link(link, fired.get(link) ?? 0)) ends.add(link.from).add(link.to);
		}
		for (const body of ends) {
			const place = stage.placeOf(body);
			const at = place && lens.place(place);
			if (!at) continue;
			const freshness = used.get(body) ?? 0;
			this.#ring(at, 3.5, body === selected ? AMBER : "#fff", this.#seesBody(body) ? 1 : 0.6);
			if (freshness > 0) this.#ring(at, 24 - 16 * freshness, AMBER, freshness);
			this.#targets.push({ from: at, to: at, body });
			const { name } = stage.level.bodies[body];
			const text = shorten(titleOf(stage.level.bodies[body]), 30) + (name ? ` · ${shorten(name, 20)}` : "");
			const isLinked = chosen.some((link) => link.from === body || link.to === body);
			const rank = body === selected ? -1 : length(sub(place, lens.eye));
			if (body === selected || isLinked || freshness > 0 || this.#seesBody(body)) this.#labels.push({ text, at, colour: body === selected ? AMBER : "#e8ebf0", rank });
		}
	}

	/**
	 * Reports whether any of it shows. One that dangles is a stub that points up.
	 * @param {Link} link
	 * @param {number} freshness
	 */
	#link(link, freshness) {
		const { pen, stage, lens } = this;
		const from = stage.placeOf(link.from);
		const to = link.to < 0 && !link.isLate && from ? add(from, [0, 0, 40]) : stage.placeOf(link.to);
		const line = from && to && lens.line(from, to);
		if (!line) return false;
		const [[x, y], [endX, endY]] = line;
		const [span, angle] = [Math.hypot(endX - x, endY - y), Math.atan2(endY - y, endX - x)];
		const { colour, isDashed } = link;
		const [ink, width] = freshness > 0 ? [AMBER, 2 + 3 * freshness] : [colour, 1.8];
		this.#trace([[from, to]]);
		this.#stroke(ink, width, isDashed && freshness === 0);
		if (link.kind !== "group" && span > 20) {
			const tip = [endX - 8 * Math.cos(angle), endY - 8 * Math.sin(angle)];
			pen.beginPath();
			for (const spread of [-0.42, 0, 0.42]) {
				const back = spread === 0 ? 0 : 11;
				pen.lineTo(tip[0] - back * Math.cos(angle + spread), tip[1] - back * Math.sin(angle + spread));
			}
			this.#stroke(ink, width);
		}
		this.#targets.push({ from: line[0], to: line[1], link });
		return true;
	}

	#findings() {
		const { pen, stage, lens } = this;
		for (const finding of stage.level.findings.filter((found) => stage.isInMode(found)).slice(0, MOST_RAYS / 2).reverse()) {
			const { path = [], isError } = finding;
			const colour = isError ? "#ff5d5d" : "#ffd23f";
			this.#trace(path.slice(1).map((p, i) => [path[i], p]));
			this.#stroke(colour, 2.4);
			const place = finding.at ?? stage.placeOf(finding.body);
			const seat = place && lens.place(place);
			if (!seat) continue;
			const isSeen = this.#sees(finding.at ? grown([place, place], 24) : /** @type {Box} */ (stage.boxOf(finding.body)));
			// It sits above its entity's own mark. Behind a wall it is small and faint.
			const [size, at] = [isSeen ? 10 : 6.5, /** @type {Point} */ ([seat[0], seat[1] - 18])];
			pen.globalAlpha = isSeen ? 1 : 0.55;
			pen.beginPath();
			for (const [x, y] of [[0, -1], [1, 0.75], [-1, 0.75]]) pen.lineTo(at[0] + x * size, at[1] + y * size);
			pen.closePath();
			this.#stroke(colour, 2);
			pen.fillStyle = colour;
			pen.fill();
			[pen.font, pen.textAlign, pen.textBaseline, pen.fillStyle] = [`bold ${1.3 * size}px system-ui, sans-serif`, "center", "middle", "#14171c"];
			pen.fillText("!", at[0], at[1] + size / 6);
			pen.globalAlpha = 1;
			this.#targets.push({ from: at, to: at, finding });
			if (isSeen) this.#labels.push({ text: shorten(finding.rule, 30), at: [at[0] + 5, at[1]], colour, rank: Number(!isError) });
		}
	}

	/** Writes the nearest first, and leaves out those that would cover one. */
	#writeLabels() {
		const { pen } = this;
		const height = 18;
		/** @type {[number, number, number][]} */
		const taken = [];
		[pen.font, pen.textAlign, pen.textBaseline] = ["12px system-ui, sans-serif", "left", "middle"];
		for (const { text, at, colour } of this.#labels.sort((a, b) => a.rank - b.rank).slice(0, 4 * MOST_LABELS)) {
			const width = pen.measureText(text).width + 10;
			const isFree = (/** @type {number} */ x) => x >= 0 && x + width <= this.lens.width && taken.every(([left, y, w]) => x > left + w || x + width < left || Math.abs(y - at[1]) >= height);
			const x = [at[0] + 10, at[0] - 10 - width].find(isFree);
			if (x === undefined || taken.length === MOST_LABELS) continue;
			taken.push([x, at[1], width]);
			pen.fillStyle = SHADOW;
			pen.beginPath();
			pen.roundRect(x, at[1] - height / 2, width, height, 4);
			pen.fill();
			pen.fillStyle = colour;
			pen.fillText(text, x + 5, at[1] + 0.5);
		}
	}
}
