// The labels that the page gives to bodies, links and game modes.

/** @import {Body, Link} from "./level.js" */

export const MODES = ["Easy", "Normal", "Hard", "Deathmatch"];

/** @type {Map<string, {active: string, passive: string}>} */
const LINK_VERBS = new Map([
	["fire", { active: "fires", passive: "fired by" }],
	["kill", { active: "removes", passive: "removed by" }],
	["teleport", { active: "teleports to", passive: "reached from" }],
	["unlock", { active: "unlocks", passive: "unlocked by" }],
	["path", { active: "leads to", passive: "reached from" }],
	["aim", { active: "aims at", passive: "aimed at by" }],
	["strike", { active: "strikes", passive: "struck by" }],
	["group", { active: "moves with", passive: "moves with" }],
	["call", { active: "calls", passive: "called by" }],
]);

/** @param {Link} link */
export function verbsOf(link) {
	return LINK_VERBS.get(link.kind) ?? { active: link.kind, passive: `${link.kind} from` };
}

/** @param {Body} body */
export function titleOf(body) {
	return body.id < 0 ? body.class : `#${body.id} ${body.class || "(no class)"}`;
}

/**
 * @param {string} text
 * @param {number} maxLength
 */
export function truncate(text, maxLength) {
	return text.length > maxLength ? `${text.slice(0, maxLength - 1)}…` : text;
}

/**
 * Describes the game modes in which a body, link or finding exists. The text is empty if it exists in all modes.
 * @param {{modes: number}} item
 */
export function describeModes({ modes }) {
	const names = MODES.filter((_, mode) => (modes >> mode) % 2 === 1);
	if (names.length === MODES.length) return "";
	if (names.length === MODES.length - 1) return `not ${MODES.find((name) => !names.includes(name))?.toLowerCase()}`;
	return names.length ? `only ${names.join(", ").toLowerCase()}` : "in no mode";
}
