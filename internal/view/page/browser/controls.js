// Keys, mouse and thumbs. The handlers only record, and the loop takes what they have.

import { byID } from "./dom.js";
import { clamp } from "./vector.js";

/** @import {Point} from "./camera.js" */

/** @typedef {{forward: number, side: number, up: number, isShifted: boolean, shoots: boolean}} Wish Each way is from -1 to 1. */
/** @typedef {{start: Point, at: Point, hasMoved: boolean, stick?: Stick}} Contact A finger, or the mouse with a button down. */

/** @type {Record<string, string>} */
const KEYS = {
	KeyW: "forward", ArrowUp: "forward", KeyS: "back", ArrowDown: "back", KeyA: "left", KeyD: "right", ArrowLeft: "turnLeft", ArrowRight: "turnRight",
	Space: "up", KeyE: "up", KeyC: "down", KeyQ: "down", KeyX: "shoot",
};

const DEGREES_A_PIXEL = 0.18;
const DEGREES_A_SECOND = 150;
/** A pointer that strays less than so many pixels is a click. */
const SLOP = 6;

class Stick {
	/** @type {Point} How far it is pushed, right and down, from -1 to 1. */
	push = [0, 0];
	isHeld = false;
	/** @type {Point} */
	#centre = [0, 0];
	#radius = 1;

	/** @param {HTMLElement} pad */
	constructor(pad) {
		this.pad = pad;
		this.knob = /** @type {HTMLElement} */ (pad.firstElementChild);
	}

