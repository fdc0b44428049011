// Golly's scripts, on a tab of the program's editor.

import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import { eventually, launch, scratch, serve, Window } from "./editor.js";

const browser = await launch();
after(() => browser.close());

const EXAMPLES = fileURLToPath(new URL("../../scripts", import.meta.url));
const BLINKER = ["0,0", "1,0", "2,0"];

function folderWith(t, scripts) {
  const folder = scratch(t);
  for (const [name, source] of Object.entries(scripts))
    writeFileSync(join(folder, name), `local g = golly()\n${source}`);
  return folder;
}

async function pick(window, name) {
  if (!(await window.page.locator("#panel").isVisible())) await window.click("Scripts");
  await window.page.locator("#panel .choice", { hasText: name }).click();
}

const ended = (window) =>
  eventually(async () => assert.equal(await window.page.locator("#banner-script button.text").count(), 0));

test("a script that is named gets keys and clicks, and one undo takes it all back", async (t) => {
  const { address } = await serve(t, ["3o!", join(EXAMPLES, "stamp.lua")]);
  const window = await Window.open(t, browser, address);
  await window.shows("#banner-script", /Gliders: 0/);
  const zoom = () => window.page.evaluate(() => Math.floor(internals.camera.zoom));
  const before = await zoom();
  await window.press("[");
  await eventually(async () => assert.equal(await zoom(), before - 1));
  await window.drag([6, 3]);
  await window.shows("#population", "8");
  await window.screenshot("script-running");
  await window.page.reload();
  await window.shows("#banner-script", /Gliders: 1/);
  await window.press("r");
  await window.drag([-6, 3]);
  await window.shows("#population", "13");
  await window.press("Enter");
  await ended(window);
  await window.has(...BLINKER, "6,2", "7,3", "5,4", "6,4", "7,4", "-5,3", "-6,4", "-7,2", "-7,3", "-7,4");
  await window.press("Control+z");
  await window.has(...BLINKER);
  assert.deepEqual((await window.status()).history, [false, true]);
});

test("a script from a folder asks, moves the view, uses the clipboard and adds a layer", async (t) => {
  const folder = folderWith(t, {
    "ask.lua": `local x = g.getstring("Where is <b>it?", "7", "Place")
      g.paste(x, 0, "or") g.run(2) g.setclipstr(g.query("Which?", "", "This", "That"))
      g.addlayer() g.setname("Second") g.setcell(500, 0, 1) g.setpos("500", "0") g.setmag(3)
      g.note("Nearly done") g.show("<i>Done")`,
  });
  const window = await Window.open(t, browser, (await serve(t, ["3o!", folder])).address);
  await window.page.evaluate(() => navigator.clipboard.writeText("2o$2o!"));
  await pick(window, "ask.lua");
  await window.shows("#script-prompt", /Where is <b>it\?/);
  await window.screenshot("script-prompt");
  await window.page.keyboard.type("9");
  await window.page.keyboard.press("Enter");
  await window.click("That");
  await window.shows("#script-prompt", /Nearly done/);
  await window.page.keyboard.press("Enter");
  await window.shows("#banner-script", /<i>Done/);
  await ended(window);
  await window.has("500,0");
  assert.equal(await window.clipboard(), "That");
  const view = () => [internals.camera.middle.join(), internals.camera.zoom];
  assert.deepEqual(await window.page.evaluate(view), ["500,0", 3]);
  await window.click("3o!");
  await window.has(...BLINKER, "9,0", "10,0", "9,1", "10,1");
  await window.shows("#generation", "2");
});

test("Esc stops any loop, and an error or the editor's end leaves the tab as it was", async (t) => {
  const marked = "g.setcell(5, 5, 1) g.update() g.show('Marked')";
  const folder = folderWith(t, {
    "deaf.lua": `${marked} while true do end`,
    "tidy.lua": `${marked} pcall(function() while true do g.getpop() end end) g.continue("") g.setcell(6, 6, 1)`,
    "wrong.lua": `${marked} g.note("Look")\ng.overlay("create 9 9")`,
  });
  const autosave = scratch(t);
  const { address, end } = await serve(t, ["3o!", folder], autosave);
  const window = await Window.open(t, browser, address);
  for (const [name, ...cells] of [
    ["deaf.lua", "5,5"],
    ["tidy.lua", "5,5", "6,6"],
  ]) {
    await pick(window, name);
    await window.shows("#banner-script", new RegExp(`${name} Marked`));
    await window.shows("#population", "4");
    await window.press("o");
    await window.shows("#toasts", /A script is running/);
    await window.press("Escape");
    await ended(window);
    await window.has(...BLINKER, ...cells);
    await window.press("Control+z");
    await window.has(...BLINKER);
  }
  await pick(window, "wrong.lua");
  await window.shows("#population", "4");
  await window.click("OK");
  await window.shows("#banner-script", /line 3: g.overlay: Lifeworks has no overlay/);
  await window.has(...BLINKER);
  assert.equal((await window.status()).history[0], false);
  await window.screenshot("script-error");

  await pick(window, "deaf.lua");
  await window.shows("#population", "4");
  await end("SIGINT");
  const again = await Window.open(t, browser, (await serve(t, [], autosave)).address);
  await again.click("Restore");
  await again.has(...BLINKER);
});

test("the page cannot send a script, and opening one does not run it", async (t) => {
  const folder = folderWith(t, { "mark.lua": "io.open('ran', 'w')" });
  const window = await Window.open(t, browser, (await serve(t, [folder])).address);
  await window.drop("mark.lua", readFileSync(join(folder, "mark.lua"), "utf8"));
  await window.shows("#toasts", /mark.lua/);
  const request = (index) => {
    const view = { middle: ["0", "0"], mag: 0, size: [9, 9] };
    return internals.post("script", { want: "run", index, view, ink: 1 }).catch((refusal) => refusal.status);
  };
  for (const index of [1, join(folder, "mark.lua")])
    assert.equal(await window.page.evaluate(request, index), 422);
  assert.deepEqual(readdirSync(folder), ["mark.lua"]);
  await pick(window, "mark.lua");
  await eventually(() => assert.ok(existsSync(join(folder, "ran"))));
});
