// Toasts, which pass, and banners, which stay until their cause is gone.

import { explained, find, h, iconButton } from "./dom.js";

const toasts = find("#toasts", HTMLElement);
const banners = find("#banners", HTMLElement);

/** @param {unknown} message @param {{isError?: boolean, button?: HTMLElement, seconds?: number}} [options] */
export function toast(message, { isError = false, button, seconds = isError ? 12 : 6 } = {}) {
  const dismiss = () => element.remove();
  /** @type {HTMLElement} */
  const element = h(
    "div",
    { className: "toast", role: isError ? "alert" : "status" },
    explained(message),
    button ?? iconButton("LuX", "Dismiss", dismiss),
  );
  button?.addEventListener("click", dismiss);
  const others = [...toasts.children].filter((other) => other.textContent !== element.textContent);
  toasts.replaceChildren(...others.slice(-2), element);
  if (Number.isFinite(seconds)) setTimeout(dismiss, seconds * 1000);
  return dismiss;
}

/** Shows an error, unless it only says that the page gave up on a request. @param {unknown} error */
export function complain(error) {
  if (!(error instanceof DOMException && error.name === "AbortError")) toast(error, { isError: true });
}

/** Without a text, takes the banner away. One without buttons is a warning.
 * @param {string} name @param {string} [text] @param {...HTMLElement} buttons */
export function banner(name, text, ...buttons) {
  const old = document.getElementById(`banner-${name}`);
  if (old?.firstChild?.textContent === text && buttons.length === 0) return;
  old?.remove();
  const role = buttons.length > 0 ? "status" : "alert";
  if (text)
    banners.append(
      h("div", { id: `banner-${name}`, className: "banner", role }, h("p", {}, text), ...buttons),
    );
}
