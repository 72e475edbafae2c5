// Thin wrappers around WebGL's programs and textures.

import { TABLE_WIDTH } from "./shaders.js";

/** @typedef {WebGL2RenderingContext} GL */

/** The texture unit of each sampler. */
export const TEXTURE_UNITS = { images: 0, atlas: 1, bodyTable: 2, textureTable: 3 };

/** Reports whether the browser draws without a graphics card. */
export function isSoftware() {
	const gl = document.createElement("canvas").getContext("webgl2");
	const masked = String(gl?.getParameter(gl.RENDERER));
	const debugInfo = masked.startsWith("WebKit") && gl?.getExtension("WEBGL_debug_renderer_info");
	const renderer = debugInfo ? gl?.getParameter(debugInfo.UNMASKED_RENDERER_WEBGL) : masked;
	return /SwiftShader|llvmpipe|Software|Basic Render/i.test(renderer);
}

export class Program {
	/** @type {Map<string, WebGLUniformLocation | null>} */
	#locations = new Map();

	/**
	 * @param {GL} gl
	 * @param {string} vertex
	 * @param {string} fragment
	 */
	constructor(gl, vertex, fragment) {
		this.gl = gl;
		this.program = gl.createProgram();
		const logs = [vertex, fragment].map((text, k) => {
			const shader = /** @type {WebGLShader} */ (gl.createShader(k === 0 ? gl.VERTEX_SHADER : gl.FRAGMENT_SHADER));
			gl.shaderSource(shader, `#version 300 es\n${text}`);
			gl.compileShader(shader);
			gl.attachShader(this.program, shader);
			return () => gl.getShaderInfoLog(shader);
		});
		gl.linkProgram(this.program);
		if (!gl.getProgramParameter(this.program, gl.LINK_STATUS) && !gl.isContextLost()) {
			throw new Error(
				`The shaders do not compile here: ${logs.map((log) => log()).join("")}${gl.getProgramInfoLog(this.program)}`,
			);
		}
		gl.useProgram(this.program);
		for (const [name, unit] of Object.entries(TEXTURE_UNITS)) {
			gl.uniform1i(gl.getUniformLocation(this.program, name), unit);
		}
	}

	/** @param {Record<string, number[]>} uniforms */
	use(uniforms) {
		const { gl } = this;
		gl.useProgram(this.program);
		for (const [name, values] of Object.entries(uniforms)) {
			if (!this.#locations.has(name)) this.#locations.set(name, gl.getUniformLocation(this.program, name));
			const setUniform = [gl.uniform1fv, gl.uniform2fv, gl.uniform3fv, gl.uniform4fv][values.length - 1];
			setUniform.call(gl, this.#locations.get(name) ?? null, values);
		}
	}
}

/** A texture that stays bound to its unit, with a copy of its texels. */
export class DataTexture {
	/**
	 * @param {GL} gl
	 * @param {number} unit
	 * @param {number} width
	 * @param {Float32Array | Uint8Array} texels Floats make a lookup table, and bytes make a filtered image.
	 */
	constructor(gl, unit, width, texels) {
		const isTable = texels instanceof Float32Array;
		this.gl = gl;
		this.unit = unit;
		this.width = width;
		this.texels = texels;
		this.type = isTable ? gl.FLOAT : gl.UNSIGNED_BYTE;
		this.texture = gl.createTexture();
		gl.activeTexture(gl.TEXTURE0 + unit);
		gl.bindTexture(gl.TEXTURE_2D, this.texture);
		gl.texStorage2D(gl.TEXTURE_2D, 1, isTable ? gl.RGBA32F : gl.RGBA8, width, texels.length / 4 / width);
		for (const filter of [gl.TEXTURE_MIN_FILTER, gl.TEXTURE_MAG_FILTER]) {
			gl.texParameteri(gl.TEXTURE_2D, filter, isTable ? gl.NEAREST : gl.LINEAR);
		}
		for (const wrap of [gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T]) gl.texParameteri(gl.TEXTURE_2D, wrap, gl.CLAMP_TO_EDGE);
	}

	/** Uploads a range of rows of the texels, by default all of them. */
	upload(top = 0, bottom = this.texels.length / 4 / this.width) {
		const { gl, width, type, texels } = this;
		gl.activeTexture(gl.TEXTURE0 + this.unit);
		gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, top, width, bottom - top, gl.RGBA, type, texels, 4 * width * top);
	}
}

/**
 * Returns a texture that serves the vertex shader as a lookup table. Each entry has four floats.
 * @param {GL} gl
 * @param {number} unit
 * @param {number} entries
 */
export function newTable(gl, unit, entries) {
	const rows = Math.floor(entries / TABLE_WIDTH) + 1;
	return new DataTexture(gl, unit, TABLE_WIDTH, new Float32Array(4 * TABLE_WIDTH * rows));
}
