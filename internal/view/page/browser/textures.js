// A level's textures. Images of one size are the layers of one texture array, so that one draw call serves them all.

import { newTable, TEXTURE_UNITS } from "./gl.js";
import { SURFACE_KINDS } from "./shaders.js";

/** @import {GL} from "./gl.js" */
/** @import {Level, Texture} from "./level.js" */

/**
 * A WebGL texture array. Its map of layers goes from an image's index to the layer that holds the image.
 * @typedef {{width: number, height: number, layers: Map<number, number>, texture: WebGLTexture}} TextureArray
 */

/** All translucent faces are sorted into one draw call, so their images share one texture array of this size. */
const TRANSLUCENT_SIZE = 256;
const FRAMES_PER_SECOND = 5;

/** How far a face is shifted in the depth buffer to avoid z-fighting, as a fraction of its distance. */
export const DEPTH_BIAS = 0.0006;

export class TextureSet {
	/** @type {TextureArray[]} */
	arrays = [];
	#frame = -1;

	/**
	 * @param {GL} gl
	 * @param {Level} level
	 * @param {boolean} isCheapFiltering Anisotropic filtering is left off.
	 */
	constructor(gl, level, isCheapFiltering) {
		this.isCheapFiltering = isCheapFiltering;
		this.gl = gl;
		this.level = level;
		this.table = newTable(gl, TEXTURE_UNITS.textureTable, 3 * level.skins.length);
		const maxLayers = gl.getParameter(gl.MAX_ARRAY_TEXTURE_LAYERS) ?? 0;
		/** @type {Map<string, TextureArray>} */
		const open = new Map();
		/** The texture array that holds the images of each texture. */
		this.arrayOf = level.skins.map((texture) => {
			const images = [...texture.frames, ...texture.alternates].flat().filter((image) => image >= 0);
			const isTranslucent = texture.blend === "clear";
			const { width, height } = isTranslucent
				? { width: TRANSLUCENT_SIZE, height: TRANSLUCENT_SIZE }
				: level.images[images[0]];
			const key = isTranslucent ? "clear" : `${width} ${height}`;
			let array = open.get(key);
			if (!array || (!isTranslucent && array.layers.size + images.length > maxLayers)) {
				array = { width, height, layers: new Map(), texture: gl.createTexture() };
				open.set(key, array);
				this.arrays.push(array);
			}
			for (const image of images) {
				if (!array.layers.has(image) && array.layers.size < maxLayers) array.layers.set(image, array.layers.size);
			}
			return array;
		});
		for (const array of this.arrays) this.#upload(array);
	}

	/**
	 * Reports whether another level has the same textures, so that this set can be reused.
	 * @param {Level} level
	 */
	matches({ images, skins }) {
		return (
			images.every((image, i) => image === this.level.images[i]) &&
			JSON.stringify(skins) === JSON.stringify(this.level.skins)
		);
	}

	/** @param {TextureArray} array */
	#upload(array) {
		const { gl } = this;
		const { width, height, layers } = array;
		this.bind(array);
		const mipLevels = Math.floor(Math.log2(Math.max(width, height))) + 1;
		gl.texStorage3D(gl.TEXTURE_2D_ARRAY, mipLevels, gl.RGBA8, width, height, layers.size);
		for (const [index, layer] of layers) {
			const image = resampled(this.level.images[index], width, height);
			gl.texSubImage3D(gl.TEXTURE_2D_ARRAY, 0, 0, 0, layer, width, height, 1, gl.RGBA, gl.UNSIGNED_BYTE, image);
		}
		gl.generateMipmap(gl.TEXTURE_2D_ARRAY);
		gl.texParameteri(gl.TEXTURE_2D_ARRAY, gl.TEXTURE_MIN_FILTER, gl.LINEAR_MIPMAP_LINEAR);
		const anisotropy = !this.isCheapFiltering && gl.getExtension("EXT_texture_filter_anisotropic");
		if (anisotropy) {
			const samples = Math.min(gl.getParameter(anisotropy.MAX_TEXTURE_MAX_ANISOTROPY_EXT), 4);
			gl.texParameterf(gl.TEXTURE_2D_ARRAY, anisotropy.TEXTURE_MAX_ANISOTROPY_EXT, samples);
		}
	}

	/** @param {TextureArray} array */
	bind(array) {
		this.gl.activeTexture(this.gl.TEXTURE0 + TEXTURE_UNITS.images);
		this.gl.bindTexture(this.gl.TEXTURE_2D_ARRAY, array.texture);
	}

	/** @param {number} clock */
	animate(clock) {
		const frame = Math.floor(clock * FRAMES_PER_SECOND + 1e-6);
		if (frame === this.#frame) return;
		this.#frame = frame;
		this.level.skins.forEach((texture, index) => {
			const layersOf = (/** @type {Texture["frames"]} */ frames) =>
				frames[frame % frames.length].map((image) => this.arrayOf[index].layers.get(image) ?? -1);
			// The game treats a liquid's texture as 64 texels on a side, whatever the size of its image.
			const tiles = texture.kind === "liquid" ? texture.size.map((side) => side / 64) : [1, 1];
			const isTranslucent = texture.blend === "clear";
			const params = [
				SURFACE_KINDS[texture.kind],
				texture.opacity,
				Number(texture.isBlocky && !isTranslucent),
				isTranslucent ? -2 * DEPTH_BIAS : 0,
			];
			const alternates = texture.alternates.length ? texture.alternates : texture.frames;
			this.table.texels.set([...layersOf(texture.frames), ...layersOf(alternates), ...params, ...tiles], 12 * index);
		});
		this.table.upload();
	}

	free() {
		for (const { texture } of [this.table, ...this.arrays]) this.gl.deleteTexture(texture);
	}
}

/**
 * @param {ImageBitmap} image
 * @param {number} width
 * @param {number} height
 */
function resampled(image, width, height) {
	if (image.width === width && image.height === height) return image;
	const canvas = new OffscreenCanvas(width, height);
	const ctx = /** @type {OffscreenCanvasRenderingContext2D} */ (canvas.getContext("2d", { willReadFrequently: true }));
	ctx.imageSmoothingEnabled = image.width > width;
	ctx.drawImage(image, 0, 0, width, height);
	return canvas.transferToImageBitmap();
}
