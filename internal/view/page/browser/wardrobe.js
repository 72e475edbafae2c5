// A level's textures. Images of one size are the layers of one sheet, so that a draw call serves them all.

import { newTable, UNITS } from "./gl.js";
import { KINDS } from "./shaders.js";

/** @import {GL} from "./gl.js" */
/** @import {Level, Skin} from "./level.js" */

/** @typedef {{width: number, height: number, layers: Map<number, number>, texture: WebGLTexture}} Sheet Its layers are by image. */

/** All that can be seen through is drawn in one order, and so is on one sheet, with this side. */
const CLEAR_SIDE = 256;
const FRAMES_A_SECOND = 5;

/** How much nearer or farther something seems, as a share of its distance. */
export const NUDGE = 0.0006;

export class Wardrobe {
	/** @type {Sheet[]} */
	sheets = [];
	#frame = -1;

	/**
	 * @param {GL} gl
	 * @param {Level} level
	 * @param {boolean} isPlain Filtering is to be cheap.
	 */
	constructor(gl, level, isPlain) {
		this.isPlain = isPlain;
		this.gl = gl;
		this.level = level;
		this.table = newTable(gl, UNITS.skins, 3 * level.skins.length);
		const most = gl.getParameter(gl.MAX_ARRAY_TEXTURE_LAYERS) ?? 0;
		/** @type {Map<string, Sheet>} */
		const open = new Map();
		/** The sheet of each skin. */
		this.ofSkin = level.skins.map((skin) => {
			const images = [...skin.frames, ...skin.alternates].flat().filter((image) => image >= 0);
			const isClear = skin.blend === "clear";
			const { width, height } = isClear ? { width: CLEAR_SIDE, height: CLEAR_SIDE } : level.images[images[0]];
			const key = isClear ? "clear" : `${width} ${height}`;
			let sheet = open.get(key);
			if (!sheet || (!isClear && sheet.layers.size + images.length > most)) {
				sheet = { width, height, layers: new Map(), texture: gl.createTexture() };
				open.set(key, sheet);
				this.sheets.push(sheet);
			}
			for (const image of images) {
				if (!sheet.layers.has(image) && sheet.layers.size < most) sheet.layers.set(image, sheet.layers.size);
			}
			return sheet;
		});
		for (const sheet of this.sheets) this.#fill(sheet);
	}

	/** @param {Level} level */
	fits({ images, skins }) {
		return images.every((image, i) => image === this.level.images[i]) && JSON.stringify(skins) === JSON.stringify(this.level.skins);
	}

	/** @param {Sheet} sheet */
	#fill(sheet) {
		const { gl } = this;
		const { width, height, layers } = sheet;
		this.bind(sheet);
		gl.texStorage3D(gl.TEXTURE_2D_ARRAY, Math.floor(Math.log2(Math.max(width, height))) + 1, gl.RGBA8, width, height, layers.size);
		for (const [number, layer] of layers) {
			const image = fitted(this.level.images[number], width, height);
			gl.texSubImage3D(gl.TEXTURE_2D_ARRAY, 0, 0, 0, layer, width, height, 1, gl.RGBA, gl.UNSIGNED_BYTE, image);
		}
		gl.generateMipmap(gl.TEXTURE_2D_ARRAY);
		gl.texParameteri(gl.TEXTURE_2D_ARRAY, gl.TEXTURE_MIN_FILTER, gl.LINEAR_MIPMAP_LINEAR);
		const slanted = !this.isPlain && gl.getExtension("EXT_texture_filter_anisotropic");
		if (slanted) gl.texParameterf(gl.TEXTURE_2D_ARRAY, slanted.TEXTURE_MAX_ANISOTROPY_EXT, Math.min(gl.getParameter(slanted.MAX_TEXTURE_MAX_ANISOTROPY_EXT), 4));
	}

	/** @param {Sheet} sheet */
	bind(sheet) {
		this.gl.activeTexture(this.gl.TEXTURE0 + UNITS.sheet);
		this.gl.bindTexture(this.gl.TEXTURE_2D_ARRAY, sheet.texture);
	}

	/** @param {number} clock */
	animate(clock) {
		const frame = Math.floor(clock * FRAMES_A_SECOND + 1e-6);
		if (frame === this.#frame) return;
		this.#frame = frame;
		this.level.skins.forEach((skin, number) => {
			const layersOf = (/** @type {Skin["frames"]} */ frames) => frames[frame % frames.length].map((image) => this.ofSkin[number].layers.get(image) ?? -1);
			// Whatever its image, the game takes a liquid to be 64 texels a side.
			const tiles = skin.kind === "liquid" ? skin.size.map((side) => side / 64) : [1, 1];
			const isClear = skin.blend === "clear";
			const look = [KINDS[skin.kind], skin.opacity, Number(skin.isBlocky && !isClear), isClear ? -2 * NUDGE : 0];
			this.table.texels.set([...layersOf(skin.frames), ...layersOf(skin.alternates.length ? skin.alternates : skin.frames), ...look, ...tiles], 12 * number);
		});
		this.table.upload();
	}

	free() {
		for (const { texture } of [this.table, ...this.sheets]) this.gl.deleteTexture(texture);
	}
}

/**
 * @param {ImageBitmap} image
 * @param {number} width
 * @param {number} height
 */
function fitted(image, width, height) {
	if (image.width === width && image.height === height) return image;
	const canvas = new OffscreenCanvas(width, height);
	const pen = /** @type {OffscreenCanvasRenderingContext2D} */ (canvas.getContext("2d", { willReadFrequently: true }));
	pen.imageSmoothingEnabled = image.width > width;
	pen.drawImage(image, 0, 0, width, height);
	return canvas.transferToImageBitmap();
}
