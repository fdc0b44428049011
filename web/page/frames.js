// Keeps one look in flight. While the view stays the same, the program holds the look until something changes.

import { cellOf } from "./camera.js";
import { home, post, Refusal } from "./connection.js";
import { SMALLEST_COUNTED } from "./marks.js";
import { banner } from "./notices.js";
import { painted } from "./painter.js";
import { announce, app, camera, on, turnTo } from "./state.js";

/** @import {CellText, Point, Status, TabFacts} from "./types.js" */

const RETRY_MILLISECONDS = 500;
const COLOR_BYTES = 3 * 256;

function wanted() {
  const { coloring, follow, changes, counts, cone, graph, under } = app.view;
  const extras = {
    coloring,
    follow,
    changes,
    counts: counts && camera.scale >= SMALLEST_COUNTED,
    cone,
    graph,
    under,
  };
  return { tab: app.tab, theme: app.theme, ...camera.window, ...extras };
}

/** For each four bits, four bytes that hold one each. */
const NIBBLES = new Uint32Array(
  Uint8Array.from({ length: 64 }, (_, at) => ((at >> 2) >> (at & 3)) & 1).buffer,
);

/** @param {Uint8Array} bits */
function unpacked(bits) {
  const words = new Uint32Array(2 * bits.length);
  for (let at = 0; at < bits.length; at++) {
    words[2 * at] = NIBBLES[bits[at] & 15];
    words[2 * at + 1] = NIBBLES[bits[at] >> 4];
  }
  return new Uint8Array(words.buffer);
}

/** @param {ArrayBuffer} bytes @param {ReturnType<typeof wanted>} look */
function accept(bytes, look) {
  const start = 4 + new DataView(bytes).getUint32(0, true);
  /** @type {{news: number, tabs: TabFacts[], status: Status, corner: CellText, size: Point, hasFollowed: boolean, layers: {name: string, isPacked: boolean}[]}} */
  const header = JSON.parse(new TextDecoder().decode(new Uint8Array(bytes, 4, start - 4)));
  if (look.tab !== app.tab) return;
  const { status, tabs, news: revision } = header;
  turnTo(status.tab);
  const samples = header.size[0] * header.size[1];
  let end = start + COLOR_BYTES;
  const layers = header.layers.map(({ name, isPacked }) => {
    const layer = new Uint8Array(bytes, end, isPacked ? samples / 8 : samples);
    end += layer.length;
    return [name, isPacked ? unpacked(layer) : layer];
  });
  const colors = new Uint8Array(bytes, start, COLOR_BYTES);
  app.frame = {
    corner: cellOf(header.corner),
    size: header.size,
    asked: look.corner,
    shift: look.shift,
    colors,
    layers: Object.fromEntries(layers),
  };
  const arrival = app.status?.floating ? null : status.floating;
  Object.assign(app, { status, tabs, revision });
  camera.tiling = status.rule.tiling;
  if (app.framing) {
    app.framing();
    Object.assign(app, { framing: null, frame: null });
  } else if (arrival?.isPasted && camera.zoomFor(arrival.area) < camera.zoom - 0.5) {
    camera.fit(arrival.area);
  } else if (app.view.follow && status.bounds && header.hasFollowed) {
    // The pattern has outrun the camera, and the program has moved the samples after it.
    camera.approach(status.bounds);
  }
  announce("frame");
}

/** @param {Response} response */
async function watchAutosave(response) {
  if (response.headers.get("lifeworks-autosave") !== "failing") return banner("autosave");
  if (document.getElementById("banner-autosave")) return;
  const { trouble } = await home();
  if (trouble) banner("autosave", `Save your work yourself: Lifeworks ${trouble}`);
}

/** @param {unknown} error */
function whyLost(error) {
  if (!(error instanceof Refusal)) {
    return "The connection to Lifeworks is lost. Trying again… If it has ended, start it again: it will offer your work.";
  }
  return error.status === 403
    ? "Lifeworks has been started again. Open the new address that it printed: it will offer your work."
    : `Lifeworks cannot show this view: ${error.message}`;
}

export async function watch() {
  let [shown, held] = ["", ""];
  let giveUp = new AbortController();
  on(["camera", "choice"], () => held && held !== JSON.stringify(wanted()) && giveUp.abort());
  for (;;) {
    const look = wanted();
    const key = JSON.stringify(look);
    [held, giveUp] = [key === shown && app.frame ? key : "", new AbortController()];
    try {
      const response = await post("look", { ...look, seen: held ? app.revision : null }, giveUp.signal);
      held = "";
      const bytes = await response.arrayBuffer();
      await Promise.all([painted(), watchAutosave(response)]);
      accept(bytes, look);
      shown = key;
      banner("connection");
    } catch (error) {
      shown = "";
      if (giveUp.signal.aborted) continue;
      banner("connection", whyLost(error));
      announce("lost");
      await new Promise((resolve) => setTimeout(resolve, RETRY_MILLISECONDS));
    }
    // A browser has only six connections, which windows in the background must not use up.
    if (document.hidden && !app.status?.isRunning) {
      await new Promise((resolve) => document.addEventListener("visibilitychange", resolve, { once: true }));
    }
  }
}
