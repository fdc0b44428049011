// Parents and completions, in the editor.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { eventually, launch, serve, Window } from "./editor.js";

const browser = await launch();
after(() => browser.close());

const tick = (window, name) => window.page.getByRole("checkbox", { name }).click();

test("cells are marked as unknown with the pen, and the completion is one edit", async (t) => {
  const window = await Window.open(t, browser, (await serve(t, ["2o$obo!"])).address);
  const given = await window.cells();
  await window.press("Shift+P");
  await tick(window, "The pen marks cells as unknown");
  await window.drag([3, 1], [3, 3]);
  await window.click("Complete it");
  await window.shows(".verdict", /there is no/);

  await window.drag([2, 2], [2, 3]);
  await window.drag([3, 1], [3, 2]);
  await window.has(...given);
  await window.click("Complete it");
  await window.shows(".verdict", /^Eater 1/);
  await window.screenshot("completion");
  await window.click("Put it in place");
  await window.has(...given, "2,2", "2,3", "3,3");
  await window.press("Control+z");
  await window.has(...given);

  await window.press("s");
  await window.drag([0, 0], [2, 2]);
  await window.click("Mark the empty selected cells");
  await tick(window, /fewest cells/);
  await window.click("Complete the selection");
  await window.shows(".verdict", /^Boat/);
});

test("a selection's parent takes its place, or a new tab", async (t) => {
  const window = await Window.open(t, browser, (await serve(t, ["bo12b2o$2bo11b2o$3o!"])).address);
  const [given, { tab }] = [await window.cells(), await window.status()];
  await window.press("s");
  await window.drag([0, 0], [3, 3]);
  await window.click("Find a parent or a completion");
  await window.type("Generations back", "2");
  await window.click("Find a parent of the selection");
  await window.shows(".verdict", /^Found a parent of \d+ cells/);
  await window.screenshot("parent");
  await window.click("Open in a new tab");
  await eventually(async () => assert.notEqual((await window.status()).tab, tab));
  await window.goTo("2");
  await window.has("1,0", "2,1", "0,2", "1,2", "2,2");

  await window.click("Put it in place");
  await window.press("{");
  assert.notDeepEqual(await window.cells(), given);
  await window.goTo("2");
  await window.has(...given);
});

test("a search goes on beside the run, and can be stopped", async (t) => {
  const window = await Window.open(t, browser, (await serve(t, ["soup:24x24:1"])).address);
  await window.press("Shift+P");
  await window.type("Generations back", "3");
  await tick(window, /fewest cells/);
  await window.click("Find a parent");
  await window.click("One generation");
  await eventually(async () => assert.equal((await window.status()).generation.full, "1"));
  await window.click("Cancel");
  await eventually(async () => assert.equal(await window.page.locator("#panel progress").count(), 0));
});
