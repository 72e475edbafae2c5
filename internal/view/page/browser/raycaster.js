// Casts rays at a stage, to pick what is under the pointer and to tell what is in sight.

import { addToGroup } from "./run.js";
import { add, centreOf, cross, dot, rayBoxEntry, expand, length, scale, sub } from "./vector.js";

/** @import {Mesh, Polygon} from "./mesh.js" */
/** @import {Scene} from "./scene.js" */
/** @import {Box, Vec} from "./vector.js" */

/** @typedef {{distance: number, body: number, polygon?: Polygon, isBack?: boolean}} Hit */

/** A tree of boxes around polygons. A branch is split when a ray first enters it, so a new level costs little. */
class BVHNode {
	/** @type {BVHNode[] | undefined} */
	#children;

	/**
	 * @param {Mesh} mesh
	 * @param {Polygon[]} polygons
	 */
	constructor(mesh, polygons) {
		this.mesh = mesh;
		this.polygons = polygons;
		/** @type {Box} */
		this.box = [[Infinity, Infinity, Infinity], [-Infinity, -Infinity, -Infinity]];
		const [min, max] = this.box;
		for (const { first, count } of polygons) {
			for (let i = first; i < first + count; i++) {
				const p = mesh.position(i);
				for (let k = 0; k < 3; k++) {
					if (p[k] < min[k]) min[k] = p[k];
					if (p[k] > max[k]) max[k] = p[k];
				}
			}
		}
	}

	/**
	 * Returns the nearest hit that is wanted, or else the best so far.
	 * @param {Vec} from
	 * @param {Vec} dir
	 * @param {(polygon: Polygon, isBack: boolean) => boolean} filter
	 * @param {Hit} best
	 * @returns {Hit}
	 */
	cast(from, dir, filter, best) {
		if (rayBoxEntry(this.box, from, dir) >= best.distance) return best;
		if (this.polygons.length > 6) return this.#split().reduce((hit, child) => child.cast(from, dir, filter, hit), best);
		for (const polygon of this.polygons) {
			const corner = this.mesh.position(polygon.first);
			const toStart = sub(from, corner);
			for (let i = polygon.first + 2; i < polygon.first + polygon.count; i++) {
				const [a, b] = [sub(this.mesh.position(i - 1), corner), sub(this.mesh.position(i), corner)];
				const [p, q] = [cross(dir, b), cross(toStart, a)];
				const determinant = dot(a, p);
				const [u, v, distance] = [dot(toStart, p) / determinant, dot(dir, q) / determinant, dot(b, q) / determinant];
				const isInside = Math.abs(determinant) > 1e-3 && u >= -1e-6 && v >= -1e-6 && u + v <= 1 + 1e-6;
				if (isInside && distance > 0 && distance < best.distance && filter(polygon, determinant < 0)) best = { distance, body: polygon.body, polygon, isBack: determinant < 0 };
			}
		}
		return best;
	}

	#split() {
		if (this.#children) return this.#children;
		const size = sub(this.box[1], this.box[0]);
		const k = size.indexOf(Math.max(...size));
		const middle = this.polygons.reduce((sum, { centre }) => sum + centre[k], 0) / this.polygons.length;
		let parts = [true, false].map((side) => this.polygons.filter(({ centre }) => centre[k] < middle === side));
		if (parts.some((part) => part.length < this.polygons.length / 8)) {
			const sorted = [...this.polygons].sort((a, b) => a.centre[k] - b.centre[k]);
			parts = [sorted.slice(0, sorted.length >> 1), sorted.slice(sorted.length >> 1)];
		}
		this.#children = parts.map((part) => new BVHNode(this.mesh, part));
		return this.#children;
	}
}

export class Raycaster {
	/** @type {[number, BVHNode][] | undefined} By body, with all the walls under -1. */
	#trees;

	/** @param {Scene} scene */
	constructor(scene) {
		this.scene = scene;
	}

	#buildTrees() {
		const { level, mesh } = this.scene;
		/** @type {Map<number, Polygon[]>} */
		const groups = new Map();
		for (const polygon of mesh.polygons) {
			const { figure: model, isWall } = level.bodies[polygon.body];
			if (model === undefined) addToGroup(groups, isWall ? -1 : polygon.body, polygon);
		}
		return [...groups].map(([body, polygons]) => /** @type {[number, BVHNode]} */ ([body, new BVHNode(mesh, polygons)]));
	}

	/**
	 * Returns the nearest face on show that is wanted. If there is none within reach, its body is -1.
	 * @param {Vec} from
	 * @param {Vec} dir
	 * @param {number} maxDistance
	 * @param {(polygon: Polygon, isBack: boolean) => boolean} filter
	 */
	cast(from, dir, maxDistance, filter) {
		const { scene } = this;
		/** @type {Hit} */
		let best = { distance: maxDistance, body: -1 };
		for (const [body, tree] of (this.#trees ??= this.#buildTrees())) {
			best = tree.cast(body < 0 ? from : sub(from, scene.poses[body].offset), dir, (polygon, isBack) => scene.isDrawn(polygon) && filter(polygon, isBack), best);
		}
		return best;
	}

	/**
	 * @param {Polygon} polygon
	 * @param {boolean} isBack
	 */
	blocksSight({ texture }, isBack) {
		const { blend, isTwoSided } = this.scene.level.skins[texture];
		return blend === "opaque" && (!isBack || isTwoSided);
	}

	/**
	 * Reports whether nothing is between an eye and the middle of a box, but for what is in it.
	 * @param {Vec} eye
	 * @param {Box} box
	 */
	isVisible(eye, box) {
		const toward = sub(centreOf(box), eye);
		const dir = scale(toward, 1 / length(toward));
		return this.cast(eye, dir, rayBoxEntry(expand(box, 2), eye, dir), (polygon, isBack) => this.blocksSight(polygon, isBack)).body < 0;
	}

	/**
	 * Returns what a click along a ray is meant for. It passes through a trigger that is chosen already.
	 * @param {Vec} from
	 * @param {Vec} dir
	 */
	pick(from, dir) {
		const { level, visible: shown, poses, settings } = this.scene;
		let best = this.cast(from, dir, Infinity, (polygon, isBack) => {
			const { blend, isTwoSided } = level.skins[polygon.texture];
			const isGlass = blend !== "opaque" && (level.bodies[polygon.body].isWall || polygon.body === settings.selected);
			return !isGlass && (!isBack || isTwoSided);
		});
		level.bodies.forEach(({ figure: model, box, pivot = [0, 0, 0], size }, body) => {
			if (model === undefined || !box || !shown[body]) return;
			// A sprite is wider than some boxes, and narrower than others.
			const distance = rayBoxEntry(size ? expand([pivot, pivot], 0.4 * size) : box, add(from, poses[body].offset, -1), dir);
			if (distance > 0 && distance < best.distance) best = { distance, body };
		});
		return best;
	}
}
