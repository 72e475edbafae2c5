// Searches the entities by id, class, name, keys and values.

/** @import {Body, Level} from "./level.js" */

/**
 * Reports whether a pattern, in which a star matches anything, matches the whole of a text.
 * @param {string} pattern
 * @param {string} text
 */
function matchesGlob(pattern, text) {
	const [first, ...parts] = pattern.split("*");
	const last = parts.pop();
	if (last === undefined) return text === first;
	let at = first.length;
	for (const part of parts) {
		const found = text.indexOf(part, at);
		if (found < 0) return false;
		at = found + part.length;
	}
	return text.startsWith(first) && text.endsWith(last) && at + last.length <= text.length;
}

/**
 * Returns how well a body matches a search (lower is better), or -1 if it does not match. Each word must be the
 * body's id, one of its keys or key=value pairs, or a part of its name, its class or another of its values.
 * @param {Body} body
 * @param {string[]} words The words of the search, in lower case.
 */
function rankOf(body, words) {
	const name = (body.name ?? "").toLowerCase();
	const className = body.class.toLowerCase();
	const pairs = body.keys.map((pair) => pair.map((text) => text.toLowerCase()));
	const ranks = words.map((word) => {
		if (/^#\d+$/.test(word)) return word === `#${body.id}` ? 0 : -1;
		if (word.includes("=")) return pairs.some((pair) => matchesGlob(word, pair.join("="))) ? 0 : -1;
		const part = `*${word}*`;
		return [
			matchesGlob(word, name) || matchesGlob(word, className),
			matchesGlob(part, name),
			matchesGlob(part, className),
			pairs.some(([key, value]) => key === word || matchesGlob(part, value)),
		].indexOf(true);
	});
	return ranks.includes(-1) ? -1 : Math.max(0, ...ranks);
}

/**
 * Returns the bodies that match a search, best first. If nothing matches, each key=value is tried as a prefix.
 * @param {Level} level
 * @param {string} query
 */
export function search({ bodies, player }, query) {
	const find = (/** @type {string} */ text) => {
		const words = text.toLowerCase().split(/\s+/).filter(Boolean);
		return bodies
			.map((body, index) => ({ body, index, rank: index === player ? -1 : rankOf(body, words) }))
			.filter(({ rank }) => rank >= 0);
	};
	const found = find(query);
	return (found.length > 0 ? found : find(query.replace(/=\S*/g, "$&*"))).sort((a, b) => a.rank - b.rank);
}
