// What things are called on the page.

/** @import {Body, Link} from "./level.js" */

export const MODES = ["Easy", "Normal", "Hard", "Deathmatch"];

/** @type {Map<string, {colour: string, does: string, done: string, isDashed?: boolean}>} */
const KINDS = new Map([
	["fire", { colour: "#6cb2ff", does: "fires", done: "fired by" }],
	["kill", { colour: "#ff9d45", does: "removes", done: "removed by" }],
	["teleport", { colour: "#c792ff", does: "teleports to", done: "reached from" }],
	["unlock", { colour: "#3fd8cf", does: "unlocks", done: "unlocked by" }],
	["path", { colour: "#7ddb6f", does: "leads to", done: "reached from", isDashed: true }],
	["aim", { colour: "#d9bd62", does: "aims at", done: "aimed at by", isDashed: true }],
	["strike", { colour: "#8fe0ff", does: "strikes", done: "struck by", isDashed: true }],
	["group", { colour: "#9db8d4", does: "moves with", done: "moves with" }],
	["call", { colour: "#f2a6d8", does: "calls", done: "called by" }],
]);

/** @param {Link} link */
export function styleOf(link) {
	const style = KINDS.get(link.kind) ?? { colour: "#9db8d4", does: link.kind, done: `${link.kind} from` };
	if (link.to < 0 && !link.isLate) return { ...style, colour: "#ff6b6b", isDashed: true };
	return link.isDead ? { ...style, colour: "#9a9a9a", isDashed: true } : style;
}

/** @param {Body} body */
export function titleOf(body) {
	return body.id < 0 ? body.class : `#${body.id} ${body.class || "(no class)"}`;
}

/**
 * @param {string} text
 * @param {number} most
 */
export function shorten(text, most) {
	return text.length > most ? `${text.slice(0, most - 1)}…` : text;
}

/**
 * Says when something is there, unless that is always.
 * @param {{modes: number}} thing
 */
export function whenOf({ modes }) {
	const names = MODES.filter((_, mode) => (modes >> mode) % 2 === 1);
	if (names.length === MODES.length) return "";
	if (names.length === MODES.length - 1) return `not ${MODES.find((name) => !names.includes(name))?.toLowerCase()}`;
	return names.length ? `only ${names.join(", ").toLowerCase()}` : "in no mode";
}
