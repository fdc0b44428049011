// What passes between the page and the worker.

/** @import {Area, CellText, Point, Tiling} from "../page/types.js" */

/** @typedef {{text: string, rule?: string}} Source */
/** @typedef {{corner: CellText, size: Point, shift: number}} View */

/**
 * @typedef {object} Facts As in `crates/viewer/src/facts.rs`.
 * @property {string} [name]
 * @property {string} rule
 * @property {number} states
 * @property {string} comments
 * @property {string[]} notes
 * @property {number} ignoredPastes
 * @property {number[]} size
 * @property {number[]} grid
 * @property {{light: Uint8Array, dark: Uint8Array}} colors
 * @property {Tiling} tiling
 */

/**
 * @typedef {object} Status
 * @property {bigint} generation
 * @property {string} population
 * @property {string[]} brief Those two, as people read them.
 * @property {Area | null} bounds
 */

/**
 * @typedef {object} Wish Each says all that is wanted, so that a new worker can take over at any time.
 * @property {bigint} [goal] The generation. Without one, the pattern stays where it is.
 * @property {View} [view] Sampled once the goal is reached.
 * @property {boolean} [hasMoved] Whether the view is wanted even before that.
 * @property {boolean} [wantsText]
 */

/**
 * @typedef {object} Answer
 * @property {Status} status
 * @property {boolean} isThere
 * @property {string} [trouble] Why it will get no further.
 * @property {Facts} [facts] When the pattern has just been read.
 * @property {Uint8Array} [samples]
 * @property {string} [text]
 */

/** @typedef {{id: number, source?: Source, wish?: Wish}} Request Without a wish, the pattern is forgotten. */
/** @typedef {{answer: Answer} | {refusal: string} | {crash: string} | {isReady: true}} Reply */

export {};
