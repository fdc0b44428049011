// What is inside the element: the picture, the bar under it, and the lines of text.

import { withoutFlags } from "../page/flags.js";
import { ACTIONS, PAUSE_ICON } from "./actions.js";

/** @import {Action} from "./actions.js" @import {Playback} from "./playback.js" */

/** The slider's last notch. The keys go further. */
const FASTEST_NOTCH = 26;
const MOST_NAMED = 40;

/** @template {keyof HTMLElementTagNameMap} Tag @param {Tag} tag
 * @param {object} properties @param {Node[]} children @returns {HTMLElementTagNameMap[Tag]} */
function make(tag, properties, ...children) {
  const element = document.createElement(tag);
  Object.assign(element, properties);
  element.append(...children);
  return element;
}

/** A screen reader would say the same text again. @param {Node} node @param {string} text */
function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/** @param {HTMLButtonElement} button @param {Omit<Action, "run">} action */
function dress(button, { label, keys, icon = "" }) {
  if (button.ariaLabel === label) return;
  const [svg, path] = ["svg", "path"].map((tag) =>
    document.createElementNS("http://www.w3.org/2000/svg", tag),
  );
  svg.setAttribute("viewBox", "0 0 24 24");
  path.setAttribute("d", icon);
  svg.append(path);
  const key = keys[0] === " " ? "Space" : keys[0];
  Object.assign(button, { ariaLabel: label, ariaKeyShortcuts: key, title: `${label} (${key})` });
  button.replaceChildren(svg);
}

export class Controls {
  canvas = make("canvas", { role: "img" });
  surface = make("div", { className: "surface", tabIndex: 0, role: "application" }, this.canvas);
  speed = make("input", { type: "range", min: "0", max: String(FASTEST_NOTCH), ariaLabel: "Speed" });
  #pace = make("span", { ariaHidden: "true" });
  #generation = make("span", {});
  #population = make("span", {});
  #notes = make("p", { className: "notes" });
  #message = make("p", { className: "message", role: "status" });
  #trouble = make("p", { className: "trouble", role: "alert" });
  /** For copying by hand. */
  #text = make("textarea", { readOnly: true, hidden: true, ariaLabel: "The pattern's text" });
  #timer = 0;

  /** @param {(action: Action) => void} perform */
  constructor(perform) {
    /** @param {Action} action */
    const button = (action) => {
      const made = make("button", { type: "button", onclick: () => perform(action) });
      dress(made, action);
      return made;
    };
    const { play, back, step, reset, zoomOut, zoomIn, fit, follow, copy, edit } = ACTIONS;
    this.play = button(play);
    this.follow = button(follow);
    this.edit = button(edit);
    this.play.className = "play";
    const speed = make("div", { className: "speed" }, this.speed, this.#pace);
    const time = make("div", { className: "time" }, this.play, ...[back, step, reset].map(button), speed);
    const view = make(
      "div",
      { className: "view" },
      ...[zoomOut, zoomIn, fit].map(button),
      this.follow,
      button(copy),
      this.edit,
    );
    const figures = make("div", { className: "figures" }, this.#generation, this.#population, this.#message);
    const bar = make("div", { className: "bar" }, time, view);
    this.root = make(
      "div",
      { className: "viewer" },
      this.surface,
      bar,
      figures,
      this.#notes,
      this.#trouble,
      this.#text,
    );
    this.#text.onblur = () => Object.assign(this.#text, { hidden: true, value: "" });
    this.root.onkeydown = (event) => {
      const action = this.#actionFor(event);
      if (!action) return;
      event.preventDefault();
      // Escape may also be meant for whatever holds the viewer.
      if (event.key !== "Escape") event.stopPropagation();
      perform(action);
    };
  }

  /** @param {KeyboardEvent} event */
  #actionFor({ key, target, ctrlKey, metaKey, altKey }) {
    const isTheTargets =
      target === this.#text ||
      (target instanceof HTMLButtonElement && [" ", "Enter"].includes(key)) ||
      (target === this.speed && key.startsWith("Arrow"));
    if (isTheTargets) return undefined;
    // Some keyboards need Alt, or Ctrl and Alt, for a bracket.
    const isShortcut = (ctrlKey || metaKey || altKey) && !(altKey && "[]".includes(key));
    if (isShortcut) return key === "c" && !altKey && !String(getSelection()) ? ACTIONS.copy : undefined;
    return Object.values(ACTIONS).find(({ keys }) => keys.includes(key.length > 1 ? key : key.toLowerCase()));
  }

  /** Shows what stays the same for a pattern. @param {Playback} playback */
  introduce({ facts, script }) {
    const ignored = [...script.ignored];
    if (facts.ignoredPastes) ignored.unshift(`PASTE (${facts.ignoredPastes} of them)`);
    if (ignored.length > MOST_NAMED)
      ignored.splice(MOST_NAMED, Infinity, `and ${ignored.length - MOST_NAMED} more`);
    const notes = facts.notes.map((note) => `Note: ${withoutFlags(note)}.`);
    if (ignored.length > 0) notes.push(`Ignored in the LifeViewer script: ${ignored.join(", ")}.`);
    setText(this.#notes, notes.join("\n"));
    this.surface.ariaLabel = `${facts.name ?? "A pattern"} in the rule ${facts.rule}. Enter plays it.`;
    this.canvas.ariaLabel = facts.name ?? "The pattern";
    this.root.classList.remove("failed");
  }

  /** @param {Playback} playback */
  update({ status, pace, isRunning, isBusy, framing, trouble }) {
    this.root.classList.toggle("busy", isBusy);
    dress(this.play, isRunning ? { ...ACTIONS.play, label: "Pause", icon: PAUSE_ICON } : ACTIONS.play);
    this.follow.ariaPressed = String(framing.follows);
    if (this.#pace.textContent !== String(pace)) {
      Object.assign(this.speed, { value: pace.notch, ariaValueText: String(pace) });
      setText(this.#pace, String(pace));
    }
    setText(this.#generation, `Generation ${status.brief[0]}`);
    setText(this.#population, `Population ${status.brief[1]}`);
    setText(this.#trouble, trouble && `Stopped: ${trouble}.`);
  }

  /** Shows only why there is no pattern. @param {string} cause */
  fail(cause) {
    this.root.classList.add("failed");
    setText(this.#trouble, `This pattern cannot be shown: ${withoutFlags(cause)}`);
  }

  /** @param {string} message */
  say(message) {
    setText(this.#message, message);
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => setText(this.#message, ""), 5000);
  }

  /** @param {string} text */
  offer(text) {
    Object.assign(this.#text, { hidden: false, value: text }).focus();
    this.#text.select();
  }
}