	/**
	 * Reports whether the thumb is on the pad. If it is not, the pad comes to it once it moves.
	 * @param {Point} at
	 */
	grab(at) {
		const { left, top, width } = this.pad.getBoundingClientRect();
		[this.isHeld, this.#radius, this.#centre] = [true, width / 2, [left + width / 2, top + width / 2]];
		const aside = [at[0] - this.#centre[0], at[1] - this.#centre[1]];
		const isOn = Math.hypot(...aside) <= this.#radius;
		if (!isOn) [this.#centre, this.pad.style.translate] = [at, `${aside[0]}px ${aside[1]}px`];
		return isOn;
	}

	/** @param {Point} at */
	drag(at) {
		const [full, dead] = [0.8, 0.2];
		const [x, y] = [at[0] - this.#centre[0], at[1] - this.#centre[1]];
		const reach = Math.hypot(x, y) || 1;
		const strength = clamp((reach / this.#radius / full - dead) / (1 - dead), 0, 1);
		const shown = Math.min(reach, this.#radius * full) / reach;
		this.push = [(x / reach) * strength, (y / reach) * strength];
		this.knob.style.translate = `${x * shown}px ${y * shown}px`;
	}

	release() {
		[this.isHeld, this.push, this.pad.style.translate, this.knob.style.translate] = [false, [0, 0], "", ""];
	}
}

export class Controls {
	/** @type {Map<string, string>} What each key or button that is down does. */
	#held = new Map();
	/** @type {Set<string>} What was pressed since the last step, so that a quick tap counts. */
	#tapped = new Set();
	/** @type {Map<number, Contact>} */
	#contacts = new Map();
	#isShifted = false;
	/** Degrees to the left and down, and units forward, that are yet to be taken. */
	#moved = { left: 0, down: 0, ahead: 0 };
	#sticks = [new Stick(byID("move-stick")), new Stick(byID("look-stick"))];

	/**
	 * @param {HTMLElement} surface
	 * @param {() => void} wake
	 * @param {(at: Point, isFinger: boolean) => void} pick
	 */
	constructor(surface, wake, pick) {
		this.surface = surface;
		this.wake = wake;
		this.pick = pick;
		document.body.classList.toggle("touched", matchMedia("(pointer: coarse)").matches);
		addEventListener("keydown", (event) => this.#key(event, true));
		addEventListener("keyup", (event) => this.#key(event, false));
		addEventListener("blur", () => this.#held.clear());
		surface.addEventListener("pointerdown", (event) => this.#press(event));
		surface.addEventListener("pointermove", (event) => this.#move(event));
		surface.addEventListener("pointerup", (event) => this.#lift(event));
		surface.addEventListener("pointercancel", (event) => this.#lift(event));
		surface.addEventListener("contextmenu", (event) => event.preventDefault());
		surface.addEventListener("wheel", (event) => this.#roll(event), { passive: false });
		for (const [id, action] of [["jump", "up"], ["shoot", "shoot"]]) {
			byID(id).addEventListener("pointerdown", () => this.#hold(id, action));
			for (const type of ["pointerup", "pointercancel", "pointerleave"]) byID(id).addEventListener(type, () => this.#held.delete(id));
		}
	}

	get isActive() {
		return this.#held.size + this.#tapped.size > 0 || this.#sticks.some((stick) => stick.isHeld);
	}

	get isLocked() {
		return document.pointerLockElement === this.surface;
	}

	/** Lets the mouse look with no button held. A browser may refuse, and dragging still works then. */
	lock() {
		Promise.resolve(this.surface.requestPointerLock?.()).catch(() => {});
	}

	/**
	 * @param {string} source
	 * @param {string} action
	 */
	#hold(source, action) {
		this.#held.set(source, action);
		this.#tapped.add(action);
		this.wake();
	}

	/**
	 * @param {KeyboardEvent} event
	 * @param {boolean} isDown
	 */
	#key(event, isDown) {
		const { code, target } = event;
		this.#isShifted = event.shiftKey;
		if (!isDown) this.#held.delete(code);
		// A control that has the focus keeps the keys that work it.
		const isTaken = target instanceof HTMLElement && target.matches("button, input, select") && !code.startsWith("Key");
		if (!isDown || !KEYS[code] || isTaken || !isShortcut(event)) return;
		event.preventDefault();
		this.#hold(code, KEYS[code]);
	}

	/** @param {PointerEvent} event */
	#press(event) {
		this.surface.focus();
		if (this.isLocked) {
			if (event.button === 0) this.#hold("mouse", "shoot");
			else this.pick([this.surface.clientWidth / 2, this.surface.clientHeight / 2], false);
			return;
		}
		/** @type {Contact} */
		const contact = { start: [event.clientX, event.clientY], at: [event.clientX, event.clientY], hasMoved: false };
		if (event.pointerType === "touch") {
			document.body.classList.add("touched");
			const stick = this.#sticks[Number(event.offsetX > this.surface.clientWidth / 2)];
			if (stick.isHeld) return;
			[contact.stick, contact.hasMoved] = [stick, stick.grab(contact.at)];
			stick.drag(contact.at);
		}
		this.#contacts.set(event.pointerId, contact);
		if (event.isTrusted) this.surface.setPointerCapture(event.pointerId);
		this.wake();
	}

	/** @param {PointerEvent} event */
	#move(event) {
		const contact = this.#contacts.get(event.pointerId);
		if (this.isLocked) this.#look(event.movementX, event.movementY);
		if (!contact) return;
		/** @type {Point} */
		const at = [event.clientX, event.clientY];
		contact.hasMoved ||= Math.hypot(at[0] - contact.start[0], at[1] - contact.start[1]) > SLOP;
		if (!contact.hasMoved) return;
		if (contact.stick) contact.stick.drag(at);
		else this.#look(at[0] - contact.at[0], at[1] - contact.at[1]);
		contact.at = at;
	}

	/** @param {PointerEvent} event */
	#lift(event) {
		const contact = this.#contacts.get(event.pointerId);
		this.#contacts.delete(event.pointerId);
		this.#held.delete("mouse");
		contact?.stick?.release();
		if (contact && !contact.hasMoved && event.type === "pointerup") this.pick([event.offsetX, event.offsetY], event.pointerType === "touch");
	}

	/**
	 * @param {number} right Pixels.
	 * @param {number} down
	 */
	#look(right, down) {
		this.#moved.left -= right * DEGREES_A_PIXEL;
		this.#moved.down += down * DEGREES_A_PIXEL;
		this.wake();
	}

	/** @param {WheelEvent} event */
	#roll(event) {
		event.preventDefault();
		this.#moved.ahead -= clamp(event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 0.5 : 20), -100, 100);
		this.wake();
	}

	/** @param {string} action */
	#does(action) {
		return Number(this.#tapped.has(action) || [...this.#held.values()].includes(action));
	}

	/**
	 * Returns how the view is to turn, and the wheel to move it, after some seconds.
	 * @param {number} seconds
	 */
	takeLook(seconds) {
		const { left, down, ahead } = this.#moved;
		// Squaring the push gives fine aim near the middle.
		const [x, y] = this.#sticks[1].push.map((push) => push * Math.abs(push));
		const turn = DEGREES_A_SECOND * seconds;
		this.#moved = { left: 0, down: 0, ahead: 0 };
		return { left: left + (this.#does("turnLeft") - this.#does("turnRight") - x) * turn, down: down + 0.7 * y * turn, ahead };
	}

	/**
	 * Returns what the user wants of the next step.
	 * @returns {Wish}
	 */
	takeWish() {
		const [x, y] = this.#sticks[0].push;
		const either = (/** @type {string} */ more, /** @type {string} */ less, push = 0) => clamp(this.#does(more) - this.#does(less) + push, -1, 1);
		const wish = { forward: either("forward", "back", -y), side: either("right", "left", x), up: either("up", "down"), isShifted: this.#isShifted, shoots: this.#does("shoot") > 0 };
		this.#tapped.clear();
		return wish;
	}
}

/**
 * Reports whether a key is meant for the page, and not for the browser or a field.
 * @param {KeyboardEvent} event
 */
export function isShortcut({ target, ctrlKey, metaKey, altKey }) {
	return !ctrlKey && !metaKey && !altKey && !(target instanceof HTMLElement && target.matches("input:not([type=range])"));
}
