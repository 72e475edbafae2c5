// Finds entities by their words.

/** @import {Body, Level} from "./level.js" */

/**
 * Reports whether a pattern, in which a star stands for anything, is all of a text.
 * @param {string} pattern
 * @param {string} text
 */
function matchesGlob(pattern, text) {
	const [first, ...parts] = pattern.split("*");
	const last = parts.pop();
	if (last === undefined) return text === first;
	let at = first.length;
	const areInOrder = parts.every((part) => (at = text.indexOf(part, at) + part.length) >= part.length);
	return areInOrder && text.startsWith(first) && text.endsWith(last) && at + last.length <= text.length;
}

/**
 * Returns how well a body answers a search, of which less is better, or -1. Each word must be
 * its id, one of its keys or pairs, or be in its name, its class or another of its values.
 * @param {Body} body
 * @param {string[]} words In small letters.
 */
function rankOf(body, words) {
	const [name, className] = [(body.name ?? "").toLowerCase(), body.class.toLowerCase()];
	const pairs = body.keys.map((pair) => pair.map((text) => text.toLowerCase()));
	const ranks = words.map((word) => {
		if (/^#\d+$/.test(word)) return word === `#${body.id}` ? 0 : -1;
		if (word.includes("=")) return pairs.some((pair) => matchesGlob(word, pair.join("="))) ? 0 : -1;
		const part = `*${word}*`;
		return [matchesGlob(word, name) || matchesGlob(word, className), matchesGlob(part, name), matchesGlob(part, className), pairs.some(([key, value]) => key === word || matchesGlob(part, value))].indexOf(true);
	});
	return ranks.includes(-1) ? -1 : Math.max(0, ...ranks);
}

/**
 * Returns the bodies that answer a search, the best first. A value that nothing has is taken to be half typed.
 * @param {Level} level
 * @param {string} query
 */
export function search({ bodies, player }, query) {
	const find = (/** @type {string} */ text) => {
		const words = text.toLowerCase().split(/\s+/).filter(Boolean);
		return bodies.map((body, index) => ({ body, number: index, rank: index === player ? -1 : rankOf(body, words) })).filter(({ rank }) => rank >= 0);
	};
	const found = find(query);
	return (found.length > 0 ? found : find(query.replace(/=\S*/g, "$&*"))).sort((a, b) => a.rank - b.rank);
}
