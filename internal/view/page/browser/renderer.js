// Draws a scene with WebGL. The whole scene is in one vertex buffer, and the vertex shader looks up each body's pose.
// So there is one draw call for each size of texture, and one for all translucent faces, sorted back to front.

import { Atlas } from "./atlas.js";
import { CHANGE_FRAGMENT_SHADER, CHANGE_VERTEX_SHADER, ChangeShapes, GREYNESS, showsChanges } from "./changes.js";
import { newTable, Program, TEXTURE_UNITS } from "./gl.js";
import { addToGroup } from "./groups.js";
import { STRIDE } from "./mesh.js";
import { HATCH_FRAGMENT_SHADER, HATCH_VERTEX_SHADER, Regions } from "./regions.js";
import { DEPTH_ONLY_SHADER, FRAGMENT_SHADER, VERTEX_SHADER } from "./shaders.js";
import { DEPTH_BIAS } from "./textures.js";
import { add, angleVectors, clamp, length, RADIANS, sub } from "./vector.js";

/** @import {Projection} from "./camera.js" */
/** @import {GL} from "./gl.js" */
/** @import {Bytes} from "./level.js" */
/** @import {Polygon} from "./mesh.js" */
/** @import {Scene} from "./scene.js" */
/** @import {TextureArray, TextureSet} from "./textures.js" */

/** @typedef {{solid: Program, masked: Program, depth: Program, hatch: Program, change: Program}} Programs */

/**
 * @param {GL} gl
 * @returns {Programs}
 */
export function compilePrograms(gl) {
	const program = (/** @type {string} */ fragment) => new Program(gl, VERTEX_SHADER, fragment);
	return {
		solid: program(FRAGMENT_SHADER),
		masked: program(`#define MASKED\n${FRAGMENT_SHADER}`),
		depth: program(DEPTH_ONLY_SHADER),
		hatch: new Program(gl, HATCH_VERTEX_SHADER, HATCH_FRAGMENT_SHADER),
		change: new Program(gl, CHANGE_VERTEX_SHADER, CHANGE_FRAGMENT_SHADER),
	};
}

/** An index buffer that holds some polygons as triangles, for one draw call. */
class Batch {
	#count = 0;

	/**
	 * @param {GL} gl
	 * @param {Scene} scene
	 */
	constructor(gl, scene) {
		this.gl = gl;
		this.textures = scene.level.skins;
		this.buffer = gl.createBuffer();
	}

	/** @param {Polygon[]} polygons */
	fill(polygons) {
		const indices = [];
		for (const { first, count, texture } of polygons) {
			for (let i = first + 2; i < first + count; i++) {
				indices.push(first, i - 1, i);
				if (this.textures[texture].isTwoSided) indices.push(first, i, i - 1);
			}
		}
		this.#count = indices.length;
		this.gl.bindBuffer(this.gl.ELEMENT_ARRAY_BUFFER, this.buffer);
		this.gl.bufferData(this.gl.ELEMENT_ARRAY_BUFFER, new Uint32Array(indices), this.gl.DYNAMIC_DRAW);
		return this;
	}

	get isEmpty() {
		return this.#count === 0;
	}

	draw() {
		this.gl.bindBuffer(this.gl.ELEMENT_ARRAY_BUFFER, this.buffer);
		if (!this.isEmpty) this.gl.drawElements(this.gl.TRIANGLES, this.#count, this.gl.UNSIGNED_INT, 0);
	}
}

export class Renderer {
	/** Whether an animated or flickering surface was in sight, by the latest occlusion query that has finished. */
	seesAnimation = false;
	/** @type {WebGLQuery[]} The occlusion queries for animated surfaces that have not finished. */
	#queries = [];
	#hasNewLight = true;

	/**
	 * @param {GL} gl
	 * @param {Programs} programs
	 * @param {Scene} scene
	 * @param {TextureSet} textures
	 */
	constructor(gl, programs, scene, textures) {
		const { level, mesh } = scene;
		this.gl = gl;
		this.programs = programs;
		this.scene = scene;
		this.textures = textures;
		this.atlas = new Atlas(gl, level);
		this.bodies = newTable(gl, TEXTURE_UNITS.bodyTable, 2 * level.bodies.length);
		this.vertices = gl.createBuffer();
		gl.bindBuffer(gl.ARRAY_BUFFER, this.vertices);
		gl.bufferData(gl.ARRAY_BUFFER, mesh.vertices, gl.STATIC_DRAW);
		let offset = 0;
		for (const [attribute, size] of [3, 4, 3].entries()) {
			gl.enableVertexAttribArray(attribute);
			gl.vertexAttribPointer(attribute, size, gl.FLOAT, false, 4 * STRIDE, 4 * offset);
			offset += size;
		}

		const withBlend = (/** @type {string} */ blend) =>
			mesh.polygons.filter(({ texture }) => level.skins[texture].blend === blend);
		const batchByArray = (/** @type {Polygon[]} */ polygons) => {
			/** @type {Map<TextureArray, Polygon[]>} */
			const groups = new Map();
			for (const polygon of polygons) addToGroup(groups, this.textures.arrayOf[polygon.texture], polygon);
			return [...groups].map(([array, group]) => ({ array, batch: new Batch(gl, scene).fill(group) }));
		};
		this.opaque = batchByArray(withBlend("opaque"));
		this.masked = batchByArray(withBlend("masked"));
		this.translucent = withBlend("clear");
		this.translucentBatch = new Batch(gl, scene);
		this.animatedBatch = new Batch(gl, scene);
		this.regions = new Regions(gl, scene);
		this.changes = new ChangeShapes(gl, scene);
	}

