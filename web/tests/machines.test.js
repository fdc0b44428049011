// Circuits with registers, in the editor.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { eventually, launch, serve, Window } from "./editor.js";

const browser = await launch();
after(() => browser.close());

/** Waits for the panel's tick and lamps. */
const reads = (window, tick, ...lamps) =>
  eventually(async () =>
    assert.deepEqual(await window.page.locator(".tick, .lamp").allInnerTexts(), [`Tick ${tick}`, ...lamps]),
  );

test("a machine steps by ticks, and takes a number for a word", async (t) => {
  const window = await Window.open(t, browser, (await serve(t)).address);
  await window.click("Learn");
  await window.click(/Build a circuit/);
  await window.type("Expression", "input n:3; register sum:5 = 0; next sum = sum + n; large = sum > 9");
  await window.click("Build");
  await window.shows(".lamp", /^sum = [1-9]/);
  await window.press("r");
  await reads(window, "?", "sum = ?", "large = ?");
  await window.press("d", "d", "d");
  await reads(window, 2, "sum = 14", "large = 1");
  await window.press("Shift+D");
  await reads(window, 1, "sum = 7", "large = 0");

  await window.type("Input n", "9");
  await window.press("Enter");
  await window.shows("#toasts", /from 0 to 7/);
  await window.type("Input n", "3");
  await window.press("Enter", "Escape");
  await eventually(async () => assert.equal((await window.status()).circuit.inputs[0].value, "3"));
  await window.press("r", "d", "d");
  await reads(window, 1, "sum = 3", "large = 0");
  await window.click("Next tick");
  await reads(window, 2, "sum = 6", "large = 0");
  const { wires } = (await window.status()).circuit;
  assert.ok(wires.some((wire) => wire.length > 8) && wires.some((wire) => wire.length === 8));
  await window.screenshot("machine");
});

test("the tour ends on a machine", async (t) => {
  const window = await Window.open(t, browser, (await serve(t)).address);
  await window.click("Learn");
  await window.click(/Take the tour/);
  for (let stop = 2; stop <= 11; stop++) {
    await window.click("Next");
    await window.shows("#panel .grow", `${stop} of 11`);
  }
  await window.shows(".lamp", /^number = /);
  await window.press("r", ..."ddddd");
  await reads(window, 4, "number = 3", "following = 5", "done = 0");
  await window.screenshot("tour-machine");
  await window.click("Build your own");
  await eventually(async () =>
    assert.match(await window.page.getByLabel("Expression").inputValue(), /^# Each/),
  );
});
