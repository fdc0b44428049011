// Name that pattern.

import { ask } from "../connection.js";
import { h, menu, muted, row, stack, textButton } from "../dom.js";
import { setView } from "../state.js";
import { answering } from "./answering.js";
import { lesson, showExample } from "./lesson.js";

/** @typedef {{pattern: string, prompt: string, choices: string[], answer: number, explanation: string}} Question */

const QUESTIONS = 10;

/** @param {AbortSignal} signal */
export function quizPanel(signal) {
  const level = menu("Level", [
    ["easy", "Easy"],
    ["medium", "Medium"],
    ["hard", "Hard"],
  ]);
  const card = answering(signal);
  const { element, show } = lesson(stack(card.element, row("Level", level)), signal);
  let [seed, score] = [0, 0];

  /** @param {Question} question @param {number} number */
  function present({ prompt, choices, answer, explanation }, number) {
    const standing = () => `Question ${number + 1} of ${QUESTIONS} · ${score} right`;
    const [heading, outcome] = [muted(standing()), stack()];
    const buttons = choices.map((text, at) =>
      h("button", { type: "button", className: "choice", onclick: () => judge(at) }, text),
    );
    /** @param {number} chosen */
    function judge(chosen) {
      score += Number(chosen === answer);
      heading.textContent = standing();
      for (const button of buttons) button.disabled = true;
      if (chosen !== answer) buttons[chosen].classList.add("answered", "wrong");
      buttons[answer].classList.add("answered", "right");
      const isLast = number + 1 === QUESTIONS;
      const next = isLast
        ? textButton("Play again", start, true)
        : textButton("Next question", () => pose(number + 1), true);
      outcome.append(h("p", {}, h("b", {}, chosen === answer ? "Right. " : "Not quite. "), explanation));
      if (isLast) outcome.append(h("p", { className: "verdict" }, `You got ${score} of ${QUESTIONS}.`));
      outcome.append(row(next));
      next.focus();
      setView({ names: true });
    }
    return [heading, h("p", {}, h("b", {}, prompt)), ...buttons, outcome];
  }

  /** @param {number} number */
  function pose(number) {
    card.show(async (latest) => {
      /** @type {Question} */
      const question = await ask("quiz", { level: level.value, seed, number }, latest);
      await show(() =>
        showExample("Quiz", {
          pattern: question.pattern,
          view: { names: false, follow: true },
          speed: 1,
          zoomOut: 0.4,
        }),
      );
      return present(question, number);
    });
  }

  function start() {
    [seed, score] = [crypto.getRandomValues(new Uint32Array(1))[0], 0];
    pose(0);
  }

  level.onchange = start;
  start();
  return element;
}
