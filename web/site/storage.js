// The autosaves, in the browser's IndexedDB: the database `lifeworks` has the store `tabs`, in which the key of an
// autosave's bytes is the name of a run and the id of a tab.
//
// Each load of the page is a run, writes only under its own name, and holds a Web Lock of that name. The browser frees
// the lock however the page ends, so a run that can be locked is earlier work.

import { stored } from "../page/state.js";

/** @typedef {{run: string, tab: number, content: Uint8Array<ArrayBuffer>}} Autosave */

/** Milliseconds: for the page before a reload to let go of its lock, and before a failed write is tried again. */
const [HANDOVER, RETRY] = [1000, 3000];

const own = `lifeworks-${crypto.getRandomValues(new BigUint64Array(1))[0]}`;
/** The run that this window showed before it was reloaded. @type {string | null} */
const predecessor = stored("sessionStorage", `${location.pathname}run`);
stored("sessionStorage", `${location.pathname}run`, own);

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
const answerTo = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** @type {IDBDatabase | null} */
let database = null;

async function opened() {
  if (database) return database;
  const request = indexedDB.open("lifeworks", 1);
  request.onupgradeneeded = () => request.result.createObjectStore("tabs");
  const connection = await answerTo(request);
  // The user has cleared the site's data, or a later Lifeworks wants the database.
  connection.onclose = connection.onversionchange = () => {
    connection.close();
    database = null;
    for (const tab of latest.keys()) unwritten.add(tab);
    flush();
  };
  database = connection;
  return connection;
}

/** Makes all the changes or none. @param {(store: IDBObjectStore) => void} changes */
async function change(changes) {
  const transaction = (await opened()).transaction("tabs", "readwrite");
  changes(transaction.objectStore("tabs"));
  await new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
}

/** Holds a run's lock until the page ends, and tells whether it could. A page that came over plain HTTP has no locks;
 * there another window's tabs may be offered too, and that window keeps them open all the same.
 * @param {string} run @returns {Promise<boolean>} */
function hold(run) {
  const options = run === predecessor ? { signal: AbortSignal.timeout(HANDOVER) } : { ifAvailable: true };
  return new Promise((resolve, reject) => {
    const granted = (/** @type {Lock | null} */ lock) => {
      resolve(Boolean(lock));
      return lock && new Promise(() => {});
    };
    if (navigator.locks) navigator.locks.request(run, options, granted).catch(reject);
    else resolve(true);
  }).catch((error) => error.name !== "TimeoutError");
}

/** The last autosave of each of this run's tabs, whether or not the browser would keep it.
 * @type {Map<number, Uint8Array<ArrayBuffer>>} */
export const latest = new Map();
/** @type {Set<number>} */
const unwritten = new Set();
let writing = Promise.resolve();
let trouble = "";

/** Why some tab is not saved. */
export const storageTrouble = () => trouble;

/** @param {unknown} error */
function complainOf(error) {
  const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
  trouble = `cannot autosave: the browser ${isFull ? "has no room left for this page" : "does not let this page store anything"}`;
}

/** A tab that cannot be written stops no other. */
async function writeChanged() {
  const failed = [];
  for (const tab of unwritten) {
    unwritten.delete(tab);
    const content = latest.get(tab);
    try {
      await change((store) => (content ? store.put(content, [own, tab]) : store.delete([own, tab])));
    } catch (error) {
      complainOf(error);
      failed.push(tab);
    }
  }
  for (const tab of failed) unwritten.add(tab);
  if (failed.length === 0 && database) trouble = "";
}

/** Resolves when all that was kept so far has been written, or has failed to be. */
export function flush() {
  writing = writing.then(writeChanged);
  return writing;
}

/** Without content, forgets the tab. @param {number} tab @param {Uint8Array<ArrayBuffer>} [content] */
export function keep(tab, content) {
  if (content) latest.set(tab, content);
  else latest.delete(tab);
  unwritten.add(tab);
  flush();
}

/** @param {Autosave[]} autosaves */
export const discard = (autosaves) =>
  change((store) => {
    for (const { run, tab } of autosaves) store.delete([run, tab]);
  });

/** @param {string} run @returns {Promise<Autosave[]>} */
async function takeOver(run) {
  if (!(await hold(run))) return [];
  const store = (await opened()).transaction("tabs").objectStore("tabs");
  const range = IDBKeyRange.bound([run], [run, Infinity]);
  const [keys, contents] = await Promise.all([
    answerTo(store.getAllKeys(range)),
    answerTo(store.getAll(range)),
  ]);
  return keys.map((key, at) => ({
    run,
    tab: /** @type {[string, number]} */ (key)[1],
    content: contents[at],
  }));
}

/** Gives the tabs that this window had before a reload, and those of windows that are gone. */
export async function startStoring() {
  setInterval(() => unwritten.size > 0 && flush(), RETRY);
  try {
    await hold(own);
    const keys = await answerTo((await opened()).transaction("tabs").objectStore("tabs").getAllKeys());
    const runs = new Set(keys.map((key) => /** @type {[string, number]} */ (key)[0]));
    const autosaves = (await Promise.all([...runs].map(takeOver))).flat();
    return {
      reloaded: autosaves.filter(({ run }) => run === predecessor),
      earlier: autosaves.filter(({ run }) => run !== predecessor),
    };
  } catch (error) {
    complainOf(error);
    return { reloaded: [], earlier: [] };
  }
}
