// Selections, what floats, and the tools that Golly lacks.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { eventually, launch, serve, Window } from "./editor.js";

const browser = await launch();
after(() => browser.close());
const edit = async (t, ...args) => Window.open(t, browser, (await serve(t, args)).address);
const floats = (window) => window.button("Place").waitFor();
const row = (y, from, to) => Array.from({ length: to - from + 1 }, (_, at) => [from + at, y]);

test("a copy keeps its dead margin, in the modes copy and and", async (t) => {
  const window = await edit(t);
  await window.drag([0, 0]);
  await window.drag([-3, 4], [3, 4]);
  await window.press("s");
  await window.drag([-1, 0], [1, 0]);
  await window.copied(() => window.press("Control+c"));
  for (const keys of [["Shift+m"], ["Shift+m", "Shift+m"]]) {
    await window.point([0, 4]);
    await window.press("Control+v");
    await floats(window);
    await window.press(...keys, "Enter");
    await window.has([0, 0], [-3, 4], [-2, 4], [0, 4], [2, 4], [3, 4]);
    await window.press("Control+z");
  }
  assert.equal((await window.status()).pasteMode, "and");

  await window.press("a");
  await window.drag([0, 0], [5, -5]);
  await window.has([5, -5], ...row(4, -3, 3));
});

test("advancing the rest writes nothing inside the selection", async (t) => {
  const window = await edit(t);
  await window.drag([0, 0], [2, 0]);
  await window.press("s");
  await window.drag([0, 1], [2, 3]);
  await window.press("Shift+Space");
  await window.has([1, -1], [1, 0]);
});

test("a click after the pattern has died leaves the start", async (t) => {
  const window = await edit(t);
  await window.drag([0, 0], [1, 0]);
  await window.goTo("100");
  await window.shows("#population", "0");
  await window.drag([5, 5]);
  await window.point([5, 4]);
  await window.shows("#pointed", /dies after 1 generation$/);
  await window.press("r");
  await window.has([0, 0], [1, 0]);
});

test("the ghost is typed, and the paste menu gives the keys back", async (t) => {
  const window = await edit(t, "o!");
  await window.point([6, 0]);
  await window.paste("3o$o!");
  await floats(window);
  await window.press("Shift+g", "1", "2", "Backspace", "Enter");
  await window.shows("#foreseen", "4 cells");
  const before = (await window.status()).floating.area[0].map(Number);

  const menu = window.page.getByLabel("Paste mode");
  await menu.focus();
  await window.press("ArrowDown", "x");
  await menu.click();
  await window.press("ArrowDown", "Enter");
  await eventually(async () => assert.equal((await window.status()).pasteMode, "copy"));
  await window.press("ArrowRight", "Enter");
  const [x, y] = [before[0] + 1, before[1] + 1];
  await window.has([0, 0], ...row(y, x, x + 2), [x + 2, y + 1]);
  assert.equal((await window.status()).pasteMode, "copy");
});

test("a lasso takes what it goes round, and leaves its neighbour", async (t) => {
  const window = await edit(t);
  await window.drag([0, 0], [1, 0]);
  await window.drag([4, 4], [5, 4]);
  await window.press("Shift+s");
  await window.drag([-1, -1], [6, -1], [-1, 6]);
  await window.painted([1, 2], [200, 216, 250]);
  await window.painted([4, 3], [255, 255, 255]);
  await window.screenshot("lasso");
  await window.drag([1, 1], [-7, 1]);
  await window.has([-8, 0], [-7, 0], [4, 4], [5, 4]);
  await window.press("Delete");
  await window.has([4, 4], [5, 4]);
});

test("the pen and the random fill keep a symmetry", async (t) => {
  const window = await edit(t);
  await window.press("s");
  await window.drag([0, 0], [1, 1]);
  await window.press("q");
  await window.click("Quarter turns");
  await window.press("Escape", "p");
  await window.drag([3, 1]);
  await window.has([3, 1], [0, 3], [-2, 0], [1, -2]);
  await window.click("Left and right");
  await window.press("Control+z", "w");
  await window.drag([-9, -6], [9, 6]);
  await window.screenshot("symmetry");
  const cells = await window.cells();
  assert.ok(cells.length > 30);
  assert.deepEqual(cells.map((cell) => cell.replace(/^[^,]+/, (x) => 0 - x)).sort(), cells);
});

test("another tab shows faintly underneath", async (t) => {
  const window = await edit(t, "3o!", "4bo!");
  await window.press("[", "v");
  await window.page.getByLabel("Underneath").focus();
  await window.press("ArrowDown");
  await window.painted([1, 0], [211, 214, 219]);
  await window.painted([4, 0], [24, 30, 44]);
  await window.screenshot("underneath");
  await window.shows("#population", "1");
});

test("many states keep their colours from afar", async (t) => {
  const window = await edit(t, `x = 64, y = 64, rule = WireWorld\n${"32C32A$".repeat(64)}!`);
  const colors = () =>
    Promise.all(
      [
        [16, 32],
        [48, 32],
      ].map((cell) => window.colorAt(cell, [0.1, 0.1])),
    );
  await window.press("l");
  const near = await colors();
  assert.notDeepEqual(near[0], near[1]);
  await window.press("[", "[", "[", "[");
  await window.shows("#scale", /^1 px = [24] cells$/);
  await eventually(async () => assert.deepEqual(await colors(), near));
});

test("Reset brings the start back into view", async (t) => {
  const window = await edit(t, "glider");
  await window.goTo("1e6");
  await window.shows("#generation", "1,000,000");
  await window.press("f", "r");
  await window.painted([1, 0], [24, 30, 44]);
});

test("a cut during a run takes what it copies, and Reset still finds the start", async (t) => {
  const window = await edit(t, "pulsar");
  // This phase is the largest.
  await window.press("Space");
  await window.shows("#generation", "1");
  await window.press("Control+a", "Enter");
  await eventually(async () => assert.ok((await window.number("#generation")) > 5));
  const copied = await window.copied(() => window.press("Control+x"));
  await window.shows("#population", "0");
  assert.equal(await window.number("#generation"), Number(copied.match(/Gen=(\d+)/)[1]));
  await window.press("Control+v");
  await eventually(async () => assert.ok((await window.status()).floating));
  await window.press("Enter", "r");
  await window.shows("#generation", "0");
  await window.shows("#population", "48");
});
