// A collision, circuits and the rule lab, in the editor.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { eventually, launch, serve, Window } from "./editor.js";

const browser = await launch();
after(() => browser.close());

test("a collision is built from the catalogue, identified, named and saved", async (t) => {
  const window = await Window.open(t, browser, (await serve(t, ["glider"])).address);
  await window.click("Patterns");
  await window.click("Add glider to this pattern");
  const corner = async () => (await window.status()).floating.area[0].map(Number);
  await window.point([-4, -4]);
  // A wait that is too long does no harm. Then the mouse crosses the board on its way to a button.
  await window.page.waitForTimeout(400);
  await window.page.locator("#board").evaluate((board) => {
    const events = ["pointermove", "pointerleave"].map(
      (type) => new PointerEvent(type, { clientX: 99, clientY: 99 }),
    );
    for (const event of events) board.dispatchEvent(event);
  });
  await window.click("Turn clockwise");
  await window.click("Turn clockwise");
  assert.deepEqual(await corner(), [-5, -5]);
  await window.press("ArrowRight", ".", ".");
  await window.type("Ghost", "40");
  await window.press("Enter");
  await window.shows("#foreseen", "0 cells");
  await window.screenshot("collision-a");
  await window.click("Place");

  await window.press("i");
  await window.shows(".verdict", /^Dies at/);
  await window.press("Control+z");
  await window.shows(".verdict", /^glider: a spaceship/i);
  await window.press("Control+y");
  await window.click("Save");
  await window.type("Name", "head-on");
  await window.shows(".tab", "head-on");
  await window.screenshot("collision-b");
  await window.press("Escape");
  const [file] = await Promise.all([window.page.waitForEvent("download"), window.press("Control+s")]);
  assert.equal(file.suggestedFilename(), "head-on.rle");
  assert.equal(
    readFileSync(await file.path(), "utf8"),
    "#CXRLE Pos=-4,-4\n#N head-on\nx = 7, y = 7, rule = B3/S23\n2bo$obo$b2o2$4b3o$4bo$5bo!\n",
  );
});

test("a save says what Golly will make of the file", async (t) => {
  const window = await Window.open(t, browser, (await serve(t, ["triangular glider 3446"])).address);
  await Promise.all([window.page.waitForEvent("download"), window.press("Control+s")]);
  await window.shows(".toast", /R1,C0,S3-4,B4-6,NL/);
  await window.screenshot("save-note");
});

test("a circuit is built and labelled, and a click flips an input", async (t) => {
  const window = await Window.open(t, browser, (await serve(t)).address);
  const outputs = (...expected) =>
    eventually(async () => assert.deepEqual(await window.page.locator(".lamp").allInnerTexts(), expected));
  await window.click("Learn");
  await window.click(/Build a circuit/);
  await window.type("Expression", "sum = a xor b\ncarry = a and and b");
  await window.click("Build");
  await window.shows("#panel .error", /^Line 2, column 15/);
  await window.type("Expression", "sum = a xor b\ncarry = a and b");
  await window.click("Build");
  await outputs("sum = 0", "carry = 1");
  await window.screenshot("circuit");

  const { inputs, gates } = (await window.status()).circuit;
  assert.deepEqual(gates.map(({ label }) => label).sort(), ["carry: and", "sum: xor"]);
  const [first, last] = inputs[1].area;
  await window.drag(first.map((at, axis) => (BigInt(at) + BigInt(last[axis])) / 2n));
  await outputs("sum = 1", "carry = 0");
  assert.equal(await window.button("Input b").innerText(), "b = 0");
  await window.click("Input a");
  await outputs("sum = 0", "carry = 0");
  await window.press("Control+z");
  await outputs("sum = 1", "carry = 0");
});

test("the rule picker gives the rule lab's report, and its glider can be run", async (t) => {
  const window = await Window.open(t, browser, (await serve(t, ["--rule", "B2/S35H"])).address);
  await window.press("u");
  await window.click("Is it a game of life?");
  await window.shows(".answer", /^yes, proved$/i);
  await window.click(/^hexagonal glider/);
  await window.shows(".tab", "hexagonal glider");
  await eventually(async () => assert.ok((await window.number("#generation")) > 0));
  await window.screenshot("rule-lab");
});

test("the keys turn, advance and copy a selection as Golly does", async (t) => {
  const window = await Window.open(t, browser, (await serve(t)).address);
  await window.drag([0, 0], [2, 0]);
  await window.press("s");
  await window.drag([0, 0], [4, 3]);
  const copied = () => window.copied(() => window.press("Control+c"));
  await window.press(">");
  assert.match(await copied(), /Pos=1,-1\nx = 4, y = 5, .*\n3bo\$3bo\$3bo!/);
  await window.press("j");
  await window.shows("#population", "2");
  assert.match(await copied(), /Pos=1,-1\nx = 4, y = 5, .*\n\$2b2o!/);
});
