// Margolus blocks in the editor.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { eventually, launch, serve, Window } from "./editor.js";

const browser = await launch();
after(() => browser.close());

test("the edges of the next step's blocks are drawn", async (t) => {
  const { address } = await serve(t, ["o$$$5bo!", "--rule", "M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15"]);
  const window = await Window.open(t, browser, address);
  /** How far the line at the left of a cell stands out from the paper, wherever it is rounded to. */
  const strength = async (cell) => {
    const scale = await window.page.evaluate(async () => internals.camera.scale);
    const [paper] = await window.colorAt(cell);
    const near = [-1, 0, 1].map((pixel) => window.colorAt(cell, [pixel / scale - 0.5, 0]));
    return Math.max(...(await Promise.all(near)).map(([red]) => Math.abs(red - paper)));
  };
  await eventually(async () => assert.ok((await strength([4, 1])) > (await strength([3, 1]))));
  await window.press("Space");
  await eventually(async () => assert.ok((await strength([3, 1])) > (await strength([4, 1]))));
  await window.screenshot("blocks");
});
