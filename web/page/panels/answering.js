// A part of a panel that shows the answer to the latest of a series of questions.

import { explained, fill, h, muted, row, stack, textButton } from "../dom.js";

/** @import {Child} from "../dom.js" */

/** @param {AbortSignal} closed */
export function answering(closed) {
  const element = stack();
  let latest = new AbortController();
  element.ariaLive = "polite";
  return {
    element,
    /** Gives up on the last question. @param {(signal: AbortSignal) => Promise<Child[]>} answer
     * @param {...Child} meanwhile */
    async show(answer, ...meanwhile) {
      latest.abort();
      latest = new AbortController();
      const signal = AbortSignal.any([closed, latest.signal]);
      if (meanwhile.length > 0) fill(element, ...meanwhile);
      const content = await answer(signal).catch((error) => [
        h("div", { className: "error", role: "alert" }, explained(error)),
      ]);
      if (!signal.aborted) fill(element, ...content);
    },
    clear() {
      this.show(async () => []);
    },
    /** The same as `show`, for an answer that is slow enough to need a way out.
     * @param {string} doing @param {(signal: AbortSignal) => Promise<Child[]>} answer */
    work(doing, answer) {
      const bar = h("progress", { className: "grow", ariaLabel: doing });
      this.show(
        answer,
        muted(doing),
        row(
          bar,
          textButton("Cancel", () => this.clear()),
        ),
      );
    },
  };
}

/** @param {[string, string[]][]} facts Labels, each with its lines. */
export function factList(facts) {
  const entries = facts.flatMap(([label, lines]) => [
    h("dt", {}, label),
    h("dd", {}, ...lines.map((line) => h("p", {}, line))),
  ]);
  return h("dl", {}, ...entries);
}
