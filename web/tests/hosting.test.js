// What only the site does: links, pages, the browser's storage, and work in a worker. It needs SITE.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { chromium } from "playwright-core";
import { fragmentOf } from "../page/link.js";
import { bodyOf, command, eventually, launch, scratch, serve, Window } from "./editor.js";
import { contextFor, FOLDER, SITE, staticServer } from "./site.js";

assert.ok(SITE, "these tests are of the site, so set SITE");
const browser = await launch();
after(() => browser.close());

const edit = async (t, ...args) => Window.open(t, browser, (await serve(t, args)).address);
const titles = (window) => window.page.locator(".tab").allInnerTexts();
const camera = (window) =>
  window.page.evaluate(() => ["x", "y", "zoom"].map((key) => String(internals.camera[key])));
const CHAOS = ["soup:1000x1000", "--rule", "B34/S34:T1000,1000"];

/** A window in which a script runs before the page's own. */
async function prepared(t, script, args = [], inBrowser = browser) {
  const { address } = await serve(t, args);
  const permissions = ["clipboard-read", "clipboard-write"];
  await (await contextFor(address, () => inBrowser.newContext({ permissions }))).addInitScript(script);
  return Window.open(t, inBrowser, address);
}

test("a link brings the cells, the rule, the generation and the view", async (t) => {
  const window = await edit(t, "gosper-gun", "--rule", "LifeHistory");
  await window.goTo("1e30");
  await window.shows("#generation", "1.00e30");
  await window.press("ArrowLeft", "ArrowUp");
  await window.click("Save");
  await window.screenshot("site-share");
  const link = await window.copied(() => window.click("Copy a link"));

  const other = await edit(t);
  await other.follow(other.page.url() + link.slice(link.indexOf("#")));
  await other.shows("#rule", "LifeHistory");
  const [mine, theirs] = [await window.status(), await other.status()];
  for (const key of ["generation", "population", "bounds"]) assert.deepEqual(theirs[key], mine[key]);
  assert.deepEqual(await camera(other), await camera(window));
  assert.deepEqual(await titles(other), await titles(window));
});

test("a link of version 1 opens, also with a full stop after it", async (t) => {
  const window = await edit(t);
  await window.follow(
    `${window.page.url()}#lw1=H4sIAAAAAAACA6tWKkmtKFGyUlJ2jgjycVUIyC-2NTTQMTJQcE_NszWPyatQsFUw1lGoBFKGOgpFpTmpQJaTsZl-sJFxTJ5xvqKSjlJJZklOKtCMkIyi1FQgvywztVzJqlqpAihmbmRgYWkGFKwEcgyNDQ2AAkBeVX5-rpKVSW0tAJejRj-BAAAA.`,
  );
  await window.shows("#rule", /HighLife/);
  await window.shows("#generation", "7");
  await window.shows("#scale", "1 cell = 16 px");
  await window.has([10, 20], [11, 20], [12, 20]);
  assert.deepEqual(await titles(window), ["Three"]);
});

test("a bad link gets its reason, and a link's text stays text", async (t) => {
  const window = await edit(t);
  const [page, markup] = [window.page.url(), "<img src=x onerror=alert(1)>"];
  const good = await fragmentOf({ text: "3o!", title: markup });
  const packed = (text) => `#lw1=${gzipSync(text).toString("base64url")}`;
  for (const [fragment, reason] of [
    [good.slice(0, -3), /damaged, or was cut short/],
    [good.replace("lw1", "lw2"), /version 2, which needs a later/],
    [good.slice(0, 30) + (good[30] === "A" ? "B" : "A") + good.slice(31), /damaged/],
    [packed(Buffer.alloc(2 ** 27)), /too large/],
    [packed('{"text": "o!", "view": {"x": "1e9", "y": "0", "zoom": 1}}'), /damaged/],
    [await fragmentOf({ text: "x = 1, y = 1, rule = Nope\no!" }), /cannot be opened: .*rule/],
    [`#lw1=${markup}`, /damaged/],
  ]) {
    await window.page.goto(page + fragment);
    await window.shows("#banners", reason);
    await window.click("Dismiss");
  }
  await window.follow(page + good);
  assert.deepEqual(await titles(window), [markup]);
  await assert.rejects(
    fragmentOf({ text: command(["run", "soup:3000x3000", "-o", "-"]) }),
    /too large for a link/,
  );
});

