// Nothing is lost, and nobody else gets in.

import assert from "node:assert/strict";
import { mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { after, test } from "node:test";
import { bodyOf, eventually, launch, scratch, serve, Window } from "./editor.js";

const browser = await launch();
after(() => browser.close());

const autosaved = (folder) =>
  readdirSync(folder, { recursive: true })
    .filter((name) => name.endsWith(".json"))
    .map((name) => JSON.parse(readFileSync(join(folder, name))));

test("work survives a reload, a second window, a lost connection and a killed program", async (t) => {
  const folder = scratch(t);
  const first = await serve(t, [], folder);
  const window = await Window.open(t, browser, first.address);
  await window.drag([-2, 3], [2, 3]);
  await window.press("]");
  await window.shows("#scale", "1 cell = 32 px");
  await window.page.reload();
  await window.shows("#population", "5");
  await window.shows("#scale", "1 cell = 32 px");

  const second = await Window.open(t, browser, first.address);
  await second.press("Space");
  await window.shows("#population", "9");

  await window.context.setOffline(true);
  await window.shows("#banner-connection", /lost/);
  await second.drag([-3, 0]);
  await window.screenshot("keeping-lost");
  await window.context.setOffline(false);
  await window.shows("#population", "10");
  assert.equal(await window.page.locator("#banner-connection").count(), 0);

  // Another editor must not take the work of one that is still running.
  await eventually(() => assert.equal(autosaved(folder)[0].edits.length, 2));
  const other = await serve(t, [], folder);
  const offer = await fetch(`${other.address}files`, { method: "POST", body: '{"want": "home"}' });
  assert.deepEqual((await offer.json()).earlier, []);

  const cells = await window.copied(() => window.press("Control+c"));
  first.child.kill("SIGKILL");
  await first.ended;
  const restarted = await serve(t, [], folder);
  const later = await Window.open(t, browser, restarted.address);
  await later.shows("#banner-earlier", /Untitled/);
  await later.screenshot("keeping-offer");
  await later.click("Restore");
  await later.shows("#generation", "1");
  await later.ready();
  assert.equal(await later.copied(() => later.press("Control+c")), cells);
  await later.press("r");
  await later.shows("#population", "5");

  await later.click("Close Untitled");
  await later.shows("#population", "0");
  await later.click("Reopen");
  await later.shows("#population", "5");
  restarted.child.kill("SIGINT");
  assert.equal((await restarted.ended)[0], 130);
  assert.equal(autosaved(folder).length, 1);
});

for (const signal of ["SIGTERM", "SIGHUP"]) {
  test(`${signal} gets a last save, which holds the edits after the generation shown`, async (t) => {
    const folder = scratch(t);
    const first = await serve(t, [], folder);
    const window = await Window.open(t, browser, first.address);
    const type = (generation) => window.press("g", ...generation, "Enter");
    await window.drag([-1, 0], [1, 0]);
    await type("20");
    await window.shows("#generation", "20");
    await window.drag([5, 5], [6, 5], [6, 6], [5, 6]);
    await type("40");
    await window.shows("#generation", "40");
    await type("10");
    await window.shows("#generation", "10");
    first.child.kill(signal);
    assert.equal((await first.ended)[1], signal);

    const later = await Window.open(t, browser, (await serve(t, [], folder)).address);
    await later.click("Restore");
    await later.shows("#generation", "10");
    await later.shows("#population", "3");
    await later.page.locator("#time").focus();
    await later.press("End");
    await later.shows("#generation", "40");
    await later.shows("#population", "7");
  });
}

test("a failing autosave is shown", async (t) => {
  const file = join(scratch(t), "not-a-folder");
  writeFileSync(file, "");
  const window = await Window.open(t, browser, (await serve(t, [], file)).address);
  await window.drag([0, 0]);
  await window.shows("#banner-autosave", /cannot autosave in .*not-a-folder/);
});

test("a named folder is browsed, and what files say stays text", async (t) => {
  const [folder, markup] = [scratch(t), "<img src=x onerror=alert(1)>"];
  mkdirSync(join(folder, "mine/ships"), { recursive: true });
  writeFileSync(join(folder, "mine/ships/odd.rle"), `#N ${markup}\n#C <b>bold</b>\nx = 3, y = 1\n3o!`);
  writeFileSync(join(folder, "outside.rle"), "o!");
  symlinkSync(join(folder, "outside.rle"), join(folder, "mine/link.rle"));
  const window = await Window.open(t, browser, (await serve(t, [join(folder, "mine")])).address);
  await window.click("Patterns");
  await window.click("odd.rle");
  assert.deepEqual(await window.page.locator(".card").allInnerTexts(), ["odd.rle"]);
  await window.shows(".tab", markup);
  await window.press("i");
  await eventually(async () =>
    assert.equal(await window.page.getByLabel("Comments").inputValue(), "<b>bold</b>"),
  );

  await window.paste(join(folder, "outside.rle"));
  await window.page.locator(".toast[role=alert]").waitFor();
  const drop = (text) => window.drop("dropped.cells", text);
  await drop("x = 1, y = 1, rule = B9\no!");
  await window.shows(".toast:last-child", /^dropped\.cells, line 1: bad rule/);
  await window.shows("#population", "3");
  await drop("OO\nOO\n");
  await window.shows("#population", "4");
  await window.ready();
  assert.equal(bodyOf(await window.copied(() => window.press("Control+c"))), "2o$2o!");
});

test("only the page itself is answered", async (t) => {
  const folder = scratch(t);
  writeFileSync(
    join(folder, "Private.rule"),
    "@RULE Private\n@TABLE\nn_states:2\nneighborhood:Moore\nsymmetries:none\n",
  );
  const { address } = await serve(t);
  const { origin, pathname, port } = new URL(address);
  const status = (path, headers = {}, body = undefined) =>
    new Promise((resolve, reject) => {
      const options = { path, headers, method: body ? "POST" : "GET", agent: false };
      request(origin, options, (response) => resolve(response.resume().statusCode))
        .on("error", reject)
        .end(body);
    });
  const newTab = '{"tab": 1, "do": "new"}';
  assert.equal(await status(pathname), 200);
  assert.equal(await status(`${pathname}do`, { origin }, newTab), 200);
  for (const path of ["/", "/main.js", `/${"0".repeat(32)}/`, `${pathname.slice(0, -2)}/`])
    assert.equal(await status(path), 403, path);
  assert.equal(await status("/do", {}, newTab), 403);
  assert.equal(await status(pathname, { host: `example.invalid:${port}` }), 403);
  for (const foreign of ["http://example.invalid", "null", "http://127.0.0.1:1"]) {
    assert.equal(await status(`${pathname}do`, { origin: foreign }, newTab), 403, foreign);
  }
  assert.equal(await status(`${pathname}../../package.js`), 404);
  assert.equal(await status(`${pathname}do`, {}, newTab.padEnd(2 ** 20 + 1)), 413);
  assert.equal(await status(`${pathname}do`, {}, '{"tab": 1, "do": "fly"}'), 422);
  assert.equal(
    await status(
      `${pathname}ask`,
      {},
      JSON.stringify({ tab: 1, ask: "rule", theme: "light", rule: join(folder, "Private.rule") }),
    ),
    422,
  );
});
