// The panel's tab for the chosen entity.

import { button, byID, pagedList, make, changeDetector, setText } from "./dom.js";
import { length, formatVector } from "./vector.js";
import { truncate, titleOf, verbsOf, describeModes } from "./labels.js";

/** @import {Finding, Link} from "./level.js" */
/** @import {Viewer} from "./viewer.js" */

/**
 * Returns the row of a finding, which leads to it.
 * @param {Viewer} viewer
 * @param {Finding} finding
 */
export function findingRow(viewer, finding) {
	const { level } = viewer.scene;
	const where = [finding.body >= 0 && titleOf(level.bodies[finding.body]), finding.line ? `${level.file}:${finding.line}` : "", describeModes(finding)].filter(Boolean).join(" · ");
	const heading = make("span", "", make("b", finding.isError ? "error" : "warning", finding.isError ? "error" : "warning"), ` ${finding.rule}`);
	return button("row finding", () => viewer.flyToFinding(finding), heading, make("span", "text", truncate(finding.message, 2000)), make("small", "", where));
}

export class Inspector {
	#hasChanged = changeDetector();
	#state = make("p", "state");

	/** @param {Viewer} viewer */
	constructor(viewer) {
		this.viewer = viewer;
	}

	refresh() {
		const { scene, settings, clicked } = this.viewer;
		if (this.#hasChanged(scene, settings.selected, settings.mode, clicked)) {
			byID("entity").replaceChildren(...(settings.selected < 0 ? [make("p", "empty", "Click something in the level, or search for it.")] : this.#build(settings.selected)));
			byID("entity").scrollTop = 0;
		}
		if (settings.selected >= 0) setText(this.#state, this.#stateOf(settings.selected));
	}

	/** @param {number} index */
	#stateOf(index) {
		const { scene } = this.viewer;
		const { offset, isGone } = scene.poses[index];
		if (!scene.isInMode(scene.level.bodies[index])) return "Not there in this mode";
		if (!scene.run || !scene.level.bodies[index].box || scene.level.bodies[index].isWall) return "";
		if (isGone) return "Gone";
		if (index === scene.level.player) return `At ${formatVector(offset)}`;
		return length(offset) < 0.5 ? "Where the map has it" : `Moved by ${formatVector(offset)}`;
	}

	/** @param {number} index */
	#build(index) {
		const { viewer } = this;
		const { level, linksFrom, linksTo } = viewer.scene;
		const body = level.bodies[index];
		const facts = [body.brushes && `${body.brushes} ${body.brushes === 1 ? "brush" : "brushes"}`, describeModes(body)];
		const section = (/** @type {string} */ title, /** @type {number} */ count, /** @type {HTMLElement} */ content) => (count > 0 ? [make("h3", "", title), content] : []);
		const [outgoing, incoming] = [linksFrom.get(index) ?? [], linksTo.get(index) ?? []];
		const findings = level.findings.filter((finding) => finding.body === index);
		const keyRow = (/** @type {[string, string]} */ [key, value]) => make("div", "pair", make("span", "key", key), make("span", "value", value));
		return [
			make("h2", "", titleOf(body), body.name && make("span", "name", ` ${body.name}`)),
			make("p", "facts", Boolean(body.line) && make("span", "source", `${body.file ?? level.file}:${body.line}`), ...facts.map((fact) => Boolean(fact) && make("span", "", `${fact}`))),
			...(viewer.clicked ? [make("p", "facts", make("span", "", viewer.clicked.texture), make("span", "", `at ${formatVector(viewer.clicked.at)}`))] : []),
			this.#state,
			...this.#actions(index),
			...section("Findings", findings.length, pagedList(findings, (finding) => findingRow(viewer, finding))),
			...section("Links out", outgoing.length, pagedList(outgoing, (link) => this.#linkRow(link, true))),
			...section("Links in", incoming.length, pagedList(incoming, (link) => this.#linkRow(link, false))),
			...section("Keys", body.keys.length, pagedList(body.keys, keyRow)),
		];
	}

	/** @param {number} index */
	#actions(index) {
		const { viewer } = this;
		const body = viewer.scene.level.bodies[index];
		const row = make("div", "actions", viewer.scene.boxOf(index) && button("", () => viewer.flyTo(index), "Go there"));
		if (!viewer.live || body.id < 0 || body.isWall || !viewer.scene.isInMode(body)) return [row];
		if (body.isShadowed) return [row, make("p", "empty", `An earlier entity is #${body.id} too, so this one cannot be set off. Give each record its own id.`)];
		for (const [action, label, help] of [["use", "Fire", "Use it, as a firing of its name would"], ["touch", "Touch", "As if the player had touched it"], ["damage", "Damage", "Deal it 1000 points"]]) {
			row.append(Object.assign(button(action === "use" ? "main" : "", () => viewer.actOn(action, index), label), { title: help, name: action }));
		}
		if (body.inputs === undefined) return [row];
		const input = Object.assign(make("select", "", ...viewer.scene.level.inputs[body.inputs].map((name) => make("option", "", name))), { ariaLabel: "Input" });
		const value = Object.assign(make("input", ""), { placeholder: "value", ariaLabel: "Value", maxLength: 200 });
		const send = Object.assign(button("", () => viewer.actOn("input", index, { input: input.value, value: value.value }), "Send"), { name: "input" });
		return [row, make("div", "actions", input, value, send)];
	}

	/**
	 * @param {Link} link
	 * @param {boolean} isOutgoing
	 */
	#linkRow(link, isOutgoing) {
		const { viewer } = this;
		const other = isOutgoing ? link.to : link.from;
		const { active: does, passive: done } = verbsOf(link);
		const verb = make("b", "", isOutgoing ? does : done);
		verb.style.color = link.colour;
		const otherName = other >= 0 ? titleOf(viewer.scene.level.bodies[other]) : link.isLate ? "whatever has the name then" : "nothing";
		const notes = [`${link.key} ${link.name}`.trim(), link.input, link.isDead && "never sent", describeModes(link)].filter(Boolean).join(" · ");
		const row = button("row link", () => viewer.flyTo(other), make("span", "", verb, ` ${otherName}`), make("small", "", notes));
		row.disabled = other < 0;
		row.classList.toggle("absent", !viewer.scene.isInMode(link));
		return row;
	}
}
