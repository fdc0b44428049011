// The commands between `[[` and `]]` in a file's comments, as LifeViewer has them. Pastes are left to the program.

/** @import {Point} from "../page/types.js" */

/**
 * @typedef {object} LabelStyle
 * @property {number} size In pixels, at the label's own zoom.
 * @property {boolean} hasFixedSize
 * @property {number} alpha
 * @property {string} [color]
 * @property {number[]} times The first and the last generation that show it.
 */
/** @typedef {LabelStyle & {at: Point, scale: number, isFixed: boolean, text: string}} Label */

/** LifeViewer's themes in the order of their numbers, with our likeness of the paper and a live cell in each. */
const THEMES = Object.entries({
  MONO: ["black", "white"],
  BLUES: ["black", "cyan"],
  FIRE: ["black", "orange"],
  POISON: ["black", "aquamarine"],
  YELLOW: ["navy", "yellow"],
  GRAY: ["black", "silver"],
  INVERSE: ["white", "black"],
  DAY: ["white", "blue"],
  OCCUPIED: ["black", "whitesmoke"],
  RED: ["black", "mistyrose"],
  LIFEHISTORY: ["black", "lime"],
  GENERATIONS: ["black", "yellow"],
  GOLLY: ["#303030", "white"],
  MCELL: ["black", "yellow"],
  CATAGOLUE: ["#c0ffee", "black"],
  CATERER: ["#36393e", "white"],
  LIFE32: ["white", "navy"],
  MARGOLUS: ["black", "yellow"],
  PCA: ["black", "silver"],
  BOOK: ["white", "black"],
});
/** Pixels across LifeViewer's own example. */
const USUAL_SIDE = 560;
/** The states that `COLOR` may name. */
const STATES = {
  BACKGROUND: 0,
  OFF: 0,
  ALIVE: 1,
  ON: 1,
  HISTORY: 2,
  MARK1: 3,
  MARKOFF: 4,
  MARK2: 5,
  KILL: 6,
};
/** After one of these, the camera, speed and theme are those of a later moment or of another place. */
const STARTS_A_SCENE = ["T", "POI"];
const OF_A_SCENE = ["X", "Y", "ZOOM", "Z", "GPS", "STEP", "THEME", "GRID", "AUTOFIT"];
/** Words in capitals that are no commands. */
const ARGUMENT =
  /^(OFF|FIXED|ALL|INITIAL|EVERY|LEFT|RIGHT|CENTER|BASIC|AGE|RAINBOW|RANDCELLS|[XY]T|IDENTITY|RCC?W|FLIP[XY]?|SWAPXY(FLIP)?)$/;
/** Commands whose first argument is a name, or may look like a command. */
const TAKES_A_WORD = ["LINEAR", "BEZIER", "RANDSEED", "RANDCHANCE", "RECIPE", "RLE", "PASTE", "PASTEMODE"];
const PASTING = ["RLE", "RECIPE", "PASTE", "PASTET", "PASTEDELTA", "PASTEMODE"];
/** It only silences LifeViewer's warning about a command that is given twice. */
const NEEDLESS = ["SUPPRESS"];

/** The words of a script. A quoted text is one, with its quotes. @param {string} comments */
function wordsIn(comments) {
  const [words, next] = [
    /** @type {string[]} */ ([]),
    { outside: /\S+/g, inside: /"(?:\\.|[^"\\])*"|\S+/gs },
  ];
  for (let [pattern, at] = [next.outside, 0]; ; ) {
    pattern.lastIndex = at;
    const word = pattern.exec(comments)?.[0];
    if (word === undefined) return words;
    at = pattern.lastIndex;
    if (word === "[[") pattern = next.inside;
    else if (word === "]]") pattern = next.outside;
    else if (pattern === next.inside) words.push(word);
  }
}

/** A decimal or a fraction, or else NaN. @param {string} word */
function numberIn(word) {
  const [, numerator, denominator = 1] = word.match(/^([-+]?[\d.]+)(?:\/([\d.]+))?$/) ?? [];
  const number = Number(numerator) / Number(denominator);
  return Math.abs(number) <= Number.MAX_SAFE_INTEGER ? number : Number.NaN;
}

