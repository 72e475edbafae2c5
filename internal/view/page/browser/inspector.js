// The panel's tab for the chosen entity.

import { button, byID, listOf, make, watcher, write } from "./dom.js";
import { length, spell } from "./vector.js";
import { shorten, titleOf, verbsOf, whenOf } from "./words.js";

/** @import {Finding, Link} from "./level.js" */
/** @import {Viewer} from "./viewer.js" */

/**
 * Returns the row of a finding, which leads to it.
 * @param {Viewer} viewer
 * @param {Finding} finding
 */
export function findingRow(viewer, finding) {
	const { level } = viewer.stage;
	const place = [finding.body >= 0 && titleOf(level.bodies[finding.body]), finding.line ? `${level.file}:${finding.line}` : "", whenOf(finding)].filter(Boolean).join(" · ");
	const heading = make("span", "", make("b", finding.isError ? "error" : "warning", finding.isError ? "error" : "warning"), ` ${finding.rule}`);
	return button("row finding", () => viewer.visitFinding(finding), heading, make("span", "text", shorten(finding.message, 2000)), make("small", "", place));
}

export class Inspector {
	#hasChanged = watcher();
	#state = make("p", "state");

	/** @param {Viewer} viewer */
	constructor(viewer) {
		this.viewer = viewer;
	}

	refresh() {
		const { stage, choices, clicked } = this.viewer;
		if (this.#hasChanged(stage, choices.selected, choices.mode, clicked)) {
			byID("entity").replaceChildren(...(choices.selected < 0 ? [make("p", "empty", "Click something in the level, or search for it.")] : this.#build(choices.selected)));
			byID("entity").scrollTop = 0;
		}
		if (choices.selected >= 0) write(this.#state, this.#stateOf(choices.selected));
	}

	/** @param {number} number */
	#stateOf(number) {
		const { stage } = this.viewer;
		const { offset, isGone } = stage.poses[number];
		if (!stage.isInMode(stage.level.bodies[number])) return "Not there in this mode";
		if (!stage.run || !stage.level.bodies[number].box || stage.level.bodies[number].isWall) return "";
		if (isGone) return "Gone";
		if (number === stage.level.player) return `At ${spell(offset)}`;
		return length(offset) < 0.5 ? "Where the map has it" : `Moved by ${spell(offset)}`;
	}

	/** @param {number} number */
	#build(number) {
		const { viewer } = this;
		const { level, linksFrom, linksTo } = viewer.stage;
		const body = level.bodies[number];
		const facts = [body.brushes && `${body.brushes} ${body.brushes === 1 ? "brush" : "brushes"}`, whenOf(body)];
		const section = (/** @type {string} */ title, /** @type {number} */ count, /** @type {HTMLElement} */ content) => (count > 0 ? [make("h3", "", title), content] : []);
		const [sent, received] = [linksFrom.get(number) ?? [], linksTo.get(number) ?? []];
		const findings = level.findings.filter((finding) => finding.body === number);
		const keyRow = (/** @type {[string, string]} */ [key, value]) => make("div", "pair", make("span", "key", key), make("span", "value", value));
		return [
			make("h2", "", titleOf(body), body.name && make("span", "name", ` ${body.name}`)),
			make("p", "facts", Boolean(body.line) && make("span", "source", `${body.file ?? level.file}:${body.line}`), ...facts.map((fact) => Boolean(fact) && make("span", "", `${fact}`))),
			...(viewer.clicked ? [make("p", "facts", make("span", "", viewer.clicked.skin), make("span", "", `at ${spell(viewer.clicked.at)}`))] : []),
			this.#state,
			...this.#actions(number),
			...section("Findings", findings.length, listOf(findings, (finding) => findingRow(viewer, finding))),
			...section("Links out", sent.length, listOf(sent, (link) => this.#linkRow(link, true))),
			...section("Links in", received.length, listOf(received, (link) => this.#linkRow(link, false))),
			...section("Keys", body.keys.length, listOf(body.keys, keyRow)),
		];
	}

	/** @param {number} number */
	#actions(number) {
		const { viewer } = this;
		const body = viewer.stage.level.bodies[number];
		const row = make("div", "actions", viewer.stage.boxOf(number) && button("", () => viewer.visit(number), "Go there"));
		if (!viewer.live || body.id < 0 || body.isWall || !viewer.stage.isInMode(body)) return [row];
		if (body.isShadowed) return [row, make("p", "empty", `An earlier entity is #${body.id} too, so this one cannot be set off. Give each record its own id.`)];
		for (const [deed, label, help] of [["use", "Fire", "Use it, as a firing of its name would"], ["touch", "Touch", "As if the player had touched it"], ["damage", "Damage", "Deal it 1000 points"]]) {
			row.append(Object.assign(button(deed === "use" ? "main" : "", () => viewer.act(deed, number), label), { title: help, name: deed }));
		}
		if (body.inputs === undefined) return [row];
		const input = Object.assign(make("select", "", ...viewer.stage.level.inputs[body.inputs].map((name) => make("option", "", name))), { ariaLabel: "Input" });
		const value = Object.assign(make("input", ""), { placeholder: "value", ariaLabel: "Value", maxLength: 200 });
		const send = Object.assign(button("", () => viewer.act("input", number, { input: input.value, value: value.value }), "Send"), { name: "input" });
		return [row, make("div", "actions", input, value, send)];
	}

	/**
	 * @param {Link} link
	 * @param {boolean} isSent
	 */
	#linkRow(link, isSent) {
		const { viewer } = this;
		const other = isSent ? link.to : link.from;
		const { does, done } = verbsOf(link);
		const verb = make("b", "", isSent ? does : done);
		verb.style.color = link.colour;
		const whom = other >= 0 ? titleOf(viewer.stage.level.bodies[other]) : link.isLate ? "whatever has the name then" : "nothing";
		const notes = [`${link.key} ${link.name}`.trim(), link.input, link.isDead && "never sent", whenOf(link)].filter(Boolean).join(" · ");
		const row = button("row link", () => viewer.visit(other), make("span", "", verb, ` ${whom}`), make("small", "", notes));
		row.disabled = other < 0;
		row.classList.toggle("absent", !viewer.stage.isInMode(link));
		return row;
	}
}
