// Finds a place from which something is seen well.

import { add, axes, centreOf, dot, entry, grown, length, scale, sub } from "./vector.js";

/** @import {Lens, Viewpoint} from "./camera.js" */
/** @import {Rays} from "./rays.js" */
/** @import {Box} from "./vector.js" */

const CLEARANCE = 14;

/**
 * Tries directions all round, and takes the one with most room that shows most of the box, and turns the camera least.
 * @param {Rays} rays
 * @param {Box} box
 * @param {number} body What is in the box, or -1.
 * @param {Lens} lens
 * @returns {Viewpoint}
 */
export function findSpot(rays, box, body, lens) {
	const [centre, size] = [centreOf(box), sub(box[1], box[0])];
	const ideal = Math.max((1.3 * Math.max(length(size), 112) * lens.focal) / Math.min(lens.width, lens.height), length(size) / 2 + 48);
	const sides = /** @type {const} */ ([size[1] * size[2], size[0] * size[2], size[0] * size[1]]);
	let best = { score: 0, eye: add(centre, lens.forward, -ideal), yaw: lens.yaw, pitch: lens.pitch };
	for (const pitch of [12, 0, 30, -20, 55, 80]) {
		for (let yaw = 7.5; yaw < 360; yaw += 15) {
			const { forward } = axes(yaw, pitch);
			const back = scale(forward, -1);
			const rim = 1e6 - entry(grown(box, 1), add(centre, back, 1e6), forward);
			// From inside a wall a ray first meets a face's back, or, as the outside has no faces, nothing.
			const wall = rays.cast(centre, back, Infinity, (polygon, isBack) => polygon.body !== body && !isBack && rays.blocksSight(polygon, false));
			const distance = Math.min(wall.distance - CLEARANCE, ideal);
			const eye = add(centre, back, distance);
			const face = sides.reduce((sum, area, k) => sum + area * Math.abs(forward[k]), 1) / (Math.max(...sides) + 1);
			const score =
				Math.sqrt(distance / ideal) * Math.sqrt(Math.min(face, 1)) * (1 - Math.abs(pitch - 12) / 130) * (1 + 0.08 * dot(forward, lens.forward)) *
				(distance > rim ? 1 : 0.3) * (wall.body < 0 ? 0.2 : 1);
			if (score > best.score && rays.sees(eye, box)) best = { score, eye, yaw, pitch };
		}
	}
	return best;
}
