// Draws the shapes of what was added, removed and changed with WebGL, so that walls hide them.

import { PROJECTION } from "./shaders.js";
import { length, sub } from "./vector.js";

/** @import {GL, Program} from "./gl.js" */
/** @import {Change, Level} from "./level.js" */
/** @import {Scene} from "./scene.js" */
/** @import {Vec} from "./vector.js" */

/** How grey the level is under its changes, as in the Go package overlay. */
export const GREYNESS = 0.8;

/** The most edges of one colour that also show through walls. More would only blur the view. */
const MAX_SEEN_THROUGH = 1000;

export const CHANGE_VERTEX_SHADER = `${PROJECTION}
layout(location = 0) in vec4 position; // w is the distance along a line, or across the stripes of a face
out float along;

void main() {
	gl_Position = project(position.xyz, 0.006);
	along = position.w;
}`;

export const CHANGE_FRAGMENT_SHADER = `
precision highp float;
uniform vec3 colour;
uniform vec2 opacity; // in a dash or a stripe, and in the gap after it
in float along;
out vec4 pixel;

void main() {
	float phase = along / 12.0;
	// Dashes that are too far away to tell apart merge.
	float gap = mix(step(0.5, fract(phase)), 0.5, smoothstep(0.2, 0.5, fwidth(phase)));
	pixel = vec4(colour / 255.0, mix(opacity.x, opacity.y, gap));
}`;

/** @param {Level} level */
export function hasChanges({ diff }) {
	return diff.changes.length + diff.omitted > 0;
}

/** @param {Scene} scene */
export function showsChanges({ level, settings }) {
	return settings.changes && hasChanges(level);
}

/**
 * The triangles or lines of one draw call. The opacities are those in a dash and in a gap.
 * @typedef {{isLines: boolean, first: number, count: number, colour: Vec, opacity: number[]}} Part
 */

/** The shapes of all of a scene's changes, in one vertex buffer. */
export class ChangeShapes {
	/** @type {Part[]} */
	#parts = [];
	/** @type {number[]} Four numbers for each vertex, until they are uploaded. */
	#numbers = [];

	/**
	 * @param {GL} gl
	 * @param {Scene} scene
	 */
	constructor(gl, scene) {
		this.gl = gl;
		this.scene = scene;
		const { kinds, changes } = scene.level.diff;
		for (const [index, { name, colour }] of kinds.entries()) {
			const pointsOf = (/** @type {(change: Change) => Vec[] | false | undefined} */ pick) =>
				changes.flatMap((change) => (change.kind === index && pick(change)) || []);
			const isGone = name === "removed";
			this.#add(false, colour, isGone ? [0.4, 0.1] : [0.3, 0.3], pointsOf((c) => c.triangles));
			this.#add(true, colour, isGone ? [1, 0] : [1, 1], pointsOf((c) => !c.isCarried && c.edges));
			this.#add(true, colour, [0.8, 0], pointsOf((c) => c.before));
			this.#add(true, colour, [0.3, 0.3], pointsOf((c) => c.isCarried && c.edges));
		}
		this.vertexArray = gl.createVertexArray();
		this.vertices = gl.createBuffer();
		gl.bindVertexArray(this.vertexArray);
		gl.bindBuffer(gl.ARRAY_BUFFER, this.vertices);
		gl.bufferData(gl.ARRAY_BUFFER, new Float32Array(this.#numbers), gl.STATIC_DRAW);
		gl.enableVertexAttribArray(0);
		gl.vertexAttribPointer(0, 4, gl.FLOAT, false, 0, 0);
		gl.bindVertexArray(null);
		this.#numbers = [];
	}

	/**
	 * @param {boolean} isLines
	 * @param {Vec} colour
	 * @param {number[]} opacity
	 * @param {Vec[]} points
	 */
	#add(isLines, colour, opacity, points) {
		if (points.length === 0) return;
		this.#parts.push({ isLines, first: this.#numbers.length / 4, count: points.length, colour, opacity });
		for (const [i, p] of points.entries()) {
			const along = isLines ? length(sub(p, points[i - (i % 2)])) : (p[0] + 0.7 * p[1] + p[2]) / 2;
			this.#numbers.push(...p, along);
		}
	}

	/**
	 * Draws the shapes. Blending must be on, and the depth buffer must have the level.
	 * @param {Program} program
	 * @param {Record<string, number[]>} uniforms
	 */
	draw(program, uniforms) {
		const { gl } = this;
		if (!showsChanges(this.scene)) return;
		gl.bindVertexArray(this.vertexArray);
		for (const { isLines, first, count, colour, opacity } of this.#parts) {
			program.use({ ...uniforms, colour, opacity });
			gl.drawArrays(isLines ? gl.LINES : gl.TRIANGLES, first, count);
			if (!isLines || count > 2 * MAX_SEEN_THROUGH) continue;
			gl.depthFunc(gl.GREATER);
			program.use({ opacity: opacity.map((each) => 0.3 * each) });
			gl.drawArrays(gl.LINES, first, count);
			gl.depthFunc(gl.LEQUAL);
		}
		gl.bindVertexArray(null);
	}

	free() {
		this.gl.deleteVertexArray(this.vertexArray);
		this.gl.deleteBuffer(this.vertices);
	}
}
