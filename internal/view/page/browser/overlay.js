// Draws the 2D overlay on the view: the selected entity's outline, links, findings, changes and a run's signals.

import { cssColourOf, drawBadge } from "./badges.js";
import { showsChanges } from "./changes.js";
import { titleOf, truncate } from "./labels.js";
import { FIRST_HATCH, OTHER_HATCH, shownRegions } from "./regions.js";
import { recent } from "./run.js";
import { add, centreOf, clamp, expand, length, sub } from "./vector.js";

/** @import {Point, Projection} from "./camera.js" */
/** @import {Change, Finding, Link} from "./level.js" */
/** @import {Raycaster} from "./raycaster.js" */
/** @import {Box, Vec} from "./vector.js" */

/**
 * A line or a point of the overlay that can be clicked.
 * @typedef {{from: Point, to: Point, body?: number, link?: Link, finding?: Finding, change?: Change}} Target
 */

const FLASH_SECONDS = 0.7;
const AMBER = "#ffc247";
const SHADOW = "#0b0d11c0";
/** If a level has no more links than this, all its links are drawn, whether in sight or not. */
const FEW_LINKS = 16;
/** The limits on visibility rays and on labels bound the work of one frame. */
const MAX_RAYS = 600;
const MAX_LABELS = 14;
/** Only the nearest changes get a badge, and of those behind walls fewer still. */
const MAX_BADGES = 100;
const MAX_HIDDEN_BADGES = 30;
/** The most edges of the chosen change that are outlined. */
const MAX_EDGES = 2000;

export class Overlay {
	/** @type {Target[]} */
	#targets = [];

	/** @param {HTMLCanvasElement} canvas */
	constructor(canvas) {
		this.ctx = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
	}

	/**
	 * @param {Raycaster} raycaster
	 * @param {Projection} projection
	 */
	draw(raycaster, projection) {
		const { ctx } = this;
		ctx.setTransform(ctx.canvas.width / projection.width, 0, 0, ctx.canvas.height / projection.height, 0, 0);
		ctx.clearRect(0, 0, projection.width, projection.height);
		// Chromium may keep the old picture of a canvas that is only cleared.
		ctx.fillStyle = "#00000001";
		ctx.fillRect(0, 0, 1, 1);
		this.#targets = new OverlayPainter(ctx, raycaster, projection).draw();
	}

	/**
	 * Returns the nearest target within some pixels of a point. A mark is preferred to a link's line.
	 * @param {Point} point
	 * @param {number} tolerance
	 */
	targetAt([x, y], tolerance) {
		let best = /** @type {Target | undefined} */ (undefined);
		let nearest = tolerance;
		for (const target of this.#targets) {
			const { from, to, link } = target;
			const dx = to[0] - from[0];
			const dy = to[1] - from[1];
			const along = clamp(((x - from[0]) * dx + (y - from[1]) * dy) / (dx * dx + dy * dy || 1), 0, 1);
			const distance = Math.hypot(from[0] + along * dx - x, from[1] + along * dy - y) + (link ? 0 : -6);
			if (distance < nearest) {
				best = target;
				nearest = distance;
			}
		}
		return best;
	}
}

/** Paints the overlay of one frame. */
class OverlayPainter {
	/** @type {Target[]} */
	#targets = [];
	/** @type {Map<number, boolean>} */
	#visibility = new Map();
	#raysLeft = MAX_RAYS;
	/** @type {{text: string, at: Point, colour: string, rank: number}[]} */
	#labels = [];

	/**
	 * @param {CanvasRenderingContext2D} ctx
	 * @param {Raycaster} raycaster
	 * @param {Projection} projection
	 */
	constructor(ctx, raycaster, projection) {
		this.ctx = ctx;
		this.raycaster = raycaster;
		this.projection = projection;
		this.scene = raycaster.scene;
	}

	draw() {
		const { scene, ctx } = this;
		ctx.lineCap = "round";
		ctx.lineJoin = "round";
		const box = scene.boxOf(scene.settings.selected);
		if (box) this.#drawOutline(box);
		if (scene.settings.findings) this.#drawFindings();
		this.#drawWiring();
		if (showsChanges(scene)) this.#drawChanges();
		for (const [{ spark }, intensity] of recent(scene.run?.events ?? [], scene.time, 0.3)) {
			if (spark && this.#isBoxVisible([spark, spark])) {
				this.#drawRing(this.projection.projectIfVisible(spark), 12 - 9 * intensity, "#fff3d0", intensity);
			}
		}
		this.#drawLabels();
		return this.#targets;
	}

