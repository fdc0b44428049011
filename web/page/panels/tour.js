// A short guided tour. Each stop runs a real pattern, which can be paused, stepped and drawn on.

import { act, ask } from "../connection.js";
import { focusBoard, h, row, stack, textButton } from "../dom.js";
import { choose } from "../state.js";
import { answering } from "./answering.js";
import { circuitControls } from "./circuit.js";
import { lesson, showExample } from "./lesson.js";

/** @import {Report} from "../types.js" */

/** @type {({title: string, words: string[], measures?: boolean, isCircuit?: boolean} & Parameters<typeof showExample>[1])[]} */
const STOPS = [
  {
    title: "The rules",
    words: [
      "Each cell counts its eight neighbours. A live cell with 2 or 3 survives, and a dead cell with exactly 3 is born. Every other cell is dead in the next generation.",
      "Red is about to die, and green is about to be born. Point at a cell for its reason, and press Space to step.",
    ],
    pattern: "3o$bo!",
    view: { coloring: "fate", counts: true, why: true, names: false },
    zoomOut: -0.3,
    speed: 0,
    waits: true,
  },
  {
    title: "Still lifes",
    words: [
      "These are running, and nothing happens: each live cell has 2 or 3 neighbours, and no dead cell has exactly 3.",
      "Point at one for its name. Then draw a cell beside it, and see what that does.",
    ],
    pattern: "8b2o$b2o4bo2bo$b2o5b2o4$b2o$o2bo4b2o$bobo4bobo$2bo6bo!",
    view: { counts: true },
  },
  {
    title: "Oscillators",
    words: [
      "An oscillator comes back to where it began. The generations that this takes are its period.",
      "The blinker, the toad and the beacon have period 2. The large one is the pulsar, of period 3.",
    ],
    pattern:
      "$3o9b3o3b3o2$10bo4bobo4bo$10bo4bobo4bo$10bo4bobo4bo$b3o8b3o3b3o$3o$12b3o3b3o$10bo4bobo4bo$10bo4bobo4bo$10bo4bobo4bo$2o$2o10b3o3b3o$2b2o$2b2o!",
    speed: 1,
    zoomOut: 0.2,
  },
  {
    title: "Spaceships",
    words: [
      "A spaceship comes back too, but somewhere else. No cell moves: new ones are born in front as old ones die behind.",
      "These are the lightweight, the middleweight and the heavyweight. Their small relative, the glider, is two stops on. The edges here are joined.",
    ],
    pattern:
      "x = 7, y = 22, rule = B3/S23:T44,30\n2bo2bo$6bo$2bo3bo$3b4o5$3bo$bo3bo$6bo$bo4bo$2b5o5$2b2o$o4bo$6bo$o5bo$b6o!",
    speed: 3,
  },
  {
    title: "The speed of light",
    words: [
      "A cell sees only its neighbours, so nothing can travel faster than one cell a generation. That is called the speed of light, c.",
      "The yellow square grows at c. The pattern can never leave it, and in Life it falls far behind.",
    ],
    pattern: "R-pentomino",
    view: { cone: true },
    zoomOut: 2.3,
  },
  {
    title: "A glider's speed",
    words: [
      "To find a speed, wait until the ship has the same shape again, and divide how far it went by how long it took.",
      "Press Space four times, and watch the glider's corner.",
    ],
    pattern: "glider",
    measures: true,
    waits: true,
  },
  {
    title: "A faster ship",
    words: [
      "The lightweight spaceship also takes four generations, but goes further. No ship in Life goes faster along a row.",
    ],
    pattern: "lightweight spaceship",
    view: { follow: true },
    measures: true,
    speed: 1,
  },
  {
    title: "Guns",
    words: [
      "John Conway offered $50 for proof that a pattern could grow without limit, or that none could. Bill Gosper's group won it in 1970 with this gun.",
      "It stays in place and sends out a glider every 30 generations.",
    ],
    pattern: "Gosper glider gun",
    speed: 4,
    zoomOut: 0.8,
  },
  {
    title: "Endless growth",
    words: [
      "A gun's population rises in a straight line. A spacefiller's rises with the square of the time, which is as fast as anything can.",
      "Raise the speed, and the view will keep up.",
    ],
    pattern: "spacefiller",
    view: { follow: true, widens: true, graph: true },
    speed: 5,
  },
  {
    title: "A computer's parts",
    words: [
      "A stream of gliders can stand for 1, and no stream for 0. Where streams cross, gliders destroy each other, and that is enough to make any logic gate.",
      "This one adds two bits. Click an input to flip it, and wait for the gliders to bring the answer.",
    ],
    pattern: "half-adder",
    isCircuit: true,
  },
  {
    title: "A computer",
    words: [
      "Lead the answer back to the start, and the gliders remember it. Here one glider is a 1, and the lines show its way from reflector to reflector. Once round is a tick of the clock.",
      "This machine works out the Fibonacci numbers, and the labels are read from its cells. Press D for one tick, and zoom in on the diagonal to see the gates.",
    ],
    pattern: "fibonacci-numbers",
    isCircuit: true,
  },
];

/** @param {AbortSignal} signal */
export function tourPanel(signal) {
  const card = answering(signal);
  const place = h("span", { className: "grow muted" });
  let number = 0;
  const back = textButton("Back", () => visit(number - 1));
  const restart = textButton("Start again", () => visit(0));
  const next = textButton(
    "Next",
    () => (number + 1 < STOPS.length ? visit(number + 1) : choose({ panel: "circuit" })),
    true,
  );
  const { element, show } = lesson(
    stack(row(place, back, next), card.element, circuitControls(signal), row(restart)),
    signal,
  );

  /** @param {number} stop */
  function visit(stop) {
    const { title, words, measures, isCircuit, ...example } = STOPS[stop];
    number = stop;
    back.disabled = number === 0;
    restart.hidden = number < 2;
    next.textContent = number + 1 < STOPS.length ? "Next" : "Build your own";
    place.textContent = `${number + 1} of ${STOPS.length}`;
    // These stops ask for Space, which would otherwise press the button that led here.
    if (example.waits) focusBoard();
    card.show(async (latest) => {
      await show(() =>
        isCircuit ? act("open_circuit", { text: example.pattern }) : showExample(title, example),
      );
      /** @type {Report | null} */
      const report = measures ? await ask("identify", { selection: false }, latest) : null;
      const working = report?.facts.find(([label]) => label === "Speed")?.[1][0];
      return [
        h("h2", {}, title),
        ...words.map((text) => h("p", {}, text)),
        working && h("p", { className: "verdict" }, working),
      ];
    });
  }

  visit(0);
  return element;
}
