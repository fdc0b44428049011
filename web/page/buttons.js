// Buttons for actions, and the tooltips of all controls.

import { ACTIONS } from "./actions.js";
import { find, h, icon, rebuild } from "./dom.js";
import { keyName } from "./keyboard.js";
import { on } from "./state.js";

const TOOLTIP_DELAY = 450;

/** @param {HTMLButtonElement} button */
function refresh(button) {
  const {
    label: usual,
    icon: usualIcon = "",
    keys,
    face,
    isOn,
    isPossible,
    isShown,
  } = ACTIONS[button.dataset.action ?? ""];
  const [name, label] = face?.() ?? [usualIcon, usual];
  rebuild(button, label, () => {
    button.ariaLabel = label;
    button.dataset.tip = keys?.length ? `${label} (${keyName(keys[0])})` : label;
    return [icon(name), button.classList.contains("labelled") && h("span", {}, label)];
  });
  if (isOn && button.ariaPressed !== String(isOn())) button.ariaPressed = String(isOn());
  button.toggleAttribute("disabled", Boolean(isPossible && !isPossible()));
  button.toggleAttribute("hidden", Boolean(isShown && !isShown()));
}

/** In the list, `|` is a divider, and a name that ends in `+` shows its label too. @param {string} list */
export function buttonsFor(list) {
  return list.split(" ").map((word) => {
    if (word === "|") return h("hr");
    const name = word.replace("+", "");
    const button = h("button", {
      type: "button",
      className: word === name ? "" : "labelled",
      onclick: () => ACTIONS[name].run(),
    });
    button.dataset.action = name;
    refresh(button);
    return button;
  });
}

function showTooltips() {
  const tooltip = find("#tooltip", HTMLElement);
  let timer = 0;
  const hide = () => {
    clearTimeout(timer);
    tooltip.hidden = true;
  };
  /** @param {HTMLElement} owner */
  const show = (owner) => {
    if (!owner.isConnected) return;
    Object.assign(tooltip, { textContent: owner.dataset.tip, hidden: false });
    Object.assign(tooltip.style, { left: "0", top: "0" });
    const [box, { offsetWidth: width, offsetHeight: height }] = [owner.getBoundingClientRect(), tooltip];
    const isInRail = owner.closest("#tools") && innerWidth > 700;
    const left = isInRail ? box.right + 10 : box.left + (box.width - width) / 2;
    const below = box.bottom + height + 60 < innerHeight ? box.bottom + 8 : box.top - height - 8;
    tooltip.style.left = `${Math.max(4, Math.min(left, innerWidth - width - 4))}px`;
    tooltip.style.top = `${isInRail ? box.top + (box.height - height) / 2 : below}px`;
  };
  /** @param {Event} event */
  const consider = ({ type, target }) => {
    hide();
    const owner =
      target instanceof Element &&
      (type !== "focusin" || target.matches("button:focus-visible")) &&
      target.closest("[data-tip]");
    if (owner instanceof HTMLElement) timer = setTimeout(show, TOOLTIP_DELAY, owner);
  };
  addEventListener("pointerover", (event) => event.pointerType !== "touch" && consider(event));
  addEventListener("focusin", consider);
  for (const type of ["pointerdown", "keydown", "focusout"]) addEventListener(type, hide);
}

export function makeButtons() {
  for (const holder of document.querySelectorAll("[data-actions]"))
    holder.append(...buttonsFor(holder.getAttribute("data-actions") ?? ""));
  on(["frame", "choice"], () => {
    for (const button of document.querySelectorAll("button[data-action]"))
      refresh(/** @type {HTMLButtonElement} */ (button));
  });
  showTooltips();
}
