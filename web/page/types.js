// The shapes of the messages. Coordinates have no upper bound, so they travel as text and are held as bigint.

/** @typedef {[bigint, bigint]} Cell */
/** @typedef {[string, string]} CellText */
/** @typedef {[CellText, CellText]} Area The first and the last cell of a rectangle. */
/** @typedef {[number, number]} Point */

/**
 * @typedef {object} Tiling
 * @property {boolean} isSquare
 * @property {boolean} isHexagonal
 * @property {Point} right Where a step along a row goes, in cell widths.
 * @property {Point} down
 * @property {Point[][]} shapes A cell's corners, indexed by x's lowest bit plus twice y's.
 */

/**
 * @typedef {object} RuleFacts
 * @property {string} text
 * @property {string | null} name
 * @property {number} states
 * @property {CellText | null} columns The first and the last, on a bounded grid.
 * @property {CellText | null} rows
 * @property {Tiling} tiling
 */

/**
 * @typedef {object} RuleWords
 * @property {string} text
 * @property {string | null} name
 * @property {string} family
 * @property {string} description
 * @property {{name: string | null, color: number[]}[]} states
 */

/**
 * @typedef {object} Graph Points are shares of the width and the height.
 * @property {Point[]} points
 * @property {Point} now
 * @property {string} first
 * @property {string} last
 * @property {string} highest
 */

/**
 * A bit, or a word with its value in digits. A value is null while it cannot be read. `input` is what a click flips.
 * @typedef {{label: string, area: Area, value: boolean | string | null, input?: number}} Site
 */

/**
 * @typedef {object} Circuit
 * @property {string} source
 * @property {string} generation From which on the outputs hold the answer.
 * @property {Site[]} inputs
 * @property {Site[]} gates
 * @property {Site[]} outputs
 * @property {Site[]} registers
 * @property {{tick: string | null, period: string, next: string, before: string} | null} clock With the generations of
 *   the ticks on either side.
 * @property {number[][]} wires The x and y of four corners, and then of the glider if it has one.
 * @property {string[]} inputNumbers
 * @property {string[]} outputNumbers
 */

/**
 * @typedef {object} Status
 * @property {number} tab
 * @property {number} revision
 * @property {number} edits
 * @property {number} rewordings How often the name, the author or the comments have changed.
 * @property {RuleFacts} rule
 * @property {Point | null} blocks The lowest bits of x and y where the next step's Margolus blocks start.
 * @property {{brief: string, full: string}} generation
 * @property {{brief: string, full: string}} start Its generation.
 * @property {boolean} prefersStart Whether the user more likely means that than what is shown.
 * @property {{brief: string, full: string}} population
 * @property {Area | null} bounds
 * @property {Area | null} lightCone
 * @property {Area | null} selection
 * @property {{area: Area, label: string, phase: number, isPasted: boolean, isForeseeing: boolean, foreseen: string | null} | null} floating
 * @property {string} pasteMode
 * @property {string | null} ghost
 * @property {Circuit | null} circuit
 * @property {boolean} isRunning
 * @property {boolean} canGoBack
 * @property {{reached: string, target: string, share: number, isStopping: boolean} | null} progress
 * @property {string | null} trouble
 * @property {{notch: number, label: string}} speed
 * @property {[number, number]} slider Its notch, and its last.
 * @property {[boolean, boolean]} history Whether there is something to undo, and to redo.
 * @property {Graph | null} graph
 */

/**
 * @typedef {object} Frame
 * @property {Cell} corner
 * @property {CellText} asked The corner that was asked for. Samples far from any cell may be left out.
 * @property {Point} size In samples.
 * @property {number} shift A sample is 2 to this power cells across.
 * @property {Uint8Array} colors Red, green and blue for each value in the `cells` layer.
 * @property {Record<string, Uint8Array | undefined>} layers
 */

/** @typedef {{id: number, title: string, edited: boolean}} TabFacts */
/** @typedef {{tab: number | null, notes: string[]}} Reply */
/** @typedef {{name: string, facts: string, area: Area}} Sighting */
/** @typedef {{sentence: string, facts: [string, string[]][], generation: string}} Report */
/** `shelf` lists the files in the pattern folders. @typedef {{shelf: string[], scripts?: string[], earlier: string[], trouble: string | null}} Home */

export {};
