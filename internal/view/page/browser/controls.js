// Keyboard, mouse and touch input. The event handlers only record input, and the frame loop takes it from them.

import { byID } from "./dom.js";
import { clamp } from "./vector.js";

/** @import {Point} from "./camera.js" */

/**
 * @typedef {object} MoveInput What the user wants to do in one tick. Each axis runs from -1 to 1.
 * @property {number} forward
 * @property {number} side
 * @property {number} up
 * @property {boolean} isShiftHeld
 * @property {boolean} shoots
 */

/**
 * A finger on the screen, or the mouse with a button down.
 * @typedef {{start: Point, at: Point, hasMoved: boolean, stick?: Stick}} Contact
 */

/** @type {Record<string, string>} */
const KEY_BINDINGS = {
	KeyW: "forward",
	ArrowUp: "forward",
	KeyS: "back",
	ArrowDown: "back",
	KeyA: "left",
	KeyD: "right",
	ArrowLeft: "turnLeft",
	ArrowRight: "turnRight",
	Space: "up",
	KeyE: "up",
	KeyC: "down",
	KeyQ: "down",
	KeyX: "shoot",
};

const DEGREES_PER_PIXEL = 0.18;
const DEGREES_PER_SECOND = 150;
/** A press counts as a click if the pointer moves no more than this many pixels. */
const CLICK_TOLERANCE = 6;

/** A virtual joystick on a touch screen. */
class Stick {
	/** @type {Point} How far the stick is pushed, right and down, from -1 to 1. */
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
	 * Takes hold of the stick, and reports whether the finger is on its pad. If not, the pad moves to the finger.
	 * @param {Point} at
	 */
	grab(at) {
		const { left, top, width } = this.pad.getBoundingClientRect();
		this.isHeld = true;
		this.#radius = width / 2;
		this.#centre = [left + width / 2, top + width / 2];
		const offset = [at[0] - this.#centre[0], at[1] - this.#centre[1]];
		const isOn = Math.hypot(...offset) <= this.#radius;
		if (!isOn) {
			this.#centre = at;
			this.pad.style.translate = `${offset[0]}px ${offset[1]}px`;
		}
		return isOn;
	}

	/** @param {Point} at */
	drag(at) {
		const fullScale = 0.8;
		const deadZone = 0.2;
		const x = at[0] - this.#centre[0];
		const y = at[1] - this.#centre[1];
		const distance = Math.hypot(x, y) || 1;
		const strength = clamp((distance / this.#radius / fullScale - deadZone) / (1 - deadZone), 0, 1);
		const knobScale = Math.min(distance, this.#radius * fullScale) / distance;
		this.deflection = [(x / distance) * strength, (y / distance) * strength];
		this.knob.style.translate = `${x * knobScale}px ${y * knobScale}px`;
	}

	release() {
		this.isHeld = false;
		this.deflection = [0, 0];
		this.pad.style.translate = "";
		this.knob.style.translate = "";
	}
}

export class Controls {
	/** @type {Map<string, string>} The action of each key or button that is down. */
	#held = new Map();
	/** @type {Set<string>} The actions that were pressed since the last tick, so that a quick tap counts. */
	#tapped = new Set();
	/** @type {Map<number, Contact>} */
	#contacts = new Map();
	#isShiftHeld = false;
	/** The mouse movement that takeLook has yet to return: degrees to the left and down, and units forward. */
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
		for (const [id, action] of Object.entries({ jump: "up", shoot: "shoot" })) {
			byID(id).addEventListener("pointerdown", () => this.#hold(id, action));
			for (const type of ["pointerup", "pointercancel", "pointerleave"]) {
				byID(id).addEventListener(type, () => this.#held.delete(id));
			}
		}
	}

	get isActive() {
		return this.#held.size + this.#tapped.size > 0 || this.#sticks.some((stick) => stick.isHeld);
	}

	get isLocked() {
		return document.pointerLockElement === this.surface;
	}

	/** Locks the pointer, so that the mouse looks with no button held. If the browser refuses, dragging still works. */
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
		this.#isShiftHeld = event.shiftKey;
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
			contact.stick = stick;
			contact.hasMoved = stick.grab(contact.at);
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
		if (contact && !contact.hasMoved && event.type === "pointerup") {
			this.pick([event.offsetX, event.offsetY], event.pointerType === "touch");
		}
	}

	/**
	 * @param {number} right In pixels.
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
		const unitsPerDelta = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 0.5 : 20;
		this.#pendingLook.ahead -= clamp(event.deltaY * unitsPerDelta, -100, 100);
		this.requestRedraw();
	}

	/** @param {string} action */
	#actionValue(action) {
		return Number(this.#tapped.has(action) || [...this.#held.values()].includes(action));
	}

	/**
	 * Returns how far the view turns, and how far the wheel moves it, in a frame that lasts some seconds.
	 * @param {number} seconds
	 */
	takeLook(seconds) {
		const { left, down, ahead } = this.#pendingLook;
		// Squaring the deflection gives fine aim near the stick's centre.
		const [x, y] = this.#sticks[1].deflection.map((deflection) => deflection * Math.abs(deflection));
		const turn = DEGREES_PER_SECOND * seconds;
		this.#pendingLook = { left: 0, down: 0, ahead: 0 };
		return {
			left: left + (this.#actionValue("turnLeft") - this.#actionValue("turnRight") - x) * turn,
			down: down + 0.7 * y * turn,
			ahead,
		};
	}

	/**
	 * Returns the user's input for the next tick.
	 * @returns {MoveInput}
	 */
	takeMove() {
		const [x, y] = this.#sticks[0].deflection;
		const axis = (/** @type {string} */ positive, /** @type {string} */ negative, deflection = 0) =>
			clamp(this.#actionValue(positive) - this.#actionValue(negative) + deflection, -1, 1);
		const input = {
			forward: axis("forward", "back", -y),
			side: axis("right", "left", x),
			up: axis("up", "down"),
			isShiftHeld: this.#isShiftHeld,
			shoots: this.#actionValue("shoot") > 0,
		};
		this.#tapped.clear();
		return input;
	}
}

/**
 * Reports whether a key press is meant for the page, and not for the browser or a text field.
 * @param {KeyboardEvent} event
 */
export function isShortcut({ target, ctrlKey, metaKey, altKey }) {
	const isInTextField = target instanceof HTMLElement && target.matches("input:not([type=range])");
	return !ctrlKey && !metaKey && !altKey && !isInTextField;
}
