// The element <lifeworks-viewer>: its attributes, and its life on a page.

import { fragmentOf } from "../page/link.js";
import { Controls } from "./controls.js";
import { listenForGestures } from "./gestures.js";
import { Pace } from "./pace.js";
import { inksFor, Painter } from "./painter.js";
import { isCalm, Playback } from "./playback.js";
import { Remote } from "./remote.js";

/** @import {Inks} from "./painter.js" @import {Facts} from "./types.js" */

/** Empty where the script is part of the page. */
const SCRIPT_ADDRESS = /** @type {HTMLScriptElement | null} */ (document.currentScript)?.src ?? "";
const prefersDark = matchMedia("(prefers-color-scheme: dark)");

/** A sheet, since a page's policy may forbid a style element. @param {string} text */
function sheetOf(text) {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(text);
  return sheet;
}

const SHEET = sheetOf(VIEWER_STYLES);

/** Without the margin that it has in the page's source. @param {string} text */
function dedented(text) {
  const lines = text.replace(/^\s*\n|\n\s*$/g, "").split("\n");
  const margins = lines.map((line) => line.search(/\S/)).filter((margin) => margin >= 0);
  const margin = margins.reduce((least, margin) => Math.min(least, margin), text.length);
  return `${lines.map((line) => line.slice(margin)).join("\n")}\n`;
}

/** With a line's end for each `br` and paragraph, which blog editors put in its place or beside it. @param {Node} element */
function textIn(element) {
  /** @param {Node} node @returns {string} */
  const marked = (node) =>
    node instanceof Text
      ? node.data
      : [...node.childNodes].map(marked).join("") + (/^(BR|P|DIV)$/.test(node.nodeName) ? "\r" : "");
  return marked(element).replace(/\n?\r\n?/g, "\n");
}

class Viewer extends HTMLElement {
  static observedAttributes = ["rule", "theme", "editor"];

  #controls = new Controls((action) => this.#act((playback) => action.run(playback, this.#sharing)));
  #painter = new Painter(this.#controls.canvas);
  #shadow = this.attachShadow({ mode: "open" });
  /** @type {Remote | null} */
  #remote = null;
  /** @type {Playback | null} */
  #playback = null;
  /** @type {Inks | null} */
  #inks = null;
  #isVisible = false;
  #willShow = false;

