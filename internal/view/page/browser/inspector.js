// The panel's tab for the selected entity.

import { changeRow } from "./change_list.js";
import { button, byID, changeDetector, make, pagedList, setText } from "./dom.js";
import { describeModes, titleOf, truncate, verbsOf } from "./labels.js";
import { formatVector, length } from "./vector.js";

/** @import {Finding, Link} from "./level.js" */
/** @import {Viewer} from "./viewer.js" */

/** What the user can do to an entity in a live game. The action is the request's name for the server. */
const ACTIONS = [
	{ action: "use", label: "Fire", help: "Use it, as a firing of its name would" },
	{ action: "touch", label: "Touch", help: "As if the player had touched it" },
	{ action: "damage", label: "Damage", help: "Deal it 1000 points" },
];

/**
 * Returns the row that shows a finding. A click on the row flies to the finding, and a button plays its way in.
 * @param {Viewer} viewer
 * @param {Finding} finding
 */
export function findingRow(viewer, finding) {
	const { level } = viewer.scene;
	const subject = finding.body >= 0 && titleOf(level.bodies[finding.body]);
	const source = finding.line ? `${level.file}:${finding.line}` : "";
	const notes = [subject, source, describeModes(finding)].filter(Boolean).join(" · ");
	const severity = finding.isError ? "error" : "warning";
	const heading = make("span", "", make("b", severity, severity), ` ${finding.rule}`);
	const message = make("span", "text", truncate(finding.message, 2000));
	const row = button("row finding", () => viewer.flyToFinding(finding), heading, message, make("small", "", notes));
	if (!viewer.canPlayWay(finding)) return row;
	const play = button("main", () => viewer.playWay(finding), "Play the way in");
	return make("div", "", row, make("div", "actions way", play));
}

/**
 * Returns a heading and a list of items, or nothing if there are no items.
 * @template T
 * @param {string} title
 * @param {T[]} items
 * @param {(item: T) => Node} renderItem
 */
function section(title, items, renderItem) {
	return items.length > 0 ? [make("h3", "", title), pagedList(items, renderItem)] : [];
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
			const hint = make("p", "empty", "Click something in the level, or search for it.");
			byID("entity").replaceChildren(...(settings.selected < 0 ? [hint] : this.#build(settings.selected)));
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
		const source = Boolean(body.line) && make("span", "source", `${body.file ?? level.file}:${body.line}`);
		const { clicked } = viewer;
		const faceFacts = clicked && [make("span", "", clicked.texture), make("span", "", `at ${formatVector(clicked.at)}`)];
		const outgoing = linksFrom.get(index) ?? [];
		const incoming = linksTo.get(index) ?? [];
		const findings = level.findings.filter((finding) => finding.body === index);
		const changes = level.diff.changes.filter((change) => change.body === index);
		const keyRow = (/** @type {[string, string]} */ [key, value]) =>
			make("div", "pair", make("span", "key", key), make("span", "value", value));
		return [
			make("h2", "", titleOf(body), body.name && make("span", "name", ` ${body.name}`)),
			make("p", "facts", source, ...facts.map((fact) => Boolean(fact) && make("span", "", `${fact}`))),
			...(faceFacts ? [make("p", "facts", ...faceFacts)] : []),
			this.#state,
			...this.#actions(index),
			...section("Findings", findings, (finding) => findingRow(viewer, finding)),
			...section("Changes", changes, (change) => changeRow(viewer, change)),
			...section("Links out", outgoing, (link) => this.#linkRow(link, true)),
			...section("Links in", incoming, (link) => this.#linkRow(link, false)),
			...section("Keys", body.keys, keyRow),
		];
	}

	/** @param {number} index */
	#actions(index) {
		const { viewer } = this;
		const body = viewer.scene.level.bodies[index];
		const row = make("div", "actions", viewer.scene.boxOf(index) && button("", () => viewer.flyTo(index), "Go there"));
		if (!viewer.live || body.id < 0 || body.isWall || !viewer.scene.isInMode(body)) return [row];
		if (body.isShadowed) {
			const why = `An earlier entity is #${body.id} too, so this one cannot be set off. Give each record its own id.`;
			return [row, make("p", "empty", why)];
		}
		for (const { action, label, help } of ACTIONS) {
			const actionButton = button(action === "use" ? "main" : "", () => viewer.actOn(action, index), label);
			actionButton.title = help;
			actionButton.name = action;
			row.append(actionButton);
		}
		if (body.inputs === undefined) return [row];
		const input = make("select", "", ...viewer.scene.level.inputs[body.inputs].map((name) => make("option", "", name)));
		input.ariaLabel = "Input";
		const value = Object.assign(make("input", ""), { placeholder: "value", ariaLabel: "Value", maxLength: 200 });
		const send = button("", () => viewer.actOn("input", index, { input: input.value, value: value.value }), "Send");
		send.name = "input";
		return [row, make("div", "actions", input, value, send)];
	}

	/**
	 * @param {Link} link
	 * @param {boolean} isOutgoing
	 */
	#linkRow(link, isOutgoing) {
		const { viewer } = this;
		const other = isOutgoing ? link.to : link.from;
		const { active, passive } = verbsOf(link);
		const verb = make("b", "", isOutgoing ? active : passive);
		verb.style.color = link.colour;
		const otherName =
			other >= 0 ? titleOf(viewer.scene.level.bodies[other]) : link.isLate ? "whatever has the name then" : "nothing";
		const notes = [`${link.key} ${link.name}`.trim(), link.input, link.isDead && "never sent", describeModes(link)]
			.filter(Boolean)
			.join(" · ");
		const heading = make("span", "", verb, ` ${otherName}`);
		const row = button("row link", () => viewer.flyTo(other), heading, make("small", "", notes));
		row.disabled = other < 0;
		row.classList.toggle("absent", !viewer.scene.isInMode(link));
		return row;
	}
}
