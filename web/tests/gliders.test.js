// Ships and conduits, in the editor.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { command, eventually, launch, serve, Window } from "./editor.js";

const browser = await launch();
after(() => browser.close());

test("a Snark is measured, and its glider is listed, selected and rewound", async (t) => {
  const snark = command(["pattern", "combine", "snark", "3o$o$bo!", "--at", "13,20"]);
  const body = snark.replace(/^[#x].*\n/gm, "").replaceAll("\n", "");
  const window = await Window.open(t, browser, (await serve(t, [body])).address);
  await window.press("Shift+I");
  await window.shows(".verdict", /^1 glider\. It could have come from infinity/);
  await window.click("Measure as a conduit");
  await window.shows(".verdict", /repeat time is 43/);
  await window.screenshot("gliders");

  await window.click("glider");
  await window.type("Generations to rewind", "40");
  await window.press("Enter");
  await eventually(async () => assert.deepEqual((await window.status()).selection[0], ["23", "30"]));
  await window.shows(".verdict", /^1 glider/);
  await window.click("Measure with the selected input");
  await window.shows(".verdict", /repeat time is 43/);
});
