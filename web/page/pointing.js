// The label beside the pointer: the name of the object there, and why the cell lives or dies.

import { contains, textOf } from "./camera.js";
import { ask } from "./connection.js";
import { find, h, rebuild } from "./dom.js";
import { repaint } from "./painter.js";
import { app, camera, on } from "./state.js";

/** Milliseconds between questions, so that naming takes little from a run. */
const PAUSE = 120;
const label = find("#pointed", HTMLElement);

let why = "";
let asked = "";
let isAsking = false;

const isPointing = () =>
  app.pointer && !app.pointer.isBusy && app.status && !app.status.floating && camera.shift === 0;
const question = () =>
  String([app.tab, app.status?.revision, app.pointer?.cell, isPointing(), app.view.why, app.view.names]);

function show() {
  const { sighting, pointer } = app;
  label.hidden = !pointer || !(why || sighting);
  if (!pointer || label.hidden) return;
  rebuild(label, [why, sighting?.name, sighting?.facts], () => [
    sighting &&
      h("p", {}, h("b", {}, sighting.name), h("span", { className: "muted" }, ` · ${sighting.facts}`)),
    why && h("p", {}, why),
  ]);
  const [x, y] = pointer.pixel;
  label.style.left = "0";
  label.style.left = `${Math.max(4, Math.min(x + 16, camera.width - label.offsetWidth - 4))}px`;
  // A reason is about the neighbours, so it must not cover them.
  const gap = why ? Math.min(90, 8 + 1.8 * camera.scale) : 24;
  label.style.top = `${y + gap + label.offsetHeight > camera.height ? y - gap - label.offsetHeight : y + gap}px`;
}

async function inquire() {
  isAsking = true;
  while (asked !== question()) {
    asked = question();
    const at = isPointing() && app.pointer && textOf(app.pointer.cell);
    // Whatever stops these from being answered is reported by the next frame.
    why = (at && app.view.why && (await ask("cell", { at }).catch(() => null))?.why) || "";
    show();
    const sighting = at && app.view.names ? await ask("object", { at }).catch(() => null) : null;
    app.sighting = app.pointer && isPointing() ? sighting : null;
    show();
    repaint();
    if (at) await new Promise((resolve) => setTimeout(resolve, PAUSE));
  }
  isAsking = false;
}

export function nameWhatIsPointedAt() {
  on(["pointer", "frame", "choice"], () => {
    const { sighting, pointer } = app;
    if (!isPointing()) why = "";
    const isBeside = (/** @type {bigint} */ by) =>
      sighting && pointer && contains(sighting.area, [pointer.cell[0] + by, pointer.cell[1] + by]);
    if (!isPointing() || (asked !== question() && ![0n, 1n, -1n].some(isBeside))) app.sighting = null;
    show();
    if (!isAsking && asked !== question()) inquire();
  });
}
