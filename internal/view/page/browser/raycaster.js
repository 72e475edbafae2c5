// Casts rays into a scene, to pick what is under the pointer and to test what is in sight.

import { addToGroup } from "./groups.js";
import { add, centreOf, cross, dot, expand, length, rayBoxEntry, scale, sub } from "./vector.js";

/** @import {Mesh, Polygon} from "./mesh.js" */
/** @import {Scene} from "./scene.js" */
/** @import {Box, Vec} from "./vector.js" */

/** @typedef {{distance: number, body: number, polygon?: Polygon, isBack?: boolean}} Hit */

/** A node of a bounding volume hierarchy. It is split when a ray first enters it, so a new level costs little. */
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
		this.box = [
			[Infinity, Infinity, Infinity],
			[-Infinity, -Infinity, -Infinity],
		];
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
	 * Returns the nearest hit that passes the filter, or best if no such hit is nearer than best.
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
				const a = sub(this.mesh.position(i - 1), corner);
				const b = sub(this.mesh.position(i), corner);
				const p = cross(dir, b);
				const q = cross(toStart, a);
				const determinant = dot(a, p);
				const u = dot(toStart, p) / determinant;
				const v = dot(dir, q) / determinant;
				const distance = dot(b, q) / determinant;
				const isInside = Math.abs(determinant) > 1e-3 && u >= -1e-6 && v >= -1e-6 && u + v <= 1 + 1e-6;
				if (isInside && distance > 0 && distance < best.distance && filter(polygon, determinant < 0)) {
					best = { distance, body: polygon.body, polygon, isBack: determinant < 0 };
				}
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
	/** @type {[number, BVHNode][] | undefined} Each body's tree. All world geometry shares the tree of body -1. */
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
	 * Returns the nearest hit on a drawn face that passes the filter. If none is within maxDistance, the hit's body is -1.
	 * @param {Vec} from
	 * @param {Vec} dir
	 * @param {number} maxDistance
	 * @param {(polygon: Polygon, isBack: boolean) => boolean} filter
	 */
	cast(from, dir, maxDistance, filter) {
		const { scene } = this;
		/** @type {Hit} */
		let best = { distance: maxDistance, body: -1 };
		/** @type {typeof filter} */
		const isCandidate = (polygon, isBack) => scene.isDrawn(polygon) && filter(polygon, isBack);
		this.#trees ??= this.#buildTrees();
		for (const [body, tree] of this.#trees) {
			const localFrom = body < 0 ? from : sub(from, scene.poses[body].offset);
			best = tree.cast(localFrom, dir, isCandidate, best);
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
	 * Reports whether the line from an eye to the centre of a box is clear. Faces inside the box do not count.
	 * @param {Vec} eye
	 * @param {Box} box
	 */
	isVisible(eye, box) {
		const toward = sub(centreOf(box), eye);
		const dir = scale(toward, 1 / length(toward));
		const distance = rayBoxEntry(expand(box, 2), eye, dir);
		return this.cast(eye, dir, distance, (polygon, isBack) => this.blocksSight(polygon, isBack)).body < 0;
	}

	/**
	 * Returns the hit that a click along a ray selects. The ray passes through a trigger that is already selected.
	 * @param {Vec} from
	 * @param {Vec} dir
	 */
	pick(from, dir) {
		const { level, visible, poses, settings } = this.scene;
		let best = this.cast(from, dir, Infinity, (polygon, isBack) => {
			const { blend, isTwoSided } = level.skins[polygon.texture];
			const isGlass = blend !== "opaque" && (level.bodies[polygon.body].isWall || polygon.body === settings.selected);
			return !isGlass && (!isBack || isTwoSided);
		});
		level.bodies.forEach(({ figure: model, box, pivot = [0, 0, 0], size }, body) => {
			if (model === undefined || !box || !visible[body]) return;
			// A sprite is wider than some boxes, and narrower than others.
			const pickBox = size ? expand([pivot, pivot], 0.4 * size) : box;
			const distance = rayBoxEntry(pickBox, add(from, poses[body].offset, -1), dir);
			if (distance > 0 && distance < best.distance) best = { distance, body };
		});
		return best;
	}
}
