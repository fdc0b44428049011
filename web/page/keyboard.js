// The keys, and the sheet that lists them. Tab always moves the focus.

import { ACTIONS, arrow, GROUPS } from "./actions.js";
import { settled } from "./connection.js";
import { focusBoard, h, iconButton } from "./dom.js";
import { zoomed } from "./motion.js";
import { complain } from "./notices.js";
import { isTyping } from "./transfer.js";

const isMac = /Mac|iPhone|iPad/.test(navigator.userAgent);
/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** What has no entry among the actions. @type {Record<string, string[][]>} */
const ALSO = {
  View: [
    ["Zoom", "Wheel", "Pinch"],
    ["Pan", "Arrows", "Right drag"],
    ["Pan by one cell", "Shift+Arrows"],
  ],
  Edit: [["Paste", "Ctrl+v"]],
  "Selection and floating cells": [
    ["Nudge what floats", "Arrows"],
    ["Place it", "Click", "Enter"],
  ],
};

let lastKey = Promise.resolve();
let keysWaiting = 0;

/** Resolves when the keys pressed so far have had their effect. */
export const keysDone = () => lastKey.then(settled).then(zoomed);

/** `Ctrl+Shift+Z` @param {string} key */
export function keyName(key) {
  const spelled = key.replace(/(^|\+) $/, "$1Space").replace(/(^|\+)[a-z]$/, (end) => end.toUpperCase());
  return spelled.replace("Escape", "Esc").replace("Ctrl", isMac ? "Cmd" : "Ctrl");
}

/** @param {KeyboardEvent} event */
function keyOf(event) {
  // Shift is already in a sign such as ?, and some layouts type brackets with AltGr or Option.
  const isSign = event.key.length === 1 && !/[a-z ]/i.test(event.key);
  const hasControl = (event.ctrlKey || event.metaKey) && !event.altKey;
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  if (event.altKey && !isSign) return "";
  return `${hasControl ? "Ctrl+" : ""}${event.shiftKey && !isSign ? "Shift+" : ""}${key}`;
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const [key, { target }] = [keyOf(event), event];
  if (document.querySelector("dialog[open]") || event.defaultPrevented) return;
  // A menu over the board keeps only the keys that open it, since the others are for what floats.
  const isMenu =
    target instanceof HTMLSelectElement && (!target.closest("#stage") || key === " " || event.altKey);
  if ((isTyping(target) || isMenu) && !["Ctrl+s", "Ctrl+o"].includes(key)) {
    if (key === "Escape") focusBoard();
    return;
  }
  const isOnControl = target instanceof HTMLButtonElement || target instanceof HTMLInputElement;
  const direction = ARROWS[key.replace("Shift+", "")];
  if (isOnControl && (direction ? target instanceof HTMLInputElement : key === " " || key === "Enter"))
    return;
  const action = Object.values(ACTIONS).find(({ keys }) => keys?.includes(key));
  const copiesText = action === ACTIONS.copy && getSelection()?.isCollapsed === false;
  if ((!direction && !action) || copiesText) return;
  event.preventDefault();
  if (event.repeat && keysWaiting > 0) return;
  // What a key does depends on the status, which must first show the keys before it.
  keysWaiting++;
  lastKey = lastKey
    .then(settled)
    .then(() => {
      keysWaiting--;
      if (direction) arrow(direction[0], direction[1], event.shiftKey);
      else if (!action?.isPossible || action.isPossible()) action?.run();
    })
    .catch(complain);
}

function helpSheet() {
  /** @param {string[]} line */
  const lineOf = ([label, ...keys]) =>
    h("p", {}, h("span", {}, label), ...keys.map((key) => h("kbd", {}, keyName(key))));
  const sections = Object.entries(GROUPS).map(([title, actions]) => {
    const lines = Object.values(actions).flatMap(({ label, keys }) =>
      keys?.length ? [[label, ...keys]] : [],
    );
    return h("section", {}, h("h3", {}, title), ...[...lines, ...(ALSO[title] ?? [])].map(lineOf));
  });
  /** @type {HTMLDialogElement} */
  const dialog = h(
    "dialog",
    { id: "help", ariaLabel: "Keys" },
    h(
      "div",
      { className: "heading" },
      h("h2", {}, "Keys"),
      iconButton("LuX", "Close", () => dialog.close()),
    ),
    h("div", { className: "content" }, h("div", { className: "keys" }, ...sections)),
  );
  dialog.addEventListener("click", ({ target }) => target === dialog && dialog.close());
  return dialog;
}

export function listenToKeys() {
  document.body.append(helpSheet());
  addEventListener("keydown", onKey);
  // After a click with the pointer, Enter and Space belong to the board again, not to what was clicked.
  addEventListener("click", ({ detail, target }) => {
    const clicked =
      target instanceof Element && target.closest("button, input[type=range], input[type=checkbox]");
    const hasMovedOn = isTyping(document.activeElement) || document.querySelector("dialog[open]");
    if (detail > 0 && clicked && !hasMovedOn) focusBoard({ preventScroll: true });
  });
  // So do the keys after a choice from a menu, unless the keyboard is going through it.
  let isByKey = false;
  for (const type of ["keydown", "pointerdown"]) {
    addEventListener(type, () => {
      isByKey = type === "keydown";
    });
  }
  addEventListener("change", ({ target }) => {
    if (target instanceof HTMLSelectElement && !isByKey) focusBoard({ preventScroll: true });
  });
}
