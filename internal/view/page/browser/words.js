// What things are called on the page.

/** @import {Body, Link} from "./level.js" */

export const MODES = ["Easy", "Normal", "Hard", "Deathmatch"];

/** @type {Map<string, {does: string, done: string}>} */
const KINDS = new Map([
	["fire", { does: "fires", done: "fired by" }],
	["kill", { does: "removes", done: "removed by" }],
	["teleport", { does: "teleports to", done: "reached from" }],
	["unlock", { does: "unlocks", done: "unlocked by" }],
	["path", { does: "leads to", done: "reached from" }],
	["aim", { does: "aims at", done: "aimed at by" }],
	["strike", { does: "strikes", done: "struck by" }],
	["group", { does: "moves with", done: "moves with" }],
	["call", { does: "calls", done: "called by" }],
]);

/** @param {Link} link */
export function verbsOf(link) {
	return KINDS.get(link.kind) ?? { does: link.kind, done: `${link.kind} from` };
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