  #sharing = { copy: () => this.#copy(), edit: () => this.#edit() };
  #rewritten = new MutationObserver(() => this.#load());
  #resized = new ResizeObserver(() => this.#resize());
  #scrolled = new IntersectionObserver((entries) => {
    this.#isVisible = entries[entries.length - 1].isIntersecting;
    this.#act((playback) => Object.assign(playback, { isVisible: this.#isVisible }));
  });
  #recolor = () => {
    const theme = this.getAttribute("theme");
    this.#controls.root.classList.toggle(
      "dark",
      theme === "dark" || (theme !== "light" && prefersDark.matches),
    );
    this.#inks = null;
    this.#showSoon();
  };

  constructor() {
    super();
    const { root, surface, speed } = this.#controls;
    this.#shadow.adoptedStyleSheets = [SHEET];
    this.#shadow.append(root);
    speed.oninput = () =>
      this.#act((playback) => Object.assign(playback, { pace: Pace.at(speed.valueAsNumber) }));
    listenForGestures(
      surface,
      (pixels) => this.#act(({ framing }) => framing.pan(pixels)),
      (doublings, anchor) => this.#act(({ framing }) => framing.zoom(doublings, anchor)),
    );
  }

  connectedCallback() {
    this.#rewritten.observe(this, { childList: true, characterData: true, subtree: true });
    this.#resized.observe(this.#controls.surface);
    this.#scrolled.observe(this);
    prefersDark.addEventListener("change", this.#recolor);
    // Its text may not have been parsed yet.
    if (document.readyState === "loading") document.addEventListener("DOMContentLoaded", () => this.#load());
    this.attributeChangedCallback();
  }

  disconnectedCallback() {
    for (const observer of [this.#rewritten, this.#resized, this.#scrolled]) observer.disconnect();
    prefersDark.removeEventListener("change", this.#recolor);
    this.#unload();
  }

  attributeChangedCallback() {
    this.#controls.edit.hidden = !this.#editorAddress();
    this.#recolor();
    this.#load();
  }

  #unload() {
    if (this.#playback) this.#playback.isVisible = false;
    this.#remote?.close();
    [this.#remote, this.#playback, this.#inks] = [null, null, null];
    for (const name of ["generation", "population"]) this.removeAttribute(name);
  }

  async #load() {
    if (!this.isConnected || document.readyState === "loading") return;
    const source = { text: dedented(textIn(this)), rule: this.getAttribute("rule") || undefined };
    if (source.text === this.#remote?.source.text && source.rule === this.#remote.source.rule) return;
    this.#unload();
    const remote = new Remote(source);
    this.#remote = remote;
    try {
      const { facts, status } = await remote.ask({});
      if (remote !== this.#remote) return;
      this.#begin(new Playback(remote, /** @type {Facts} */ (facts), status, () => this.#showSoon()));
    } catch (error) {
      if (remote === this.#remote) this.#controls.fail(/** @type {Error} */ (error).message);
    }
  }

  /** @param {Playback} playback */
  #begin(playback) {
    const { size } = playback.script;
    const sizing = size && `:host { width: ${size[0]}px } .surface { aspect-ratio: ${size.join("/")} }`;
    this.#shadow.adoptedStyleSheets = [SHEET, sheetOf(sizing ?? "")];
    this.#controls.introduce(playback);
    this.#playback = Object.assign(playback, { isVisible: this.#isVisible });
    playback.framing.goHome();
    this.#resize();
    if ((this.hasAttribute("autoplay") || playback.script.autostart) && !isCalm.matches) playback.play();
    this.#show();
  }

  #resize() {
    const { clientWidth: width, clientHeight: height } = this.#controls.surface;
    if (!width || !height) return;
    this.#act(({ framing, age }) => {
      Object.assign(framing.camera, { width, height });
      if (framing.isUntouched && age === 0n) framing.goHome();
    });
  }

  /** @param {(playback: Playback) => unknown} change */
  #act(change) {
    if (!this.#playback) return;
    change(this.#playback);
    this.#playback.wake();
  }

  #showSoon() {
    if (this.#willShow) return;
    this.#willShow = true;
    requestAnimationFrame(() => {
      this.#willShow = false;
      this.#show();
    });
  }

  #show() {
    const playback = this.#playback;
    if (!playback) return;
    const { generation, population } = playback.status;
    for (const [name, value] of Object.entries({ generation: String(generation), population })) {
      if (this.getAttribute(name) !== value) this.setAttribute(name, value);
    }
    this.#controls.update(playback);
    this.#inks ??= inksFor(playback, this.#controls.root.classList.contains("dark"));
    if (this.#isVisible) this.#painter.paint(playback, this.#inks);
  }

  async #copy() {
    const text = this.#playback?.text();
    if (!text) return;
    try {
      // Safari wants the clipboard asked at once, before the text is there.
      const item = new ClipboardItem({
        "text/plain": text.then((part) => new Blob([part], { type: "text/plain" })),
      });
      await navigator.clipboard.write([item]);
      this.#controls.say("Copied");
    } catch {
      // A page without HTTPS, or in a frame, may have no clipboard.
      text.then(
        (text) => this.#controls.offer(text),
        (error) => this.#controls.say(`Not copied: ${error.message}`),
      );
    }
  }

  /** Only a web page will do: on a forum, the attribute may be a stranger's. */
  #editorAddress() {
    const named = this.getAttribute("editor");
    const [address, base] = named === null ? ["index.html", SCRIPT_ADDRESS] : [named, document.baseURI];
    const url = address && URL.canParse(address, base) ? new URL(address, base) : null;
    return url && ["http:", "https:", "file:"].includes(url.protocol) ? url : null;
  }

  async #edit() {
    const [url, playback] = [this.#editorAddress(), this.#playback];
    if (!url || !playback) return;
    try {
      url.hash = await fragmentOf({ text: await playback.text() });
      open(url, "_blank", "noopener");
    } catch (error) {
      this.#controls.say(`Not opened: ${/** @type {Error} */ (error).message}`);
    }
  }
}

// A page may bring the script more than once.
if (!customElements.get("lifeworks-viewer")) customElements.define("lifeworks-viewer", Viewer);
