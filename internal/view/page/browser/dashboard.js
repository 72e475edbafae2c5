// The user interface around the 3D view: the toolbar, the panel, the timeline and the text over the view.

import { legendOf } from "./change_list.js";
import { hasChanges } from "./changes.js";
import { isShortcut } from "./controls.js";
import { byID, byIDAs, changeDetector, make, setText } from "./dom.js";
import { MODES, truncate } from "./labels.js";
import { Panel } from "./panel.js";
import { Timeline } from "./timeline.js";
import { add, formatVector } from "./vector.js";

/** @import {Point} from "./camera.js" */
/** @import {Controls} from "./controls.js" */
/** @import {Overlay} from "./overlay.js" */
/** @import {Viewer} from "./viewer.js" */

/** The seconds for which a warning stays over the view. */
const NOTICE_SECONDS = 4;

const TOGGLES = /** @type {const} */ (["triggers", "markers", "wiring", "findings", "bright", "changes"]);

/**
 * Shows an error over the view. An empty text hides the error of the same topic.
 * @param {string} topic
 * @param {string} text
 */
export function showError(topic, text) {
	const box = byID(`${topic}-fault`);
	box.hidden = text === "";
	setText(/** @type {HTMLElement} */ (box.lastElementChild), truncate(text, 4000));
}

export class Dashboard {
	#mode = byIDAs("mode", HTMLSelectElement);
	#isNewLevel = changeDetector();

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
		for (const name of TOGGLES) {
			byID(`show-${name}`).addEventListener("click", () => (viewer.settings[name] = !viewer.settings[name]));
		}
		byID("fly").addEventListener("click", () => viewer.setFirstPerson(false));
		byID("ride").addEventListener("click", () => viewer.setFirstPerson(true));
		byID("land").addEventListener("click", () => viewer.placePlayerAtCamera());
		byID("lock").addEventListener("click", () => controls.lock());
		setText(byID("ride"), viewer.live ? "Walk" : "Follow");
		addEventListener("keydown", (event) => this.#onKey(event));
		addEventListener("hashchange", () => this.selectFromHash(true));
		// After the mouse has used a control, the keyboard focus goes back to the view.
		addEventListener("click", ({ target, detail }) => {
			if (detail > 0 && target instanceof Element && target.closest("button, [type=range]") === document.activeElement) {
				controls.surface.focus();
			}
		});
		addEventListener("change", ({ target }) => {
			if (target instanceof HTMLSelectElement && target.matches(":hover")) controls.surface.focus();
		});
	}

	/**
	 * Selects the entity whose id is the fragment of the page's address, and opens the entity tab.
	 * @param {boolean} shouldFly
	 */
	selectFromHash(shouldFly) {
		const body = this.viewer.scene.level.bodies.findIndex(({ id }) => id >= 0 && `#${id}` === location.hash);
		if (body < 0) return;
		if (shouldFly) this.viewer.flyTo(body);
		else this.viewer.select(body);
		this.viewer.tab = "entity";
	}

	/** @param {KeyboardEvent} event */
	#onKey(event) {
		const { viewer, panel, timeline } = this;
		/** @type {Record<string, () => void>} */
		const actions = {
			Escape: () => {
				viewer.select(-1);
				panel.open("");
				this.controls.surface.focus();
			},
			"/": () => panel.open("search"),
			"?": () => panel.open("help"),
			",": () => timeline.skip(-1),
			".": () => timeline.skip(1),
			KeyP: () => viewer.play(!viewer.isPlaying),
			KeyF: () => viewer.setFirstPerson(!viewer.isFirstPerson),
			KeyL: () => (this.controls.isLocked ? document.exitPointerLock() : this.controls.lock()),
			...Object.fromEntries(TOGGLES.map((name, i) => [`Digit${i + 1}`, () => byID(`show-${name}`).click()])),
		};
		const handler = actions[event.key] ?? actions[event.code];
		if (!handler || !(isShortcut(event) || event.key === "Escape")) return;
		event.preventDefault();
		if (!event.repeat || event.key === "," || event.key === ".") handler();
	}

	/**
	 * Selects the body, finding or change at a point of the screen. If a link is there, the camera flies to its end.
	 * @param {Point} point
	 * @param {boolean} isTouch
	 */
	pick(point, isTouch) {
		const { viewer } = this;
		const { projection, scene } = viewer;
		const { body, link, finding, change } = this.overlay.targetAt(point, isTouch ? 10 : 4) ?? {};
		if (change) {
			viewer.chooseChange(change);
			viewer.tab = "changes";
			return;
		}
		if (link) {
			viewer.flyTo(link.to < 0 || link.to === viewer.settings.selected ? link.from : link.to);
		} else if (body !== undefined || finding) {
			viewer.select(body ?? finding?.body ?? -1);
			viewer.settings.chosenFinding = finding ?? null;
		} else {
			const dir = projection.ray(point);
			const hit = viewer.raycaster.pick(projection.eye, dir);
			const texture = hit.polygon && scene.level.skins[hit.polygon.texture].name;
			viewer.select(hit.body);
			if (texture) viewer.clicked = { texture, at: add(projection.eye, dir, hit.distance) };
			// A stray tap on a wall must not bring the panel over the level.
			if (hit.body < 0 || (scene.level.bodies[hit.body].isWall && (isTouch || viewer.tab !== ""))) return;
		}
		viewer.tab = finding && (finding.body < 0 || finding.hasWay) ? "findings" : "entity";
	}

	refresh() {
		const { scene, settings, live, isFirstPerson, camera, stopReason, playerStatus, notice } = this.viewer;
		const { title, file, player } = scene.level;
		if (this.#isNewLevel(scene)) {
			document.title = title ? `${truncate(title, 80)} · ${file}` : file;
			byID("title").replaceChildren(make("b", "", truncate(title || file, 80)), title && make("span", "", ` ${file}`));
			document.body.classList.toggle("diff", hasChanges(scene.level));
			byID("legend").replaceChildren(...legendOf(scene.level.diff));
		}
		for (const name of TOGGLES) byID(`show-${name}`).ariaPressed = String(settings[name]);
		if (this.#mode.selectedIndex !== settings.mode) this.#mode.selectedIndex = settings.mode;
		byID("fly").ariaPressed = String(!isFirstPerson);
		byID("ride").ariaPressed = String(isFirstPerson);
		byID("stance").hidden = !live && !scene.run?.tracks.has(player);
		byID("land").hidden = !live || isFirstPerson;
		const { health, armor, items = [], waterlevel } = live?.player ?? {};
		document.body.classList.toggle("walking", Boolean(live) && isFirstPerson);
		document.body.classList.toggle("locked", this.controls.isLocked);
		document.body.classList.toggle("submerged", isFirstPerson && waterlevel === 3);
		setText(byID("message"), truncate(scene.run?.messageAt(scene.time) ?? "", 1000));
		const angles = `yaw ${Math.round(camera.yaw) % 360} · pitch ${Math.round(camera.pitch) + 0}`;
		setText(byID("place"), `at ${formatVector(camera.eye)} · ${angles}`);
		const vitals =
			health === undefined
				? []
				: [health > 0 ? `Health ${Math.ceil(health)}` : "Dead", armor && `Armour ${Math.ceil(armor)}`, ...items];
		setText(byID("vitals"), vitals.filter(Boolean).join(" · "));
		showError("game", stopReason);
		showError("player", playerStatus && `${playerStatus} Restart begins another game.`);
		showError("notice", scene.time - notice.t < NOTICE_SECONDS ? notice.text : "");
		this.panel.refresh();
		this.timeline.refresh();
	}
}
