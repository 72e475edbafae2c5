// The panel's tab that lists the changes, and the legend of their colours.

import { cssColourOf, drawBadge } from "./badges.js";
import { button, byID, changeDetector, make, pagedList } from "./dom.js";

/** @import {Kind} from "./badges.js" */
/** @import {Change, Diff} from "./level.js" */
/** @import {Viewer} from "./viewer.js" */

/**
 * Returns a kind's badge with some text, in the kind's colour.
 * @param {Kind} kind
 * @param {string} text
 */
function kindLabel(kind, text) {
	const side = 42;
	const badge = Object.assign(make("canvas", ""), { width: side, height: side });
	drawBadge(/** @type {CanvasRenderingContext2D} */ (badge.getContext("2d")), kind, [side / 2, side / 2], 0.4 * side);
	const label = make("span", "kind", badge, text);
	label.style.color = cssColourOf(kind);
	return label;
}

/**
 * Returns the entries of the legend, with their counts.
 * @param {Diff} diff
 */
export function legendOf({ kinds, omitted }) {
	const entries = kinds.map((kind) => kindLabel(kind, `${kind.count} ${kind.name}`));
	return omitted > 0 ? [...entries, make("span", "", `${omitted} not exported`)] : entries;
}

/**
 * Returns the row that shows a change. A click on the row flies to the change.
 * @param {Viewer} viewer
 * @param {Change} change
 */
export function changeRow(viewer, change) {
	const heading = kindLabel(viewer.scene.level.diff.kinds[change.kind], change.subject);
	const messages = change.messages.map((message) => make("span", "text", message));
	return button("row change", () => viewer.flyToChange(change), heading, ...messages, make("small", "", change.source));
}

export class ChangeList {
	#isNewLevel = changeDetector();
	#isNewChoice = changeDetector();
	/** @type {Map<Change, HTMLElement>} The rows that have been made. */
	#rows = new Map();
	/** Holds the chosen change if the list does not reach that far yet. */
	#pinned = make("div", "");

	/** @param {Viewer} viewer */
	constructor(viewer) {
		this.viewer = viewer;
	}

	refresh() {
		const { scene, settings } = this.viewer;
		if (this.#isNewLevel(scene)) this.#build(scene.level.diff);
		if (this.#isNewChoice(scene, settings.chosenChange)) this.#highlight(settings.chosenChange);
	}

	/** @param {Diff} diff */
	#build({ changes, shifts, omitted }) {
		this.#rows.clear();
		const notes = omitted > 0 ? [...shifts, `${omitted} not exported, and so not shown`] : shifts;
		const list = pagedList(changes, (change) => {
			const row = changeRow(this.viewer, change);
			this.#rows.set(change, row);
			return row;
		});
		byID("changes").replaceChildren(...notes.map((note) => make("p", "facts", note)), this.#pinned, list);
	}

	/** @param {Change | null} change */
	#highlight(change) {
		this.#pinned.replaceChildren();
		byID("changes").querySelector(".chosen")?.classList.remove("chosen");
		if (!change) return;
		const row = this.#rows.get(change) ?? this.#pinned.appendChild(changeRow(this.viewer, change));
		row.classList.add("chosen");
		row.scrollIntoView({ block: "nearest" });
	}
}
