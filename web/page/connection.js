// Talking to the program. Commands go one at a time, in order, and a burst of pointer moves becomes one.

import { host } from "./host.js";
import { complain, toast } from "./notices.js";
import { app, next, turnTo } from "./state.js";

/** @import {CellText, Home, Reply} from "./types.js" */

/** The program answered, and said no. */
export class Refusal extends Error {
  /** @param {string} cause @param {number} status */
  constructor(cause, status) {
    super(cause);
    this.status = status;
  }
}

/** @param {string} route @param {object | Blob} body @param {AbortSignal} [signal] */
export async function post(route, body, signal) {
  const content = body instanceof Blob ? body : JSON.stringify({ tab: app.tab, ...body });
  const response = await host.send(route, content, signal);
  if (!response.ok) throw new Refusal(await response.text(), response.status);
  return response;
}

/** @param {string} question @param {object} [details] @param {AbortSignal} [signal] */
export async function ask(question, details = {}, signal) {
  return (await post("ask", { ask: question, ...details }, signal)).json();
}

/** @returns {Promise<Home>} */
export const home = async () => (await post("files", { want: "home" })).json();

let revisionOfLastCommand = 0;

/** Does what a reply says. @param {Response} response @param {(reply: Reply) => Reply} [amend] */
export async function obey(response, amend = (reply) => reply) {
  revisionOfLastCommand = Number(response.headers.get("lifeworks-news"));
  const reply = amend(await response.json());
  if (reply.tab) turnTo(reply.tab);
  for (const note of reply.notes ?? []) toast(note);
}

/** @typedef {{do: string, tab: number, stroke?: number, tool?: string, points?: CellText[]}} Command */

/** Of these, only the latest matters. */
const SUPERSEDED = ["carry", "select", "scrub", "speed", "draw"];

/** @type {{command: Command, done: Promise<boolean>} | null} */
let waiting = null;
let last = Promise.resolve(true);

/** Tells whether the command was carried out. If not, the user has been told why.
 * @param {string} name @param {object} [details] */
export function act(name, details = {}) {
  /** @type {Command} */
  const command = { do: name, tab: app.tab, ...details };
  const earlier = waiting?.command;
  if (
    waiting &&
    SUPERSEDED.includes(name) &&
    earlier?.do === name &&
    earlier.tab === command.tab &&
    earlier.stroke === command.stroke
  ) {
    if (command.tool === "pen") command.points = [...(earlier.points ?? []), ...(command.points ?? [])];
    waiting.command = command;
    return waiting.done;
  }
  const send = async () => {
    if (waiting === entry) waiting = null;
    try {
      await obey(await post("do", entry.command));
      return true;
    } catch (error) {
      complain(error);
      return false;
    }
  };
  /** @type {{command: Command, done: Promise<boolean>}} */
  const entry = { command, done: last.then(send) };
  waiting = entry;
  last = entry.done;
  return entry.done;
}

/** Resolves when the commands so far have been carried out, and the status shows it or no frames are coming. */
export async function settled() {
  await last;
  const revision = revisionOfLastCommand;
  while (!document.hidden && (app.revision < revision || app.status?.tab !== app.tab)) {
    if ((await next(["frame", "lost"])) === "lost") return;
  }
}
