// A level's lightmap. Each patch of it has a layer for each style, and is added up again when one's weight changes.

import { Plane, UNITS } from "./gl.js";

/** @import {GL} from "./gl.js" */
/** @import {Bytes, Level} from "./level.js" */

/** The value that shows a texture as it was painted. A patch has it until its light comes. */
const NORMAL = 128;

export class Atlas {
	/** @type {{style: number, values: Bytes}[][]} By patch. */
	#layers = [];
	/** @type {Set<number>} */
	#stale = new Set();
	/** @type {number[]} */
	#weights = [];

	/**
	 * @param {GL} gl
	 * @param {Level} level
	 */
	constructor(gl, level) {
		const [width, height] = level.atlas;
		this.level = level;
		/** The patches that each style reaches. */
		this.reach = level.styles.map(() => /** @type {Set<number>} */ (new Set()));
		this.plane = new Plane(gl, UNITS.atlas, width, new Uint8Array(4 * width * height).fill(NORMAL));
		this.plane.upload();
	}

	/**
	 * Takes in the light of some patches.
	 * @param {Bytes} light
	 */
	relight(light) {
		const view = new DataView(light.buffer, light.byteOffset, light.length);
		for (let at = 0; at < light.length; ) {
			const [patch, count] = [view.getUint32(at, true), view.getUint16(at + 4, true)];
			const size = 3 * this.level.patches[4 * patch + 2] * this.level.patches[4 * patch + 3];
			this.#layers[patch] = [];
			this.#stale.add(patch);
			for (at += 6; this.#layers[patch].length < count; at += 2 + size) {
				const style = view.getUint16(at, true);
				this.#layers[patch].push({ style, values: light.subarray(at + 2, at + 2 + size) });
				this.reach[style].add(patch);
			}
		}
	}

	/** @param {number} patch */
	flickers(patch) {
		return this.#layers[patch]?.some(({ style }) => this.level.styles[style].weights.length > 1) ?? false;
	}

	/** @param {number[]} weights */
	weigh(weights) {
		weights.forEach((weight, style) => {
			if (weight !== this.#weights[style]) for (const patch of this.reach[style]) this.#stale.add(patch);
		});
		this.#weights = weights;
		let [top, bottom] = [Infinity, 0];
		const texels = new Uint8ClampedArray(this.plane.texels.buffer);
		for (const patch of this.#stale) {
			const [x, y, width, height] = this.level.patches.subarray(4 * patch, 4 * patch + 4);
			[top, bottom] = [Math.min(top, y), Math.max(bottom, y + height)];
			this.#layers[patch].forEach(({ style, values }, layer) => {
				const [weight, kept] = [weights[style], Math.min(layer, 1)];
				for (let row = 0, from = 0; row < height; row++) {
					for (let to = 4 * ((y + row) * this.plane.width + x), end = to + 4 * width; to < end; to++) {
						for (let k = 0; k < 3; k++, to++) texels[to] = texels[to] * kept + values[from++] * weight;
					}
				}
			});
		}
		if (bottom > 0) this.plane.upload(top, bottom);
		this.#stale.clear();
	}
}