	/** @param {Box} box */
	#isBoxVisible(box) {
		if (this.#raysLeft === 0) return false;
		this.#raysLeft--;
		return this.raycaster.isVisible(this.projection.eye, box);
	}

	/** @param {number} body */
	#isBodyVisible(body) {
		if (!this.#visibility.has(body)) {
			const position = this.scene.positionOf(body);
			const isOnScreen = Boolean(position && this.projection.projectIfVisible(position));
			this.#visibility.set(body, isOnScreen && this.#isBoxVisible(/** @type {Box} */ (this.scene.boxOf(body))));
		}
		return this.#visibility.get(body);
	}

	/**
	 * Strokes the current path with a dark outline, so that the path shows against any wall.
	 * @param {string} colour
	 * @param {number} width
	 * @param {boolean} isDashed
	 */
	#stroke(colour, width, isDashed = false) {
		const { ctx } = this;
		ctx.setLineDash(isDashed ? [5, 6] : []);
		ctx.strokeStyle = SHADOW;
		ctx.lineWidth = width + 2;
		ctx.stroke();
		ctx.strokeStyle = colour;
		ctx.lineWidth = width;
		ctx.stroke();
	}

	/** @param {[Vec, Vec][]} lines */
	#buildPath(lines) {
		this.ctx.beginPath();
		for (const [a, b] of lines) {
			const line = this.projection.clipLine(a, b);
			if (!line) continue;
			this.ctx.moveTo(...line[0]);
			this.ctx.lineTo(...line[1]);
		}
	}

	/** @param {Box} box */
	#drawOutline(box) {
		const corner = (/** @type {number} */ i) =>
			/** @type {Vec} */ ([box[i & 1][0], box[(i >> 1) & 1][1], box[i >> 2][2]]);
		/** @type {[Vec, Vec][]} */
		const edges = [];
		for (let i = 0; i < 8; i++) {
			for (const bit of [1, 2, 4]) if (!(i & bit)) edges.push([corner(i), corner(i | bit)]);
		}
		this.#buildPath(edges);
		this.#stroke(AMBER, 1.2, !this.scene.isPresent(this.scene.settings.selected));
	}

	/**
	 * @param {Point | undefined} at
	 * @param {number} radius
	 * @param {string} colour
	 * @param {number} opacity
	 */
	#drawRing(at, radius, colour, opacity) {
		if (!at) return;
		this.ctx.globalAlpha = opacity;
		this.ctx.beginPath();
		this.ctx.arc(at[0], at[1], radius, 0, 2 * Math.PI);
		this.#stroke(colour, 2);
		this.ctx.globalAlpha = 1;
	}

	/** Returns the links that have just fired and the bodies that have just been used, each with a fading intensity. */
	#recentSignals() {
		const { run, time, linksFrom, linksTo } = this.scene;
		/** @type {Map<Link, number>} */
		const fired = new Map();
		/** @type {Map<number, number>} */
		const used = new Map();
		for (const [{ kind, from, to }, intensity] of recent(run?.flashes ?? [], time, FLASH_SECONDS)) {
			if (kind === "fire" && to >= 0) used.set(to, intensity);
			for (const link of (to >= 0 ? linksTo.get(to) : linksFrom.get(from)) ?? []) {
				const matches = link.kind === kind && !link.isDead && (from < 0 || link.from === from);
				if (matches && (kind !== "path" || this.scene.settings.wiring)) fired.set(link, intensity);
			}
		}
		return { fired, used };
	}

	#drawWiring() {
		const { scene, projection } = this;
		const { selected, wiring } = scene.settings;
		const { fired, used } = this.#recentSignals();
		const selectedLinks =
			selected < 0
				? []
				: [...(scene.linksFrom.get(selected) ?? []), ...(scene.linksTo.get(selected) ?? [])].slice(0, MAX_RAYS);
		const isVisible = (/** @type {Link} */ link) =>
			scene.level.links.length <= FEW_LINKS || this.#isBodyVisible(link.from) || this.#isBodyVisible(link.to);
		const ends = new Set([selected, ...used.keys()]);
		const visibleLinks = wiring ? scene.level.links.filter(isVisible).slice(0, MAX_RAYS) : [];
		for (const link of new Set([...visibleLinks, ...selectedLinks, ...fired.keys()])) {
			if (scene.isInMode(link) && this.#drawLink(link, fired.get(link) ?? 0)) ends.add(link.from).add(link.to);
		}
		for (const body of ends) {
			const position = scene.positionOf(body);
			const at = position && projection.projectIfVisible(position);
			if (!at) continue;
			const intensity = used.get(body) ?? 0;
			this.#drawRing(at, 3.5, body === selected ? AMBER : "#fff", this.#isBodyVisible(body) ? 1 : 0.6);
			if (intensity > 0) this.#drawRing(at, 24 - 16 * intensity, AMBER, intensity);
			this.#targets.push({ from: at, to: at, body });
			const { name } = scene.level.bodies[body];
			const text = truncate(titleOf(scene.level.bodies[body]), 30) + (name ? ` · ${truncate(name, 20)}` : "");
			const isLinked = selectedLinks.some((link) => link.from === body || link.to === body);
			const rank = body === selected ? -1 : length(sub(position, projection.eye));
			if (body === selected || isLinked || intensity > 0 || this.#isBodyVisible(body)) {
				this.#labels.push({ text, at, colour: body === selected ? AMBER : "#e8ebf0", rank });
			}
		}
	}

	/**
	 * Draws a link, and reports whether any of the link is on the screen. A dangling link is a stub that points up.
	 * @param {Link} link
	 * @param {number} intensity
	 */
	#drawLink(link, intensity) {
		const { ctx, scene, projection } = this;
		const from = scene.positionOf(link.from);
		const to = link.to < 0 && !link.isLate && from ? add(from, [0, 0, 40]) : scene.positionOf(link.to);
		const line = from && to && projection.clipLine(from, to);
		if (!line) return false;
		const [[x, y], [endX, endY]] = line;
		const span = Math.hypot(endX - x, endY - y);
		const angle = Math.atan2(endY - y, endX - x);
		const { colour, isDashed } = link;
		const strokeColour = intensity > 0 ? AMBER : colour;
		const width = intensity > 0 ? 2 + 3 * intensity : 1.8;
		this.#buildPath([[from, to]]);
		this.#stroke(strokeColour, width, isDashed && intensity === 0);
		if (link.kind !== "group" && span > 20) {
			const tip = [endX - 8 * Math.cos(angle), endY - 8 * Math.sin(angle)];
			ctx.beginPath();
			for (const spread of [-0.42, 0, 0.42]) {
				const back = spread === 0 ? 0 : 11;
				ctx.lineTo(tip[0] - back * Math.cos(angle + spread), tip[1] - back * Math.sin(angle + spread));
			}
			this.#stroke(strokeColour, width);
		}
		this.#targets.push({ from: line[0], to: line[1], link });
		return true;
	}

	#drawFindings() {
		const { ctx, scene, projection } = this;
		const findings = scene.level.findings.filter((finding) => scene.isInMode(finding)).slice(0, MAX_RAYS / 2);
		const regions = shownRegions(scene);
		// From the player's own eye, the line of his way in would only cross the view.
		const isPlayersEye = scene.isPresent(scene.level.player) && !scene.visible[scene.level.player];
		for (const finding of findings.reverse()) {
			const { path = [], isError, floors } = finding;
			const colour = isError ? "#ff5d5d" : "#ffd23f";
			this.#buildPath(path.slice(1).map((p, i) => [path[i], p]));
			if (!floors) {
				this.#stroke(colour, 2.4);
			} else if (regions.includes(finding) && !isPlayersEye) {
				this.#stroke(`rgb(${(finding === regions[0] ? FIRST_HATCH : OTHER_HATCH).colour})`, 1.6, true);
			}
			const position = finding.at ?? scene.positionOf(finding.body);
			const anchor = position && projection.projectIfVisible(position);
			if (!anchor) continue;
			const isVisible = this.#isBoxVisible(
				finding.at ? expand([position, position], 24) : /** @type {Box} */ (scene.boxOf(finding.body)),
			);
			// The warning sign sits above the entity's own mark. Behind a wall the sign is small and faint.
			const size = isVisible ? 10 : 6.5;
			const at = /** @type {Point} */ ([anchor[0], anchor[1] - 18]);
			ctx.globalAlpha = isVisible ? 1 : 0.55;
			ctx.beginPath();
			ctx.lineTo(at[0], at[1] - size);
			ctx.lineTo(at[0] + size, at[1] + 0.75 * size);
			ctx.lineTo(at[0] - size, at[1] + 0.75 * size);
			ctx.closePath();
			this.#stroke(colour, 2);
			ctx.fillStyle = colour;
			ctx.fill();
			ctx.font = `bold ${1.3 * size}px system-ui, sans-serif`;
			ctx.textAlign = "center";
			ctx.textBaseline = "middle";
			ctx.fillStyle = "#14171c";
			ctx.fillText("!", at[0], at[1] + size / 6);
			ctx.globalAlpha = 1;
			this.#targets.push({ from: at, to: at, finding });
			if (isVisible) {
				const text = truncate(finding.rule, 30) + (regions.includes(finding) ? " · region hatched" : "");
				this.#labels.push({ text, at: [at[0] + 5, at[1]], colour, rank: Number(!isError) });
			}
		}
	}

	#drawChanges() {
		const { scene, projection } = this;
		const { changes } = scene.level.diff;
		const { chosenChange } = scene.settings;
		const onScreen = [];
		for (const change of changes) {
			if (!change.box || (change.isCarried && change !== chosenChange)) continue;
			const centre = centreOf(change.box);
			const at = projection.projectIfVisible(centre);
			const rank = change === chosenChange ? -1 : length(sub(centre, projection.eye));
			if (at) onScreen.push({ change, box: change.box, at, rank });
		}
		if (chosenChange && changes.includes(chosenChange)) {
			const { edges = [] } = chosenChange;
			const count = Math.min(edges.length / 2, MAX_EDGES);
			this.#buildPath(Array.from({ length: count }, (_, i) => [edges[2 * i], edges[2 * i + 1]]));
			const kind = scene.level.diff.kinds[chosenChange.kind];
			this.#stroke(cssColourOf(kind), 2, kind.name === "removed");
		}
		const nearest = onScreen.sort((a, b) => a.rank - b.rank).slice(0, MAX_BADGES);
		for (const [i, { change, box, at, rank }] of [...nearest.entries()].reverse()) {
			const isVisible = change === chosenChange || this.#isBoxVisible(box);
			if (isVisible || i < MAX_HIDDEN_BADGES) this.#drawChange(change, centreOf(box), at, isVisible ? rank : null);
		}
	}

	/**
	 * Draws a change's badge, and the line from where the thing was.
	 * @param {Change} change
	 * @param {Vec} centre
	 * @param {Point} at
	 * @param {number | null} rank The rank of the label, or null if a wall hides the change.
	 */
	#drawChange(change, centre, at, rank) {
		const { ctx, projection } = this;
		const kind = this.scene.level.diff.kinds[change.kind];
		const colour = cssColourOf(kind);
		if (rank !== null && change.by) {
			const from = sub(centre, change.by);
			this.#buildPath([[from, centre]]);
			this.#stroke(colour, 1.6, true);
			this.#drawRing(projection.projectIfVisible(from), 5, colour, 1);
		}
		ctx.globalAlpha = rank === null ? 0.55 : 1;
		drawBadge(ctx, kind, at, rank === null ? 5 : 8);
		ctx.globalAlpha = 1;
		this.#targets.push({ from: at, to: at, change });
		const isSelected = change.body >= 0 && change.body === this.scene.settings.selected && !change.isPart;
		if (rank !== null && !isSelected) {
			this.#labels.push({ text: truncate(change.subject, 30), at: [at[0] + 2, at[1]], colour, rank });
		}
	}

	/** Draws the labels, nearest first, and leaves out any label that would overlap an earlier label. */
	#drawLabels() {
		const { ctx } = this;
		const height = 18;
		/** @type {[number, number, number][]} */
		const taken = [];
		ctx.font = "12px system-ui, sans-serif";
		ctx.textAlign = "left";
		ctx.textBaseline = "middle";
		for (const { text, at, colour } of this.#labels.sort((a, b) => a.rank - b.rank).slice(0, 4 * MAX_LABELS)) {
			const width = ctx.measureText(text).width + 10;
			const isFree = (/** @type {number} */ x) =>
				x >= 0 &&
				x + width <= this.projection.width &&
				taken.every(([left, y, w]) => x > left + w || x + width < left || Math.abs(y - at[1]) >= height);
			const x = [at[0] + 10, at[0] - 10 - width].find(isFree);
			if (x === undefined || taken.length === MAX_LABELS) continue;
			taken.push([x, at[1], width]);
			ctx.fillStyle = SHADOW;
			ctx.beginPath();
			ctx.roundRect(x, at[1] - height / 2, width, height, 4);
			ctx.fill();
			ctx.fillStyle = colour;
			ctx.fillText(text, x + 5, at[1] + 0.5);
		}
	}
}
