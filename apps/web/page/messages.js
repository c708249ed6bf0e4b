// What the page and its worker say to each other. Places and sizes are in pixels of the upright picture.

/** @typedef {{x: number, y: number, width: number, height: number}} Area */

/**
 * @typedef {object} Order
 * @property {"overview" | "detail" | "save"} step
 * @property {number} strength
 * @property {Area} [part] of a detail
 * @property {".dng" | ".jpg"} [suffix] of the file to save
 */

/**
 * @typedef {object} Facts
 * @property {Area} whole
 * @property {Area} closeUp a place on the largest rebuilt region
 * @property {number} pixelAspect
 * @property {number[]} clipped the share of the red, green and blue photosites
 * @property {string[]} warnings
 * @property {string[]} doubts
 */

/**
 * @typedef {object} Outcome
 * @property {Facts} facts
 * @property {Record<string, Blob>} files "before.jpg" and "after.jpg", or "saved" with each suffix that was written
 */

/**
 * @typedef {object} Progress
 * @property {"read" | "levels" | "rebuild" | Order["step"]} step that begins now
 * @property {number} share of the order that is done
 */

/** @typedef {{progress?: Progress, outcome?: Outcome, error?: string}} Reply */
