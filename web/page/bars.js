// The tabs at the top, and the controls and figures at the bottom.

import { ACTIONS } from "./actions.js";
import { act } from "./connection.js";
import { find, focusBoard, h, icon, iconButton, rebuild, setText, textButton } from "./dom.js";
import { banner, toast } from "./notices.js";
import { brief, scaleOf } from "./numbers.js";
import { app, camera, on, setView, tabTitle, turnTo } from "./state.js";

/** @import {Status, TabFacts} from "./types.js" */

/** A step shows its progress only once it has taken this many milliseconds, or the bar would flicker. */
const SLOW_STEP = 400;

const element = (/** @type {string} */ selector) => find(selector, HTMLElement);
const [speed, time, goTo] = ["#speed input", "#time", "#go input"].map((selector) =>
  find(selector, HTMLInputElement),
);
const progressBar = find("#progress progress", HTMLProgressElement);

/** The slider that is being dragged, which frames must leave alone. @type {EventTarget | null} */
let dragged = null;
let step = { target: "", began: 0 };

/** @param {TabFacts} tab */
async function close({ id, title, edited }) {
  const shown = app.tab;
  if (!(await act("close", { tab: id }))) return;
  if (id !== shown) turnTo(shown);
  if (edited) toast(`Closed ${title}`, { button: textButton("Reopen", () => act("reopen")), seconds: 10 });
}

/** Puts a field in place of the shown tab's title. */
function rename() {
  const [title, tab] = [element('#tabs [aria-current="true"]'), app.tab];
  const input = h("input", {
    ariaLabel: "Name of the tab",
    value: tabTitle(),
    maxLength: 80,
    autocomplete: "off",
  });
  input.onblur = () => {
    input.onblur = null;
    if (input.value !== title.textContent) act("describe", { tab, name: input.value });
    input.replaceWith(title);
  };
  input.addEventListener("keydown", ({ key }) => {
    if (key === "Escape") input.value = title.textContent ?? "";
    if (key === "Enter") focusBoard();
  });
  title.replaceWith(input);
  input.select();
  input.focus();
}

function showTabs() {
  const tabOf = (/** @type {TabFacts} */ tab) => {
    const ariaCurrent = String(tab.id === app.tab);
    const title = h(
      "button",
      { type: "button", className: "title", ariaCurrent, onclick: () => turnTo(tab.id) },
      tab.title,
    );
    if (tab.id === app.tab) {
      title.ondblclick = rename;
      title.dataset.tip = "Double-click to rename";
      queueMicrotask(() => title.parentElement?.scrollIntoView({ inline: "nearest" }));
    }
    return h(
      "div",
      { className: "tab" },
      title,
      iconButton("LuX", `Close ${tab.title}`, () => close(tab), "close"),
    );
  };
  rebuild(element("#tabs"), [app.tabs, app.tab], () => {
    document.title = `${tabTitle()} – Lifeworks`;
    return app.tabs.map(tabOf);
  });
}

/** @param {Status} status */
function showTime({ progress, slider, speed: pace, generation }) {
  if (dragged !== speed) speed.valueAsNumber = pace.notch;
  speed.ariaValueText = pace.label;
  setText(element("#speed output"), pace.label);
  if (dragged !== time)
    Object.assign(time, { max: String(slider[1]), value: String(slider[0]), disabled: slider[1] === 0 });
  time.ariaValueText = `Generation ${generation.brief}`;
  if (step.target !== (progress?.target ?? ""))
    step = { target: progress?.target ?? "", began: performance.now() };
  const isSlow = progress && dragged !== time && performance.now() - step.began > SLOW_STEP;
  element("#progress").hidden = !isSlow;
  time.hidden = Boolean(isSlow);
  if (!isSlow) return;
  if (progress.share > 0) progressBar.value = progress.share;
  else progressBar.removeAttribute("value");
  setText(
    element("#progress output"),
    progress.isStopping ? "Stopping…" : `${progress.reached} of ${progress.target}`,
  );
}

/** @param {Status} status */
function showFigures({ rule, generation, population, trouble, bounds, floating, selection, history }) {
  rebuild(element("#rule"), rule.text, () => [
    icon("LuHexagon"),
    rule.name && h("b", {}, rule.name),
    rule.name !== rule.text && h("span", {}, rule.text),
  ]);
  for (const [name, { brief, full }] of Object.entries({ generation, population })) {
    setText(element(`#${name}`), brief);
    element(`#${name}`).title = brief === full ? "" : full;
  }
  element("#show-graph").ariaPressed = String(app.view.graph);
  banner("trouble", trouble ? `The run stopped at generation ${generation.brief}: ${trouble}.` : undefined);
  element("#hint").hidden = Boolean(bounds || floating || selection || history[0] || app.panel);
}

function showPlace() {
  setText(element("#scale"), scaleOf(camera.zoom));
  const [x, y] = app.pointer?.cell ?? camera.middle;
  setText(element("#position"), `x ${brief(x)} \u00a0y ${brief(y)}`);
}

export function showBars() {
  for (const type of ["pointerdown", "pointerup", "pointercancel"]) {
    addEventListener(type, ({ target }) => {
      dragged = type === "pointerdown" ? target : null;
    });
  }
  speed.oninput = () => act("speed", { notch: speed.valueAsNumber });
  time.oninput = () => act("scrub", { notch: time.valueAsNumber });
  element("#progress button").onclick = () => act("stop");
  element("#go").onsubmit = async (event) => {
    event.preventDefault();
    if (!(await act("go_to", { generation: goTo.value }))) return;
    goTo.value = "";
    focusBoard();
  };
  element("#rule").onclick = ACTIONS.rule.run;
  element("#show-graph").onclick = () => setView({ graph: !app.view.graph });
  const show = () => {
    if (!app.status) return;
    showTabs();
    showTime(app.status);
    showFigures(app.status);
  };
  on(["frame", "choice"], show);
  on(["frame", "camera", "pointer"], showPlace);
  // A step that is loading its engine sends no frames.
  setInterval(() => app.status?.progress && showTime(app.status), SLOW_STEP / 2);
}
