// Draws a stage. All of it is in one vertex buffer, and the shader looks up where each body is, so
// there is a draw call for each size of texture, and one for all that is seen through, from far to near.

import { Atlas } from "./atlas.js";
import { newTable, Program, UNITS } from "./gl.js";
import { STRIDE } from "./mesh.js";
import { fileUnder } from "./run.js";
import { DEPTH, FRAGMENT, VERTEX } from "./shaders.js";
import { add, axes, clamp, length, RADIANS, sub } from "./vector.js";
import { NUDGE } from "./wardrobe.js";

/** @import {Lens} from "./camera.js" */
/** @import {GL} from "./gl.js" */
/** @import {Bytes} from "./level.js" */
/** @import {Polygon} from "./mesh.js" */
/** @import {Stage} from "./stage.js" */
/** @import {Sheet, Wardrobe} from "./wardrobe.js" */

/** @typedef {{solid: Program, masked: Program, depth: Program}} Programs */

/**
 * @param {GL} gl
 * @returns {Programs}
 */
export function compile(gl) {
	const program = (/** @type {string} */ fragment) => new Program(gl, VERTEX, fragment);
	return { solid: program(FRAGMENT), masked: program(`#define MASKED\n${FRAGMENT}`), depth: program(DEPTH) };
}

/** Some polygons as triangles, for one draw call. */
class Batch {
	#count = 0;

	/**
	 * @param {GL} gl
	 * @param {Stage} stage
	 */
	constructor(gl, stage) {
		this.gl = gl;
		this.skins = stage.level.skins;
		this.buffer = gl.createBuffer();
	}