/** Thrown where an argument is missing or out of range. */
class BadArgument extends Error {}

export class Script {
  isEmpty = true;
  autostart = false;
  autofit = false;
  /** @type {boolean | undefined} */
  grid;
  /** `scale` is in pixels across a cell; `x` and `y` in cells from the pattern's middle.
   * @type {{x?: number, y?: number, scale?: number, width?: number, height?: number}} */
  view = {};
  /** Cells a generation. @type {Point | undefined} */
  track;
  /** @type {{rate?: number, step?: bigint, loop?: bigint, stop?: bigint}} */
  timing = {};
  /** By the number of a state, or for `GRID`. @type {Record<string, string>} */
  colors = {};
  /** The paper and a live cell. @type {string[] | undefined} */
  theme;
  /** @type {Label[]} */
  labels = [];
  /** @type {Set<string>} */
  ignored = new Set();

  /** @type {LabelStyle} */
  #style = { size: 18, hasFixedSize: false, alpha: 1, times: [0, Number.POSITIVE_INFINITY] };
  #words;
  #next = 0;

  /** @param {string} comments */
  constructor(comments) {
    this.#words = wordsIn(comments);
    let scene = "";
    while (this.#next < this.#words.length) {
      const first = this.#next;
      const command = this.#word().toUpperCase();
      if (STARTS_A_SCENE.includes(command) && !(command === "T" && this.#takes("0"))) scene ||= command;
      if (!scene && command === "T") continue;
      const obey = scene && OF_A_SCENE.includes(command) ? undefined : this.#commands.get(command);
      try {
        if (obey) obey();
        else this.#pass(command, scene);
        this.isEmpty &&= !obey;
      } catch (error) {
        if (!(error instanceof BadArgument)) throw error;
        this.#skipArguments();
        this.ignored.add(`${this.#words.slice(first, this.#next).join(" ").slice(0, 40)} (not understood)`);
      }
    }
  }

  /** The picture that it was written for, in pixels, if that matters. */
  get size() {
    const { width, height, scale } = this.view;
    return width || height || scale ? [width ?? USUAL_SIDE, height ?? USUAL_SIDE] : null;
  }

  /** @param {string} command @param {string} scene */
  #pass(command, scene) {
    if (command.startsWith('"')) this.ignored.add("messages");
    else if (OF_A_SCENE.includes(command)) this.ignored.add(`${command} after ${scene}`);
    else if (!PASTING.includes(command) && !NEEDLESS.includes(command))
      this.ignored.add(command.slice(0, 40));
    if (TAKES_A_WORD.includes(command)) this.#word();
    this.#skipArguments();
  }

  /** Goes on to the next word that is a command of ours, or is in capitals as the others are. */
  #skipArguments() {
    const isCommand = (/** @type {string} */ word) =>
      this.#commands.has(word.toUpperCase()) || (/^[A-Z][A-Z\d]*$/.test(word) && !ARGUMENT.test(word));
    while (this.#next < this.#words.length && !isCommand(this.#words[this.#next])) this.#next++;
  }

  #word() {
    return this.#words[this.#next++] ?? "";
  }

