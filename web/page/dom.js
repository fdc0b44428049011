// Building elements. Text only ever goes in as text, so names and comments from files cannot become markup.

import { withoutFlags } from "./flags.js";

/** @typedef {Node | string | null | undefined | false} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]> & {tip?: string}} [properties]
 * @param {...Child} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function h(tag, properties = {}, ...children) {
  const { tip, ...rest } = properties;
  const element = Object.assign(document.createElement(tag), rest);
  if (tip) element.dataset.tip = tip;
  fill(element, ...children);
  return element;
}

/** @param {Element} element @param {...Child} children */
export function fill(element, ...children) {
  element.replaceChildren(...children.flatMap((child) => (child ? [child] : [])));
}

/**
 * @template {Element} Type
 * @param {string} selector
 * @param {new () => Type} type
 * @returns {Type}
 */
export function find(selector, type) {
  const element = document.querySelector(selector);
  if (!(element instanceof type)) throw new Error(`the page has no ${selector}`);
  return element;
}

/** Gives the keys back to the board. @param {FocusOptions} [options] */
export const focusBoard = (options) => find("#board", HTMLElement).focus(options);

/** Leaves the element alone if nothing changes, which spares a layout on every frame.
 * @param {Element} element @param {string} text */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** @param {string} name */
export function icon(name) {
  const [svg, use] = ["svg", "use"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));
  use.setAttribute("href", `#${name}`);
  svg.setAttribute("class", "icon");
  svg.ariaHidden = "true";
  svg.append(use);
  return svg;
}

/** @param {string} name @param {string} label @param {() => unknown} onclick */
export function iconButton(name, label, onclick, className = "") {
  return h("button", { type: "button", ariaLabel: label, tip: label, onclick, className }, icon(name));
}

/** @param {string} label @param {() => unknown} onclick */
export function textButton(label, onclick, isPrimary = false) {
  return h("button", { type: "button", className: isPrimary ? "text primary" : "text", onclick }, label);
}

/** @param {string} label @param {string[][]} options Values and their names. */
export function menu(label, options) {
  return h("select", { ariaLabel: label }, ...options.map(([value, name]) => h("option", { value }, name)));
}

/** @param {...Child} children */
export const row = (...children) => h("div", { className: "row" }, ...children);
/** @param {...Child} children */
export const stack = (...children) => h("div", { className: "stack" }, ...children);
/** @param {string} text */
export const muted = (text) => h("p", { className: "muted" }, text);

/** An error's first line is a sentence, and any others show the place in the input.
 * @param {unknown} error */
export function explained(error) {
  const [cause, ...excerpt] = withoutFlags(error instanceof Error ? error.message : String(error)).split(
    "\n",
  );
  const sentence = /^[a-z]+[ ,]/.test(cause) ? cause[0].toUpperCase() + cause.slice(1) : cause;
  return h("div", {}, h("p", {}, sentence), excerpt.length > 0 && h("pre", {}, excerpt.join("\n")));
}

/** Builds the element's content again only when its key changes, so that focus and typing survive frames.
 * @param {HTMLElement} element @param {unknown} key @param {() => Child[]} build */
export function rebuild(element, key, build) {
  const text = JSON.stringify(key);
  if (element.dataset.key === text) return;
  element.dataset.key = text;
  fill(element, ...build());
}
