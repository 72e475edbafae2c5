// Reads the pack that the Go package web writes. Bodies, skins and the rest are known by their places in its lists.

/** @import {Box, Vec} from "./vector.js" */

/**
 * @typedef {object} Body An entity, the player, or a function of the script.
 * @property {number} id The entity's place in the file, or -1.
 * @property {string} class
 * @property {string} [name]
 * @property {string} [family]
 * @property {string} [file] Where it is written, if not in the map.
 * @property {number} [line]
 * @property {[string, string][]} keys
 * @property {number} [brushes]
 * @property {number} modes A bit for each mode that has it.
 * @property {Box} [box]
 * @property {number} [yaw]
 * @property {boolean} [isWall] It is the world, or joined to it.
 * @property {boolean} [isMarker] The game shows nothing of its figure.
 * @property {boolean} [isShadowed] An earlier body has its id, so no command can name it.
 * @property {number} [inputs] Which list of them it takes.
 * @property {number} [style] The lights that it switches.
 * @property {number} [figure]
 * @property {Vec} [pivot] Where its figure's origin is.
 * @property {number} [size] The side of its sprite.
 * @property {number} [patch] What lights its figure.
 */

/**
 * @typedef {object} Link
 * @property {number} from
 * @property {number} to It is -1 if the link dangles or is late.
 * @property {string} kind
 * @property {string} key
 * @property {string} name
 * @property {string} [input]
 * @property {number} modes
 * @property {string} colour
 * @property {boolean} [isDashed]
 * @property {boolean} [isDead] The game never acts on it.
 * @property {boolean} [isLate] Only the running level can tell where it leads.
 */

/** @typedef {{body: number, line?: number, rule: string, isError: boolean, message: string, modes: number, at?: Vec, path?: Vec[]}} Finding */

/**
 * @typedef {object} Texture
 * @property {string} name
 * @property {"wall" | "sky" | "liquid" | "tool" | "sprite"} kind
 * @property {"opaque" | "masked" | "clear"} blend
 * @property {number} opacity
 * @property {boolean} isTwoSided
 * @property {boolean} isBlocky Its texels show as squares.
 * @property {[number, number]} size Of a tile, in texels.
 * @property {[number, number][]} frames Each has an image, and one that glows or is the sky's clouds, or -1.
 * @property {[number, number][]} alternates The frames of a button that is in.
 */

/** @typedef {{weights: number[], steady: number, startsOff: boolean}} Style */
/** @typedef {{t: number, body: number, offset: Vec, velocity?: Vec, angles?: [number, number]}} Track */
/** @typedef {{t: number, body: number, gone?: boolean, alternate?: boolean}} Appearance */
/** @typedef {{t: number, body: number, on: boolean}} Switch */
/** @typedef {{t: number, kind: string, from: number, to: number}} Flash */
/** @typedef {{t: number, kind: string, body: number, depth?: number, text: string, message?: string, spark?: Vec}} RunEvent */
/** @typedef {{end: number, cues: {tracks: Track[], looks: Appearance[], switches: Switch[], flashes: Flash[]}, events: RunEvent[]}} RunChunk */

/**
 * @typedef {object} Header
 * @property {string} title
 * @property {string} file
 * @property {{eye: Vec, yaw: number, pitch: number, fov: number, gamma: number, time: number, isPlaced: boolean, follows: boolean, wiring: boolean, tools: boolean}} view
 * @property {number} mode Easy, normal, hard or deathmatch.
 * @property {number} eyeHeight Above the player's origin.
 * @property {[number, number, number, number]} fog Its colour and density.
 * @property {number} player
 * @property {Body[]} bodies
 * @property {string[][]} inputs
 * @property {Link[]} links
 * @property {Finding[]} findings
 * @property {Texture[]} skins
 * @property {{first: number, count: number, isSprite: boolean}[]} figures Ranges of polygons.
 * @property {Style[]} styles
 * @property {[number, number]} atlas Its width and height.
 * @property {RunChunk | null} run
 */

/** @typedef {Header & {vertices: Float32Array, polygons: Uint32Array, rects: Uint16Array, light: Bytes, files: Bytes[], images: ImageBitmap[]}} Level */
/** @typedef {Uint8Array<ArrayBuffer>} Bytes */

/** @param {string} base64 */
export function decodePack(base64) {
	const binary = atob(base64);
	const bytes = new Uint8Array(binary.length);
	for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
	return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

/** @param {ArrayBuffer} pack */
export function splitSections(pack) {
	const sections = [];
	for (let offset = 0; offset < pack.byteLength; ) {
		const size = new DataView(pack).getUint32(offset, true);
		sections.push(new Uint8Array(pack, offset + 4, size));
		offset += 4 + Math.ceil(size / 4) * 4;
	}
	return sections;
}

/**
 * @param {Bytes} a
 * @param {Bytes} b
 */
function bytesEqual(a, b) {
	if (a.length !== b.length) return false;
	// A PNG ends with a checksum, so a difference shows soonest from there.
	for (let i = a.length - 1; i >= 0; i--) if (a[i] !== b[i]) return false;
	return true;
}

/**
 * @param {Bytes[]} sections
 * @param {Level} [previous] An edition whose images may serve again.
 * @returns {Promise<Level>}
 */
export async function readLevel([header, vertices, polygons, rects, light, ...files], previous) {
	const decode = (/** @type {Bytes} */ file) =>
		previous?.images[previous.files.findIndex((old) => bytesEqual(old, file))] ??
		createImageBitmap(new Blob([file]), { premultiplyAlpha: "premultiply", colorSpaceConversion: "none" });
	return {
		.../** @type {Header} */ (JSON.parse(new TextDecoder().decode(header))),
		vertices: new Float32Array(vertices.buffer, vertices.byteOffset, vertices.length / 4),
		polygons: new Uint32Array(polygons.buffer, polygons.byteOffset, polygons.length / 4),
		rects: new Uint16Array(rects.buffer, rects.byteOffset, rects.length / 2),
		light,
		files,
		images: await Promise.all(files.map(decode)),
	};
}
