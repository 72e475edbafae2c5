// Finds a viewpoint that shows a box well.

import { add, angleVectors, centreOf, dot, expand, length, rayBoxEntry, scale, sub } from "./vector.js";

/** @import {Projection, Viewpoint} from "./camera.js" */
/** @import {Raycaster} from "./raycaster.js" */
/** @import {Box} from "./vector.js" */

const CLEARANCE = 14;

/**
 * Tries directions all round a box. It prefers a viewpoint that has room to stand back, shows much of the box, and
 * turns the camera little.
 * @param {Raycaster} raycaster
 * @param {Box} box
 * @param {number} body The body that is in the box, or -1.
 * @param {Projection} projection
 * @returns {Viewpoint}
 */
export function findViewpoint(raycaster, box, body, projection) {
	const centre = centreOf(box);
	const size = sub(box[1], box[0]);
	const ideal = Math.max(
		(1.3 * Math.max(length(size), 112) * projection.focalLength) / Math.min(projection.width, projection.height),
		length(size) / 2 + 48,
	);
	const sideAreas = /** @type {const} */ ([size[1] * size[2], size[0] * size[2], size[0] * size[1]]);
	let best = { score: 0, eye: add(centre, projection.forward, -ideal), yaw: projection.yaw, pitch: projection.pitch };
	for (const pitch of [12, 0, 30, -20, 55, 80]) {
		for (let yaw = 7.5; yaw < 360; yaw += 15) {
			const { forward } = angleVectors(yaw, pitch);
			const back = scale(forward, -1);
			const boxExit = 1e6 - rayBoxEntry(expand(box, 1), add(centre, back, 1e6), forward);
			// From inside a wall a ray first meets the back of a face, or nothing, since the level's outside has no faces.
			const wall = raycaster.cast(centre, back, Infinity, (polygon, isBack) => {
				return polygon.body !== body && !isBack && raycaster.blocksSight(polygon, false);
			});
			const distance = Math.min(wall.distance - CLEARANCE, ideal);
			const eye = add(centre, back, distance);
			const projectedArea =
				sideAreas.reduce((sum, area, k) => sum + area * Math.abs(forward[k]), 1) / (Math.max(...sideAreas) + 1);
			const score =
				Math.sqrt(distance / ideal) *
				Math.sqrt(Math.min(projectedArea, 1)) *
				(1 - Math.abs(pitch - 12) / 130) *
				(1 + 0.08 * dot(forward, projection.forward)) *
				(distance > boxExit ? 1 : 0.3) *
				(wall.body < 0 ? 0.2 : 1);
			if (score > best.score && raycaster.isVisible(eye, box)) best = { score, eye, yaw, pitch };
		}
	}
	return best;
}
