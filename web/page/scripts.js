// A script that runs on the tab: its messages, its prompts and its view, and the keys and clicks that it asks for.

import { textOf } from "./camera.js";
import { home, post, settled } from "./connection.js";
import { find, focusBoard, h, icon, iconButton, setText, textButton } from "./dom.js";
import { complain } from "./notices.js";
import { answerTo } from "./script-prompts.js";
import { announce, app, camera, choose, next, on, setView, turnTo } from "./state.js";
import { isTyping } from "./transfer.js";

/** @import {CellText} from "./types.js" @import {Prompt} from "./script-prompts.js" */
/** @typedef {{middle: CellText, mag: number, size: number[]}} View */
/** What must be done only once comes with the number of its news.
 * @typedef {{number: number, name: string, tab: number, isRunning: boolean, isListening: boolean, message: string, error: string | null,
 *   prompt: [number, Prompt] | null, view: [number, View] | null, copied: [number, string] | null}} News */

/** Golly's names for keys, where they are not the browser's in lower case. @type {Record<string, string>} */
const KEY_NAMES = { " ": "space", Enter: "return", Backspace: "delete" };
const NAMED_KEYS = /^(Arrow\w+|Home|End|PageUp|PageDown|Insert|Delete|F\d+)$/;
const BUTTONS = ["left", "middle", "right"];

/** The names of those that can be run. @type {string[]} */
export const scripts = [];
/** While one runs. @type {News | null} */
let running = null;
let sending = Promise.resolve();
/** What the script has been told, or has told us. @type {Record<string, string>} */
let known = {};

/** In order. But for events, only a change is sent. @param {string} want @param {() => object} details */
function tell(want, details) {
  const send = async () => {
    const body = details();
    if (want !== "event" && known[want] === JSON.stringify(body)) return;
    known[want] = JSON.stringify(body);
    await post("script", { want, ...body });
  };
  sending = sending.then(send).catch(complain);
}

/** @returns {{view: View}} */
const viewNow = () => ({
  view: {
    middle: textOf(camera.middle),
    mag: Math.floor(camera.zoom),
    size: [camera.width, camera.height].map(Math.round),
  },
});
const pointerNow = () => ({ cell: app.pointer?.cell.join(" ") ?? null });
const stop = () => post("script", { want: "stop" }).catch(complain);

/** @param {View} view */
function lookAt({ middle, mag }) {
  camera.approach([middle, middle]);
  camera.zoom = mag;
  known.view = JSON.stringify(viewNow());
}

/** Builds the banner, and gives the function that keeps it up to date. @param {string} name */
function bannerFor(name) {
  const [text, stopButton] = [h("span"), textButton("Stop", stop)];
  const line = h("p", {}, h("b", {}, name), " ", text);
  const element = h("div", { id: "banner-script", className: "banner", role: "status" }, line, stopButton);
  // Its height must not change with each message, or the board would shake.
  line.style.cssText = "overflow: hidden; text-overflow: ellipsis; white-space: nowrap; min-width: 0";
  document.getElementById(element.id)?.remove();
  find("#banners", HTMLElement).append(element);
  return (/** @type {News} */ { isRunning, message, error }) => {
    setText(text, error?.replace(`${name}:`, "line ") ?? (message || "is running. Esc stops it."));
    if (isRunning) return;
    if (!error && !message) return element.remove();
    line.style.whiteSpace = "pre-wrap";
    if (error) element.role = "alert";
    stopButton.replaceWith(iconButton("LuX", "Dismiss", () => element.remove()));
  };
}

/** Follows a run to its end. @param {number} seen The news before which nothing need be done. */
async function follow(seen) {
  let [show, closing, asked] = [
    /** @type {((news: News) => void) | null} */ (null),
    new AbortController(),
    0,
  ];
  known = { ink: JSON.stringify({ state: app.ink }) };
  try {
    do {
      /** @type {News} */
      const news = await (await post("script", { want: "news", seen })).json();
      const [[prompted, prompt], [moved, view]] = [news.prompt ?? [0], news.view ?? [0]];
      if (!show || !news.isRunning) turnTo(news.tab);
      // A new tab would be fitted, but the script has chosen its view.
      if (view && app.framing) app.framing = () => lookAt(view);
      if (!show) tell("pointer", pointerNow);
      running = news.isRunning ? news : null;
      show ??= bannerFor(news.name);
      show(news);
      if (view && moved > seen) {
        lookAt(view);
        setView({ follow: false });
        announce("camera");
      }
      if (news.copied) await navigator.clipboard.writeText(news.copied[1]).catch(complain);
      if (prompted !== asked) {
        closing.abort();
        [closing, asked] = [new AbortController(), prompted];
        const answer = (/** @type {string | null} */ text) =>
          tell("answer", () => ({ prompt: prompted, text }));
        if (prompt) answerTo(prompt, news.name, closing.signal).then(answer);
      }
      seen = news.number;
    } while (running);
  } finally {
    running = null;
    closing.abort();
  }
}

