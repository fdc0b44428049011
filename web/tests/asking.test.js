// What the panels are about, and what the page asks of the user.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { bodyOf, eventually, launch, scratch, serve, Window } from "./editor.js";
import { SITE } from "./site.js";

const DIEHARD = "6bo$2o$bo3b3o!";
const RULE = "@RULE Stays\n@TABLE\nn_states:3\nneighborhood:Moore\nsymmetries:none\n";
const browser = await launch();
after(() => browser.close());
const edit = async (t, ...args) => Window.open(t, browser, (await serve(t, args)).address);
const titles = (window) => window.page.locator(".tab .title").allInnerTexts();
const quickSave = (window) => window.downloaded({ click: () => window.press("Control+s") });

/** Writes files in a new folder, and gives the path of anything in it. */
function folderOf(t, files) {
  const folder = scratch(t);
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(join(folder, name, ".."), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  return (name = "") => join(folder, name);
}

test("a paste that has run by itself is still what is identified and saved", async (t) => {
  const window = await edit(t);
  await window.paste(DIEHARD);
  await window.shows(".tab", "Pasted");
  await window.press("+", "+", "+", "+");
  await window.shows("#population", "0");
  await window.press("Escape", "i");
  await window.shows(".verdict", /^die ?hard: dies at generation 130/i);
  await window.shows("#panel .muted", "The whole pattern at the start");
  await window.screenshot("asking-start");
  await window.click(/^Generation \d/);
  await window.shows(".verdict", /^empty$/i);

  assert.equal(bodyOf(String((await quickSave(window)).content)), DIEHARD);
  await window.shows(".toast", /Saved the start/);
  await window.goTo("1");
  await window.shows("#generation", "1");
  assert.match(String((await quickSave(window)).content), /Gen=1\n/);
  await window.shows(".toast:last-child", /Saved generation 1/);
  assert.equal(bodyOf(String((await window.downloaded("Save the start")).content)), DIEHARD);

  await window.click("Save");
  await window.page.getByRole("button", { name: "Generation 1", pressed: true }).waitFor();
  await window.page.getByLabel("Kind of picture").selectOption("svg");
  const later = await window.downloaded("Export");
  await window.click("The start");
  assert.notDeepEqual((await window.downloaded("Export")).content, later.content);
});

test("the tour takes Space, and it and the quiz keep their places", async (t) => {
  const window = await edit(t, "block");
  const learn = async (what) => {
    await window.click("Learn");
    await window.click(what);
  };
  await learn(/Take the tour/);
  await window.button("Next").focus();
  for (let stop = 2; stop <= 6; stop++) {
    await window.press("Enter");
    await window.shows("#panel .grow", `${stop} of 11`);
  }
  await window.shows("#panel .stack h2", "A glider's speed");
  await window.press("Space", "Space", "Space", "Space");
  await window.shows("#generation", "4");
  await window.shows("#panel .grow", "6 of 11");

  await learn(/Quiz/);
  await window.page.locator(".choice").first().click();
  await window.click("Next question");
  await window.shows("#panel .muted", /^Question 2 of 10/);
  const standing = await window.text("#panel .muted");
  await window.click("block");
  await window.page.locator(".choice").first().waitFor({ state: "hidden" });
  await window.screenshot("asking-away");
  await window.click("Show it again");
  await window.shows('.tab [aria-current="true"]', "Quiz");

  await learn(/Take the tour/);
  await window.shows('.tab [aria-current="true"]', "A glider's speed");
  await window.shows("#panel .grow", "6 of 11");
  await learn(/Quiz/);
  await window.shows('.tab [aria-current="true"]', "Quiz");
  await window.shows("#panel .muted", standing);
});

// The site has no folders.
if (!SITE) {
  test("rules are found beside the patterns, and a search leaves the folders", async (t) => {
    const path = folderOf(t, {
      "Patterns/Odd/stays.rle": "x = 2, y = 1, rule = Stays\nAB!",
      "Rules/Stays.rule": RULE,
    });
    const window = await edit(t, path("Patterns"));
    await window.press("c");
    await window.click("stays.rle");
    await window.shows("#rule", "Stays");
    await window.press("c", "c", ..."pulsar");
    await window.shows(".card", "pulsar");
  });
}

test("a search covers the catalogue and periods", async (t) => {
  const window = await edit(t);
  await window.press("c");
  await window.press(..."pulsar");
  await window.shows(".card", "pulsar");
  await window.press("Enter");
  await window.shows("#population", "48");
  await window.press("u");
  await window.press(..."B36/S23", "Enter");
  await window.shows("#rule", /HighLife/);
  await window.press("c");
  await window.type("Search the patterns", "period 3");
  await eventually(async () => {
    const tips = await window.page
      .locator(".card .open")
      .evaluateAll((all) => all.map(({ dataset }) => dataset.tip));
    assert.ok(tips.length > 1 && tips.every((tip) => /^[^.]*period 3\b/.test(tip)), String(tips));
  });
});

test("the page asks which pattern, which symbol and which rule, and names no flag", async (t) => {
  const path = folderOf(t, {
    "a.rle": "3o!",
    "b.rle": "2o$2o!",
    "odd.txt": "a b b\nb b a\nb a b\na a b\n",
    "bare.rle": "x = 2, y = 1\nAB!",
    "stays.rle": "x = 3, y = 1, rule = Stays\nABA!",
    "Stays.rule": RULE,
  });
  execFileSync("python3", ["-m", "zipfile", "-c", "two.zip", "a.rle", "b.rle"], { cwd: path() });
  const folder = scratch(t);
  const first = await serve(t, [], folder);
  const window = await Window.open(t, browser, first.address);
  const asks = async (question) => {
    await window.shows("#banner-question", question);
    assert.doesNotMatch(await window.text("body"), /--/);
  };

  await window.paste("Two of them:\nx = 3, y = 1\n3o!\nand\nx = 5, y = 5\n2o$2o2$3b2o$3b2o!");
  await asks(/holds 2 patterns/);
  await window.click("Open");
  await window.shows("#population", "8");
  await window.choose("Open a file", path("two.zip"));
  await asks(/2 b\.rle/);
  await window.screenshot("asking-pick");
  await window.click("Open");
  await window.shows("#population", "4");

  await window.choose("Open a file", path("odd.txt"));
  await asks(/which of the symbols/);
  await window.screenshot("asking-live");
  await window.press("a", "Enter");
  await window.shows("#population", "5");
  await window.choose("Open a file", path("bare.rle"));
  await asks(/state 2/);
  await window.press(..."WireWorld", "Enter");
  await window.shows("#rule", "WireWorld");
  await window.choose("Open a file", path("stays.rle"));
  await asks(/unknown rule/);
  await window.choose("Choose its .rule file", path("Stays.rule"));
  await window.shows("#rule", "Stays");

  await window.press("Space");
  await window.shows("#generation", "1");
  await first.end("SIGTERM");
  const later = await Window.open(t, browser, (await serve(t, [], folder)).address);
  await later.click("Restore");
  await later.click("stays.rle");
  await later.shows("#rule", "Stays");
});

test("tabs are told apart, and a name and comments are edited in place", async (t) => {
  const folder = scratch(t);
  const first = await serve(t, [], folder);
  const window = await Window.open(t, browser, first.address);
  await window.press("Shift+n", "Shift+n");
  assert.deepEqual(await titles(window), ["Untitled", "Untitled 2", "Untitled 3"]);
  await window.drag([0, 0], [2, 0]);
  await window.button("Untitled 3").dblclick();
  await window.press(..."<b>Mine", "Enter", "i");
  await window.type("Author", "Me");
  await window.type("Comments", "Turns over.\nTwice.");
  await window.screenshot("asking-about");
  // On the site, each window has tabs of its own.
  if (!SITE) {
    const second = await Window.open(t, browser, first.address);
    await second.press("i");
    await second.type("Author", "You");
    await eventually(async () => assert.equal(await window.page.getByLabel("Author").inputValue(), "You"));
    await window.type("Author", "Me");
  }
  await window.press("Escape", "Space", "Space");
  await window.shows("#panel .muted", "The whole pattern at generation 2");
  await window.press("r");
  const text = "#N <b>Mine\n#O Me\n#C Turns over.\n#C Twice.\n";
  assert.ok(String((await quickSave(window)).content).includes(text));
  await window.click("Untitled");
  await window.shows(".verdict", /^empty$/i);
  assert.equal(await window.page.getByLabel("Comments").inputValue(), "");

  await first.end("SIGTERM");
  const later = await Window.open(t, browser, (await serve(t, [], folder)).address);
  await later.click("Restore");
  await later.shows(".tab", "<b>Mine");
  assert.ok(String((await quickSave(later)).content).includes(text));
});
