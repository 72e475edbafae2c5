// The side panel and its tabs. The search and findings tabs, which are plain lists, are built here.

import { ChangeList } from "./change_list.js";
import { button, byID, byIDAs, changeDetector, make, pagedList, setText } from "./dom.js";
import { EventList } from "./events.js";
import { findingRow, Inspector } from "./inspector.js";
import { describeModes, titleOf, truncate } from "./labels.js";
import { search } from "./search.js";

/** @import {Viewer} from "./viewer.js" */

export class Panel {
	#query = byIDAs("query", HTMLInputElement);
	#tabs = [.../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-tab]"))];
	#isNewSearch = changeDetector();
	#areNewFindings = changeDetector();

	/** @param {Viewer} viewer */
	constructor(viewer) {
		this.viewer = viewer;
		this.inspector = new Inspector(viewer);
		this.events = new EventList(viewer);
		this.changes = new ChangeList(viewer);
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
		const { tab, scene, live } = this.viewer;
		const { findings } = scene.level;
		byID("panel").hidden = tab === "";
		document.body.classList.toggle("has-panel", tab !== "");
		for (const pane of ["entity", "search", "findings", "changes", "events", "help"]) byID(pane).hidden = pane !== tab;
		for (const each of this.#tabs) {
			each.ariaPressed = String(each.dataset.tab === tab);
			if (each.dataset.tab === "events") each.hidden = !scene.run && !live;
		}
		for (const badge of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".count"))) {
			setText(badge, findings.length ? `${findings.length}` : "");
			badge.classList.toggle("grave", findings[0]?.isError ?? false);
		}
		if (tab === "entity") this.inspector.refresh();
		if (tab === "search") this.#search();
		if (tab === "changes") this.changes.refresh();
		if (tab === "events") this.events.refresh();
		if (this.#areNewFindings(scene)) {
			byID("findings").replaceChildren(
				findings.length
					? pagedList(findings, (finding) => findingRow(this.viewer, finding))
					: make("p", "empty", "The linter finds nothing wrong."),
			);
		}
	}

	#search() {
		const { viewer } = this;
		const { scene } = viewer;
		if (!this.#isNewSearch(scene, this.#query.value, viewer.settings.mode)) return;
		const found = search(scene.level, this.#query.value);
		setText(byID("found"), `${found.length} found`);
		byID("results").replaceChildren(
			pagedList(found, ({ body, index }) => {
				const go = () => {
					viewer.flyTo(index);
					this.#query.blur();
					this.open("entity");
				};
				const notes = [body.line && `line ${body.line}`, describeModes(body)].filter(Boolean).join(" · ");
				const name = body.name && make("span", "name", ` ${truncate(body.name, 100)}`);
				const title = make("span", "", truncate(titleOf(body), 100), name);
				return button(scene.isInMode(body) ? "row" : "row absent", go, title, make("small", "", notes));
			}),
		);
	}
}