/** Gives the number of the news with which a run began, if one is under way or has just been started.
 * @param {object} request @returns {Promise<number | null>} */
async function start(request) {
  await settled();
  while (app.framing || !app.status) await next(["frame"]);
  return (await post("script", { ...request, ...viewNow(), ink: app.ink })).json();
}

/** @param {number} index */
export async function runScript(index) {
  focusBoard();
  await follow((await start({ want: "run", index })) ?? 0);
}

/** @param {KeyboardEvent | PointerEvent} event @param {boolean} hasShift */
function modifiersOf({ altKey, ctrlKey, metaKey }, hasShift) {
  const names = [altKey && "alt", metaKey && "cmd", ctrlKey && "ctrl", hasShift && "shift"];
  return names.filter(Boolean).join("") || "none";
}

/** @param {Event} event @param {string} text */
function handOver(event, text) {
  event.preventDefault();
  event.stopImmediatePropagation();
  tell("event", () => ({ text }));
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const { key, type, target } = event;
  if (!running || document.querySelector("dialog[open]")) return;
  if (key === "Escape") {
    event.stopImmediatePropagation();
    if (type === "keydown") stop();
    return;
  }
  const isSign = /^[!-~]$/.test(key) && !/[a-z]/i.test(key);
  const isGollys = key in KEY_NAMES || /^[!-~]$/.test(key) || NAMED_KEYS.test(key);
  const pressesButton = target instanceof HTMLButtonElement && key in KEY_NAMES;
  if (!running.isListening || !isGollys || pressesButton || isTyping(target)) return;
  const name = KEY_NAMES[key] ?? key.replace("Arrow", "").toLowerCase();
  handOver(
    event,
    type === "keyup" ? `kup ${name}` : `key ${name} ${modifiersOf(event, event.shiftKey && !isSign)}`,
  );
}

/** @param {PointerEvent} event */
function onPress(event) {
  const [board, button] = [find("#board", HTMLElement), BUTTONS[event.button]];
  if (!running?.isListening || event.target !== board || !button) return;
  if (event.type === "pointerup") return tell("event", () => ({ text: `mup ${button}` }));
  const { left, top } = board.getBoundingClientRect();
  const cell = camera.cellAt([event.clientX - left, event.clientY - top]).join(" ");
  focusBoard({ preventScroll: true });
  board.setPointerCapture(event.pointerId);
  handOver(event, `click ${cell} ${button} ${modifiersOf(event, event.shiftKey)}`);
}

/** Only the program has scripts, and only those that the user named. */
export async function offerScripts() {
  scripts.push(...((await home()).scripts ?? []));
  if (scripts.length === 0) return;
  const onclick = () => choose({ panel: app.panel === "scripts" ? "" : "scripts" });
  const button = h("button", { type: "button", className: "labelled", ariaLabel: "Scripts", onclick });
  button.append(icon("LuPlay"), h("span", {}, "Scripts"));
  find("#places", HTMLElement).append(button);
  on(["choice"], () => button.setAttribute("aria-pressed", String(app.panel === "scripts")));
  on(["camera"], () => running && tell("view", viewNow));
  on(["choice"], () => running && tell("ink", () => ({ state: app.ink })));
  on(["pointer"], () => running && tell("pointer", pointerNow));
  addEventListener("keydown", onKey, true);
  addEventListener("keyup", onKey, true);
  addEventListener("pointerdown", onPress, true);
  addEventListener("pointerup", onPress, true);
  // One may also have been running since before this page was loaded.
  const seen = await start({ want: "run_named" });
  if (seen !== null) await follow(seen);
}
