// Reads the pack that the Go package page writes. Bodies, textures and the rest are known by their indexes in its
// lists. The typedefs here mirror the pack's JSON, in which a texture is a "skin", a model or sprite is a "figure",
// and a rect of the lightmap atlas is a "patch".

/** @import {Box, Vec} from "./vector.js" */

/**
 * @typedef {object} Body An entity, the player, or a function of the script.
 * @property {number} id The entity's index in the map file, or -1.
 * @property {string} class
 * @property {string} [name]
 * @property {string} [family]
 * @property {string} [file] The file that defines the body, if that is not the map.
 * @property {number} [line]
 * @property {[string, string][]} keys
 * @property {number} [brushes]
 * @property {number} modes A bit for each game mode in which the body exists.
 * @property {Box} [box]
 * @property {number} [yaw]
 * @property {boolean} [isWall] The body is the world, or is merged into the world.
 * @property {boolean} [isMarker] The body is invisible in the game, and its model only marks its position.
 * @property {boolean} [isShadowed] An earlier body has the same id, so no command can name this body.
 * @property {number} [inputs] The index in Header.inputs of the inputs that the body accepts.
 * @property {number} [style] The light style that the body switches.
 * @property {number} [figure] The index of the body's model in Header.figures.
 * @property {Vec} [pivot] The position of the model's origin.
 * @property {number} [size] The side of the body's sprite.
 * @property {number} [patch] The lightmap rect that lights the model.
 */

/**
 * @typedef {object} Link
 * @property {number} from
 * @property {number} to The target body, or -1 if the link dangles or is late.
 * @property {string} kind
 * @property {string} key
 * @property {string} name
 * @property {string} [input]
 * @property {number} modes
 * @property {string} colour
 * @property {boolean} [isDashed]
 * @property {boolean} [isDead] The game never acts on the link.
 * @property {boolean} [isLate] The link's target is only known while the level runs.
 */

/**
 * @typedef {object} Finding
 * @property {number} body The body that the finding is about, or -1.
 * @property {number} [line]
 * @property {string} rule
 * @property {boolean} isError
 * @property {string} message
 * @property {number} modes
 * @property {Vec} [at]
 * @property {Vec[]} [path]
 * @property {Vec[]} [floors] The corners of the triangles that mark the finding's region.
 * @property {boolean} [hasWay] The finding has commands that lead into it.
 * @property {boolean} [hasRun] The level's run is of those commands.
 */

/**
 * @typedef {object} Change All that differs in one entity, brush or patch, or one difference that has no place.
 * @property {number} kind An index in Diff.kinds.
 * @property {number} body The entity in the new map, or -1.
 * @property {string} subject
 * @property {string[]} messages
 * @property {string} [source] The file and line.
 * @property {Box} [box]
 * @property {Vec} [by] How far the thing has moved.
 * @property {boolean} [isPart] The thing is one brush or patch of its body.
 * @property {boolean} [isCarried] The thing has only moved together with many others.
 * @property {Vec[]} [triangles] The corners of the triangles of its shape.
 * @property {Vec[]} [edges] The ends of the edges of its shape.
 * @property {Vec[]} [before] The ends of the edges of its earlier shape.
 */

/**
 * @typedef {object} Diff How the level differs from an earlier version.
 * @property {{name: "added" | "removed" | "changed", colour: Vec, count: number}[]} kinds
 * @property {Change[]} changes
 * @property {string[]} shifts The words for each move that many things have made together.
 * @property {number} omitted The number of changes to what is not exported.
 */

/**
 * @typedef {object} Texture
 * @property {string} name
 * @property {"wall" | "sky" | "liquid" | "tool" | "sprite"} kind
 * @property {"opaque" | "masked" | "clear"} blend
 * @property {number} opacity
 * @property {boolean} isTwoSided
 * @property {boolean} isBlocky The texels show as squares, and are not filtered.
 * @property {[number, number]} size The size of one repeat of the texture, in texels.
 * @property {[number, number][]} frames Each frame is its base image, and its glow or cloud image or -1.
 * @property {[number, number][]} alternates The frames that a pressed button shows.
 */

/** @typedef {{weights: number[], steady: number, startsOff: boolean}} Style */
/** @typedef {{t: number, body: number, offset: Vec, velocity?: Vec, angles?: [number, number]}} Track */
/** @typedef {{t: number, body: number, gone?: boolean, alternate?: boolean}} Appearance */
/** @typedef {{t: number, body: number, on: boolean}} Switch */
/** @typedef {{t: number, kind: string, from: number, to: number}} Flash */

/**
 * @typedef {object} RunEvent
 * @property {number} t
 * @property {string} kind
 * @property {number} body
 * @property {number} [depth]
 * @property {string} text
 * @property {string} [message] The text that the event puts on the screen.
 * @property {Vec} [spark] Where a shot hits.
 */

/**
 * @typedef {object} RunChunk A whole run of the simulator, or the latest part of a live run.
 * @property {number} end
 * @property {{tracks: Track[], looks: Appearance[], switches: Switch[], flashes: Flash[]}} cues
 * @property {RunEvent[]} events
 */

/**
 * @typedef {object} View The camera and the settings with which the page opens.
 * @property {Vec} eye
 * @property {number} yaw
 * @property {number} pitch
 * @property {number} fov
 * @property {number} gamma
 * @property {number} time
 * @property {boolean} isPlaced The eye is somewhere other than at the player's start.
 * @property {boolean} follows
 * @property {boolean} wiring
 * @property {boolean} tools
 */

/**
 * @typedef {object} Header
 * @property {string} title
 * @property {string} file
 * @property {View} view
 * @property {number} mode The game mode: easy, normal, hard or deathmatch.
 * @property {number} eyeHeight The height of the eye above the player's origin.
 * @property {[number, number, number, number]} fog The fog's colour and density.
 * @property {number} player The index of the player's body.
 * @property {Body[]} bodies
 * @property {string[][]} inputs
 * @property {Link[]} links
 * @property {Finding[]} findings
 * @property {Diff} diff
 * @property {Texture[]} skins
 * @property {{first: number, count: number, isSprite: boolean}[]} figures Each model's range of polygons.
 * @property {Style[]} styles
 * @property {[number, number]} atlas The width and height of the lightmap atlas.
 * @property {RunChunk | null} run
 */

/**
 * @typedef {object} Arrays The sections of the pack that follow the header.
 * @property {Float32Array} vertices
 * @property {Uint32Array} polygons Each polygon's number of vertices, and its lightmap rect.
 * @property {Uint16Array} rects Each lightmap rect's x, y, width and height.
 * @property {Bytes} light
 * @property {Bytes[]} files The encoded images.
 * @property {ImageBitmap[]} images The decoded images.
 */

/** @typedef {Header & Arrays} Level */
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
	for (let offset = 0; offset < pack.byteLength;) {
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
	// A PNG ends with a checksum, so comparing from the end finds a difference soonest.
	for (let i = a.length - 1; i >= 0; i--) if (a[i] !== b[i]) return false;
	return true;
}

/**
 * @param {Bytes[]} sections
 * @param {Level} [previous] An earlier revision of the level, whose decoded images can be reused.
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
