// A seeded walk of edits, runs, undos, slides, kills and restores, held to a model of the timeline.
// SEED and STEPS in the environment make it another walk.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { command, eventually, launch, scratch, serve, Window } from "./editor.js";
import { SITE } from "./site.js";

const { SEED = "1", STEPS = "120" } = process.env;
const browser = await launch();
after(() => browser.close());

function nextGeneration(cells) {
  const counts = new Map();
  for (const cell of cells) {
    const [x, y] = cell.split(",").map(Number);
    for (let at = 0; at < 9; at++) {
      const near = String([x + (at % 3) - 1, y + Math.floor(at / 3) - 1]);
      if (at !== 4) counts.set(near, (counts.get(near) ?? 0) + 1);
    }
  }
  return [...counts]
    .filter(([cell, count]) => count === 3 || (count === 2 && cells.includes(cell)))
    .map(([cell]) => cell);
}

/** A timeline is its edits, each a generation and cells; the generation shown; and the furthest that has run. */
function cellsOf({ edits, now }) {
  let [generation, cells] = edits.findLast(([generation]) => generation <= now);
  for (; generation < now; generation++) cells = nextGeneration(cells);
  return cells.toSorted();
}

const edited = (timeline, cells) => ({
  edits: [...timeline.edits.filter(([generation]) => generation < timeline.now), [timeline.now, cells]],
  now: timeline.now,
  furthest: timeline.now,
});

/** Running on leaves the later edits behind. */
function ranOn({ edits, now, furthest }, generations) {
  const lost = edits.find(([generation]) => generation > now);
  return {
    edits: edits.filter(([generation]) => generation <= now),
    now: now + generations,
    furthest: Math.max(now + generations, lost ? lost[0] - 1 : furthest),
  };
}

test("no walk loses or invents a cell", async (t) => {
  let state = Number(SEED);
  const random = (count) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * count);
  };
  const folder = scratch(t);
  let program = await serve(t, [], folder);
  let window = await Window.open(t, browser, program.address);
  // A block far away keeps the board from ever being empty.
  await window.drag([12, 12], [13, 12], [13, 13], [12, 13]);
  let model = { edits: [[0, await window.cells()]], now: 0, furthest: 0 };
  let [undo, redo, wasSliding] = [[], [], false];
  const change = (next) => {
    undo.push(model);
    [model, redo, wasSliding] = [next, [], false];
  };
  const saved = () => {
    const name = readdirSync(folder, { recursive: true }).find((name) => name.endsWith(".json"));
    const { edits, now, furthest } = JSON.parse(readFileSync(join(folder, name)));
    const facts = (text) => {
      const { generation, population } = JSON.parse(command(["run", "-", "--json"], text));
      return [generation, population].map(Number);
    };
    return { edits: edits.map(facts), now: facts(now ?? edits.at(-1))[0], furthest: Number(furthest) };
  };

  const moves = {
    async draw() {
      const [x, y, cells] = [random(7) - 4, random(7) - 3, cellsOf(model)];
      const stroke = [0, 1, 2].map((along) => String([x + along, y]));
      await window.drag([x, y], [x + 2, y]);
      const others = cells.filter((cell) => !stroke.includes(cell));
      change(edited(model, cells.includes(stroke[0]) ? others : [...others, ...stroke]));
    },
    async run() {
      const generations = 1 + random(6);
      await window.press("g", "+", String(generations), "Enter");
      change(ranOn(model, generations));
    },
    async slide() {
      // Slides in a row are one step of undo.
      const [key, now] = [
        ["Home", 0],
        ["End", model.furthest],
        ["ArrowLeft", model.now - 1],
      ][random(3)];
      if (wasSliding || now === model.now || now < 0) return;
      await window.page.locator("#time").focus();
      await window.press(key);
      await window.page.locator("#board").focus();
      change({ ...model, now });
      wasSliding = true;
    },
    async undo() {
      if (undo.length === 0) return;
      await window.press("Control+z");
      redo.push(model);
      [model, wasSliding] = [undo.pop(), false];
    },
    async redo() {
      if (redo.length === 0) return;
      await window.press("Control+y");
      undo.push(model);
      [model, wasSliding] = [redo.pop(), false];
    },
    async kill() {
      const signal = ["SIGKILL", "SIGTERM", "SIGHUP", "SIGINT"][random(4)];
      const edits = model.edits.map(([generation, cells]) => [generation, cells.length]);
      // This one allows no last save.
      if (signal === "SIGKILL" && !SITE)
        await eventually(() => assert.deepEqual(saved(), { ...model, edits }));
      await program.end(signal);
      await window.page.close();
      program = await serve(t, [], folder);
      window = await Window.open(t, browser, program.address);
      await window.click("Restore");
      await eventually(async () => assert.notEqual(await window.text("#population"), "0"));
      await window.ready();
      await window.page.evaluate(async () => internals.camera.fit(null));
      await window.press("l");
      [undo, redo, wasSliding] = [[], [], false];
    },
  };
  const names = "draw draw draw run run run slide slide slide undo undo redo kill".split(" ");
  for (let step = 0; step < Number(STEPS); step++) {
    const name = names[random(names.length)];
    await moves[name]();
    await eventually(async () => {
      const found = [await window.cells(), (await window.status()).slider];
      assert.deepEqual(found, [cellsOf(model), [model.now, model.furthest]], `step ${step}, ${name}`);
    });
  }
});
