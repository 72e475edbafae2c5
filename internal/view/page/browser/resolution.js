// Keeps flight smooth on a slow device, by drawing fewer pixels while the camera moves.

/** The shares of the pixels across that can be drawn. */
const RENDER_SCALES = [1, 0.7, 0.5, 0.35];
/** The seconds of a frame that is too slow, and of one that has time to spare. */
const SLOW_FRAME_SECONDS = 0.05;
const FAST_FRAME_SECONDS = 0.018;

export class DynamicResolution {
	/** A run of slow frames counts this up, and one of quick frames down. */
	#streak = 0;
	#scaleIndex;

	/** @param {boolean} isSoftware There is no graphics card. */
	constructor(isSoftware) {
		this.#scaleIndex = isSoftware ? 2 : 0;
	}

	get renderScale() {
		return RENDER_SCALES[this.#scaleIndex];
	}

	get isSlow() {
		return this.#scaleIndex > 0;
	}

	/** @param {number} seconds How long a frame took at the present fineness. */
	recordFrame(seconds) {
		if (seconds > SLOW_FRAME_SECONDS) this.#streak = Math.max(this.#streak, 0) + 1;
		else this.#streak = seconds < FAST_FRAME_SECONDS ? Math.min(this.#streak, 0) - 1 : 0;
		const change = Number(this.#streak >= 6) - Number(this.#streak <= -240);
		if (change !== 0 && RENDER_SCALES[this.#scaleIndex + change]) [this.#scaleIndex, this.#streak] = [this.#scaleIndex + change, 0];
	}
}