	/** @param {Bytes} light */
	relight(light) {
		this.atlas.relight(light);
		this.#hasNewLight = true;
	}

	/** @param {Projection} projection */
	draw(projection) {
		const { gl, programs, scene } = this;
		const { eye, forward, right, up, focalLength, width, height, yaw, pitch } = projection;
		// A sprite stands upright, and leans only when the camera looks steeply up or down.
		const spriteUp = angleVectors(yaw, pitch - clamp(pitch, -20, 20)).up;
		const clock = [scene.clock ?? 0];
		const tone = [scene.level.view.gamma, Number(scene.settings.bright), showsChanges(scene) ? GREYNESS : 0];
		const uniforms = {
			eye,
			forward,
			right,
			up,
			spriteUp,
			focal: [(2 * focalLength) / width, (2 * focalLength) / height],
			clock,
			fog: scene.level.fog,
			tone,
		};
		this.textures.animate(clock[0]);
		this.atlas.applyWeights(scene.styleWeights());
		this.#uploadBodies();
		gl.viewport(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight);
		gl.enable(gl.DEPTH_TEST);
		gl.enable(gl.CULL_FACE);
		gl.disable(gl.BLEND);
		gl.depthFunc(gl.LEQUAL);
		gl.depthMask(true);
		gl.clearColor(20 / 255, 23 / 255, 28 / 255, 1);
		gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
		for (const [program, groups] of /** @type {const} */ ([
			[programs.solid, this.opaque],
			[programs.masked, this.masked],
		])) {
			program.use(uniforms);
			for (const { array, batch } of groups) {
				this.textures.bind(array);
				batch.draw();
			}
		}
		gl.depthMask(false);
		gl.colorMask(false, false, false, false);
		programs.depth.use(uniforms);
		this.#queryAnimation();
		gl.colorMask(true, true, true, true);
		this.regions.draw(programs.hatch, uniforms);
		gl.enable(gl.BLEND);
		gl.blendFunc(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA);
		if (this.translucent.length > 0) {
			programs.solid.use(uniforms);
			this.textures.bind(this.textures.arrayOf[this.translucent[0].texture]);
			this.translucentBatch.fill(this.#sortBackToFront(projection)).draw();
		}
		this.changes.draw(programs.change, uniforms);
	}

	#uploadBodies() {
		const { level, poses, visible, settings } = this.scene;
		level.bodies.forEach(({ pivot = [0, 0, 0], figure: model, isWall }, index) => {
			const { offset, yaw, isAlternate } = poses[index];
			const highlight = index === settings.selected && !isWall ? 0.14 : 0;
			const turn = model === undefined ? 0 : yaw * RADIANS;
			const state = [visible[index], Number(isAlternate), highlight, isWall ? 0 : DEPTH_BIAS];
			this.bodies.texels.set([...add(pivot, offset), turn, ...state], 8 * index);
		});
		this.bodies.upload();
	}

	/** @param {Projection} projection */
	#sortBackToFront({ eye }) {
		const { level, poses } = this.scene;
		const distanceTo = (/** @type {Polygon} */ { body, centre }) =>
			length(sub(add(add(centre, poses[body].offset), level.bodies[body].pivot ?? [0, 0, 0]), eye));
		const shown = this.translucent
			.filter((polygon) => this.scene.isDrawn(polygon))
			.map((polygon) => ({ polygon, distance: distanceTo(polygon) }));
		return shown.sort((a, b) => b.distance - a.distance).map(({ polygon }) => polygon);
	}

	/** Starts an occlusion query that tells whether any animated or flickering surface is in sight. */
	#queryAnimation() {
		const { gl } = this;
		const { level, mesh } = this.scene;
		if (this.#hasNewLight) {
			const isAnimated = level.skins.map(
				({ kind, frames, alternates }) =>
					kind === "sky" || kind === "liquid" || Math.max(frames.length, alternates.length) > 1,
			);
			this.animatedBatch.fill(
				mesh.polygons.filter(({ texture, rect }) => isAnimated[texture] || this.atlas.flickers(rect)),
			);
			this.#hasNewLight = false;
		}
		if (this.animatedBatch.isEmpty) return;
		const query = gl.createQuery();
		gl.beginQuery(gl.ANY_SAMPLES_PASSED, query);
		this.animatedBatch.draw();
		gl.endQuery(gl.ANY_SAMPLES_PASSED);
		this.#queries.push(query);
	}

	/** Reads the results of the finished occlusion queries, and returns how many queries are still pending. */
	pollQueries() {
		const { gl } = this;
		while (this.#queries.length > 0 && gl.getQueryParameter(this.#queries[0], gl.QUERY_RESULT_AVAILABLE)) {
			this.seesAnimation = Boolean(gl.getQueryParameter(this.#queries[0], gl.QUERY_RESULT));
			gl.deleteQuery(this.#queries.shift() ?? null);
		}
		return this.#queries.length;
	}

	free() {
		const { gl } = this;
		for (const { texture } of [this.atlas.texture, this.bodies]) gl.deleteTexture(texture);
		for (const { batch } of [...this.opaque, ...this.masked]) gl.deleteBuffer(batch.buffer);
		gl.deleteBuffer(this.translucentBatch.buffer);
		gl.deleteBuffer(this.animatedBatch.buffer);
		for (const query of this.#queries) gl.deleteQuery(query);
		gl.deleteBuffer(this.vertices);
		this.regions.free();
		this.changes.free();
	}
}
