// Keeps flight smooth on a slow device, by drawing fewer pixels while the camera moves.

/** The shares of the pixels across that can be drawn. */
const FINENESS = [1, 0.7, 0.5, 0.35];
/** The seconds of a frame that is too slow, and of one that has time to spare. */
const SLOW = 0.05;
const QUICK = 0.018;

export class Pace {
	/** A run of slow frames counts this up, and one of quick frames down. */
	#strain = 0;
	#grade;

	/** @param {boolean} isSoftware There is no graphics card. */
	constructor(isSoftware) {
		this.#grade = isSoftware ? 2 : 0;
	}

	get fineness() {
		return FINENESS[this.#grade];
	}

	get isSlow() {
		return this.#grade > 0;
	}

	/** @param {number} seconds How long a frame took at the present fineness. */
	note(seconds) {
		if (seconds > SLOW) this.#strain = Math.max(this.#strain, 0) + 1;
		else this.#strain = seconds < QUICK ? Math.min(this.#strain, 0) - 1 : 0;
		const change = Number(this.#strain >= 6) - Number(this.#strain <= -240);
		if (change !== 0 && FINENESS[this.#grade + change]) [this.#grade, this.#strain] = [this.#grade + change, 0];
	}
}
