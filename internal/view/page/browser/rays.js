// Casts rays at a stage, to pick what is under the pointer and to tell what is in sight.

import { fileUnder } from "./run.js";
import { add, centreOf, cross, dot, entry, grown, length, scale, sub } from "./vector.js";

/** @import {Mesh, Polygon} from "./mesh.js" */
/** @import {Stage} from "./stage.js" */
/** @import {Box, Vec} from "./vector.js" */

/** @typedef {{distance: number, body: number, polygon?: Polygon, isBack?: boolean}} Hit */

/** A tree of boxes around polygons. A branch is split when a ray first enters it, so a new level costs little. */
class Branch {
	/** @type {Branch[] | undefined} */
	#halves;

	/**
	 * @param {Mesh} mesh
	 * @param {Polygon[]} polygons
	 */
	constructor(mesh, polygons) {
		this.mesh = mesh;
		this.polygons = polygons;
		/** @type {Box} */
		this.box = [[Infinity, Infinity, Infinity], [-Infinity, -Infinity, -Infinity]];
		const [least, most] = this.box;
		for (const { first, count } of polygons) {
			for (let i = first; i < first + count; i++) {
				const p = mesh.position(i);
				for (let k = 0; k < 3; k++) {
					if (p[k] < least[k]) least[k] = p[k];
					if (p[k] > most[k]) most[k] = p[k];
				}
			}
		}
	}

	/**
	 * Returns the nearest hit that is wanted, or else the best so far.
	 * @param {Vec} from
	 * @param {Vec} way
	 * @param {(polygon: Polygon, isBack: boolean) => boolean} wants
	 * @param {Hit} best
	 * @returns {Hit}
	 */
	cast(from, way, wants, best) {
		if (entry(this.box, from, way) >= best.distance) return best;
		if (this.polygons.length > 6) return this.#split().reduce((hit, half) => half.cast(from, way, wants, hit), best);
		for (const polygon of this.polygons) {
			const corner = this.mesh.position(polygon.first);
			const toStart = sub(from, corner);
			for (let i = polygon.first + 2; i < polygon.first + polygon.count; i++) {
				const [a, b] = [sub(this.mesh.position(i - 1), corner), sub(this.mesh.position(i), corner)];
				const [p, q] = [cross(way, b), cross(toStart, a)];
				const facing = dot(a, p);
				const [u, v, distance] = [dot(toStart, p) / facing, dot(way, q) / facing, dot(b, q) / facing];
				const isInside = Math.abs(facing) > 1e-3 && u >= -1e-6 && v >= -1e-6 && u + v <= 1 + 1e-6;
				if (isInside && distance > 0 && distance < best.distance && wants(polygon, facing < 0)) best = { distance, body: polygon.body, polygon, isBack: facing < 0 };
			}
		}
		return best;
	}

	#split() {
		if (this.#halves) return this.#halves;
		const size = sub(this.box[1], this.box[0]);
		const k = size.indexOf(Math.max(...size));
		const middle = this.polygons.reduce((sum, { centre }) => sum + centre[k], 0) / this.polygons.length;
		let parts = [true, false].map((side) => this.polygons.filter(({ centre }) => centre[k] < middle === side));
		if (parts.some((part) => part.length < this.polygons.length / 8)) {
			const sorted = [...this.polygons].sort((a, b) => a.centre[k] - b.centre[k]);
			parts = [sorted.slice(0, sorted.length >> 1), sorted.slice(sorted.length >> 1)];
		}
		this.#halves = parts.map((part) => new Branch(this.mesh, part));
		return this.#halves;
	}
}

export class Rays {
	/** @type {[number, Branch][] | undefined} By body, with all the walls under -1. */
	#trees;

	/** @param {Stage} stage */
	constructor(stage) {
		this.stage = stage;
	}

	#plant() {
		const { level, mesh } = this.stage;
		/** @type {Map<number, Polygon[]>} */
		const groups = new Map();
		for (const polygon of mesh.polygons) {
			const { figure, isWall } = level.bodies[polygon.body];
			if (figure === undefined) fileUnder(groups, isWall ? -1 : polygon.body, polygon);
		}
		return [...groups].map(([body, polygons]) => /** @type {[number, Branch]} */ ([body, new Branch(mesh, polygons)]));
	}

	/**
	 * Returns the nearest face on show that is wanted. If there is none within reach, its body is -1.
	 * @param {Vec} from
	 * @param {Vec} way
	 * @param {number} reach
	 * @param {(polygon: Polygon, isBack: boolean) => boolean} wants
	 */
	cast(from, way, reach, wants) {
		const { stage } = this;
		/** @type {Hit} */
		let best = { distance: reach, body: -1 };
		for (const [body, tree] of (this.#trees ??= this.#plant())) {
			best = tree.cast(body < 0 ? from : sub(from, stage.poses[body].offset), way, (polygon, isBack) => stage.shows(polygon) && wants(polygon, isBack), best);
		}
		return best;
	}

	/**
	 * @param {Polygon} polygon
	 * @param {boolean} isBack
	 */
	blocksSight({ skin }, isBack) {
		const { blend, isTwoSided } = this.stage.level.skins[skin];
		return blend === "opaque" && (!isBack || isTwoSided);
	}

	/**
	 * Reports whether nothing is between an eye and the middle of a box, but for what is in it.
	 * @param {Vec} eye
	 * @param {Box} box
	 */
	sees(eye, box) {
		const toward = sub(centreOf(box), eye);
		const way = scale(toward, 1 / length(toward));
		return this.cast(eye, way, entry(grown(box, 2), eye, way), (polygon, isBack) => this.blocksSight(polygon, isBack)).body < 0;
	}

	/**
	 * Returns what a click along a ray is meant for. It passes through a trigger that is chosen already.
	 * @param {Vec} from
	 * @param {Vec} way
	 */
	pick(from, way) {
		const { level, shown, poses, choices } = this.stage;
		let best = this.cast(from, way, Infinity, (polygon, isBack) => {
			const { blend, isTwoSided } = level.skins[polygon.skin];
			const isGlass = blend !== "opaque" && (level.bodies[polygon.body].isWall || polygon.body === choices.selected);
			return !isGlass && (!isBack || isTwoSided);
		});
		level.bodies.forEach(({ figure, box, pivot = [0, 0, 0], size }, body) => {
			if (figure === undefined || !box || !shown[body]) return;
			// A sprite is wider than some boxes, and narrower than others.
			const distance = entry(size ? grown([pivot, pivot], 0.4 * size) : box, add(from, poses[body].offset, -1), way);
			if (distance > 0 && distance < best.distance) best = { distance, body };
		});
		return best;
	}
}
