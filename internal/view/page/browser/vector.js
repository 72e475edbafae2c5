// Points and boxes, in the map's units and axes: z is up, and angles are in degrees.

/** @typedef {[number, number, number]} Vec */
/** @typedef {[Vec, Vec]} Box The least corner and the greatest. */

/** @type {(a: Vec, b: Vec, times?: number) => Vec} */
export const add = (a, b, times = 1) => [a[0] + b[0] * times, a[1] + b[1] * times, a[2] + b[2] * times];

/** @type {(a: Vec, b: Vec) => Vec} */
export const sub = (a, b) => add(a, b, -1);

/** @type {(a: Vec, times: number) => Vec} */
export const scale = (a, times) => [a[0] * times, a[1] * times, a[2] * times];

/** @type {(a: Vec, b: Vec) => number} */
export const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

/** @type {(a: Vec, b: Vec) => Vec} */
export const cross = (a, b) => [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];

/** @type {(a: Vec) => number} */
export const length = (a) => Math.sqrt(dot(a, a));

/** @type {(a: Vec, b: Vec, share: number) => Vec} */
export const mix = (a, b, share) => add(a, sub(b, a), share);

/** @type {(x: number, least: number, most: number) => number} */
export const clamp = (x, least, most) => Math.min(Math.max(x, least), most);

/** @type {(box: Box) => Vec} */
export const centreOf = (box) => mix(box[0], box[1], 0.5);

/** @type {(box: Box, by: number) => Box} */
export const grown = (box, by) => [add(box[0], [by, by, by], -1), add(box[1], [by, by, by])];

/** @type {(box: Box, p: Vec) => boolean} */
export const holds = (box, p) => p.every((x, k) => x >= box[0][k] && x <= box[1][k]);

/** @type {(p: Vec) => string} */
export const spell = (p) => p.map((x) => Math.round(x) + 0).join(" ");

export const RADIANS = Math.PI / 180;

/**
 * Returns the axes of someone whose yaw is anticlockwise from +x, and whose pitch is down.
 * @param {number} yaw
 * @param {number} pitch
 * @returns {{forward: Vec, right: Vec, up: Vec}}
 */
export function axes(yaw, pitch) {
	const [sy, cy, sp, cp] = [Math.sin(yaw * RADIANS), Math.cos(yaw * RADIANS), Math.sin(pitch * RADIANS), Math.cos(pitch * RADIANS)];
	return { forward: [cp * cy, cp * sy, -sp], right: [sy, -cy, 0], up: [sp * cy, sp * sy, cp] };
}

/**
 * Returns how far along a ray it enters a box: 0 if it starts inside, and Infinity if it misses.
 * @param {Box} box
 * @param {Vec} from
 * @param {Vec} way
 */
export function entry(box, from, way) {
	let near = 0;
	let far = Infinity;
	for (let k = 0; k < 3; k++) {
		const a = (box[0][k] - from[k]) / way[k];
		const b = (box[1][k] - from[k]) / way[k];
		// A ray that runs in a side gives NaN, which narrows nothing.
		if (Math.min(a, b) > near) near = Math.min(a, b);
		if (Math.max(a, b) < far) far = Math.max(a, b);
	}
	return near <= far ? near : Infinity;
}
