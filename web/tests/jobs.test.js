// The nine jobs that people do in a Life editor.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { bodyOf, command, eventually, launch, scratch, serve, Window } from "./editor.js";

const [PAPER, INK, ACCENT] = [
  [255, 255, 255],
  [24, 30, 44],
  [37, 99, 235],
];
const browser = await launch();
after(() => browser.close());
const edit = async (t, ...args) => Window.open(t, browser, (await serve(t, args)).address);
const passes = (window, generation) =>
  eventually(async () => assert.ok((await window.number("#generation")) > generation));

test("first visit", async (t) => {
  const window = await edit(t);
  await window.screenshot("1-first-a");
  await window.drag([-5, 0], [5, 0]);
  await window.shows("#population", "11");
  await window.drag([5, 0]);
  await window.shows("#population", "10");
  await window.painted([4, 0], INK);
  await window.painted([5, 0], PAPER);

  await window.click("Run");
  await passes(window, 2);
  await window.page.getByRole("slider", { name: "Speed" }).fill("10");
  await window.shows("#speed output", "step 16");
  await passes(window, 100);
  await window.drag([-1, 13], [1, 13]);
  await window.click("Pause");
  await eventually(async () => assert.equal((await window.status()).bounds[1][1] >= 13, true));
  await window.click("Reset");
  await window.shows("#generation", "0");
  await window.shows("#population", "10");

  await window.click("Patterns");
  const thumbnail = window.button("Gosper glider gun").locator("img");
  await eventually(async () =>
    assert.ok(
      (await thumbnail.evaluate((image) => image.src.startsWith("blob:") && image.naturalWidth)) > 30,
    ),
  );
  await window.click("Gosper glider gun");
  await window.shows("#population", "36");
  await window.screenshot("1-first-b");
  await window.type("Search the patterns", "2c/7");
  await window.shows(".card", "weekender");
  assert.equal(await window.page.locator(".tab").count(), 2);
});

test("homework", async (t) => {
  const window = await edit(t);
  await window.click("Learn");
  await window.click(/Classroom board/);
  await window.point([-9, -9]);
  await window.shows("#pointed", /Alive with 1 live neighbour, so it dies of loneliness/);
  await window.point([6, 5]);
  await window.shows("#pointed", /Dead with 3 live neighbours, so it is born/);
  await window.click("One generation");
  await window.shows("#generation", "1");
  await window.painted([6, 5], [22, 147, 75], [0.35, 0.35]);
  await window.painted([6, 6], INK, [0.35, 0.35]);
  await window.point([6, 5]);
  await window.screenshot("2-homework");
  const board = await window.copied(() => window.click("Copy as . O text"));
  assert.equal(board.trimEnd(), command(["board"]).split("Generation 1\n")[1].trimEnd());
});

test("a whole board is pasted in place", async (t) => {
  const window = await edit(t);
  await window.click("Learn");
  await window.click(/Classroom board/);
  const asText = () => window.copied(() => window.click("Copy as . O text"));
  const start = await asText();
  const row = (y) => Array.from({ length: 19 }, (_, x) => (y === 2 && x > 14 ? "O" : ".")).join(" ");
  const own = Array.from({ length: 19 }, (_, y) => `${row(y)}\n`).join("");

  for (const [text, expected, population] of [
    [own, own, "4"],
    [command(["board", "-g", "0"]), start, String(start.split("O").length - 1)],
  ]) {
    await window.point([-3, 4]);
    await window.paste(text);
    await window.shows("#population", population);
    assert.equal((await window.status()).floating, null);
    assert.equal(await asText(), expected);
  }
  await window.press("Control+z");
  await window.shows("#population", "4");
  await window.painted([9, -7], INK, [0.35, 0.35]);
});

test("teach", async (t) => {
  const window = await edit(t);
  await window.click("Learn");
  await window.screenshot("3-teach-a");
  await window.click(/Take the tour/);
  await window.shows("#panel .stack h2", "The rules");
  await window.ready();
  await window.painted([1, -1], [140, 215, 150], [0.4, 0.4]);
  await window.screenshot("3-teach-b");
  await window.press("Space", "Space");
  await window.shows("#generation", "2");
  await window.click("One generation back");
  await window.shows("#generation", "1");
  await window.shows("#population", "7");

  const titles = [
    "Still lifes",
    "Oscillators",
    "Spaceships",
    "The speed of light",
    "A glider's speed",
    "A faster ship",
    "Guns",
    "Endless growth",
  ];
  for (const title of titles) {
    await window.click("Next");
    await window.shows("#panel .stack h2", title);
    await window.shows(".tab", title);
    if (title === "A glider's speed")
      await window.shows(".verdict", "1 cell diagonally in 4 generations is c/4");
    else await passes(window, 0);
    if (title === "A faster ship") await window.shows(".verdict", "2 cells in 4 generations is 2c/4 = c/2");
    if (title === "The speed of light") {
      const { lightCone, generation } = await window.status();
      assert.deepEqual(
        lightCone.flat().map(Number),
        [-1, -1, 1, 1].map((way) => 1 + way * (1 + Number(generation.full))),
      );
    }
    await window.screenshot(`3-tour-${titles.indexOf(title)}`);
  }

  await window.click("Next");
  await window.shows(".lamp.lit", "carry = 1");
  await window.screenshot("3-tour-8");

  await window.click("Learn");
  await window.click(/Quiz/);
  await window.shows("#panel .muted", /Question 1 of 10/);
  await window.page.locator(".choice").first().click();
  assert.equal(await window.page.locator(".choice.right").count(), 1);
  await window.screenshot("3-teach-quiz");
  const isRight = (await window.page.locator(".choice.wrong").count()) === 0;
  await window.click("Next question");
  await window.shows("#panel .muted", `Question 2 of 10 · ${Number(isRight)} right`);
});