test("a pattern is saved as a page that plays by itself", async (t) => {
  const title = "</title></lifeworks-viewer><script>throw 1</script>";
  const window = await edit(t, `#N ${title}\nx = 3, y = 3\nbo$2bo$3o!`);
  await window.click("Save");
  const file = join(scratch(t), "glider.html");
  writeFileSync(file, (await window.downloaded("Save as a page")).content);
  await window.page.goto(pathToFileURL(file).href);
  assert.equal(await window.page.title(), title);
  const viewer = window.page.locator("lifeworks-viewer");
  await eventually(async () => assert.ok(Number(await viewer.getAttribute("generation")) > 3));
  assert.equal(await viewer.getAttribute("population"), "5");
  await window.screenshot("site-page");
});

test("a reload keeps every tab, and two windows keep apart", async (t) => {
  const folder = scratch(t);
  const first = await Window.open(t, browser, (await serve(t, ["pulsar"], folder)).address);
  await first.press("Shift+n");
  await first.drag([-2, 3], [2, 3]);
  await first.press("]", "Space");
  await first.shows("#scale", "1 cell = 32 px");
  await first.shows("#generation", "1");
  await first.page.evaluate(() => internals.saveAll());
  await first.page.reload();
  await first.shows("#population", "9");
  await first.shows("#scale", "1 cell = 32 px");
  const tabs = await first.page.evaluate(() =>
    internals.app.tabs.map(({ title, edited }) => [title, edited]),
  );
  assert.deepEqual(tabs, [
    ["pulsar", false],
    ["Untitled", true],
  ]);

  const site = await serve(t, [], folder);
  const offered = (window) =>
    window.page.evaluate(
      async () => (await (await internals.post("files", { want: "home" })).json()).earlier,
    );
  const second = await Window.open(t, browser, site.address);
  assert.deepEqual(await offered(second), []);
  await second.drag([0, 0], [1, 0]);
  await site.end();

  // Only one of two later windows is offered the work.
  const later = await Window.open(t, browser, site.address);
  assert.deepEqual(await offered(later), ["Untitled", "Untitled"]);
  assert.deepEqual(await offered(await Window.open(t, browser, site.address)), []);
  await later.page.bringToFront();
  await later.click("Restore");
  await eventually(async () => assert.equal((await titles(later)).length, 2));
  const populations = [];
  for (const title of await titles(later)) {
    await later.click(title);
    populations.push((await later.cells()).length);
  }
  assert.deepEqual(populations.sort(), [2, 9]);
});

test("a released autosave opens from the browser's storage, and a later one is kept", async (t) => {
  const folder = scratch(t);
  const site = await serve(t, [], folder);
  const first = await Window.open(t, browser, site.address);
  const edits = [command(["run", "3o!", "-o", "-", "--format", "mc"])];
  const autosave = (version) =>
    JSON.stringify({ lifeworks_autosave: version, title: `v${version}`, rule_folders: [], edits });
  await first.page.evaluate(
    async (texts) => {
      const request = indexedDB.open("lifeworks");
      await new Promise((resolve) => request.addEventListener("success", resolve));
      const transaction = request.result.transaction("tabs", "readwrite");
      for (const [tab, text] of texts.entries())
        transaction.objectStore("tabs").put(new TextEncoder().encode(text), ["old", tab]);
      await new Promise((resolve) => transaction.addEventListener("complete", resolve));
    },
    [autosave(1), autosave(99)],
  );
  await site.end();
  const later = await Window.open(t, browser, site.address);
  await later.click("Restore");
  await later.shows("#population", "3");
  await later.shows(".toast", /v99, which is kept: .*later Lifeworks/);
  await later.page.reload();
  await later.shows("#banner-earlier", /kept: v99/);
});

test("storage that is denied or full is shown, and the editor goes on", async (t) => {
  const denied = await prepared(t, () => {
    IDBFactory.prototype.open = () => {
      throw new DOMException("", "SecurityError");
    };
  });
  await denied.shows("#banner-autosave", /does not let this page store anything/);
  await denied.drag([0, 0], [2, 0]);
  await denied.shows("#population", "3");

  const full = await prepared(t, () => {
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = function (...values) {
      if (window.hasRoom) return put.apply(this, values);
      throw new DOMException("", "QuotaExceededError");
    };
  });
  await full.drag([0, 0], [2, 0]);
  await full.shows("#banner-autosave", /no room left/);
  await full.screenshot("site-full");
  await full.page.evaluate(() => Object.assign(window, { hasRoom: true }).name);
  await full.page.locator("#banner-autosave").waitFor({ state: "detached" });
  await full.page.reload();
  await full.shows("#population", "3");
});

