// The two canvases: the level, and the overlay on it.

import { Lens } from "./camera.js";
import { typed } from "./dom.js";
import { isSoftware } from "./gl.js";
import { Overlay } from "./overlay.js";
import { compile, Renderer } from "./renderer.js";
import { Wardrobe } from "./wardrobe.js";

/** @import {Viewpoint} from "./camera.js" */
/** @import {Bytes} from "./level.js" */
/** @import {Rays} from "./rays.js" */
/** @import {Stage} from "./stage.js" */

/** The most pixels to a CSS pixel in the level's picture. Phones have more, and are slow to fill them. */
const FINEST = 2;

export class Screen {
	canvas = typed("picture", HTMLCanvasElement);
	surface = typed("overlay", HTMLCanvasElement);
	overlay = new Overlay(this.surface);
	/** @type {Renderer | null} */
	renderer = null;
	/** @type {{stage: Stage, lights: Bytes[]} | null} Kept for when the browser takes the card away, and gives it back. */
	#shown = null;
	/** @type {import("./renderer.js").Programs | null} */
	#programs = null;
	/** @type {WebGLSync | null} */
	#fence = null;

	/** @param {() => void} wake */
	constructor(wake) {
		this.isSoftware = isSoftware();
		const gl = this.canvas.getContext("webgl2", { alpha: false, antialias: devicePixelRatio < FINEST && !this.isSoftware });
		if (!gl) throw new Error("This page needs WebGL 2, which the browser lacks or has switched off.");
		this.gl = gl;
		new ResizeObserver(wake).observe(this.surface);
		this.canvas.addEventListener("webglcontextlost", (event) => {
			event.preventDefault();
			[this.renderer, this.#programs, this.#fence] = [null, null, null];
		});
		this.canvas.addEventListener("webglcontextrestored", () => {
			if (this.#shown) this.show(this.#shown.stage, this.#shown.lights);
			wake();
		});
	}

	/** @param {Stage} stage */
	show(stage, lights = [stage.level.light]) {
		this.#shown = { stage, lights };
		if (this.gl.isContextLost()) return;
		const worn = this.renderer?.wardrobe;
		const wardrobe = worn?.fits(stage.level) ? worn : new Wardrobe(this.gl, stage.level, this.isSoftware);
		if (wardrobe !== worn) worn?.free();
		this.renderer?.free();
		this.renderer = new Renderer(this.gl, (this.#programs ??= compile(this.gl)), stage, wardrobe);
		for (const light of lights) this.renderer.relight(light);
	}

	/** @param {Bytes} light */
	relight(light) {
		this.#shown?.lights.push(light);
		this.renderer?.relight(light);
	}

	/** Whether the last picture is still being drawn. Another would only wait behind it, and be late. */
	get isBehind() {
		return this.#fence !== null && this.gl.getSyncParameter(this.#fence, this.gl.SYNC_STATUS) === this.gl.UNSIGNALED;
	}

	/**
	 * @param {Rays} rays
	 * @param {Viewpoint} viewpoint
	 * @param {number} fineness The share of the pixels across that the level is drawn with.
	 */
	draw(rays, viewpoint, fineness) {
		const lens = new Lens(viewpoint, rays.stage.level.view.fov, Math.max(this.surface.clientWidth, 1), Math.max(this.surface.clientHeight, 1));
		resize(this.canvas, lens, Math.min(devicePixelRatio, FINEST) * fineness);
		resize(this.surface, lens, devicePixelRatio);
		this.renderer?.draw(lens);
		this.overlay.draw(rays, lens);
		if (this.isSoftware && this.renderer) {
			this.gl.deleteSync(this.#fence);
			this.#fence = this.gl.fenceSync(this.gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
		}
		return lens;
	}
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {{width: number, height: number}} size
 * @param {number} ratio
 */
export function resize(canvas, size, ratio) {
	const [width, height] = [Math.ceil(size.width * ratio), Math.ceil(size.height * ratio)];
	if (canvas.width !== width || canvas.height !== height) [canvas.width, canvas.height] = [width, height];
}
