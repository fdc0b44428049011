// The worker: it holds the patterns of a page's viewers, and answers their wishes in turn.

import { initSync, Stage } from "lifeworks-viewer";
import { XzReadableStream } from "xz-decompress";

/** @import {Player} from "lifeworks-viewer" @import {Point} from "../page/types.js" */
/** @import {Answer, Facts, Reply, Request, Status, Wish} from "./types.js" */

const MEGABYTES = 256;
/** How long one pattern runs before the others have their turn. */
const SLICE_MILLISECONDS = 8;

/** @type {Map<number, Player>} */
const players = new Map();

/** @template T @param {ArrayLike<T>} items @returns {[T, T][]} */
const pairs = (items) =>
  Array.from({ length: items.length / 2 }, (_, at) => [items[2 * at], items[2 * at + 1]]);

/** @param {Player} player @returns {Facts} */
function factsOf(player) {
  const facts = player.facts();
  const { name, rule, states, comments, notes } = facts;
  /** @type {Point[]} */
  const [right, down] = pairs([...facts.position(1, 0), ...facts.position(0, 1)]);
  const shapes = [0, 1, 2, 3].map((parity) => pairs(facts.corners(parity & 1, parity >> 1)));
  const copy = {
    ...{ name, rule, states, comments, notes },
    ignoredPastes: facts.ignored_pastes,
    size: [...facts.size],
    grid: [...facts.grid],
    colors: { light: facts.light_colors, dark: facts.dark_colors },
    tiling: { isSquare: facts.is_square(), isHexagonal: shapes[0].length === 6, right, down, shapes },
  };
  facts.free();
  return copy;
}

/** @param {Player} player @returns {Status} */
function statusOf(player) {
  const status = player.status();
  const { generation, population, brief } = status;
  const [first, last] = pairs(status.bounds);
  status.free();
  return { generation: BigInt(generation), population, brief, bounds: first ? [first, last] : null };
}

/** @param {Player} player @param {Wish} wish @returns {Answer} */
function grant(player, { goal, view, hasMoved, wantsText }) {
  let [isThere, trouble] = [true, /** @type {string | undefined} */ (undefined)];
  try {
    if (goal !== undefined) isThere = player.advance(String(goal), SLICE_MILLISECONDS);
  } catch (error) {
    if (typeof error !== "string") throw error;
    trouble = error;
  }
  const samples =
    view && (isThere || hasMoved) ? player.sample(...view.corner, ...view.size, view.shift) : undefined;
  return {
    status: statusOf(player),
    isThere,
    trouble,
    samples,
    text: wantsText && isThere ? player.text() : undefined,
  };
}

/** @param {Reply} reply @param {Transferable[]} transfer */
const send = (reply, transfer = []) => postMessage(reply, { transfer });

/** @param {Stage} stage @param {Request} request */
function serve(stage, { id, source, wish }) {
  if (!wish) {
    players.get(id)?.free();
    players.delete(id);
    return;
  }
  if (source) players.set(id, stage.open(source.text, source.rule));
  const player = players.get(id);
  if (!player) throw "the pattern has not been read";
  const answer = { ...grant(player, wish), facts: source && factsOf(player) };
  send({ answer }, answer.samples && [answer.samples.buffer]);
}

async function start() {
  const packed = await fetch(`data:application/x-xz;base64,${VIEWER_PROGRAM}`);
  const unpacked = new XzReadableStream(/** @type {ReadableStream} */ (packed.body));
  initSync({ module: await new Response(unpacked).arrayBuffer() });
  const stage = new Stage("auto", MEGABYTES);
  addEventListener("message", ({ data }) => {
    try {
      serve(stage, data);
    } catch (error) {
      // Rust's errors arrive as strings. Anything else has stopped it halfway, and its memory cannot be trusted.
      send(typeof error === "string" ? { refusal: error } : { crash: String(error) });
    }
  });
  send({ isReady: true });
}

start().catch((error) => send({ crash: String(error) }));