test("a slow file is made beside the run, and can be cancelled", async (t) => {
  const window = await edit(t, ...CHAOS);
  await window.click("Save");
  await window.type("Generations", "1e12");
  await window.click("Export");
  await window.shows(".toast", /^Making/);
  await window.goTo("3");
  await window.shows("#generation", "3");
  assert.equal(window.page.workers().length, 2);
  await window.page.locator(".toast").getByRole("button", { name: "Cancel" }).click();
  await eventually(() => assert.equal(window.page.workers().length, 1));
});

test("a run that outgrows its memory stops with a message", async (t) => {
  const small = () => Object.defineProperty(navigator, "deviceMemory", { value: 1 / 1024 });
  const window = await prepared(t, small, ["block", "soup:3000x1000"]);
  await window.goTo("1e12");
  await window.shows("body", /does not fit in the memory/);
  assert.ok((await window.number("#population")) > 1e6);
  await window.click("block");
  await window.shows("#population", "4");
});

test("the tabs survive a browser that has no more memory to give", async (t) => {
  const args = ["--disable-gpu", "--js-flags=--wasm-max-mem-pages=512"];
  const mean = await chromium.launch({ executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium", args });
  const window = await prepared(t, () => {}, ["block"], mean);
  t.after(() => mean.close());
  await window.press("Shift+n");
  await window.drag([0, 0], [2, 0]);
  await window.page.evaluate(() => internals.saveAll());
  await window.paste(`x = 1, y = 1\n${"ob".repeat(2 ** 24)}!`);
  await window.shows(".toast[role=alert]", /ran out of memory. The tabs are back/);
  await window.screenshot("site-memory");
  assert.deepEqual(await titles(window), ["block", "Untitled"]);
  await window.press("Space");
  await window.has([1, -1], [1, 0], [1, 1]);
});

if (SITE === "http") {
  test("after one visit it works with no server, and asks nothing of any other", async (t) => {
    const served = [];
    const { address, stop } = await staticServer(t, served);
    const window = await Window.open(t, browser, address);
    const asked = [];
    window.context.on("request", (request) => asked.push(request.url()));
    await window.page.evaluate(async () => (await navigator.serviceWorker.ready).scope);
    stop();
    await window.follow(`${address}index.html?from=class${await fragmentOf({ text: "bo$2bo$3o!" })}`);
    await window.press("i");
    await window.shows(".verdict", /glider/i);
    await window.click("Save");
    assert.match(String((await window.downloaded("Save as a page")).content), /customElements/);
    assert.deepEqual(
      asked.filter((url) => !url.replace("blob:", "").startsWith(new URL(address).origin)),
      [],
    );
    assert.deepEqual(
      served.filter(({ bytes }) => !bytes),
      [],
    );
  });
} else {
  test("the folder's page, opened from a disk, hands its link to the single file", async (t) => {
    const window = await edit(t);
    await window.follow(new URL("index.html", FOLDER).href + (await fragmentOf({ text: "bo$2bo$3o!" })));
    assert.equal(bodyOf(await window.copied(() => window.press("Control+c"))), "bo$2bo$3o!");
  });
}

test("a picture with lettering is the very one that the command makes", async (t) => {
  const [window, file] = [await edit(t, "glider"), join(scratch(t), "glider.png")];
  command(["render", "glider", "--color", "fate", "--theme", "light", "-o", file]);
  const made = await window.page.evaluate(async () => {
    const picture = { make: "picture", extension: "png", theme: "light", coloring: "fate", generations: "" };
    return [...new Uint8Array(await (await internals.post("export", picture)).arrayBuffer())];
  });
  assert.deepEqual(Buffer.from(made), readFileSync(file));
});

test("Stop is shown while the worker is held up, and then holds", async (t) => {
  const window = await edit(t, "glider");
  await window.click("Run");
  await eventually(async () => assert.ok((await window.number("#generation")) > 1));
  // Its messages wait, as they do while HashLife grows its tables.
  await window.page.evaluate(() => {
    const [{ postMessage }, waiting] = [Worker.prototype, []];
    Worker.prototype.postMessage = function (message) {
      waiting.push([this, message]);
    };
    internals.release = () => {
      Worker.prototype.postMessage = postMessage;
      for (const [worker, message] of waiting) worker.postMessage(message);
    };
  });
  // By then any look that the worker was holding has been answered.
  await window.page.evaluate(() => new Promise((resolve) => setTimeout(resolve, 2500)));
  await window.page.keyboard.press("Escape");
  await window.button("Run").waitFor();
  await window.page.evaluate(() => internals.release());
  await window.ready();
  await eventually(async () => assert.equal((await window.status()).isRunning, false));
});
