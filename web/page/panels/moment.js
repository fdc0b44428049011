// Which generation a panel is about: the one that is shown, or the start.

import { h, row, setText } from "../dom.js";
import { app, hasRun, on } from "../state.js";

/** Whether the start is the likelier to be meant, as it is when a paste has run by itself. */
export const prefersStart = () => Boolean(app.status?.prefersStart && hasRun());

/** `generation 1,103` or `the start` @param {boolean} start */
export const momentName = (start) => (start ? "the start" : `generation ${app.status?.generation.brief}`);

/** Two buttons. Until one is pressed in a tab, the likelier is chosen.
 * @param {AbortSignal} signal @param {() => unknown} [onchange] */
export function momentChoice(signal, onchange) {
  let chosen = { tab: -1, start: false };
  const isStart = () => (chosen.tab === app.tab ? chosen.start : prefersStart());
  const [first, now] = [true, false].map((start) => {
    const onclick = () => {
      chosen = { tab: app.tab, start };
      follow();
      onchange?.();
    };
    return h("button", { type: "button", className: "text", onclick }, "The start");
  });
  function follow() {
    setText(now, `Generation ${app.status?.generation.brief}`);
    first.hidden = !hasRun();
    first.ariaPressed = String(isStart());
    now.ariaPressed = String(!isStart() || !hasRun());
  }
  on(["frame"], follow, signal);
  follow();
  return { element: row(first, now), isStart };
}
