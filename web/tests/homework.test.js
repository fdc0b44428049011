// The homework check, on output that is pasted.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { command, launch, serve, Window } from "./editor.js";

const browser = await launch();
after(() => browser.close());

test("pasted output is checked, and its bug is named", async (t) => {
  const window = await Window.open(t, browser, (await serve(t)).address);
  const check = async (output) => {
    await window.type("What your program printed", "");
    await window.paste(output);
    await window.click("Check");
  };
  await window.click("Learn");
  await window.click(/^Check your program/);
  await check(command(["board", "--exam", "-g", "3"]));
  await window.shows(".verdict", "Correct: generations 0 to 3 follow the rules.");

  await check(command(["board", "--exam", "--wrap", "-g", "3"]));
  await window.shows(".verdict", /^Generation 1, from line \d+, has \d+ wrong cells/);
  await window.shows("#panel", /Likely bug \(wrapped\)/);
  const wrong = Number((await window.text(".verdict")).match(/(\d+) wrong/)[1]);
  assert.equal(await window.page.locator(".boards mark").count(), 2 * wrong);
  await window.screenshot("homework-wrong");
  await window.page.getByLabel("Opposite edges are joined").check();
  await window.click("Check");
  await window.shows(".verdict", /^Correct/);

  await check("<img src=x onerror=alert(1)>");
  await window.shows("#panel .error", /^No board was found/);
  await check(".....\n.....\n.OOO.\n.....\n.....\n\n.....\n..O..\n..O..\n..O..\n.....\n");
  await window.shows(".verdict", /^Correct so far/);
  assert.doesNotMatch(await window.text("#panel"), /--|`/);

  const exam = await window.copied(() => window.click("Copy the exam board"));
  assert.ok(command(["board", "--exam"]).includes(exam));
});
