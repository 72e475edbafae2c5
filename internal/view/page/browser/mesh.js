// A level's polygons, with a copy of each model for every body that shows the model.

/** @import {Level} from "./level.js" */
/** @import {Vec} from "./vector.js" */

/**
 * @typedef {object} Polygon
 * @property {number} first The index of the polygon's first vertex.
 * @property {number} count
 * @property {number} body
 * @property {number} texture
 * @property {number} rect The polygon's rect in the lightmap atlas.
 * @property {Vec} centre The polygon's centre, relative to the body's pivot.
 */

/** The floats in a vertex: position (3), texture coordinates (2), atlas coordinates (2), body, texture and shade. */
export const STRIDE = 10;
const ATLAS_FIELD = 5;
const BODY_FIELD = 7;
const TEXTURE_FIELD = 8;

export class Mesh {
	/** @param {Level} level */
	constructor(level) {
		const starts = [0];
		for (let i = 0; i < level.polygons.length; i += 2) starts.push(starts[i / 2] + level.polygons[i]);
		const faceCount = level.figures[0]?.first ?? starts.length - 1;
		const ranges = level.figures.map(({ first, count }) =>
			level.vertices.subarray(starts[first] * STRIDE, starts[first + count] * STRIDE),
		);
		let used = starts[faceCount];
		const modelFloats = level.bodies.reduce(
			(sum, { figure }) => sum + (figure === undefined ? 0 : ranges[figure].length),
			0,
		);
		this.vertices = new Float32Array(used * STRIDE + modelFloats);
		this.vertices.set(level.vertices.subarray(0, used * STRIDE));
		/** @type {Polygon[]} */
		this.polygons = [];
		for (let i = 0; i < faceCount; i++) this.#add(starts[i], level.polygons[2 * i], level.polygons[2 * i + 1]);

		level.bodies.forEach(({ figure: model, size = 1, patch: rect = 0 }, bodyIndex) => {
			if (model === undefined) return;
			const copy = this.vertices.subarray(used * STRIDE, used * STRIDE + ranges[model].length);
			copy.set(ranges[model]);
			for (let at = 0; at < copy.length; at += STRIDE) {
				copy.set([copy[at] * size, copy[at + 1] * size], at);
				copy.set([level.rects[4 * rect] + 0.5, level.rects[4 * rect + 1] + 0.5], at + ATLAS_FIELD);
				copy[at + BODY_FIELD] = bodyIndex;
			}
			const { first, count } = level.figures[model];
			for (let i = first; i < first + count; i++) {
				this.#add(used, level.polygons[2 * i], rect);
				used += level.polygons[2 * i];
			}
		});
	}

	/**
	 * @param {number} first
	 * @param {number} count
	 * @param {number} rect
	 */
	#add(first, count, rect) {
		/** @type {Vec} */
		const centre = [0, 0, 0];
		for (let i = first; i < first + count; i++) {
			for (let k = 0; k < 3; k++) centre[k] += this.vertices[i * STRIDE + k] / count;
		}
		this.polygons.push({
			first,
			count,
			rect,
			centre,
			body: this.vertices[first * STRIDE + BODY_FIELD],
			texture: this.vertices[first * STRIDE + TEXTURE_FIELD],
		});
	}

	/**
	 * @param {number} vertex
	 * @returns {Vec}
	 */
	position(vertex) {
		return [this.vertices[vertex * STRIDE], this.vertices[vertex * STRIDE + 1], this.vertices[vertex * STRIDE + 2]];
	}
}
