// The two canvases: the WebGL view of the level, and the 2D overlay on top of the view.

import { Projection } from "./camera.js";
import { byIDAs } from "./dom.js";
import { isSoftware } from "./gl.js";
import { Overlay } from "./overlay.js";
import { compilePrograms, Renderer } from "./renderer.js";
import { TextureSet } from "./textures.js";

/** @import {Viewpoint} from "./camera.js" */
/** @import {Bytes} from "./level.js" */
/** @import {Raycaster} from "./raycaster.js" */
/** @import {Scene} from "./scene.js" */

/** The most device pixels per CSS pixel in the WebGL view. Phones have more, and are slow to fill them. */
const MAX_PIXEL_RATIO = 2;

export class Screen {
	canvas = byIDAs("picture", HTMLCanvasElement);
	surface = byIDAs("overlay", HTMLCanvasElement);
	overlay = new Overlay(this.surface);
	/** @type {Renderer | null} */
	renderer = null;
	/** @type {{scene: Scene, lights: Bytes[]} | null} What is shown, kept so that a lost context can be restored. */
	#shown = null;
	/** @type {import("./renderer.js").Programs | null} */
	#programs = null;
	/** @type {WebGLSync | null} */
	#fence = null;

	/** @param {() => void} requestRedraw */
	constructor(requestRedraw) {
		this.isSoftware = isSoftware();
		const gl = this.canvas.getContext("webgl2", {
			alpha: false,
			antialias: devicePixelRatio < MAX_PIXEL_RATIO && !this.isSoftware,
		});
		if (!gl) throw new Error("This page needs WebGL 2, which the browser lacks or has switched off.");
		this.gl = gl;
		new ResizeObserver(requestRedraw).observe(this.surface);
		this.canvas.addEventListener("webglcontextlost", (event) => {
			event.preventDefault();
			this.renderer = null;
			this.#programs = null;
			this.#fence = null;
		});
		this.canvas.addEventListener("webglcontextrestored", () => {
			if (this.#shown) this.show(this.#shown.scene, this.#shown.lights);
			requestRedraw();
		});
	}

	/** @param {Scene} scene */
	show(scene, lights = [scene.level.light]) {
		this.#shown = { scene, lights };
		if (this.gl.isContextLost()) return;
		const oldTextures = this.renderer?.textures;
		const textures = oldTextures?.matches(scene.level)
			? oldTextures
			: new TextureSet(this.gl, scene.level, this.isSoftware);
		if (textures !== oldTextures) oldTextures?.free();
		this.renderer?.free();
		this.#programs ??= compilePrograms(this.gl);
		this.renderer = new Renderer(this.gl, this.#programs, scene, textures);
		for (const light of lights) this.renderer.relight(light);
	}

	/** @param {Bytes} light */
	relight(light) {
		this.#shown?.lights.push(light);
		this.renderer?.relight(light);
	}

	/** Whether the previous frame is still being drawn. A new frame would only queue behind it, and be late. */
	get isStillDrawing() {
		return this.#fence !== null && this.gl.getSyncParameter(this.#fence, this.gl.SYNC_STATUS) === this.gl.UNSIGNALED;
	}

	/**
	 * @param {Raycaster} raycaster
	 * @param {Viewpoint} viewpoint
	 * @param {number} renderScale The resolution of the WebGL view, as a fraction of its full width and height.
	 */
	draw(raycaster, viewpoint, renderScale) {
		const width = Math.max(this.surface.clientWidth, 1);
		const height = Math.max(this.surface.clientHeight, 1);
		const projection = new Projection(viewpoint, raycaster.scene.level.view.fov, width, height);
		resize(this.canvas, projection, Math.min(devicePixelRatio, MAX_PIXEL_RATIO) * renderScale);
		resize(this.surface, projection, devicePixelRatio);
		this.renderer?.draw(projection);
		this.overlay.draw(raycaster, projection);
		if (this.isSoftware && this.renderer) {
			this.gl.deleteSync(this.#fence);
			this.#fence = this.gl.fenceSync(this.gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
		}
		return projection;
	}
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {{width: number, height: number}} size
 * @param {number} ratio
 */
export function resize(canvas, size, ratio) {
	const width = Math.ceil(size.width * ratio);
	const height = Math.ceil(size.height * ratio);
	if (canvas.width !== width || canvas.height !== height) {
		canvas.width = width;
		canvas.height = height;
	}
}
