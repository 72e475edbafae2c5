// All that is around the picture: the toolbar, the panel, the timeline and what is written over the view.

import { isShortcut } from "./controls.js";
import { byID, make, typed, watcher, write } from "./dom.js";
import { Panel } from "./panel.js";
import { Timeline } from "./timeline.js";
import { add, spell } from "./vector.js";
import { MODES, shorten } from "./words.js";

/** @import {Point} from "./camera.js" */
/** @import {Controls} from "./controls.js" */
/** @import {Overlay} from "./overlay.js" */
/** @import {Viewer} from "./viewer.js" */

/** The seconds for which a warning stays over the view. */
const NOTICE_TIME = 4;

const TOGGLES = /** @type {const} */ (["triggers", "markers", "wiring", "findings", "bright"]);

/**
 * Shows what is wrong over the level, until it is called with no text for the same topic.
 * @param {string} topic
 * @param {string} text
 */
export function complain(topic, text) {
	const box = byID(`${topic}-fault`);
	box.hidden = text === "";
	write(/** @type {HTMLElement} */ (box.lastElementChild), shorten(text, 4000));
}

export class Dashboard {
	#mode = typed("mode", HTMLSelectElement);
	#isNewLevel = watcher();

	/**
	 * @param {Viewer} viewer
	 * @param {Controls} controls
	 * @param {Overlay} overlay
	 */
	constructor(viewer, controls, overlay) {
		this.viewer = viewer;
		this.controls = controls;
		this.overlay = overlay;
		this.panel = new Panel(viewer);
		this.timeline = new Timeline(viewer);
		document.body.classList.replace("loading", viewer.live ? "live" : "file");
		this.#mode.append(...MODES.map((name) => make("option", "", name)));
		this.#mode.addEventListener("change", () => viewer.setMode(this.#mode.selectedIndex));
		for (const name of TOGGLES) byID(`show-${name}`).addEventListener("click", () => (viewer.choices[name] = !viewer.choices[name]));
		byID("fly").addEventListener("click", () => viewer.ride(false));
		byID("ride").addEventListener("click", () => viewer.ride(true));
		byID("land").addEventListener("click", () => viewer.land());
		byID("lock").addEventListener("click", () => controls.lock());
		write(byID("ride"), viewer.live ? "Walk" : "Follow");
		addEventListener("keydown", (event) => this.#key(event));
		addEventListener("hashchange", () => this.followAddress(true));
		// After the mouse has used a control, the keys are the camera's again.
		addEventListener("click", ({ target, detail }) => {
			if (detail > 0 && target instanceof Element && target.closest("button, [type=range]") === document.activeElement) controls.surface.focus();
		});
		addEventListener("change", ({ target }) => {
			if (target instanceof HTMLSelectElement && target.matches(":hover")) controls.surface.focus();
		});
	}

	/**
	 * Opens the entity whose id the page's address ends in.
	 * @param {boolean} flies
	 */
	followAddress(flies) {
		const body = this.viewer.stage.level.bodies.findIndex(({ id }) => id >= 0 && `#${id}` === location.hash);
		if (body < 0) return;
		if (flies) this.viewer.visit(body);
		else this.viewer.select(body);
		this.viewer.tab = "entity";
	}

	/** @param {KeyboardEvent} event */
	#key(event) {
		const { viewer, panel, timeline } = this;
		/** @type {Record<string, () => void>} */
		const actions = {
			Escape: () => [viewer.select(-1), panel.open(""), this.controls.surface.focus()],
			"/": () => panel.open("search"),
			"?": () => panel.open("help"),
			",": () => timeline.skip(-1),
			".": () => timeline.skip(1),
			KeyP: () => viewer.play(!viewer.isPlaying),
			KeyF: () => viewer.ride(!viewer.isRiding),
			KeyL: () => (this.controls.isLocked ? document.exitPointerLock() : this.controls.lock()),
			...Object.fromEntries(TOGGLES.map((name, i) => [`Digit${i + 1}`, () => byID(`show-${name}`).click()])),
		};
		const act = actions[event.key] ?? actions[event.code];
		if (!act || !(isShortcut(event) || event.key === "Escape")) return;
		event.preventDefault();
		if (!event.repeat || event.key === "," || event.key === ".") act();
	}

	/**
	 * Chooses what is at a point of the screen, or follows the link that is.
	 * @param {Point} point
	 * @param {boolean} isFinger
	 */
	pick(point, isFinger) {
		const { viewer } = this;
		const { lens, stage } = viewer;
		const { body, link, finding } = this.overlay.targetAt(point, isFinger ? 10 : 4) ?? {};
		if (link) {
			viewer.visit(link.to < 0 || link.to === viewer.choices.selected ? link.from : link.to);
		} else if (body !== undefined || finding) {
			viewer.select(body ?? finding?.body ?? -1);
		} else {
			const way = lens.ray(point);
			const hit = viewer.rays.pick(lens.eye, way);
			const skin = hit.polygon && stage.level.skins[hit.polygon.skin].name;
			viewer.select(hit.body);
			if (skin) viewer.clicked = { skin, at: add(lens.eye, way, hit.distance) };
			// A stray tap on a wall must not bring the panel over the level.
			if (hit.body < 0 || (stage.level.bodies[hit.body].isWall && (isFinger || viewer.tab !== ""))) return;
		}
		viewer.tab = finding && finding.body < 0 ? "findings" : "entity";
	}

	refresh() {
		const { stage, choices, live, isRiding, camera, ending, plight, notice } = this.viewer;
		const { title, file, player } = stage.level;
		if (this.#isNewLevel(stage)) {
			document.title = title ? `${shorten(title, 80)} · ${file}` : file;
			byID("title").replaceChildren(make("b", "", shorten(title || file, 80)), title && make("span", "", ` ${file}`));
		}
		for (const name of TOGGLES) byID(`show-${name}`).ariaPressed = String(choices[name]);
		if (this.#mode.selectedIndex !== choices.mode) this.#mode.selectedIndex = choices.mode;
		[byID("fly").ariaPressed, byID("ride").ariaPressed] = [String(!isRiding), String(isRiding)];
		byID("stance").hidden = !live && !stage.run?.tracks.has(player);
		byID("land").hidden = !live || isRiding;
		const { health, armor, items = [], waterlevel } = live?.player ?? {};
		document.body.classList.toggle("walking", Boolean(live) && isRiding);
		document.body.classList.toggle("locked", this.controls.isLocked);
		document.body.classList.toggle("submerged", isRiding && waterlevel === 3);
		write(byID("message"), shorten(stage.run?.messageAt(stage.time) ?? "", 1000));
		write(byID("place"), `at ${spell(camera.eye)} · yaw ${Math.round(camera.yaw) % 360} · pitch ${Math.round(camera.pitch) + 0}`);
		const vitals = health === undefined ? [] : [health > 0 ? `Health ${Math.ceil(health)}` : "Dead", armor && `Armour ${Math.ceil(armor)}`, ...items];
		write(byID("vitals"), vitals.filter(Boolean).join(" · "));
		complain("game", ending);
		complain("player", plight && `${plight} Restart begins another game.`);
		complain("notice", stage.time - notice.t < NOTICE_TIME ? notice.text : "");
		this.panel.refresh();
		this.timeline.refresh();
	}
}
