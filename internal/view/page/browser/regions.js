// Hatches the floors of the findings' regions with WebGL, so that walls hide them.

import { PROJECTION } from "./shaders.js";

/** @import {GL, Program} from "./gl.js" */
/** @import {Finding} from "./level.js" */
/** @import {Scene} from "./scene.js" */

/** The directions and colours are those of the Go package overlay. */
export const FIRST_HATCH = { across: [0.8, -0.6], colour: [0xd6, 0x78, 0xff] };
export const OTHER_HATCH = { across: [0.6, 0.8], colour: [0x58, 0xcf, 0xe6] };

export const HATCH_VERTEX_SHADER = `${PROJECTION}
layout(location = 0) in vec3 position;
uniform vec2 across;
out float stripe;

void main() {
	// The hatch floats a little, so that its floor does not hide it.
	gl_Position = project(position + vec3(0, 0, 0.5), 0.002);
	stripe = dot(position.xy, across) / 16.0;
}`;

export const HATCH_FRAGMENT_SHADER = `
precision highp float;
uniform vec3 colour;
in float stripe;
out vec4 pixel;

void main() {
	float blur = fwidth(stripe);
	float line = 1.0 - smoothstep(0.06 - blur, 0.06 + blur, abs(fract(stripe) - 0.5));
	// Lines that are too far away to tell apart merge into a tint.
	line = mix(line, 0.4, smoothstep(0.15, 0.4, blur));
	pixel = vec4(colour / 255.0 * mix(0.14, 0.7, line), 1);
}`;

/**
 * Returns the findings whose regions show: the chosen finding's alone, or else all, with the best first.
 * @param {Scene} scene
 */
export function shownRegions(scene) {
	const { findings, chosenFinding } = scene.settings;
	const all = findings ? scene.level.findings.filter((finding) => finding.floors && scene.isInMode(finding)) : [];
	return chosenFinding && all.includes(chosenFinding) ? [chosenFinding] : all;
}

/** The floors of all of a scene's regions, in one vertex buffer. */
export class Regions {
	/** @type {Map<Finding, number>} The index of each region's first vertex. */
	#starts = new Map();

	/**
	 * @param {GL} gl
	 * @param {Scene} scene
	 */
	constructor(gl, scene) {
		this.gl = gl;
		this.scene = scene;
		let count = 0;
		for (const finding of scene.level.findings) {
			if (!finding.floors) continue;
			this.#starts.set(finding, count);
			count += finding.floors.length;
		}
		const corners = scene.level.findings.flatMap(({ floors = [] }) => floors.flat());
		this.vertexArray = gl.createVertexArray();
		this.vertices = gl.createBuffer();
		gl.bindVertexArray(this.vertexArray);
		gl.bindBuffer(gl.ARRAY_BUFFER, this.vertices);
		gl.bufferData(gl.ARRAY_BUFFER, new Float32Array(corners), gl.STATIC_DRAW);
		gl.enableVertexAttribArray(0);
		gl.vertexAttribPointer(0, 3, gl.FLOAT, false, 0, 0);
		gl.bindVertexArray(null);
	}

	/**
	 * @param {Program} program
	 * @param {Record<string, number[]>} uniforms
	 */
	draw(program, uniforms) {
		const { gl } = this;
		const shown = shownRegions(this.scene);
		if (shown.length === 0) return;
		gl.bindVertexArray(this.vertexArray);
		gl.disable(gl.CULL_FACE);
		gl.enable(gl.BLEND);
		// The brighter colour wins, so floors that overlap look like one.
		gl.blendEquation(gl.MAX);
		for (const finding of shown) {
			program.use({ ...uniforms, ...(finding === shown[0] ? FIRST_HATCH : OTHER_HATCH) });
			gl.drawArrays(gl.TRIANGLES, this.#starts.get(finding) ?? 0, finding.floors?.length ?? 0);
		}
		gl.blendEquation(gl.FUNC_ADD);
		gl.enable(gl.CULL_FACE);
		gl.bindVertexArray(null);
	}

	free() {
		this.gl.deleteVertexArray(this.vertexArray);
		this.gl.deleteBuffer(this.vertices);
	}
}
