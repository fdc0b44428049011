// What this window knows and has chosen. The patterns themselves are in the program.

import { Camera } from "./camera.js";

/** @import {Area, Cell, Frame, Point, Sighting, Status, TabFacts} from "./types.js" */

/** How one tab is looked at. */
const usualView = () => ({
  coloring: "state",
  follow: false,
  /** Following zooms out as the pattern grows, until the user chooses a zoom. */
  widens: false,
  grid: true,
  changes: false,
  counts: false,
  why: false,
  cone: false,
  graph: false,
  names: true,
  /** Another tab, which is shown faintly underneath. */
  under: /** @type {number | null} */ (null),
  symmetry: "none",
  /** Its centre is the middle of this. */
  around: /** @type {Area | null} */ (null),
});

/** @typedef {ReturnType<typeof usualView>} View */

export const camera = new Camera();

export const app = {
  tab: 0,
  /** The editor's revision that the last frame showed. */
  revision: 0,
  /** @type {TabFacts[]} */
  tabs: [],
  /** @type {Status | null} */
  status: null,
  /** @type {Frame | null} */
  frame: null,
  view: usualView(),
  /** What to do to the camera once the tab's bounds are known. @type {(() => void) | null} */
  framing: null,
  theme: "light",
  panel: "",
  tool: "pen",
  ink: 1,
  percent: 37,
  pointer: /** @type {{pixel: Point, cell: Cell, isBusy: boolean} | null} */ (null),
  /** The loop of a lasso, while it is being drawn. @type {Cell[]} */
  lasso: [],
  /** @type {Sighting | null} */
  sighting: null,
};

/** @typedef {"frame" | "lost" | "camera" | "choice" | "pointer"} Change */

const changes = new EventTarget();

/** @param {Change} change */
export function announce(change) {
  changes.dispatchEvent(new Event(change));
}

/** @param {Change[]} wanted @param {() => unknown} listener @param {AbortSignal} [signal] */
export function on(wanted, listener, signal) {
  for (const change of wanted) changes.addEventListener(change, listener, { signal });
}

/** Resolves at the first of these changes. @param {Change[]} wanted */
export function next(wanted) {
  const done = new AbortController();
  /** @type {Promise<Change>} */
  const first = new Promise((resolve) => {
    for (const change of wanted) on([change], () => resolve(change), done.signal);
  });
  return first.finally(() => done.abort());
}

/** @param {Partial<typeof app>} choices */
export function choose(choices) {
  Object.assign(app, choices);
  announce("choice");
}

/** @param {Partial<View>} settings */
export function setView(settings) {
  choose({ view: { ...app.view, ...settings } });
}

/** Browsers may forbid storage, and then the page only forgets its views.
 * @param {"localStorage" | "sessionStorage"} storage @param {string} key @param {unknown} [value] */
export function stored(storage, key, value) {
  try {
    if (value !== undefined) window[storage].setItem(key, JSON.stringify(value));
    return JSON.parse(window[storage].getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/** The address holds the token, so a later run's tabs do not inherit these. @param {number | string} name */
const keyOf = (name) => `${location.pathname}${name}`;

export function rememberView() {
  if (!app.status || app.framing) return;
  const { x, y, zoom } = camera;
  stored("sessionStorage", keyOf(app.tab), { x: String(x), y: String(y), zoom, view: app.view });
  stored("sessionStorage", keyOf("tab"), app.tab);
}

export const tabTitle = () => app.tabs.find(({ id }) => id === app.tab)?.title ?? "Untitled";

/** @returns {number} */
export const rememberedTab = () => stored("sessionStorage", keyOf("tab")) ?? 0;

/** Whether the generation that is shown is another than the start. */
export const hasRun = () => app.status?.generation.full !== app.status?.start.full;

/** The whole grid, if it is bounded both ways. @returns {Area | null} */
export function gridArea() {
  const { columns, rows } = app.status?.rule ?? {};
  if (!columns || !rows) return null;
  return [
    [columns[0], rows[0]],
    [columns[1], rows[1]],
  ];
}

/** Shows the whole grid if it is bounded, and otherwise all the cells. */
export function fitAll() {
  camera.fit(gridArea() ?? app.status?.bounds ?? null);
  // Its labels need room too.
  if (app.status?.circuit) camera.zoomTo(camera.zoom - 0.2);
}

/** @param {number} tab */
export function turnTo(tab) {
  if (tab === app.tab) return;
  rememberView();
  const kept = stored("sessionStorage", keyOf(tab));
  if (kept) Object.assign(camera, { x: BigInt(kept.x), y: BigInt(kept.y), zoom: kept.zoom });
  choose({
    tab,
    view: { ...usualView(), ...kept?.view },
    framing: kept ? null : fitAll,
    frame: null,
    sighting: null,
  });
}
