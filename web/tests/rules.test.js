// A rule of one's own: the picker's form, and pasted tables.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { command, eventually, launch, PHONE, scratch, serve, Window } from "./editor.js";

const browser = await launch();
after(() => browser.close());
const edit = async (t, ...args) => Window.open(t, browser, (await serve(t, args)).address);
const runs = (window, rule) => eventually(async () => assert.equal((await window.status()).rule.text, rule));
const isPressed = (window, name, expected) =>
  eventually(async () => assert.equal(await window.button(name).getAttribute("aria-pressed"), expected));
const focused = (window) => window.page.evaluate(() => document.activeElement.ariaLabel);

/** Each live cell gives birth beside it, in the directions that the symmetry allows. */
const table = (symmetries) =>
  `@RULE Mine\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:${symmetries}\n0,1,0,0,0,2\n`;

async function tabTo(window, name) {
  await window.button(name).waitFor();
  for (let presses = 0; (await focused(window)) !== name; presses++) {
    assert.ok(presses < 80, `Tab does not reach ${name}`);
    await window.page.keyboard.press("Tab");
  }
}

test("the form makes an isotropic rule by the keyboard alone", async (t) => {
  const window = await edit(t, "glider");
  await window.press("u");
  await isPressed(window, "Born with 3", "true");
  await window.screenshot("rule-form-life");
  await tabTo(window, "Born with 6");
  await window.press("Space");
  await window.shows("#rule", /HighLife/);
  await window.press("Space");
  await runs(window, "B3/S23");
  assert.equal(await window.number("#generation"), 0);

  // Quick presses all count, though each is ahead of the answer to the last.
  await tabTo(window, "Arrangements of 2 for survival");
  await window.press("Enter");
  await tabTo(window, "Survives with 2a");
  await window.press("Space", "Tab", "Space", "Tab", "Tab", "Space", "Shift+Tab", "Shift+Tab", "Space");
  await runs(window, "B3/S2-ai3");
  await isPressed(window, "Survives with 2", "mixed");
  assert.equal(await focused(window), "Survives with 2c");
  const across = await window
    .button("Survives with 2i")
    .locator("i")
    .evaluateAll((cells) => cells.map((cell) => Number(cell.classList.contains("alive"))).join(""));
  assert.equal(across, "000111000");
  await window.press("Control+z");
  await runs(window, "B3/S2ekn3");
  await isPressed(window, "Survives with 2c", "false");
});

test("the form follows the field, keeps the grid, and goes back when a rule is refused", async (t) => {
  const window = await edit(t, "--rule", "Life:T20,20");
  await window.press("u");
  await window.type("Rule", "B2n34-w/S23-q:T20,20");
  await isPressed(window, "Born with 2n", "true");
  await isPressed(window, "Survives with 3q", "false");
  await window.click("Arrangements of 4 for birth");
  await window.screenshot("rule-form-letters");
  await window.click("Born with 4");
  await runs(window, "B2n34/S23-q:T20,20");

  await window.type("States", "4");
  await window.press("Enter");
  await runs(window, "23-q/2n34/4:T20,20");
  await window.click("Born with 0");
  await window.shows(".toast", /two states/);
  await isPressed(window, "Born with 0", "false");

  await window.page.getByLabel("Neighbours", { exact: true }).selectOption("L");
  await runs(window, "23/234/4L:T20,20");
  await window.click("Survives with 12");
  await runs(window, "23Z/234/4L:T20,20");
  await window.screenshot("rule-form-triangles");
  await window.click(/^WireWorld/);
  await window.click(/^Make a rule of your own/);
  await runs(window, "B3/S23");
});

test("a pasted table runs, is changed, saved, autosaved and reopened", async (t) => {
  const folder = scratch(t);
  const first = await serve(t, ["block"], folder);
  const window = await Window.open(t, browser, first.address);
  await window.press("u");
  await window.page.getByRole("textbox", { name: "Rule", exact: true }).click();
  await window.paste(table("nonsense"));
  await window.shows("#rule-table .error", /^Line 5: .*nonsense/s);
  await window.screenshot("rule-table-fault");
  await window.type("Rule table", table("none"));
  await window.press("Control+Enter");
  await window.shows("#rule", "Mine");
  await window.click("One generation");
  await window.shows("#population", "6");
  await window.press("r");

  await window.type("Rule table", table("rotate4"));
  await window.click("Use this table");
  await window.shows(".toast", /called Mine-2/);
  await window.click("One generation");
  await window.shows("#population", "12");
  await window.button("Mine").waitFor();
  await window.screenshot("rule-table");

  await window.press("r");
  const saved = await window.downloaded({ click: () => window.press("Control+s") });
  assert.equal(JSON.parse(command(["run", "-", "-g", "1", "--json"], saved.content)).population, "12");

  await first.end("SIGTERM");
  const later = await Window.open(t, browser, (await serve(t, [], folder)).address);
  await later.click("Restore");
  await later.shows("#rule", "Mine-2");
  await later.press("u");
  await later.type("Rule", "Mine-2:T8,8");
  await later.press("Enter");
  await runs(later, "Mine-2:T8,8");
  await later.press("Space");
  await later.shows("#population", "12");
  await later.page.getByText("Paste a rule table").click();
  const field = later.page.getByLabel("Rule table");
  await eventually(async () => assert.match(await field.inputValue(), /^@RULE Mine-2\n.*rotate4/s));
});

test("on a small phone the form fits, and a table comes from a file", async (t) => {
  const { address } = await serve(t, ["glider"]);
  const window = await Window.open(t, browser, address, { ...PHONE, viewport: { width: 320, height: 568 } });
  await window.page.locator("#rule").tap();
  await window.button("Arrangements of 4 for survival").tap();
  const letter = window.button("Survives with 4q");
  await letter.scrollIntoViewIfNeeded();
  const before = await letter.boundingBox();
  await letter.tap();
  await runs(window, "B3/S234q");
  await window.shows("#panel", /Hensel/);
  assert.deepEqual(await letter.boundingBox(), before);
  await window.screenshot("rule-form-phone");
  const overflow = await window.page
    .locator("#panel .content")
    .evaluate((it) => it.scrollWidth - it.clientWidth);
  assert.equal(overflow, 0);

  const path = join(scratch(t), "Mine.rule");
  writeFileSync(path, table("none"));
  await window.page.getByText("Paste a rule table").tap();
  await window.choose("From a file", path);
  await window.shows("#rule", "Mine");
});

test("hexagons have letters of their own", async (t) => {
  const window = await edit(t, "--rule", "B2o/S2m34H");
  await window.press("u");
  await window.click("Born with 2p");
  await runs(window, "B2-m/S2m34H");
  assert.equal(await window.button("Born with 2p").locator("i").count(), 7);
  await window.screenshot("rule-form-hexagons");
});