	/** @param {Polygon[]} polygons */
	fill(polygons) {
		const indices = [];
		for (const { first, count, skin } of polygons) {
			for (let i = first + 2; i < first + count; i++) {
				indices.push(first, i - 1, i);
				if (this.skins[skin].isTwoSided) indices.push(first, i, i - 1);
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
	/** Whether anything that moves or flickers by itself was in sight, when that was last known. */
	seesLife = false;
	/** @type {WebGLQuery[]} Questions about that, which the card has yet to answer. */
	#queries = [];
	#isRelit = true;

	/**
	 * @param {GL} gl
	 * @param {Programs} programs
	 * @param {Stage} stage
	 * @param {Wardrobe} wardrobe
	 */
	constructor(gl, programs, stage, wardrobe) {
		const { level, mesh } = stage;
		this.gl = gl;
		this.programs = programs;
		this.stage = stage;
		this.wardrobe = wardrobe;
		this.atlas = new Atlas(gl, level);
		this.bodies = newTable(gl, UNITS.bodies, 2 * level.bodies.length);
		this.vertices = gl.createBuffer();
		gl.bindBuffer(gl.ARRAY_BUFFER, this.vertices);
		gl.bufferData(gl.ARRAY_BUFFER, mesh.vertices, gl.STATIC_DRAW);
		[3, 4, 3].reduce((offset, size, attribute) => {
			gl.enableVertexAttribArray(attribute);
			gl.vertexAttribPointer(attribute, size, gl.FLOAT, false, 4 * STRIDE, 4 * offset);
			return offset + size;
		}, 0);

		const blended = (/** @type {string} */ blend) => mesh.polygons.filter(({ skin }) => level.skins[skin].blend === blend);
		const bySheet = (/** @type {Polygon[]} */ polygons) => {
			/** @type {Map<Sheet, Polygon[]>} */
			const groups = new Map();
			for (const polygon of polygons) fileUnder(groups, this.wardrobe.ofSkin[polygon.skin], polygon);
			return [...groups].map(([sheet, group]) => ({ sheet, batch: new Batch(gl, stage).fill(group) }));
		};
		this.opaque = bySheet(blended("opaque"));
		this.masked = bySheet(blended("masked"));
		this.clear = blended("clear");
		this.sorted = new Batch(gl, stage);
		this.lively = new Batch(gl, stage);
	}

	/** @param {Bytes} light */
	relight(light) {
		this.atlas.relight(light);
		this.#isRelit = true;
	}

	/** @param {Lens} lens */
	draw(lens) {
		const { gl, programs, stage } = this;
		const { eye, forward, right, up, focal, width, height, yaw, pitch } = lens;
		// A sprite stands upright, and leans only if it would be seen too flat.
		const spriteUp = axes(yaw, pitch - clamp(pitch, -20, 20)).up;
		const clock = [stage.clock ?? 0];
		const tone = [stage.level.view.gamma, Number(stage.choices.bright)];
		const uniforms = { eye, forward, right, up, spriteUp, focal: [(2 * focal) / width, (2 * focal) / height], clock, fog: stage.level.fog, tone };
		this.wardrobe.animate(clock[0]);
		this.atlas.weigh(stage.weights());
		this.#placeBodies();
		gl.viewport(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight);
		gl.enable(gl.DEPTH_TEST);
		gl.enable(gl.CULL_FACE);
		gl.disable(gl.BLEND);
		gl.depthFunc(gl.LEQUAL);
		gl.depthMask(true);
		gl.clearColor(20 / 255, 23 / 255, 28 / 255, 1);
		gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
		for (const [program, groups] of /** @type {const} */ ([[programs.solid, this.opaque], [programs.masked, this.masked]])) {
			program.use(uniforms);
			for (const { sheet, batch } of groups) {
				this.wardrobe.bind(sheet);
				batch.draw();
			}
		}
		gl.depthMask(false);
		gl.colorMask(false, false, false, false);
		programs.depth.use(uniforms);
		this.#askOfLife();
		gl.colorMask(true, true, true, true);
		if (this.clear.length === 0) return;
		gl.enable(gl.BLEND);
		gl.blendFunc(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA);
		programs.solid.use(uniforms);
		this.wardrobe.bind(this.wardrobe.ofSkin[this.clear[0].skin]);
		this.sorted.fill(this.#farToNear(lens)).draw();
	}

	#placeBodies() {
		const { level, poses, shown, choices } = this.stage;
		level.bodies.forEach(({ pivot = [0, 0, 0], figure, isWall }, number) => {
			const { offset, yaw, isAlternate } = poses[number];
			const highlight = number === choices.selected && !isWall ? 0.14 : 0;
			const turn = figure === undefined ? 0 : yaw * RADIANS;
			this.bodies.texels.set([...add(pivot, offset), turn, shown[number], Number(isAlternate), highlight, isWall ? 0 : NUDGE], 8 * number);
		});
		this.bodies.upload();
	}

	/** @param {Lens} lens */
	#farToNear({ eye }) {
		const { level, poses } = this.stage;
		const distanceTo = (/** @type {Polygon} */ { body, centre }) => length(sub(add(add(centre, poses[body].offset), level.bodies[body].pivot ?? [0, 0, 0]), eye));
		const shown = this.clear.filter((polygon) => this.stage.shows(polygon)).map((polygon) => ({ polygon, distance: distanceTo(polygon) }));
		return shown.sort((a, b) => b.distance - a.distance).map(({ polygon }) => polygon);
	}

	#askOfLife() {
		const { gl } = this;
		const { level, mesh } = this.stage;
		if (this.#isRelit) {
			const moves = level.skins.map(({ kind, frames, alternates }) => kind === "sky" || kind === "liquid" || Math.max(frames.length, alternates.length) > 1);
			this.lively.fill(mesh.polygons.filter(({ skin, patch }) => moves[skin] || this.atlas.flickers(patch)));
			this.#isRelit = false;
		}
		if (this.lively.isEmpty) return;
		const query = gl.createQuery();
		gl.beginQuery(gl.ANY_SAMPLES_PASSED, query);
		this.lively.draw();
		gl.endQuery(gl.ANY_SAMPLES_PASSED);
		this.#queries.push(query);
	}

	/** Takes in the card's answers, and returns how many pictures it has yet to answer for. */
	listen() {
		const { gl } = this;
		while (this.#queries.length > 0 && gl.getQueryParameter(this.#queries[0], gl.QUERY_RESULT_AVAILABLE)) {
			this.seesLife = Boolean(gl.getQueryParameter(this.#queries[0], gl.QUERY_RESULT));
			gl.deleteQuery(this.#queries.shift() ?? null);
		}
		return this.#queries.length;
	}

	free() {
		const { gl } = this;
		for (const { texture } of [this.atlas.plane, this.bodies]) gl.deleteTexture(texture);
		for (const { buffer } of [this.sorted, this.lively, ...[...this.opaque, ...this.masked].map(({ batch }) => batch)]) gl.deleteBuffer(buffer);
		for (const query of this.#queries) gl.deleteQuery(query);
		gl.deleteBuffer(this.vertices);
	}
}
