// The panel with its tabs, and the two that are plain lists: search and findings.

import { button, byID, listOf, make, typed, watcher, write } from "./dom.js";
import { EventList } from "./events.js";
import { findingRow, Inspector } from "./inspector.js";
import { search } from "./search.js";
import { shorten, titleOf, whenOf } from "./words.js";

/** @import {Viewer} from "./viewer.js" */

export class Panel {
	#query = typed("query", HTMLInputElement);
	#tabs = [.../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-tab]"))];
	#isNewSearch = watcher();
	#areNewFindings = watcher();

	/** @param {Viewer} viewer */
	constructor(viewer) {
		this.viewer = viewer;
		this.inspector = new Inspector(viewer);
		this.events = new EventList(viewer);
		for (const tab of this.#tabs) {
			const name = tab.dataset.tab ?? "";
			tab.addEventListener("click", () => this.open(name === viewer.tab && !tab.closest("#panel") ? "" : name));
		}
		this.#query.addEventListener("keydown", ({ key }) => {
			if (key !== "Enter") return;
			this.#search();
			byID("results").querySelector("button")?.click();
		});
	}

	/** @param {string} tab */
	open(tab) {
		this.viewer.tab = tab;
		this.refresh();
		// A phone shows its keyboard only if the focus comes with the tap.
		if (tab === "search") this.#query.select();
	}

	refresh() {
		const { tab, stage, live } = this.viewer;
		const { findings } = stage.level;
		byID("panel").hidden = tab === "";
		document.body.classList.toggle("has-panel", tab !== "");
		for (const pane of ["entity", "search", "findings", "events", "help"]) byID(pane).hidden = pane !== tab;
		for (const each of this.#tabs) {
			each.ariaPressed = String(each.dataset.tab === tab);
			if (each.dataset.tab === "events") each.hidden = !stage.run && !live;
		}
		for (const badge of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".count"))) {
			write(badge, findings.length ? `${findings.length}` : "");
			badge.classList.toggle("grave", findings[0]?.isError ?? false);
		}
		if (tab === "entity") this.inspector.refresh();
		if (tab === "search") this.#search();
		if (tab === "events") this.events.refresh();
		if (this.#areNewFindings(stage)) {
			byID("findings").replaceChildren(findings.length ? listOf(findings, (finding) => findingRow(this.viewer, finding)) : make("p", "empty", "The linter finds nothing wrong."));
		}
	}

	#search() {
		const { viewer } = this;
		const { stage } = viewer;
		if (!this.#isNewSearch(stage, this.#query.value, viewer.choices.mode)) return;
		const found = search(stage.level, this.#query.value);
		write(byID("found"), `${found.length} found`);
		byID("results").replaceChildren(
			listOf(found, ({ body, number }) => {
				const go = () => {
					viewer.visit(number);
					this.#query.blur();
					this.open("entity");
				};
				const notes = [body.line && `line ${body.line}`, whenOf(body)].filter(Boolean).join(" · ");
				const title = make("span", "", shorten(titleOf(body), 100), body.name && make("span", "name", ` ${shorten(body.name, 100)}`));
				return button(stage.isInMode(body) ? "row" : "row absent", go, title, make("small", "", notes));
			}),
		);
	}
}