test("paste from a forum", async (t) => {
  const window = await edit(t);
  await window.paste(`Re: Small ships, by O. Oboe » Tue 4:05 pm

So, look at this one. Two of a kind, 20 cells apart!

Code: Select all
x = 5, y = 24, rule = B3/S23
o2bo$4bo$o3bo$b4o17$o2bo$4bo$o3bo$b4o!

Who knows more?`);
  await passes(window, 3);
  await window.page.getByRole("button", { name: "Follow", pressed: true }).waitFor();
  await window.goTo("4000");
  await window.shows("#generation", "4,000");
  await window.shows("#population", "18");
  await window.painted([2004, 2], INK);
  await window.press("t", "s");
  await window.drag([1999, 4], [2005, 0]);
  const part = await window.copied(() => window.press("Control+c"));
  assert.equal(bodyOf(part), "bo2bo$5bo$bo3bo$2b4o!");
  await window.screenshot("4-forum-a");

  await window.paste("x = 3, y = 3, rule = B3/S23\nbo$2bo$3?o!");
  await window.shows(".toast[role=alert]", /line 2/i);
  await window.shows("#population", "18");
  await window.screenshot("4-forum-b");
});

test("what is this?", async (t) => {
  const window = await edit(t, "gosper-gun", "r-pentomino");
  await window.press("i");
  await window.shows(".verdict", /^R-pentomino: settles at generation 1,103, leaving 8 blocks, 6 gliders/);
  await window.shows("#generation", "0");
  await window.screenshot("5-what-a");
  await window.click("Close the panel");

  await window.click("Gosper glider gun");
  await window.point([0, 4]);
  await window.shows("#pointed", /Gosper glider gun · gun, period 30/);
  await window.goTo("67");
  await window.shows("#generation", "67");
  await window.press("f");
  await window.point([0, 5]);
  await window.shows("#pointed", /gun, period 30/);
  await window.point([33, 20]);
  await window.shows("#pointed", "glider · spaceship, period 4, c/4 diagonal");
  await window.screenshot("5-what-b");
  await window.press("s");
  await window.drag([29, 16], [36, 22]);
  await window.press("i");
  await window.shows(".verdict", /^glider: a spaceship/i);
});

test("build a circuit", async (t) => {
  const window = await edit(t, "bo$2bo$3o!");
  await window.press("[");
  await window.paste("bo$2bo$3o!");
  await window.shows("#context output", "Phase 0");
  await window.point([8, 8]);
  await window.painted([8, 7], ACCENT);
  await window.drag([8, 8]);
  await window.shows("#population", "10");

  // Turn the second glider to meet the first, and time it.
  await window.click("Pick up an object");
  await window.drag([8, 9]);
  await window.shows("#context .caption", "glider");
  await window.press("x", ">", "ArrowRight", ".", ",", ",");
  await window.shows("#context output", "Phase -1");
  await window.type("Ghost", "8");
  await window.press("Enter");
  const ghost = () =>
    window.page.evaluate(async () => {
      const { app } = internals;
      return app.status.floating.isForeseeing
        ? null
        : app.frame.layers.ghost?.reduce((sum, cell) => sum + cell);
    });
  await eventually(async () => assert.equal((await ghost()) > 0, true));
  const foreseen = await ghost();
  await window.screenshot("6-build");
  await window.press("Enter");
  const built = await window.copied(() => window.press("Control+c"));
  assert.equal(bodyOf(built), "bo$2bo$3o5$9bo$8b2o$8bobo!");

  await window.goTo("8");
  await window.shows("#generation", "8");
  await window.shows("#population", String(foreseen));
  assert.equal(JSON.parse(command(["run", "-", "-g", "8", "--json"], built)).population, String(foreseen));
  await window.press("r");
  await window.shows("#generation", "0");
  await window.press("Control+z");
  await window.shows("#generation", "8");
  await window.press("Control+z", "Control+z", "Control+z");
  await window.shows("#population", "5");
  await window.press("Control+Shift+z", "Control+Shift+z");
  assert.equal(await window.copied(() => window.press("Control+c")), built);
});

