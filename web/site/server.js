// Stands in for the server: it answers the page's messages from a worker, and starts another if that one crashes.

import { XzReadableStream } from "xz-decompress";
import { toast } from "../page/notices.js";
import { runErrand } from "./errands.js";
import { Crash, Instance, Refused } from "./instance.js";
import { heedingStop } from "./stopping.js";
import { discard, flush, keep, latest, startStoring, storageTrouble } from "./storage.js";

/** @import {News} from "./instance.js" */
/** @import {Autosave} from "./storage.js" */

async function compile() {
  const response = await fetch(document.querySelector("link#program")?.getAttribute("href") ?? "");
  if (!response.ok || !response.body) throw new Error(`${response.url} is missing`);
  const unpacked = new XzReadableStream(response.body);
  return WebAssembly.compileStreaming(
    new Response(unpacked, { headers: { "content-type": "application/wasm" } }),
  );
}

const program = compile().catch((error) => {
  throw new Refused(
    `its program did not load (${error.message}). Reload the page, in a browser of 2024 or later`,
  );
});
/** Why the model cannot write some tab. */
let modelTrouble = "";
/** The work of windows that are gone. @type {(Autosave & {title: string})[]} */
let earlier = [];

/** @param {Autosave[]} autosaves */
function offer(autosaves) {
  for (const autosave of autosaves) {
    let facts = { title: "Unreadable", untouched: undefined };
    try {
      facts = JSON.parse(new TextDecoder().decode(autosave.content));
    } catch {
      // Restoring it will give the cause.
    }
    if (facts.untouched) discard([autosave]).catch(() => {});
    else earlier.push({ ...autosave, title: String(facts.title) });
  }
}

/** An old autosave goes only once its tab is saved anew. @param {Instance} instance @param {Autosave[]} old */
async function replace(instance, old) {
  await instance.call("saveAll");
  await flush();
  if (!trouble() && old.length > 0) await discard(old);
}

/** Starts a model that has these tabs. One that cannot be opened is offered as earlier work instead.
 * @param {Autosave[]} autosaves @returns {Promise<Instance>} */
async function startWith(autosaves) {
  let isServing = false;
  /** @param {News} news */
  const hear = ({ tab, content, trouble, crash }) => {
    if (tab !== undefined) keep(tab, content);
    modelTrouble = trouble ?? modelTrouble;
    if (crash && isServing) recover(crash);
  };
  const instance = await Instance.start(await program, hear);
  for (const autosave of autosaves) {
    try {
      await instance.call("resume", [autosave.content, autosave.tab]);
    } catch (error) {
      instance.end();
      toast(`A tab cannot be opened again, and is kept: ${/** @type {Error} */ (error).message}`, {
        isError: true,
      });
      offer([autosave]);
      return startWith(autosaves.filter((other) => other !== autosave));
    }
  }
  isServing = true;
  instance.call("startSaving").catch(() => {});
  const ofOtherRuns = autosaves.filter(({ run }) => run);
  replace(instance, ofOtherRuns).catch(() => {});
  return instance;
}

let model = startStoring().then(({ reloaded, earlier }) => {
  offer(earlier);
  return startWith(reloaded);
});

/** @param {string} cause */
function recover(cause) {
  toast(`${cause}. The tabs are back as they were last autosaved`, { isError: true, seconds: Infinity });
  model = startWith([...latest].map(([tab, content]) => ({ run: "", tab, content })));
}

const trouble = () => storageTrouble() || (modelTrouble && `cannot autosave: ${modelTrouble}`);

/** @param {Instance} instance @param {number} from */
async function restore(instance, from) {
  /** @type {{tab?: number, notes: string[]}} */
  const reply = { notes: [] };
  const [offered, opened] = [earlier, /** @type {Autosave[]} */ ([])];
  earlier = [];
  for (const autosave of offered) {
    try {
      reply.tab = await instance.call("restore", [autosave.content, from]);
      opened.push(autosave);
    } catch (error) {
      reply.notes.push(
        `Cannot restore ${autosave.title}, which is kept: ${/** @type {Error} */ (error).message}`,
      );
    }
  }
  await replace(instance, opened);
  return reply;
}

/** @param {Instance} instance @param {{want: string, tab: number}} request */
async function files(instance, { want, tab }) {
  if (want === "restore") return restore(instance, tab);
  if (want === "discard") await discard(earlier.splice(0));
  return { shelf: [], earlier: earlier.map(({ title }) => title), trouble: trouble() || null };
}

/** @param {Instance} instance @param {string} route @param {string | Blob} message @param {AbortSignal} [signal] */
async function answer(instance, route, message, signal) {
  if (route === "files") return JSON.stringify(await files(instance, JSON.parse(String(message))));
  const body =
    message instanceof Blob ? new Uint8Array(await message.arrayBuffer()) : new TextEncoder().encode(message);
  if (route === "look") return instance.call("look", [body], signal);
  if (route === "do") return heedingStop(String(message), instance.call("answer", [route, body], signal));
  const errand = ["ask", "export"].includes(route) && (await instance.call("errand", [route, body], signal));
  return errand
    ? runErrand(await program, [errand, route, body], signal)
    : instance.call("answer", [route, body], signal);
}

/** @param {string} route @param {string | Blob} message @param {AbortSignal} [signal] @returns {Promise<Response>} */
export async function send(route, message, signal) {
  try {
    const instance = await model;
    const content = await answer(instance, route, message, signal).catch((error) => {
      if (!instance.hasEnded) throw error;
      // The user has been told of the crash, and the page needs its frames.
      if (route === "look") return null;
      throw new DOMException(error.message, "AbortError");
    });
    if (content === null) return await send(route, message, signal);
    const autosave = trouble() ? "failing" : "working";
    return new Response(content, {
      headers: { "lifeworks-news": String(instance.revision), "lifeworks-autosave": autosave },
    });
  } catch (error) {
    if (error instanceof Refused || error instanceof Crash)
      return new Response(error.message, { status: 422 });
    throw error;
  }
}

/** Resolves when every tab has been written, or has failed to be. */
export const saveAll = async () => replace(await model, []);
