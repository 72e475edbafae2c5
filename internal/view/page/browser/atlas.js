// A level's lightmap atlas. Each rect in it (the lightmap of one face or model) has a layer for each light style.
// A rect's layers are added up again when the weight of one of its styles changes.

import { DataTexture, TEXTURE_UNITS } from "./gl.js";

/** @import {GL} from "./gl.js" */
/** @import {Bytes, Level} from "./level.js" */

/** The luxel value that leaves a texture's colours unchanged. A rect has this value until its light arrives. */
const FULLBRIGHT = 128;

export class Atlas {
	/** @type {{style: number, values: Bytes}[][]} The layers of each rect. */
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
		/** For each light style, the rects that have a layer of that style. */
		this.rectsByStyle = level.styles.map(() => /** @type {Set<number>} */ (new Set()));
		this.texture = new DataTexture(gl, TEXTURE_UNITS.atlas, width, new Uint8Array(4 * width * height).fill(FULLBRIGHT));
		this.texture.upload();
	}

	/**
	 * Stores the layers of some rects, in the form that Lightmap.encodeLight writes.
	 * @param {Bytes} light
	 */
	relight(light) {
		const view = new DataView(light.buffer, light.byteOffset, light.length);
		for (let offset = 0; offset < light.length;) {
			const rect = view.getUint32(offset, true);
			const count = view.getUint16(offset + 4, true);
			const size = 3 * this.level.rects[4 * rect + 2] * this.level.rects[4 * rect + 3];
			this.#layers[rect] = [];
			this.#dirtyRects.add(rect);
			offset += 6;
			for (let layer = 0; layer < count; layer++) {
				const style = view.getUint16(offset, true);
				this.#layers[rect].push({ style, values: light.subarray(offset + 2, offset + 2 + size) });
				this.rectsByStyle[style].add(rect);
				offset += 2 + size;
			}
		}
	}

	/** @param {number} rect */
	flickers(rect) {
		return this.#layers[rect]?.some(({ style }) => this.level.styles[style].weights.length > 1) ?? false;
	}

	/**
	 * Sets the weight of each light style, and adds up and uploads the rects that have changed.
	 * @param {number[]} weights
	 */
	applyWeights(weights) {
		weights.forEach((weight, style) => {
			if (weight !== this.#weights[style]) for (const rect of this.rectsByStyle[style]) this.#dirtyRects.add(rect);
		});
		this.#weights = weights;
		let top = Infinity;
		let bottom = 0;
		const texels = new Uint8ClampedArray(this.texture.texels.buffer);
		for (const rect of this.#dirtyRects) {
			const [x, y, width, height] = this.level.rects.subarray(4 * rect, 4 * rect + 4);
			top = Math.min(top, y);
			bottom = Math.max(bottom, y + height);
			this.#layers[rect].forEach(({ style, values }, layer) => {
				const weight = weights[style];
				// The first layer overwrites the texels, and the later layers add to them.
				const kept = Math.min(layer, 1);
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
