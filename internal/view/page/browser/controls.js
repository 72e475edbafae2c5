// Keys, mouse and thumbs. The handlers only record, and the loop takes what they have.

import { byID } from "./dom.js";
import { clamp } from "./vector.js";

/** @import {Point} from "./camera.js" */

/** @typedef {{forward: number, side: number, up: number, isShiftHeld: boolean, shoots: boolean}} MoveInput Each way is from -1 to 1. */
/** @typedef {{start: Point, at: Point, hasMoved: boolean, stick?: Stick}} Contact A finger, or the mouse with a button down. */

/** @type {Record<string, string>} */
const KEY_BINDINGS = {
	KeyW: "forward", ArrowUp: "forward", KeyS: "back", ArrowDown: "back", KeyA: "left", KeyD: "right", ArrowLeft: "turnLeft", ArrowRight: "turnRight",
	Space: "up", KeyE: "up", KeyC: "down", KeyQ: "down", KeyX: "shoot",
};

const DEGREES_PER_PIXEL = 0.18;
const DEGREES_PER_SECOND = 150;
/** A pointer that strays less than so many pixels is a click. */
const CLICK_TOLERANCE = 6;

class Stick {
	/** @type {Point} How far it is pushed, right and down, from -1 to 1. */
	deflection = [0, 0];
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
		const offset = [at[0] - this.#centre[0], at[1] - this.#centre[1]];
		const isOn = Math.hypot(...offset) <= this.#radius;
		if (!isOn) [this.#centre, this.pad.style.translate] = [at, `${offset[0]}px ${offset[1]}px`];
		return isOn;
	}

	/** @param {Point} at */
	drag(at) {
		const [fullScale, deadZone] = [0.8, 0.2];
		const [x, y] = [at[0] - this.#centre[0], at[1] - this.#centre[1]];
		const distance = Math.hypot(x, y) || 1;
		const strength = clamp((distance / this.#radius / fullScale - deadZone) / (1 - deadZone), 0, 1);
		const knobScale = Math.min(distance, this.#radius * fullScale) / distance;
		this.deflection = [(x / distance) * strength, (y / distance) * strength];
		this.knob.style.translate = `${x * knobScale}px ${y * knobScale}px`;
	}

	release() {
		[this.isHeld, this.deflection, this.pad.style.translate, this.knob.style.translate] = [false, [0, 0], "", ""];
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
	#pendingLook = { left: 0, down: 0, ahead: 0 };
	#sticks = [new Stick(byID("move-stick")), new Stick(byID("look-stick"))];

	/**
	 * @param {HTMLElement} surface
	 * @param {() => void} requestRedraw
	 * @param {(at: Point, isTouch: boolean) => void} pick
	 */
	constructor(surface, requestRedraw, pick) {
		this.surface = surface;
		this.requestRedraw = requestRedraw;
		this.pick = pick;
		document.body.classList.toggle("touched", matchMedia("(pointer: coarse)").matches);
		addEventListener("keydown", (event) => this.#onKey(event, true));
		addEventListener("keyup", (event) => this.#onKey(event, false));
		addEventListener("blur", () => this.#held.clear());
		surface.addEventListener("pointerdown", (event) => this.#onPointerDown(event));
		surface.addEventListener("pointermove", (event) => this.#onPointerMove(event));
		surface.addEventListener("pointerup", (event) => this.#onPointerUp(event));
		surface.addEventListener("pointercancel", (event) => this.#onPointerUp(event));
		surface.addEventListener("contextmenu", (event) => event.preventDefault());
		surface.addEventListener("wheel", (event) => this.#onWheel(event), { passive: false });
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
		this.requestRedraw();
	}

	/**
	 * @param {KeyboardEvent} event
	 * @param {boolean} isDown
	 */
	#onKey(event, isDown) {
		const { code, target } = event;
		this.#isShifted = event.shiftKey;
		if (!isDown) this.#held.delete(code);
		// A control that has the focus keeps the keys that work it.
		const isTaken = target instanceof HTMLElement && target.matches("button, input, select") && !code.startsWith("Key");
		if (!isDown || !KEY_BINDINGS[code] || isTaken || !isShortcut(event)) return;
		event.preventDefault();
		this.#hold(code, KEY_BINDINGS[code]);
	}

	/** @param {PointerEvent} event */
	#onPointerDown(event) {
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
		this.requestRedraw();
	}

	/** @param {PointerEvent} event */
	#onPointerMove(event) {
		const contact = this.#contacts.get(event.pointerId);
		if (this.isLocked) this.#look(event.movementX, event.movementY);
		if (!contact) return;
		/** @type {Point} */
		const at = [event.clientX, event.clientY];
		contact.hasMoved ||= Math.hypot(at[0] - contact.start[0], at[1] - contact.start[1]) > CLICK_TOLERANCE;
		if (!contact.hasMoved) return;
		if (contact.stick) contact.stick.drag(at);
		else this.#look(at[0] - contact.at[0], at[1] - contact.at[1]);
		contact.at = at;
	}

	/** @param {PointerEvent} event */
	#onPointerUp(event) {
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
		this.#pendingLook.left -= right * DEGREES_PER_PIXEL;
		this.#pendingLook.down += down * DEGREES_PER_PIXEL;
		this.requestRedraw();
	}

	/** @param {WheelEvent} event */
	#onWheel(event) {
		event.preventDefault();
		this.#pendingLook.ahead -= clamp(event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 0.5 : 20), -100, 100);
		this.requestRedraw();
	}

	/** @param {string} action */
	#actionValue(action) {
		return Number(this.#tapped.has(action) || [...this.#held.values()].includes(action));
	}

	/**
	 * Returns how the view is to turn, and the wheel to move it, after some seconds.
	 * @param {number} seconds
	 */
	takeLook(seconds) {
		const { left, down, ahead } = this.#pendingLook;
		// Squaring the push gives fine aim near the middle.
		const [x, y] = this.#sticks[1].deflection.map((deflection) => deflection * Math.abs(deflection));
		const turn = DEGREES_PER_SECOND * seconds;
		this.#pendingLook = { left: 0, down: 0, ahead: 0 };
		return { left: left + (this.#actionValue("turnLeft") - this.#actionValue("turnRight") - x) * turn, down: down + 0.7 * y * turn, ahead };
	}

	/**
	 * Returns what the user wants of the next step.
	 * @returns {MoveInput}
	 */
	takeMove() {
		const [x, y] = this.#sticks[0].deflection;
		const axis = (/** @type {string} */ positive, /** @type {string} */ negative, deflection = 0) => clamp(this.#actionValue(positive) - this.#actionValue(negative) + deflection, -1, 1);
		const input = { forward: axis("forward", "back", -y), side: axis("right", "left", x), up: axis("up", "down"), isShiftHeld: this.#isShifted, shoots: this.#actionValue("shoot") > 0 };
		this.#tapped.clear();
		return input;
	}
}

/**
 * Reports whether a key is meant for the page, and not for the browser or a field.
 * @param {KeyboardEvent} event
 */
export function isShortcut({ target, ctrlKey, metaKey, altKey }) {
	return !ctrlKey && !metaKey && !altKey && !(target instanceof HTMLElement && target.matches("input:not([type=range])"));
}