  /** @param {string} word */
  #takes(word) {
    const isNext = this.#words[this.#next]?.toUpperCase() === word;
    this.#next += Number(isNext);
    return isNext;
  }

  #number(least = Number.NEGATIVE_INFINITY, most = Number.POSITIVE_INFINITY) {
    const number = numberIn(this.#words[this.#next] ?? "");
    if (!(least <= number && number <= most)) throw new BadArgument();
    this.#next++;
    return number;
  }

  /** A number of generations, or nothing for `OFF`. */
  #count() {
    if (this.#takes("OFF")) return undefined;
    if (!/^0*[1-9]\d*$/.test(this.#words[this.#next] ?? "")) throw new BadArgument();
    return BigInt(this.#word());
  }

  /** A zoom of -4 is one of a quarter. */
  #scale() {
    const zoom = this.#number();
    if (zoom === 0) throw new BadArgument();
    return zoom < 0 ? -1 / zoom : zoom;
  }

  /** @returns {Point} */
  #point() {
    return [this.#number(), this.#number()];
  }

  #color() {
    const word = this.#words[this.#next] ?? "";
    if (/^\d/.test(word)) return `rgb(${[0, 1, 2].map(() => this.#number(0, 255)).join(" ")})`;
    if (!CSS.supports("color", word)) throw new BadArgument();
    return this.#word();
  }

  #setColor() {
    const [part, color] = [this.#word().toUpperCase(), this.#color()];
    const state = /^\d+$/.test(part) ? Number(part) : /** @type {Record<string, number>} */ (STATES)[part];
    if (part === "LABEL") this.#style.color = color;
    else if (part === "GRID" || state !== undefined) this.colors[state ?? part] = color;
    else this.ignored.add(`COLOR ${part.slice(0, 40)}`);
  }

  #setTheme() {
    const wanted = this.#word().toUpperCase();
    const theme = THEMES.find(([name], number) => [name, String(number)].includes(wanted));
    if (!theme && wanted !== "CUSTOM") throw new BadArgument();
    this.theme = theme?.[1];
  }

  #addLabel() {
    const [at, scale, isFixed] = [this.#point(), this.#scale(), this.#takes("FIXED")];
    if (!/^".*"$/s.test(this.#words[this.#next] ?? "")) throw new BadArgument();
    const escaped = this.#word().slice(1, -1).replaceAll("\n", " ");
    const text = escaped.replace(/\\(.)/g, (_, letter) => (letter === "n" ? "\n" : letter));
    this.labels.push({ ...this.#style, at, scale, isFixed, text });
  }

  #setLabelTimes() {
    const isAlways = this.#takes("ALL");
    // The third number is how long it takes to fade.
    this.#style.times = isAlways ? [0, Number.POSITIVE_INFINITY] : [0, 1, 2].map(() => this.#number(0));
  }

  /** @type {Map<string, () => unknown>} */
  #commands = new Map(
    Object.entries({
      AUTOSTART: () => Object.assign(this, { autostart: !this.#takes("OFF") }),
      AUTOFIT: () => Object.assign(this, { autofit: !this.#takes("OFF") }),
      GRID: () => Object.assign(this, { grid: !this.#takes("OFF") }),
      GPS: () => Object.assign(this.timing, { rate: Math.min(60, this.#number(1)) }),
      STEP: () => Object.assign(this.timing, { step: this.#count() }),
      LOOP: () => Object.assign(this.timing, { loop: this.#count() }),
      STOP: () => Object.assign(this.timing, { stop: this.#count() }),
      X: () => Object.assign(this.view, { x: this.#number() }),
      Y: () => Object.assign(this.view, { y: this.#number() }),
      Z: () => Object.assign(this.view, { scale: this.#scale() }),
      ZOOM: () => Object.assign(this.view, { scale: this.#scale() }),
      WIDTH: () => Object.assign(this.view, { width: this.#number(100, 4096) }),
      HEIGHT: () => Object.assign(this.view, { height: this.#number(100, 4096) }),
      TRACK: () => Object.assign(this, { track: this.#point() }),
      TRACKLOOP: () => {
        const loop = this.#count();
        this.track = this.#point();
        this.timing.loop = loop;
      },
      THEME: () => this.#setTheme(),
      COLOR: () => this.#setColor(),
      COLOUR: () => this.#setColor(),
      LABEL: () => this.#addLabel(),
      LABELALPHA: () => Object.assign(this.#style, { alpha: this.#number(0, 1) }),
      LABELSIZE: () =>
        Object.assign(this.#style, { size: this.#number(1, 256), hasFixedSize: this.#takes("FIXED") }),
      LABELT: () => this.#setLabelTimes(),
    }),
  );
}
