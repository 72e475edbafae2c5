// A level's lightmap. Each patch of it has a layer for each style, and is added up again when one's weight changes.

import { DataTexture, TEXTURE_UNITS } from "./gl.js";

/** @import {GL} from "./gl.js" */
/** @import {Bytes, Level} from "./level.js" */

/** The value that shows a texture as it was painted. A patch has it until its light comes. */
const FULLBRIGHT = 128;

export class Atlas {
	/** @type {{style: number, values: Bytes}[][]} By patch. */
	#layers = [];
	/** @type {Set<number>} */
	#dirtyRects = new Set();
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
		this.rectsByStyle = level.styles.map(() => /** @type {Set<number>} */ (new Set()));
		this.texture = new DataTexture(gl, TEXTURE_UNITS.atlas, width, new Uint8Array(4 * width * height).fill(FULLBRIGHT));
		this.texture.upload();
	}

	/**
	 * Takes in the light of some patches.
	 * @param {Bytes} light
	 */
	relight(light) {
		const view = new DataView(light.buffer, light.byteOffset, light.length);
		for (let offset = 0; offset < light.length; ) {
			const [rect, count] = [view.getUint32(offset, true), view.getUint16(offset + 4, true)];
			const size = 3 * this.level.rects[4 * rect + 2] * this.level.rects[4 * rect + 3];
			this.#layers[rect] = [];
			this.#dirtyRects.add(rect);
			for (offset += 6; this.#layers[rect].length < count; offset += 2 + size) {
				const style = view.getUint16(offset, true);
				this.#layers[rect].push({ style, values: light.subarray(offset + 2, offset + 2 + size) });
				this.rectsByStyle[style].add(rect);
			}
		}
	}

	/** @param {number} rect */
	flickers(rect) {
		return this.#layers[rect]?.some(({ style }) => this.level.styles[style].weights.length > 1) ?? false;
	}

	/** @param {number[]} weights */
	applyWeights(weights) {
		weights.forEach((weight, style) => {
			if (weight !== this.#weights[style]) for (const rect of this.rectsByStyle[style]) this.#dirtyRects.add(rect);
		});
		this.#weights = weights;
		let [top, bottom] = [Infinity, 0];
		const texels = new Uint8ClampedArray(this.texture.texels.buffer);
		for (const rect of this.#dirtyRects) {
			const [x, y, width, height] = this.level.rects.subarray(4 * rect, 4 * rect + 4);
			[top, bottom] = [Math.min(top, y), Math.max(bottom, y + height)];
			this.#layers[rect].forEach(({ style, values }, layer) => {
				const [weight, kept] = [weights[style], Math.min(layer, 1)];
				for (let row = 0, from = 0; row < height; row++) {
					for (let to = 4 * ((y + row) * this.texture.width + x), end = to + 4 * width; to < end; to++) {
						for (let k = 0; k < 3; k++, to++) texels[to] = texels[to] * kept + values[from++] * weight;
					}
				}
			});
		}
		if (bottom > 0) this.texture.upload(top, bottom);
		this.#dirtyRects.clear();
	}
}
