// Keeps flight smooth on a slow device, by drawing fewer pixels while the camera moves.

/** The resolutions to choose from, as fractions of the full width and height. */
const RENDER_SCALES = [1, 0.7, 0.5, 0.35];
/** A frame that takes longer than this is too slow. */
const SLOW_FRAME_SECONDS = 0.05;
/** A frame that takes less than this has time to spare. */
const FAST_FRAME_SECONDS = 0.018;

export class DynamicResolution {
	/** The number of slow frames in a row, or minus the number of fast frames in a row. */
	#streak = 0;
	#scaleIndex;

	/** @param {boolean} isSoftware The browser draws without a graphics card. */
	constructor(isSoftware) {
		this.#scaleIndex = isSoftware ? 2 : 0;
	}

	get renderScale() {
		return RENDER_SCALES[this.#scaleIndex];
	}

	get isSlow() {
		return this.#scaleIndex > 0;
	}

	/** @param {number} seconds How long a frame took at the current render scale. */
	recordFrame(seconds) {
		if (seconds > SLOW_FRAME_SECONDS) this.#streak = Math.max(this.#streak, 0) + 1;
		else this.#streak = seconds < FAST_FRAME_SECONDS ? Math.min(this.#streak, 0) - 1 : 0;
		const change = Number(this.#streak >= 6) - Number(this.#streak <= -240);
		if (change !== 0 && RENDER_SCALES[this.#scaleIndex + change]) {
			this.#scaleIndex += change;
			this.#streak = 0;
		}
	}
}
