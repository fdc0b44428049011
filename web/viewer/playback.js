// One pattern in a viewer: which generation is wanted and when, and fetching it with the cells in view.

import { cellOf } from "../page/camera.js";
import { Framing } from "./framing.js";
import { Pace } from "./pace.js";
import { Script } from "./script.js";

/** @import {Cell, Point} from "../page/types.js" @import {Remote} from "./remote.js" */
/** @import {Answer, Facts, Status} from "./types.js" */
/** @typedef {{samples: Uint8Array, corner: Cell, size: Point, shift: number}} Frame */

/** Steps a second. A script that sets none was written for LifeViewer's. */
const USUAL_RATE = { plain: 15, scripted: 60 };
/** A step may come this many milliseconds early, since a screen's frames are not quite even. */
const SLACK = 4;

export const isCalm = matchMedia("(prefers-reduced-motion: reduce)");

/** @returns {Promise<number>} */
const nextFrame = () => new Promise(requestAnimationFrame);

export class Playback {
  isPlaying = false;
  /** Whether a step is taking more than one turn in the worker. */
  isBusy = false;
  /** Off screen, nothing runs. */
  isVisible = false;
  /** @type {Frame | null} */
  frame = null;
  /** Why it has stopped. */
  trouble = "";
  #first;
  #goal;
  /** When the next step is. */
  #due = 0;
  /** The view that the frame has. */
  #viewKey = "";
  #isWorking = false;
  #remote;
  #changed;

  /** @param {Remote} remote @param {Facts} facts @param {Status} status
   * @param {() => void} changed Called when there is something new to show. */
  constructor(remote, facts, status, changed) {
    this.#remote = remote;
    this.#changed = changed;
    this.#first = status.generation;
    this.#goal = status.generation;
    this.facts = facts;
    this.status = status;
    this.script = new Script(facts.comments);
    this.framing = new Framing(facts, this.script, status.bounds);
    const { rate = this.script.isEmpty ? USUAL_RATE.plain : USUAL_RATE.scripted, step = 1n } =
      this.script.timing;
    this.pace = new Pace(rate, step);
  }

  /** Generations since the first. */
  get age() {
    return this.status.generation - this.#first;
  }

  /** Whether there is anything to pause. */
  get isRunning() {
    return this.isPlaying || this.isBusy;
  }

  play() {
    [this.isPlaying, this.#due] = [true, 0];
    this.wake();
  }

  /** Stays at the generation that is shown. */
  pause() {
    [this.isPlaying, this.#goal] = [false, this.status.generation];
    this.wake();
  }

  /** @param {bigint} generations */
  step(generations) {
    if (this.isPlaying) this.pause();
    if (this.#goal + generations >= this.#first) this.#goal += generations;
    this.wake();
  }

  reset() {
    [this.isPlaying, this.#goal] = [false, this.#first];
    this.framing.goHome();
    this.wake();
  }

  /** Pauses, and gives the generation that is shown as a file's text. */
  async text() {
    this.pause();
    for (const goal = this.#goal; ; ) {
      const { text } = await this.#remote.ask({ goal, wantsText: true });
      if (text !== undefined) return text;
    }
  }

  /** Shows any change, and sets to work on what it calls for. */
  wake() {
    this.#changed();
    if (this.#isWorking) return;
    this.#isWorking = true;
    this.#work()
      .catch((error) => {
        [this.isPlaying, this.isBusy, this.#goal] = [false, false, this.status.generation];
        this.trouble = error.message;
        this.#changed();
      })
      .finally(() => {
        this.#isWorking = false;
      });
  }

  async #work() {
    let [now, elapsed] = [performance.now(), 0];
    while (this.isVisible) {
      this.#takeDueStep(now);
      await this.#fetch();
      // The camera goes where the new generation is, and that may call for other cells.
      const isGliding = this.framing.follow(this.status.bounds, isCalm.matches ? Infinity : elapsed);
      await this.#fetch();
      if (isGliding) this.#changed();
      const before = now;
      now = await nextFrame();
      elapsed = Math.max(0, now - before);
      if (!this.isPlaying && !isGliding && this.#isCurrent() && elapsed > 0) return;
    }
  }

  /** @param {number} now */
  #takeDueStep(now) {
    if (!this.isPlaying || this.#goal !== this.status.generation || now < this.#due - SLACK) return;
    const interval = 1000 / this.pace.rate;
    this.#due = this.#due + interval < now ? now + interval : this.#due + interval;
    const { loop, stop } = this.script.timing;
    let age = this.age + this.pace.step;
    if (stop && this.age < stop && stop <= age && !(loop && loop < stop))
      [age, this.isPlaying] = [stop, false];
    else if (loop && age >= loop) age = 0n;
    this.#goal = this.#first + age;
  }

  #isCurrent() {
    return (
      this.#goal === this.status.generation && this.#viewKey === JSON.stringify(this.framing.camera.window)
    );
  }

  /** Goes on asking until the frame is of the goal. The view may change meanwhile. */
  async #fetch() {
    if (this.#isCurrent()) return;
    do {
      const [goal, view] = [this.#goal, this.framing.camera.window];
      const viewKey = JSON.stringify(view);
      const answer = await this.#remote.ask({ goal, view, hasMoved: viewKey !== this.#viewKey });
      if (answer.isThere === this.isBusy) this.#changed();
      this.isBusy = !answer.isThere;
      if (answer.samples && this.#accepts(answer, goal)) {
        this.frame = { ...view, samples: answer.samples, corner: cellOf(view.corner) };
        [this.status, this.#viewKey] = [answer.status, viewKey];
        this.framing.keepUp(this.age, this.status.bounds);
        this.#changed();
      }
    } while (this.isVisible && this.#goal !== this.status.generation);
    this.isBusy = false;
  }

  /** Whether an answer is to be shown. @param {Answer} answer @param {bigint} goal What was asked for. */
  #accepts({ status, isThere, trouble }, goal) {
    if (goal === this.#goal && goal !== this.status.generation) {
      this.trouble = trouble ?? "";
      if (trouble) [this.isPlaying, this.#goal] = [false, status.generation];
    }
    // Steps that come quickly one after another are shown as they are reached.
    const isOnTheWay = isThere && this.#goal !== this.status.generation;
    return isOnTheWay || [this.#goal, this.status.generation].includes(status.generation);
  }
}
