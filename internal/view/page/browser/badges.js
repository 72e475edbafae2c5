// The symbols of the kinds of change. They are those of the Go package overlay.

/** @import {Point} from "./camera.js" */
/** @import {Diff} from "./level.js" */

/** @typedef {Diff["kinds"][0]} Kind */

const BAR = "M-.6-.16h1.2v.32h-1.2z";

/** The SVG paths of each badge of radius 1, and of the sign on it. */
const BADGES = {
	added: { shape: "M1 0A1 1 0 0 1-1 0A1 1 0 0 1 1 0z", sign: `${BAR}M-.16-.6h.32v1.2h-.32z` },
	removed: { shape: "M-.88-.88H.88V.88H-.88z", sign: BAR },
	changed: { shape: "M0-1.2L1.2 0L0 1.2L-1.2 0z", sign: "M.32 0A.32.32 0 0 1-.32 0A.32.32 0 0 1 .32 0z" },
};

/** @param {Kind} kind */
export function cssColourOf({ colour }) {
	return `rgb(${colour})`;
}

/**
 * @param {CanvasRenderingContext2D} ctx
 * @param {Kind} kind
 * @param {Point} at
 * @param {number} radius
 */
export function drawBadge(ctx, kind, at, radius) {
	const dark = "#14171c";
	const shape = new Path2D(BADGES[kind.name].shape);
	ctx.save();
	ctx.translate(...at);
	ctx.scale(radius, radius);
	ctx.setLineDash([]);
	ctx.lineWidth = 0.32;
	ctx.strokeStyle = dark;
	ctx.stroke(shape);
	ctx.fillStyle = cssColourOf(kind);
	ctx.fill(shape);
	ctx.fillStyle = dark;
	ctx.fill(new Path2D(BADGES[kind.name].sign));
	ctx.restore();
}
