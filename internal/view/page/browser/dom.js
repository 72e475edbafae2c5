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
 * @param {() => void} onClick
 * @param {...(Node | string | false | undefined)} children
 */
export function button(className, onClick, ...children) {
	const element = make("button", className, ...children);
	element.addEventListener("click", onClick);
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
export function byIDAs(id, type) {
	const element = byID(id);
	if (!(element instanceof type)) throw new Error(`#${id} is no ${type.name}`);
	return element;
}

/**
 * Sets an element's text only if the text differs, so that the user's selection in the element survives.
 * @param {HTMLElement} element
 * @param {string} text
 */
export function setText(element, text) {
	if (element.textContent !== text) element.textContent = text;
}

/**
 * Returns a function that reports whether its arguments differ from the arguments of its previous call.
 * @returns {(...values: unknown[]) => boolean}
 */
export function changeDetector() {
	/** @type {unknown[] | undefined} */
	let last;
	return (...values) => {
		const differs = !last?.every((value, i) => value === values[i]);
		last = values;
		return differs;
	};
}

/**
 * Returns a list element for some items. A long list shows one page, and a button that adds the next page.
 * @template T
 * @param {T[]} items
 * @param {(item: T) => Node} renderItem
 */
export function pagedList(items, renderItem) {
	const pageSize = 150;
	const list = make("div", "list");
	const addFrom = (/** @type {number} */ first) => {
		list.append(...items.slice(first, first + pageSize).map(renderItem));
		const remaining = items.length - first - pageSize;
		const showMore = () => {
			more.remove();
			addFrom(first + pageSize);
		};
		const more = button("more", showMore, `${remaining} more`);
		if (remaining > 0) list.append(more);
	};
	addFrom(0);
	return list;
}
