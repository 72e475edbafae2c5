// Points and boxes, in the map's units and axes: z is up, and angles are in degrees.

/** @typedef {[number, number, number]} Vec */
/** @typedef {[Vec, Vec]} Box The mins and the maxs. */

/** @type {(a: Vec, b: Vec, factor?: number) => Vec} */
export const add = (a, b, factor = 1) => [a[0] + b[0] * factor, a[1] + b[1] * factor, a[2] + b[2] * factor];

/** @type {(a: Vec, b: Vec) => Vec} */
export const sub = (a, b) => add(a, b, -1);

/** @type {(a: Vec, factor: number) => Vec} */
export const scale = (a, factor) => [a[0] * factor, a[1] * factor, a[2] * factor];

/** @type {(a: Vec, b: Vec) => number} */
export const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

/** @type {(a: Vec, b: Vec) => Vec} */
export const cross = (a, b) => [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];

/** @type {(a: Vec) => number} */
export const length = (a) => Math.sqrt(dot(a, a));

/** @type {(a: Vec, b: Vec, fraction: number) => Vec} */
export const lerp = (a, b, fraction) => add(a, sub(b, a), fraction);

/** @type {(x: number, min: number, max: number) => number} */
export const clamp = (x, min, max) => Math.min(Math.max(x, min), max);

/** @type {(box: Box) => Vec} */
export const centreOf = (box) => lerp(box[0], box[1], 0.5);

/** @type {(box: Box, margin: number) => Box} */
export const expand = (box, margin) => [
	add(box[0], [margin, margin, margin], -1),
	add(box[1], [margin, margin, margin]),
];

/** @type {(box: Box, p: Vec) => boolean} */
export const contains = (box, p) => p.every((x, k) => x >= box[0][k] && x <= box[1][k]);

/** @type {(p: Vec) => string} */
export const formatVector = (p) => p.map((x) => Math.round(x) + 0).join(" ");

export const RADIANS = Math.PI / 180;

/**
 * Returns the view axes for a yaw, which is anticlockwise from +x, and a pitch, which is positive downward.
 * @param {number} yaw
 * @param {number} pitch
 * @returns {{forward: Vec, right: Vec, up: Vec}}
 */
export function angleVectors(yaw, pitch) {
	const sy = Math.sin(yaw * RADIANS);
	const cy = Math.cos(yaw * RADIANS);
	const sp = Math.sin(pitch * RADIANS);
	const cp = Math.cos(pitch * RADIANS);
	return { forward: [cp * cy, cp * sy, -sp], right: [sy, -cy, 0], up: [sp * cy, sp * sy, cp] };
}

/**
 * Returns the distance at which a ray enters a box: 0 if the ray starts inside, and Infinity if the ray misses.
 * @param {Box} box
 * @param {Vec} from
 * @param {Vec} dir
 */
export function rayBoxEntry(box, from, dir) {
	let near = 0;
	let far = Infinity;
	for (let k = 0; k < 3; k++) {
		const a = (box[0][k] - from[k]) / dir[k];
		const b = (box[1][k] - from[k]) / dir[k];
		// A ray that lies in a side of the box gives NaN, which narrows neither limit.
		if (Math.min(a, b) > near) near = Math.min(a, b);
		if (Math.max(a, b) < far) far = Math.max(a, b);
	}
	return near <= far ? near : Infinity;
}
