// Makes and finds elements. Text goes in only as text nodes, so nothing in a map can become markup.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {...(Node | string | false | undefined)} children
 */
export function make(tag, className, ...children) {
	const element = document.createElement(tag);
	if (className) element.className = className;
	for (const child of children) if (child) element.append(child);
	return element;
}

/**
 * @param {string} className
 * @param {() => void} act
 * @param {...(Node | string | false | undefined)} children
 */
export function button(className, act, ...children) {
	const element = make("button", className, ...children);
	element.addEventListener("click", act);
	return element;
}

/** @param {string} id */
export function byID(id) {
	return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 */
export function typed(id, type) {
	const element = byID(id);
	if (!(element instanceof type)) throw new Error(`#${id} is no ${type.name}`);
	return element;
}

/**
 * Sets an element's text if that differs, so that a selection in it lasts.
 * @param {HTMLElement} element
 * @param {string} text
 */
export function write(element, text) {
	if (element.textContent !== text) element.textContent = text;
}

/**
 * Returns a function that reports whether its arguments differ from those of its last call.
 * @returns {(...values: unknown[]) => boolean}
 */
export function watcher() {
	/** @type {unknown[] | undefined} */
	let last;
	return (...values) => {
		const differs = !last?.every((value, i) => value === values[i]);
		last = values;
		return differs;
	};
}

/**
 * Returns a list of things, which has a button for more if they are many.
 * @template T
 * @param {T[]} things
 * @param {(thing: T) => Node} show
 */
export function listOf(things, show) {
	const page = 150;
	const list = make("div", "list");
	const addFrom = (/** @type {number} */ first) => {
		list.append(...things.slice(first, first + page).map(show));
		const left = things.length - first - page;
		const more = button("more", () => [more.remove(), addFrom(first + page)], `${left} more`);
		if (left > 0) list.append(more);
	};
	addFrom(0);
	return list;
}