test("run something huge", async (t) => {
  const file = join(scratch(t), "far.mc");
  command(["run", "gosper-gun", "-g", "2^40", "-o", file]);
  // It stays chaotic, so no machine gets there before Cancel.
  const window = await edit(t, "soup:2000x2000", "--rule", "B34/S34:T2000,2000");
  await window.goTo("1e12");
  await window.shows("#progress output", /^[1-9][\d,]* of 1,000,000,000,000$/);
  await window.screenshot("7-huge-a");
  for (const [cell, isCovered] of [
    [[-970, -970], true],
    [[970, 970], true],
    [[-1030, 0], false],
    [[0, 1030], false],
  ]) {
    await eventually(async () =>
      assert.equal((await window.colorAt(cell))[0] < 200, isCovered, String(cell)),
    );
  }
  await window.click("Cancel");
  await window.page.locator("#progress").waitFor({ state: "hidden" });
  await passes(window, 0);

  await window.choose("Open a file", file);
  await window.shows("#generation", "1,099,511,627,776");
  await window.goTo("2^104");
  await window.shows("#generation", "2.02e31");
  await window.press("f");
  await window.shows("#scale", /^1 px = 2\^9\d cells$/);
  await window.screenshot("7-huge-b");

  // Down to single cells in the middle of the stream, 2^101 from the origin, and draw there.
  const population = async () => BigInt((await window.status()).population.full.replaceAll(",", ""));
  await eventually(async () => {
    await window.press("]", "]", "]", "]");
    assert.match(await window.text("#scale"), /^1 cell = \d\d+ px$/);
  });
  await window.shows("#position", /x 2\.53e30\s+y 2\.53e30/);
  const before = await population();
  await window.press("o");
  await eventually(async () => assert.equal(((await population()) - before) ** 2n, 1n));
  await window.screenshot("7-huge-c");
});

test("try a rule", async (t) => {
  const window = await edit(t);
  await window.page.locator("#rule").click();
  await window.type("Rule", "B3/S2x");
  await window.shows("#panel .error", /bad rule/i);
  await window.type("Rule", "B2/S34H");
  await window.shows("#panel form + div", /HexLife/);
  await window.click("Use");
  await window.shows("#rule", /HexLife/);

  // Each of these spots is in the cell's true shape and outside its square, or the other way round.
  await window.drag([0, 0]);
  await window.point([3, 3]);
  await window.painted([0, 0], INK, [0, 0.44]);
  await window.painted([0, 0], PAPER, [0.4, 0.48]);
  await window.click(/Bays' triangular/);
  await window.painted([0, 0], INK, [0.42, -0.42]);
  await window.painted([0, 0], PAPER, [0.28, 0.4]);
  await window.click(/Bays' pentagonal/);
  await window.painted([0, 0], INK, [-0.62, 0.23]);
  await window.painted([0, 0], PAPER, [0.42, -0.35]);

  for (const name of ["Bays' pentagonal", "Bays' triangular", "HexLife", "Brian's Brain"]) {
    await window.click(new RegExp(`^${name}`));
    await window.shows("#rule", name.startsWith("Bays") ? /B\d+\/S\d+[LP]/ : new RegExp(name));
    await window.click("Fill at random");
    await eventually(async () => assert.ok((await window.number("#population")) > 20));
    const generation = await window.number("#generation");
    await window.click("One generation");
    await passes(window, generation);
    await window.screenshot(`8-rule-${name.replace(/\W/g, "")}`);
  }
  await window.click("State 2");
  await window.press("Control+a", "Delete");
  await window.drag([0, 0]);
  await window.press("Escape");
  await window.page.locator("#context .swatch").first().waitFor();
  assert.equal(bodyOf(await window.copied(() => window.press("Control+c"))), "B!");
});

test("share", async (t) => {
  const [window, folder] = [await edit(t, "weekender"), scratch(t)];
  await window.click("Save");
  await window.screenshot("9-share");
  for (const extension of ["gif", "png", "svg"]) {
    await window.page.getByLabel("Kind of picture").selectOption(extension);
    const { name, content } = await window.downloaded("Export");
    assert.equal(name, `weekender.${extension}`);
    command(["render", "weekender", "-o", join(folder, name)]);
    assert.deepEqual(content, readFileSync(join(folder, name)));
  }
  const formats = await window.page
    .getByLabel("Format")
    .locator("option")
    .evaluateAll((options) => options.map(({ value }) => value));
  assert.equal(formats.length, 8);
  const save = window.page.locator("#panel").getByRole("button", { name: "Save", exact: true });
  for (const extension of formats) {
    await window.page.getByLabel("Format").selectOption(extension);
    const { path } = await window.downloaded(save);
    assert.equal(JSON.parse(command(["identify", path, "--json"])).name, "weekender", extension);
  }
});
