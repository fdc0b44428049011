// HashLife cannot be interrupted while it grows or collects its tables, which can take over a second. The program's server
// answers Stop meanwhile, but a worker has one thread. So the page says what the model is sure to say when it can.

import { announce, app } from "../page/state.js";

/** Milliseconds after which the worker is taken to be held up: two of its slices. */
const HELD_UP = 40;

/** A run stays on the generation that is shown, and a "Go to" has yet to show the one that it reached. @param {number} tab */
function showStopped(tab) {
  const { status } = app;
  if (status?.tab !== tab) return;
  const progress = status.isRunning ? null : status.progress && { ...status.progress, isStopping: true };
  app.status = { ...status, isRunning: false, progress };
  announce("frame");
}

/** @template T @param {string} command Its JSON. @param {Promise<T>} answer */
export function heedingStop(command, answer) {
  const { do: name, tab } = JSON.parse(command);
  if (name !== "stop") return answer;
  const timer = setTimeout(showStopped, HELD_UP, tab);
  return answer.finally(() => clearTimeout(timer));
}
