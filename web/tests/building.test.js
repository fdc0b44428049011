// Circuits and the rule lab, in the editor.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { eventually, launch, serve, Window } from "./editor.js";

const browser = await launch();
after(() => browser.close());

test("a circuit is built and labelled, and a click flips an input", async (t) => {
  const window = await Window.open(t, browser, (await serve(t)).address);
  const outputs = (...expected) =>
    eventually(async () => assert.deepEqual(await window.page.locator(".lamp").allInnerTexts(), expected));
  await window.click("Learn");
  await window.click(/Build a circuit/);
  await window.page.getByLabel("Expression").fill("sum = a xor b\ncarry = a and and b");
  await window.click("Build");
  await window.shows("#panel .error", /^Line 2, column 15/);
  await window.page.getByLabel("Expression").fill("sum = a xor b\ncarry = a and b");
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
